"""Copies of a game, for checkpoints and imagined worlds. Faces and plans are shared."""

import copy
from collections.abc import Callable
from enum import Enum
from inspect import getattr_static
from random import Random
from types import FunctionType
from typing import Any

from playbench.engine.errors import RulesError
from playbench.engine.model.boards import Board, Place
from playbench.engine.model.cards import Card, new_card
from playbench.engine.model.component import Component
from playbench.engine.model.dice import Dice
from playbench.engine.model.frozen import FrozenDict, FrozenList
from playbench.engine.model.goods import Bank
from playbench.engine.model.piles import Pile
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.supplies import Supply

Memo = dict[int, Any]  # each copy by the id of its original, as `copy.deepcopy` keeps them

FIXED: set[type] = {type(None), bool, int, float, str, bytes, range, type, FunctionType}
FIXED |= {Place, FrozenList, FrozenDict}
_new: Callable[[Any], Any] = object.__new__
_set = object.__setattr__  # past any that the designer wrote
_RECORDS: set[type] = set()


def _is_record(kind: type) -> bool:
    """Whether it is a designer's plain class, which `deepcopy` would copy field by field."""
    special = (
        "__slots__",
        "__deepcopy__",
        "__reduce__",
        "__reduce_ex__",
        "__getstate__",
        "__setstate__",
        "__new__",
    )
    own = {name for base in kind.__mro__[:-1] for name in vars(base)}
    return "__dict__" in own and own.isdisjoint(special)


def copy_value(value: Any, memo: Memo) -> Any:
    kind = type(value)
    if kind in FIXED:
        return value
    made = memo.get(id(value))
    if made is not None:
        return made
    if kind is list:
        made = memo[id(value)] = []
        made += [each if type(each) in FIXED else copy_value(each, memo) for each in value]
    elif kind is dict:
        made = memo[id(value)] = {}
        for key, each in value.items():
            made[copy_value(key, memo)] = each if type(each) in FIXED else copy_value(each, memo)
    elif kind is tuple:
        if FIXED.issuperset(map(type, value)):
            return value
        made = tuple([copy_value(each, memo) for each in value])
    elif isinstance(value, Board):
        made = memo[id(value)] = _new(kind)
        made._plan, made._state = value._plan, memo.get(id(value._state), value._state)
        made._tiles = value._tiles if value._tiles is None else copy_value(value._tiles, memo)
        made._marks = marks = value._marks.copy()
        made._free = free = value._free.copy()
        number = free.find(False)
        while number >= 0:
            if type(marks[number]) not in FIXED:
                marks[number] = copy_value(marks[number], memo)
            number = free.find(False, number + 1)
        if hasattr(value, "__dict__"):
            made.__dict__ = copy_value(vars(value), memo)
    elif kind is Secret:
        made = memo[id(value)] = _new(Secret)
        made._id, made._seen, made._state = value._id, value._seen, memo[id(value._state)]
        made._value, made._pool = copy_value(value._value, memo), copy_value(value._pool, memo)
    elif isinstance(value, Pile):  # declared on a class, or empty and let go
        made = memo[id(value)] = _copy_pile(value, memo.get(id(value._state)))
        made._refill = copy_value(value._refill, memo)
    elif isinstance(value, Card):  # in no pile
        made = memo[id(value)] = new_card(kind)
    elif isinstance(value, Component):
        made = memo[id(value)] = _new(kind)
        _set(made, "_state", memo.get(id(value._state)))
        _set(made, "_name", value._name)
        _set(made, "_holder", copy_value(value._holder, memo))
        _set(made, "__dict__", value.__dict__.copy())
        if isinstance(value, Dice):
            made._count, made._faces = value._count, value._faces
    elif isinstance(value, Bank):
        made = memo[id(value)] = _new(kind)
        _set(made, "_icons", value._icons)
        _set(made, "_left", value._left.copy())
    elif isinstance(value, Supply):
        made = memo[id(value)] = _new(kind)
        made._stacks = copy_value(value._stacks, memo)
    elif isinstance(value, Enum):
        FIXED.add(kind)
        return value
    elif kind in _RECORDS:
        made = memo[id(value)] = _new(kind)
        _set(made, "__dict__", copy_value(value.__dict__, memo))
    else:
        if _is_record(kind):
            _RECORDS.add(kind)
        try:
            made = copy.deepcopy(value, memo)
        except TypeError as error:
            raise RulesError(
                f"A game keeps only plain data between turns, not a {kind.__name__} ({error})."
            ) from None
    return made


