"""Finds the piles, dice and goods in a game's attributes, to give each a name and an owner."""

from typing import Any

from playbench.engine.model.boards import Board, Place
from playbench.engine.model.component import Component
from playbench.engine.model.piles import Hand, Pile, rebound
from playbench.engine.model.player import Player
from playbench.engine.model.state import State
from playbench.engine.model.supplies import Supply
from playbench.engine.model.visibility import eye


class _Fixed:
    """Refuses to replace a pile that `setup` made, as a declared pile does for itself."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __set__(self, holder: object, value: object) -> None:
        if isinstance(vars(holder).get(self.name), Pile):
            raise rebound(self.name)
        vars(holder)[self.name] = value


class _Finder:
    def __init__(self, state: State) -> None:
        self.state, self.met = state, set[int]()

    def look(self, value: Any, name: str, owner: int | None, place: Place | None = None) -> None:
        if isinstance(value, str | int | float | Player | State | type) or id(value) in self.met:
            return
        self.met.add(id(value))
        if isinstance(value, Pile):
            if not value._label.name:
                self._name(value, name, owner)
        elif isinstance(value, Component):
            if not value._name:
                holder = None if owner is None else self.state.players[owner]
                value._join(self.state, name, place or holder)
        elif isinstance(value, Supply):
            for stack in value._stacks.values():
                stack._label.title = name
            self.look(value._stacks, name, owner)
        elif isinstance(value, Board):
            if value._tiles is not None:
                self.look(value._tiles, name, owner)
            for marked, mark in value.items():
                self.look(mark, f"{name} {marked}", owner, marked)
        elif isinstance(value, dict):
            for key, each in value.items():
                if isinstance(key, Player):
                    self.look(each, name, key.seat)
                else:
                    self.look(each, f"{name} {getattr(key, 'name', key)}", owner)
        elif isinstance(value, list | tuple):
            for number, each in enumerate(value, 1):
                self.look(each, f"{name} {number}", owner)
        elif not callable(value):
            for key, each in getattr(value, "__dict__", {}).items():
                self.look(each, f"{name} {key}", owner)

    def _name(self, pile: Pile, name: str, owner: int | None) -> None:
        pile._label.name, pile._label.owner = name, owner
        if owner is not None and isinstance(pile, Hand):
            others = [seat for seat in range(len(self.state.players)) if seat != owner]
            pile._open |= eye(owner) if pile._kind == "hand" else sum(map(eye, others))
            for card in pile._cards:
                card._seen |= pile._open


def name_piles(state: State) -> None:
    state.loose, finder = False, _Finder(state)
    holders: list[tuple[object, int | None]] = [(p, p.seat) for p in state.players]
    for holder, seat in [*holders, (state.game, None)]:
        for key, value in vars(holder).items():
            if isinstance(value, Pile) and not hasattr(type(holder), key):
                setattr(type(holder), key, _Fixed(key))
            finder.look(value, key, seat)


def drop_spares(state: State) -> None:
    """Between turns, let go of the empty piles that only a local variable held."""
    state.adopt()
    state.spares = False
    state.piles = [pile for pile in state.piles if pile._label.name or pile._cards]
