"""How the log, measures and search hear what happens. Bulk play has no watcher."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playbench.engine.model.cards import Card
    from playbench.engine.model.dice import Dice
    from playbench.engine.model.goods import Goods
    from playbench.engine.model.piles import Pile
    from playbench.engine.model.question import Decision
    from playbench.engine.model.secret import Secret
    from playbench.engine.model.state import Result, State


class Watcher:
    """Each method is called just after the thing happened. Override those that you need."""

    def began(self, state: "State") -> None:
        """A turn began. Setup is turn zero."""

    def paused(self) -> None:
        """The rules are about to ask, or a turn is over."""

    def answered(self, question: "Decision", index: int) -> None:
        """Sealed answers are told once all are in."""

    def rolled(self, sides: int, value: int, by: int | None, reason: str) -> None: ...

    def picked(self, value: object, reason: str) -> None: ...

    def threw(self, dice: "Dice", face: object, first: bool) -> None:
        """One die of a pool, and whether it is the first of those that are thrown together."""
        self.picked(face, "")

    def paid(self, source: "Goods | None", to: "Goods | None", amounts: dict[str, int]) -> None:
        """None is the bank."""

    def altered(self, card: "Card", name: str, before: object, value: object) -> None:
        """One of a card's values, or a piece's place."""

    def staged(self, stage: str) -> None:
        """The rules began a "round" or a "phase"."""

    def added(self, pile: "Pile", cards: Sequence["Card"]) -> None: ...

    def moved(self, cards: Sequence["Card"], source: "Pile", to: "Pile") -> None: ...

    def shuffled(self, pile: "Pile") -> None: ...

    def shown(self, things: Sequence["Card | Secret[Any]"], audience: int) -> None: ...

    def met(self, things: Sequence["Card | Secret[Any]"], audience: int) -> None:
        """Like `shown`, but nobody else learns who looked."""
        self.shown(things, audience)

    def hid(self, secret: "Secret[Any]") -> None: ...

    def hinted(self, secret: "Secret[Any]", hint: object) -> None: ...

    def said(self, parts: Sequence[object], audience: int, on_purpose: bool) -> None:
        """A line for the log. It may give hidden things away only `on_purpose`."""

    def counted(self, name: str, seat: int | None, amount: float) -> None:
        """One of the game's own named events."""

    def eliminated(self, seat: int) -> None: ...

    def rejoined(self, seat: int) -> None: ...

    def ended(self, result: "Result") -> None: ...


class Watchers(Watcher):
    """Several watchers as one."""

    def __init__(self, *watchers: Watcher) -> None:
        for name in vars(Watcher):
            if not name.startswith("_"):
                setattr(self, name, _each([getattr(watcher, name) for watcher in watchers]))


def _each(methods: list[Callable[..., None]]) -> Callable[..., None]:
    def tell(*news: object) -> None:
        for method in methods:
            method(*news)

    return tell
