"""Values that change on a card, such as its wounds or a piece's place.

They are public, like counters that lie on it. A card keeps in `_now` only those that differ from
their start, and that dict is replaced, never edited.
"""

from enum import Enum
from typing import TYPE_CHECKING, Any

from playbench.engine.errors import RulesError
from playbench.engine.model.goods import Goods
from playbench.engine.model.player import Player

if TYPE_CHECKING:
    from playbench.engine.model.cards import Card

PLACE = "place"


def check_value(name: str, value: object) -> None:
    simple = value is None or isinstance(value, int | float | str | Enum | Player)
    if not simple and not hasattr(type(value), "_fields") and not hasattr(value, "_plan"):
        raise RulesError(
            f"A card's {name} can hold a number, text, True or False, an enum, a player, a card "
            f"or a place, not {value!r}."
        )


def change(card: "Card", name: str, value: object, start: object) -> None:
    if card._pile is None:
        raise RulesError(f"{card!r} is in no pile yet. Put it in one with add().")
    now = dict(card._now or ())
    before = now.pop(name, start)
    if value != start:
        now[name] = value
    card._now = now or None
    if value != before and (watcher := card._pile._state.watcher):
        watcher.altered(card, name, before, value)


def hold(card: "Card", name: str, amounts: dict[str, int]) -> Goods:
    """Give a card goods of its own."""
    assert card._pile is not None
    goods = Goods(**amounts)
    goods._join(card._pile._state, name, card)
    card._now = {**(card._now or {}), name: goods}
    return goods


class Changing:
    """Stands in a face for one such value. A start of `Goods` means that the card holds goods."""

    def __init__(self, name: str, start: object) -> None:
        self.name, self.start = name, start

    def __get__(self, card: "Card | None", owner: type | None = None) -> Any:
        if card is None:
            return self
        if card._now and self.name in card._now:
            return card._now[self.name]
        return hold(card, self.name, {}) if self.start is Goods else self.start

    def __set__(self, card: "Card", value: object) -> None:
        if self.start is Goods:
            raise RulesError(f"Change a card's {self.name} with gain, pay and give.")
        check_value(self.name, value)
        change(card, self.name, value, self.start)


def wipe(card: "Card", everything: bool) -> None:
    """Take a card off the board. With `everything`, its counters and goods come off too."""
    now = {name: value for name, value in (card._now or {}).items() if name != PLACE}
    for value in now.values() if everything else ():
        if isinstance(value, Goods):
            value.pay(value)
    card._now = None if everything else now or None


def _mark(value: Any) -> str:
    if isinstance(value, Player):
        return f"seat {value.seat}"
    if isinstance(value, Goods):
        return repr(sorted(each for each in vars(value).items() if each[1]))
    return f"#{value._id}" if hasattr(type(value), "_id") else repr(value)


def marks(card: "Card") -> tuple[tuple[str, str], ...]:
    """Equal for cards with the same values, in any copy of the game."""
    if not card._now:
        return ()
    held = ((k, v) for k, v in card._now.items() if not isinstance(v, Goods) or v)
    return tuple(sorted((name, _mark(value)) for name, value in held))


def values_of(card: "Card", seen: bool) -> dict[str, Any]:
    """Every value but its place. Of an unseen card, only those that have changed show."""
    starts = {k: v for k, v in card._starts.items() if v is not Goods} if seen else {}
    now = (card._now or {}).items()
    return starts | {k: v for k, v in now if k != PLACE and (not isinstance(v, Goods) or v)}
