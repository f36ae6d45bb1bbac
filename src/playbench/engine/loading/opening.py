"""Lays out a fresh game from the class attributes."""

from typing import TYPE_CHECKING, Any

from playbench.engine.api.core import Core
from playbench.engine.api.declarations import Layout, Option
from playbench.engine.api.game import Game
from playbench.engine.errors import RulesError
from playbench.engine.model.boards import Board
from playbench.engine.model.cards import Label
from playbench.engine.model.component import Component
from playbench.engine.model.copying import Memo, copy_value
from playbench.engine.model.piles import Hand, Pile
from playbench.engine.model.state import State
from playbench.engine.model.supplies import Market

if TYPE_CHECKING:
    from playbench.engine.loading.variant import Variant

_NOT_STATE = frozenset({"seats", "versions", "_abc_impl"})


def declared(cls: type) -> dict[str, Any]:
    """What a designer's class and its parents declare, in order."""
    found: dict[str, Any] = {}
    for parent in reversed(cls.__mro__):
        if parent not in (Game, Core) and parent.__module__ not in ("builtins", "typing"):
            found |= {k: v for k, v in vars(parent).items() if not k.startswith("__")}
    return found


def _attributes(cls: type, memo: Memo) -> dict[str, Any]:
    return {
        name: copy_value(value, memo)
        for name, value in declared(cls).items()
        if not (name in _NOT_STATE and issubclass(cls, Game))
        and not isinstance(value, Option | Layout | type)
        and (
            isinstance(value, Pile | Component)
            or not (hasattr(value, "__get__") or hasattr(value, "__set__"))
        )
    }


def lay_out(variant: "Variant") -> State:
    """The table before setup. Every game of this variant starts as a copy of it."""
    rules, state = variant.rules, State(variant, 0)
    shared: Memo = {}
    state.game = object.__new__(rules.game)
    vars(state.game).update(_attributes(rules.game, shared), **variant.options)
    if rules.best_seats:
        del vars(state.game)["best_seats"]
    state.players, made = [], list(shared.values())
    for seat in range(variant.players):
        player = object.__new__(rules.player)
        # A player's deck may refill from the game's pile, but other values are each seat's own.
        memo = {key: value for key, value in shared.items() if isinstance(value, Pile)}
        vars(player).update(_attributes(rules.player, memo), seat=seat, name=f"Seat {seat + 1}")
        state.players.append(player)
        made += memo.values()
    vars(state.game).update(players=state.players.copy(), _playbench=state)
    for pile in dict.fromkeys(each for each in made if isinstance(each, Pile)):
        pile._state, pile._label = state, Label()
        state.piles.append(pile)
        state.markets |= isinstance(pile, Market)
    for board in (each for each in made if isinstance(each, Board)):
        board._state = state
    state.loose = True
    state.adopt()
    for pile in state.piles:
        if isinstance(pile, Hand) and pile._label.owner is None:
            raise RulesError(
                f"The hand {pile._label.name} has no owner. Declare it on your Player class."
            )
    return state
