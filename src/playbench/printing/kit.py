"""Everything that goes in a prototype's box, as plain data."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from playbench.engine.errors import InputError
from playbench.printing.decks import Face
from playbench.sheets.pictures import Finder

MAX_CARDS = 5_000


def slug(text: str) -> str:
    """Text as part of a file name, on any system."""
    for symbol, suit in zip("♠♥♦♣", ("spades", "hearts", "diamonds", "clubs"), strict=True):
        text = text.replace(symbol, f" {suit} ")
    return re.sub(r"[\W_]+", "-", text.lower().replace("'", ""))[:50].strip("-") or "untitled"


@dataclass(frozen=True)
class Board:
    name: str
    svg: str
    width: float  # mm
    height: float
    key: tuple[tuple[str, str], ...] = ()  # what each kind of space does
    scaled_by: "Board | None" = None  # of a sheet of tiles, the board that they must fit


@dataclass(frozen=True)
class Token:
    label: str
    count: int
    color: str
    owner: str = ""


@dataclass(frozen=True)
class PlayerSheet:
    name: str
    color: str
    counters: dict[str, str]  # each with its opening value
    piles: list[str]


@dataclass
class Kit:
    title: str
    folder: Path  # where pictures, icons and fonts are looked for
    source: str  # what the print history knows it by
    version: str = ""
    file_name: str = ""  # what its PDF is called, less the ending
    faces: list[Face] = field(default_factory=list)
    pictures: Finder | None = None  # if its lists name folders of their own
    files: list[Path] = field(default_factory=list)  # what it is made from
    has_backs: bool = False
    boards: list[Board] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    sheets: list[PlayerSheet] = field(default_factory=list)
    rulebook: str = ""
    no_rulebook: str = ""  # a notice for a game that lacks one
    review: bool = False
    in_library: bool = False
    notices: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def finder(self) -> Finder:
        return self.pictures or Finder(self.folder)

    def resize_boards(self, width: float) -> None:
        if not 20 <= width <= 2000:
            raise InputError(f"--board-width takes 20 to 2000 millimetres, not {width:g}.")
        scales = [width / (board.scaled_by or board).width for board in self.boards]
        self.boards = [
            replace(board, width=board.width * scale, height=board.height * scale)
            for board, scale in zip(self.boards, scales, strict=True)
        ]