# Our own things keep their way of being copied when they sit inside a designer's object.
for _kind in (Board, Secret, Pile, Card, Component, Bank, Supply):
    setattr(_kind, "__deepcopy__", copy_value)  # noqa: B010


def _copy_pile(pile: Pile, state: State | None) -> Any:
    made = _new(type(pile))
    made._cards, made._state, made._refill = [], state, None
    made._label, made._open, made._told = pile._label, pile._open, pile._told
    made._top_up, made._keep, made._unlike = pile._top_up, pile._keep, False
    made._known = pile._known
    return made


def _copy_piles(state: State, made: State, memo: Memo) -> None:
    made.cards = cards = state.cards.copy()
    for pile in state.piles:
        twin = memo[id(pile)] = _copy_pile(pile, made)
        made.piles.append(twin)
        for card in pile._cards:
            number = card._id
            token = memo[id(card)] = cards[number] = _new(type(card))
            token._pile, token._id = twin, number
            token._seen, token._back, token._now = card._seen, card._back, card._now
            twin._cards.append(token)
    for pile in state.piles:
        if pile._refill is not None:
            memo[id(pile)]._refill = copy_value(pile._refill, memo)


def _copy_changes(state: State, memo: Memo) -> None:
    """A card's values may be players or other cards, so this comes after all of those."""
    for card in state.cards:
        if card._now and not FIXED.issuperset(map(type, card._now.values())):
            card._now = copy_value(card._now, memo)


def copy_state(state: State, memo: Memo | None = None, *, chance: bool = True) -> State:
    """A whole game, with no decider, watcher or answers. `chance` copies the dice to come.

    Players that are in `memo` already are filled afresh.
    """
    if state.loose:
        state.adopt()
    memo = {} if memo is None else memo
    made = memo[id(state)] = state.paused()
    if chance and state.generator:
        generator = Random.__new__(Random)
        generator.setstate(state.generator.getstate())
        made.use(generator)

    if state.piles:
        _copy_piles(state, made, memo)

    holders = (state.game, *state.players)
    made.game = memo[id(state.game)] = _new(type(state.game))
    made.players = players = []
    for player in state.players:
        players.append(memo.setdefault(id(player), _new(type(player))))
    if state.changing:
        _copy_changes(made, memo)
    for holder in holders:
        own = {**holder.__dict__}
        _set(memo[id(holder)], "__dict__", own)
        for name, value in own.items():
            if type(value) not in FIXED:
                own[name] = copy_value(value, memo)
    return made


def _takes_setattr(holder: object) -> bool:
    """Attributes read faster while nobody asks for __dict__, but a pile refuses to be set."""
    cls = type(holder)
    guarded = any(hasattr(getattr_static(cls, name, None), "__set__") for name in vars(holder))
    return not guarded and cls.__setattr__ is object.__setattr__


class Prototype:
    """Copies one game many times, by knowing which few of its values are not constants."""

    def __init__(self, model: State) -> None:
        model.adopt()
        self.model, self.ids = model, (id(model), id(model.game), id(model.game.players))
        self.seats = [(id(player), type(player)) for player in model.players]
        self.holders = []
        for holder in [model.game, *model.players]:
            own = [(k, v, type(v) not in FIXED and id(v)) for k, v in vars(holder).items()]
            self.holders.append((id(holder), own, _takes_setattr(holder)))

    def fill(self, state: State) -> State:
        """Put a copy of the game, the players and the cards on an empty table."""
        model, (state_id, game_id, players_id) = self.model, self.ids
        state.game = _new(type(model.game))
        state.players = players = []
        memo: Memo = {state_id: state, game_id: state.game}
        for key, cls in self.seats:
            memo[key] = player = _new(cls)
            players.append(player)
        if model.game.players == model.players:
            memo[players_id] = players.copy()
        if model.piles:
            _copy_piles(model, state, memo)
            state.markets = model.markets
            if model.changing:
                _copy_changes(state, memo)
        for key, own, settable in self.holders:
            holder, values = memo[key], {}
            for name, value, changes in own:
                if changes:
                    value = memo[changes] if changes in memo else copy_value(value, memo)
                if settable:
                    setattr(holder, name, value)
                else:
                    values[name] = value
            if values:
                _set(holder, "__dict__", values)
        return state
