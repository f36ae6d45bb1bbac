"""Checks what a game's class declares, before anyone plays it."""

import inspect
import re
from collections.abc import Mapping
from typing import Any

from playbench.engine.api.core import RESERVED, Core, taken
from playbench.engine.api.declarations import Layout, Option
from playbench.engine.api.game import Game
from playbench.engine.errors import RulesError, unknown
from playbench.engine.loading.opening import declared
from playbench.engine.model.goods import A_GOOD, NO_BANK, Bank, Goods
from playbench.engine.model.piles import Deck, Hand, Pile
from playbench.engine.model.player import Player
from playbench.engine.model.supplies import Supply
from playbench.engine.model.visibility import MAX_SEATS
from playbench.engine.words import span


class Misdeclared(RulesError):
    def __init__(self, name: str, problem: object) -> None:
        super().__init__(str(problem))
        self.name = name


def check_names(game: type[Game[Any]], player: type[Player], source: str) -> None:
    members, own = declared(game), declared(player)
    clashes = [k for k in members if k in RESERVED or k in ("players", "_playbench")]
    for name in clashes + [k for k in own if k in ("seat", "name")]:
        raise Misdeclared(name, taken(name))
    for name, value in (members | own).items():
        if isinstance(value, type) and value in (Deck, Hand, Pile):
            raise Misdeclared(name, f"A pile needs brackets: {name} = {value.__name__}().")
        if isinstance(value, type) and value in (Goods, Supply):
            raise Misdeclared(name, f"It needs brackets: {name} = {value.__name__}().")
        like_setup = name.lower().replace("_", "") == "setup" and f".{name}" not in source
        if like_setup and "setup" not in members and name in members:
            raise Misdeclared(name, f"The method that lays out the table is setup, not {name}.")
    banks = [name for name, value in (members | own).items() if isinstance(value, Bank)]
    if banks and (len(banks) > 1 or banks[0] not in members):
        raise Misdeclared(banks[-1], "Declare one Bank, in the game's class.")
    for name, value in (*members.items(), *own.items()):
        if isinstance(value, Goods):
            if not banks:
                raise Misdeclared(name, NO_BANK)
            for good in vars(value).keys() - members[banks[0]]._icons.keys():
                raise Misdeclared(name, unknown(A_GOOD, good, members[banks[0]]._icons))
    if not isinstance(own["score"], int):
        raise Misdeclared("score", "A player's score is a whole number.")
    for name, value in own.items():
        if isinstance(value, Option):
            raise Misdeclared(name, "Declare an option on the game, not on a player.")
    for cls in (game, player):
        if inspect.getattr_static(cls, "__init__") is not object.__init__:
            raise Misdeclared("__init__", "Use class attributes and setup, not __init__.")
    if game.turn is Core.turn or not callable(game.turn):
        raise Misdeclared("turn", "A game needs a method turn(self, player).")
    for name in ("setup", "turn"):
        hook = getattr(game, name)
        if inspect.isgeneratorfunction(hook) or inspect.iscoroutinefunction(hook):
            raise Misdeclared(name, f"{name} is a plain method, without yield or async.")


def read_seats(game: type[Game[Any]]) -> list[int]:
    seats: object = game.seats
    counts = [seats] if isinstance(seats, int) else seats
    if not isinstance(counts, range | list | tuple) or not (
        counts and all(type(count) is int and 1 <= count <= MAX_SEATS for count in counts)
    ):
        raise Misdeclared("seats", f"seats is a number or a range, from 1 to {MAX_SEATS}.")
    return sorted(counts)


def read_best_seats(members: Mapping[str, Any], seats: list[int], source: str) -> int | None:
    """None if it is not declared, or if the rules use that name for something of their own."""
    best = members.get("best_seats")
    if type(best) not in (int, range) or re.search(r"""[."']best_seats\b""", source):
        return None
    if best not in seats:
        problem = f"best_seats is one number, among those that seats allows: {span(seats)}."
        raise Misdeclared("best_seats", problem)
    return seats[seats.index(best)]


def read_versions(
    game: type[Game[Any]], options: Mapping[str, Option]
) -> dict[str, dict[str, Any]]:
    versions: object = game.versions or {"standard": {}}
    if not isinstance(versions, Mapping) or not all(
        isinstance(name, str) and isinstance(each, Mapping) for name, each in versions.items()
    ):
        raise Misdeclared("versions", 'Write versions as {"name": {"option": value}}.')
    for version, values in versions.items():
        for name, value in values.items():
            if name not in options:
                problem = unknown("option", name, options)
                raise Misdeclared("versions", f"In the version {version}: {problem}")
            choices = options[name].choices
            if choices is not None and value not in choices:
                raise Misdeclared(
                    "versions", f"In the version {version}, {value!r} is no choice for {name}."
                )
    return {name: dict(values) for name, values in versions.items()}


def read_layout(members: Mapping[str, Any], source: str) -> Layout | None:
    for key, layout in members.items():
        if isinstance(layout, Layout):
            labelled = [name for name in layout._labels if name != "score"]
            for name in (name for row in (*layout.rows, labelled) for name in row):
                # An attribute may first appear in setup, so the source is searched as well.
                used = rf"\.{re.escape(name)}\b"
                if name in labelled:  # which may be declared in the player's class
                    used += rf"|\b{re.escape(name)} *[:=]"
                if name not in members and not re.search(used, source):
                    known = [each for each, value in members.items() if not callable(value)]
                    raise Misdeclared(key, f"In the layout: {unknown('attribute', name, known)}")
            return layout
    return None
