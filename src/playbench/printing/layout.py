"""Where cards, cut marks and board tiles go on the paper. Lengths are in millimetres."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from playbench.engine.errors import InputError, unknown
from playbench.sheets.sizes import sides


class Size(NamedTuple):
    width: float
    height: float


PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a3": Size(297, 420),
    "a5": Size(148, 210),
    "legal": Size(215.9, 355.6),
    "tabloid": Size(279.4, 431.8),
}
BACKS = ("none", "duplex", "fold")
MARGIN = 5.0  # home printers cannot reach the edge
GUTTER = 3.0  # on each side of a fold
MARK = 3.0
TILE_MARGIN = 10.0
MAX_BLEED = 6.0
MAX_OFFSET = 10.0
MAX_TILES = 64

Mark = tuple[float, float, float, float]


def paper_size(name: str) -> Size:
    """Always upright, so that the long edge is the one to flip on."""
    if found := sides(name):
        if min(found) < 50 or max(found) > 1500:
            raise InputError(f"The paper's sides must be from 50 to 1,500 mm, and {name} is not.")
        return Size(*sorted(found))
    if name.lower() not in PAPERS:
        raise unknown("paper", name, [*PAPERS, "or millimetres such as 320x450"])
    return PAPERS[name.lower()]


def drift(text: str) -> tuple[float, float]:
    """The `--offset` flag."""
    try:
        right, down = map(float, text.split(","))
    except ValueError:
        right = down = math.nan
    if not (abs(right) <= MAX_OFFSET and abs(down) <= MAX_OFFSET):
        raise InputError(
            f"--offset takes millimetres right and down, each at most {MAX_OFFSET:g}, as in "
            f"--offset 1,-0.5, not {text!r}."
        )
    return right, down


class Slot(NamedTuple):
    """The centre of a card, and how many degrees it is turned."""

    x: float
    y: float
    turn: int


@dataclass(frozen=True)
class Grid:
    """The cards of one page. Pages stay upright, so that every printer flips them alike."""

    paper: Size
    cell: Size  # a card and its bleed, as it lies on the page
    bleed: float
    columns: int
    rows: int
    turn: int
    fold: bool

    @classmethod
    def best(cls, paper: Size, card: Size, bleed: float, fold: bool) -> "Grid":
        across = paper.width / 2 - GUTTER - MARGIN if fold else paper.width - 2 * MARGIN
        grids = []
        for turn, (width, height) in ((0, card), (90, card[::-1])):
            cell = Size(width + 2 * bleed, height + 2 * bleed)
            columns, rows = across // cell.width, (paper.height - 2 * MARGIN) // cell.height
            grids.append(cls(paper, cell, bleed, int(columns), int(rows), turn, fold))
        grid = max(grids, key=lambda each: each.columns * each.rows)
        if not grid.columns * grid.rows:
            raise InputError(
                f"A card of {card.width:g} by {card.height:g} mm does not fit on "
                f"{'half of ' if fold else ''}the paper. Choose a smaller size, or larger --paper."
            )
        return grid

    @property
    def left(self) -> float:
        width = self.columns * self.cell.width
        return self.paper.width / 2 - (GUTTER + width if self.fold else width / 2)

    @property
    def top(self) -> float:
        return (self.paper.height - self.rows * self.cell.height) / 2

    def fronts(self) -> list[Slot]:
        width, height = self.cell
        return [
            Slot(self.left + (column + 0.5) * width, self.top + (row + 0.5) * height, self.turn)
            for row in range(self.rows)
            for column in range(self.columns)
        ]

    def behind(self, slot: Slot, offset: tuple[float, float] = (0, 0)) -> Slot:
        """Flipping on the long edge and folding down the middle are the same mirror."""
        return Slot(self.paper.width - slot.x + offset[0], slot.y + offset[1], -slot.turn)

    def marks(self, count: int) -> list[Mark]:
        """Cut marks for the first `count` cards: outside the block, and in the bleed."""
        width, height = self.cell.width / 2 - self.bleed, self.cell.height / 2 - self.bleed
        slots = self.fronts()[:count]
        xs = sorted({round(slot.x + side * width, 3) for slot in slots for side in (-1, 1)})
        ys = sorted({round(slot.y + side * height, 3) for slot in slots for side in (-1, 1)})
        near, far = self.bleed + 0.5, self.bleed + 0.5 + MARK
        marks = [(x, ys[0] - far, x, ys[0] - near) for x in xs]
        marks += [(x, ys[-1] + near, x, ys[-1] + far) for x in xs]
        marks += [(xs[0] - far, y, xs[0] - near, y) for y in ys]
        if not self.fold:
            marks += [(xs[-1] + near, y, xs[-1] + far, y) for y in ys]
        if self.bleed > 1:
            for slot in slots:
                for right, down in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
                    x, y = slot.x + right * width, slot.y + down * height
                    marks.append((x + right, y, x + right * self.bleed, y))
                    marks.append((x, y + down, x, y + down * self.bleed))
        return marks


class Tiling(NamedTuple):
    columns: int
    rows: int
    sideways: bool


def tiling(board: Size, paper: Size) -> Tiling:
    """The fewest pages that hold a board."""
    room = Size(paper.width - 2 * TILE_MARGIN, paper.height - 2 * TILE_MARGIN)
    ways = [
        Tiling(math.ceil(board.width / w - 1e-6), math.ceil(board.height / h - 1e-6), sideways)
        for sideways, (w, h) in ((False, room), (True, room[::-1]))
    ]
    return min(ways, key=lambda way: way.columns * way.rows)
