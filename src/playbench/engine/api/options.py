"""Turns what the rules offer into the distinct options of a question."""

from collections.abc import Iterable
from enum import Enum
from itertools import chain, islice, repeat
from numbers import Number
from typing import TYPE_CHECKING, Any

from playbench.engine.errors import RulesError
from playbench.engine.model.boards import Board, Place
from playbench.engine.model.cards import Card
from playbench.engine.model.chance import shuffle
from playbench.engine.model.changes import marks
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.state import State
from playbench.engine.model.supplies import Market
from playbench.engine.model.visibility import EVERYONE, is_closed_hand

MAX_OPTIONS = 100_000
_SIMPLE = frozenset({str, int, Place, type(None)})  # these are their own likeness
_PLAIN = _SIMPLE | {bool, float}  # and none of these merge unless they are equal

# Short lists already found to be plain and free of repeats, so `ask` need not look again.
DISTINCT: set[tuple[Any, ...]] = set()
USUAL: dict[str, list[Any]] = {}  # such a list for each prompt, which is quicker still
MAX_KNOWN = 10_000
FEW = 16
_UNLIKE_ANY = [object()]


class Done(Enum):
    """The option that ends a choice of several things."""

    done = "done"


# To a type checker a `Choice` can be anything, since it stands for its option.
if TYPE_CHECKING:
    _Anything = Any
else:
    _Anything = object


class Choice(_Anything):  # type: ignore[misc]
    """An option with a line of `help`. If `closed` gives a reason, it is shown but not offered.

    The answer is the option itself.
    """

    __slots__ = ("_closed", "_help", "_option")

    def __init__(self, option: Any, help: str = "", *, closed: str | bool | None = "") -> None:
        if not isinstance(help, str) or (closed and not isinstance(closed, str)):
            raise RulesError('Give help, and why a choice is closed, as text: closed="No wood".')
        if isinstance(option, Pile):
            raise RulesError("A Choice holds one option. Make one for each card of the pile.")
        if type(option) not in _SIMPLE:
            _likeness(option, EVERYONE)
        self._option, self._help, self._closed = option, help, str(closed or "")

    def __repr__(self) -> str:
        return f"Choice({self._option!r})"


def explained(items: Iterable[Any]) -> tuple[tuple[Any, str, str], ...]:
    choices = (item for item in items if type(item) is Choice)
    return tuple((c._option, c._help, c._closed) for c in choices if c._help or c._closed)


def _check_ordered(options: object) -> None:
    if isinstance(options, (str, bytes)):
        raise RulesError(f"Options are a list, not one string. Write [{options!r}].")
    if isinstance(options, (set, frozenset)):
        raise RulesError("Options cannot be a set, whose order varies. Use a list or sorted().")
    if not isinstance(options, Iterable):
        raise RulesError(f"Options are a list or a pile, not {options!r}.")


def listed(options: Iterable[Any]) -> list[Any]:
    """Everything that can be chosen, in order, with each pile as its cards."""
    items = written(options)
    return items if isinstance(options, Pile) or Choice not in map(type, items) else opened(items)


def opened(items: list[Any]) -> list[Any]:
    """With each open `Choice` as its option, and no closed one."""
    return [
        item._option if type(item) is Choice else item
        for item in items
        if type(item) is not Choice or not item._closed
    ]


def written(options: Iterable[Any]) -> list[Any]:
    """Like `listed`, but each `Choice` stays as it is."""
    if isinstance(options, Pile):
        return options._cards.copy()
    if type(options) not in (list, tuple, range):
        _check_ordered(options)
        if isinstance(options, Board) and type(options).__iter__ is Board.__iter__:
            return options._plan.in_play(options).copy()
    items = list(islice(options, MAX_OPTIONS + 1))
    if len(items) > MAX_OPTIONS:
        raise RulesError(f"A question has at most {MAX_OPTIONS:,} options. Split it in two.")
    if type(options) is not range and any(map(issubclass, {*map(type, items)}, repeat(Pile))):
        return [each for item in items for each in (item if isinstance(item, Pile) else [item])]
    return items


def likeness_of(card: Card) -> tuple[Any, ...]:
    """Equal for cards that merge into one option, if they are in sight."""
    if isinstance(card._pile, Market):  # where it lies in the row may set its price
        return (card,)
    return (type(card), card._pile, *marks(card))


