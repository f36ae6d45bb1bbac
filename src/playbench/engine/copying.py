"""Copies of a game, for checkpoints and imagined worlds. Faces and plans are shared."""

import copy
from collections.abc import Callable
from enum import Enum
from itertools import compress, count, repeat
from operator import is_not
from random import Random
from types import FunctionType
from typing import Any

from playbench.engine.boards import Board, Place
from playbench.engine.cards import Card
from playbench.engine.errors import RulesError
from playbench.engine.frozen import FrozenDict, FrozenList
from playbench.engine.piles import Pile
from playbench.engine.secret import Secret
from playbench.engine.state import State

Memo = dict[int, Any]  # each copy by the id of its original, as `copy.deepcopy` keeps them

FIXED: set[type] = {type(None), bool, int, float, str, bytes, range, type, FunctionType}
FIXED |= {Place, FrozenList, FrozenDict}
_new: Callable[[Any], Any] = object.__new__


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
        made._plan = value._plan
        made._marks = marks = value._marks.copy()
        if marks.count(None) < len(marks):
            for number in compress(count(), map(is_not, marks, repeat(None))):
                if type(marks[number]) not in FIXED:
                    marks[number] = copy_value(marks[number], memo)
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
        made = memo[id(value)] = _new(kind)
        made._pile = None
    elif isinstance(value, Enum):
        FIXED.add(kind)
        return value
    else:
        try:
            made = copy.deepcopy(value, memo)
        except TypeError as error:
            raise RulesError(
                f"A game keeps only plain data between turns, not a {kind.__name__} ({error})."
            ) from None
    return made


# Our own things keep their way of being copied when they sit inside a designer's object.
for _kind in (Board, Secret, Pile, Card):
    setattr(_kind, "__deepcopy__", copy_value)  # noqa: B010


def _copy_pile(pile: Pile, state: State | None) -> Any:
    made = _new(type(pile))
    made._cards, made._state, made._refill = [], state, None
    made._label, made._open, made._told = pile._label, pile._open, pile._told
    made._top_up, made._keep, made._unlike = pile._top_up, pile._keep, False
    return made


def copy_state(state: State, memo: Memo | None = None, *, chance: bool = True) -> State:
    """A whole game, with no decider, watcher or answers. `chance` copies the dice to come."""
    state.adopt()
    memo = {} if memo is None else memo
    made = memo[id(state)] = state.paused()
    if chance and state.generator:
        generator = Random.__new__(Random)
        generator.setstate(state.generator.getstate())
        made.use(generator)

    made.cards = cards = state.cards.copy()
    made.piles = []
    for pile in state.piles:
        twin = memo[id(pile)] = _copy_pile(pile, made)
        made.piles.append(twin)
        for card in pile._cards:
            token = memo[id(card)] = cards[card._id] = _new(type(card))
            token._pile, token._id, token._seen, token._back = (
                twin,
                card._id,
                card._seen,
                card._back,
            )
            twin._cards.append(token)
    for pile, twin in zip(state.piles, made.piles, strict=True):
        if pile._refill is not None:
            twin._refill = copy_value(pile._refill, memo)

    holders = [state.game, *state.players]
    for holder in holders:
        memo[id(holder)] = _new(type(holder))
    made.game, *made.players = (memo[id(holder)] for holder in holders)
    for holder in holders:
        own = memo[id(holder)].__dict__ = holder.__dict__.copy()
        for name, value in own.items():
            if type(value) not in FIXED:
                own[name] = copy_value(value, memo)
    return made
