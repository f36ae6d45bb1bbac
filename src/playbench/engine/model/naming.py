"""Finds each pile in a game's attributes, to give it a name and an owner."""

from collections.abc import Iterator
from typing import Any

from playbench.engine.model.boards import Board
from playbench.engine.model.piles import Pile, rebound
from playbench.engine.model.player import Player
from playbench.engine.model.state import State
from playbench.engine.model.visibility import eye


class _Fixed:
    """Refuses to replace a pile that `setup` made, as a declared pile does for itself."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __set__(self, holder: object, value: object) -> None:
        if isinstance(vars(holder).get(self.name), Pile):
            raise rebound(self.name)
        vars(holder)[self.name] = value


def _piles(
    value: Any, name: str, owner: int | None, met: set[int]
) -> Iterator[tuple[Pile, str, int | None]]:
    if isinstance(value, str | int | float | Player | State | type) or id(value) in met:
        return
    met.add(id(value))
    if isinstance(value, Pile):
        yield value, name, owner
    elif isinstance(value, Board):
        for place, mark in value.items():
            yield from _piles(mark, f"{name} {place}", owner, met)
    elif isinstance(value, dict):
        for key, each in value.items():
            if isinstance(key, Player):
                yield from _piles(each, name, key.seat, met)
            else:
                yield from _piles(each, f"{name} {getattr(key, 'name', key)}", owner, met)
    elif isinstance(value, list | tuple):
        for number, each in enumerate(value, 1):
            yield from _piles(each, f"{name} {number}", owner, met)
    elif not callable(value):
        for key, each in getattr(value, "__dict__", {}).items():
            yield from _piles(each, f"{name} {key}", owner, met)


def name_piles(state: State) -> None:
    state.loose = False
    met: set[int] = set()
    holders: list[tuple[object, int | None]] = [(p, p.seat) for p in state.players]
    for holder, seat in [*holders, (state.game, None)]:
        for key, value in vars(holder).items():
            if isinstance(value, Pile) and not hasattr(type(holder), key):
                setattr(type(holder), key, _Fixed(key))
            for pile, name, owner in _piles(value, key, seat, met):
                if not pile._label.name:
                    pile._label.name, pile._label.owner = name, owner
                    if pile._kind == "hand" and owner is not None:
                        pile._open |= eye(owner)
                        for card in pile._cards:
                            card._seen |= pile._open


def drop_spares(state: State) -> None:
    """Between turns, let go of the empty piles that only a local variable held."""
    state.adopt()
    state.spares = False
    state.piles = [pile for pile in state.piles if pile._label.name or pile._cards]