def grouped(items: list[Any], eye: int) -> list[Any]:
    """The options, with each next to its equals."""
    groups: dict[Any, list[Any]] = {}
    for item in items:
        groups.setdefault(_likeness(item, eye), []).append(item)
    return [item for group in groups.values() for item in group]


def _likeness(option: Any, eye: int) -> Any:
    """Equal for options that the asked seat has no reason to tell apart."""
    if type(option) in _SIMPLE:
        return option
    if isinstance(option, Card):
        pile = option._pile
        return likeness_of(option) if pile is None or pile._open & eye else option
    if isinstance(option, (bool, Enum)):
        return (type(option), option)
    if isinstance(option, tuple):
        return (tuple, *[_likeness(member, eye) for member in option])
    if isinstance(option, (Player, Number, str)):
        return option
    raise RulesError(
        "An option is a string, number, bool, None, enum, card, player, place or a tuple of "
        f"these, not {type(option).__name__} {option!r}."
    )


def _mix_blind(state: State, items: list[Any], eye: int) -> None:
    """A hand is mixed before a blind pick if the picker could follow a card in it."""
    spots: dict[Pile, list[int]] = {}
    for spot, item in enumerate(items):
        pile = item._pile if isinstance(item, Card) else None
        if pile is not None and is_closed_hand(pile, eye):
            spots.setdefault(pile, []).append(spot)
    for group in spots.values():
        cards = [items[spot] for spot in group]
        if any(card._seen & eye for card in cards):
            shuffle(cards, state.random)
            for spot, card in zip(group, cards, strict=True):
                items[spot] = card


def remember(prompt: str, choices: list[Any]) -> None:
    if prompt in USUAL and isinstance(choices[0], Card):
        return
    if (
        len(choices) <= FEW
        and _PLAIN.issuperset(map(type, choices))
        and len({*choices}) == len(choices)
    ):
        if len(DISTINCT) > MAX_KNOWN:
            DISTINCT.clear()
        DISTINCT.add(tuple(choices))
        usual = choices.copy()
    else:
        usual = _UNLIKE_ANY
    if prompt not in USUAL:
        if len(USUAL) > MAX_KNOWN:
            USUAL.clear()
        USUAL[prompt] = usual


def _plain_tuples(items: list[Any]) -> bool:
    """Whether each option is plain, or a tuple of plain things."""
    kinds = {*map(type, items)} - _PLAIN
    tuples = [item for item in items if type(item) is tuple] if kinds == {tuple} else None
    return tuples is not None and _PLAIN.issuperset(map(type, chain.from_iterable(tuples)))


def distinct(state: State, seat: int, options: Iterable[Any]) -> list[Any]:
    """The options with repeats merged, since repeats would bias random play."""
    if state.loose:
        state.adopt()
    if type(options) is list and len(options) <= MAX_OPTIONS:
        items = opened(options) if Choice in map(type, options) else options
    elif (
        isinstance(options, Pile)
        and options._open & 4 << seat
        and not (state.changing or state.markets)
    ):
        cards = options._cards
        if options._unlike or len({*map(type, cards)}) == len(cards):
            options._unlike = True
            return cards.copy()
        return [*dict(zip(map(type, cards), cards)).values()]  # noqa: B905  (a keyword is slow)
    else:
        items = listed(options)
    plain = _PLAIN.issuperset(map(type, items)) or (
        tuple in (type(items[0]), type(items[-1])) and _plain_tuples(items)
    )
    if plain and len({*items}) == len(items):
        return items.copy()
    eye = 4 << seat
    found: dict[Any, Any] = {}
    blind, particular = False, state.changing or state.markets
    for item in items:
        if isinstance(item, Card):
            pile = item._pile
            if pile is None or pile._open & eye:
                found.setdefault(likeness_of(item) if particular else (type(item), pile), item)
            else:
                found[item], blind = item, True
        elif type(item) in _SIMPLE or isinstance(item, Player):
            found.setdefault(item, item)
        elif isinstance(item, Pile):
            return distinct(state, seat, listed(items))
        else:
            found.setdefault(_likeness(item, eye), item)
    merged = [*found.values()]
    if blind:
        _mix_blind(state, merged, eye)
    return merged
