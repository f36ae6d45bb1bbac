"""What every part of one drawing needs to know: who is playing, and what may be chosen."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING, Protocol

from playbench.drawing import colours
from playbench.drawing.choices import Choices
from playbench.drawing.memo import Memo
from playbench.engine.api.declarations import Layout
from playbench.engine.model.visibility import Viewer
from playbench.engine.observation.view import View
from playbench.engine.words import spaced
from playbench.sheets.display import Display

if TYPE_CHECKING:
    from playbench.drawing.pieces import Standing


class Pictures(Protocol):
    def __call__(self, name: str, /) -> str | None:
        """The address for a card's `image`, if it has one."""

    def backdrop(self, name: str, /) -> tuple[str, tuple[int, int]] | None:
        """The address of a board's picture, and its size in pixels."""


@lru_cache(maxsize=4096)
def label(name: str) -> str:
    """An attribute's name, ready for a page."""
    text = spaced(name)
    return escape(text[:1].upper() + text[1:])


@lru_cache(maxsize=1024)
def _badges(
    names: tuple[str, ...], paints: tuple[str, ...]
) -> tuple[list[str], list[str], list[str]]:
    """By seat: its initial, its pawn, and the pawn with the name."""
    ends = [name.rpartition(" ")[2] for name in names]  # "Bot 2" goes by its number
    letters = [
        end if end.isdecimal() and len(end) < 3 else name.strip()[:1].upper()
        for name, end in zip(names, ends, strict=True)
    ]
    if len(set(letters)) < len(names):
        letters = [str(seat + 1) for seat in range(len(names))]
    pawns = [
        f'<i class="pb-pawn"{colours.paint(paints[seat])} aria-hidden="true">{escape(letter)}</i>'
        for seat, letter in enumerate(letters)
    ]
    titles = [f"{pawn}<b>{escape(name)}</b>" for pawn, name in zip(pawns, names, strict=True)]
    return letters, pawns, titles


class Context:
    def __init__(
        self,
        names: Sequence[str],
        question: View | None = None,
        hidden: Sequence[str] = (),
        memo: Memo | None = None,
        pictures: Pictures | None = None,
        own_colours: Sequence[str | None] = (),
        display: Display | None = None,
    ) -> None:
        self.names = names
        self.hidden = frozenset(hidden)  # the fields that cards leave off
        self.memo = memo or Memo()
        self.pictures, self.display = pictures, display
        own = own_colours or [None] * len(names)
        self.colours = tuple(colour or colours.of_seat(seat) for seat, colour in enumerate(own))
        self.memo.suit((tuple(names), self.hidden, pictures, display, self.colours))
        self.initials, self.pawns, self.titles = _badges(tuple(names), self.colours)
        self.question = question
        self.seat: Viewer = None
        self.lines: Sequence[View] = ()  # the end of the log
        self.news: Sequence[View] = ()  # those since the viewer's last move
        self.layout: Layout | None = None
        self.choices = Choices(question, names)
        # By plan: the place, the owner's seat and the name of each piece.
        self.pieces: dict[str, list[tuple[int, int | None, str]]] = {}
        self.standing: dict[str, list[Standing]] = {}  # the `Piece`s, by plan
        self.stores: Counter[int | None] = Counter()  # how many `Goods` each seat has
        self.icons: View = {}  # of the goods
        self.plans: dict[str, int] = {}  # those on the table, with their numbers of places
        self.dice: list[int] = []  # the faces of those that attributes hold
        self.boards: list[View] = []
        self.own_boards: set[tuple[str, int | None]] = set()
