"""What a card list is, before and after it is understood."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from playbench.engine.errors import InputError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 50_000
MAX_COLUMNS = 256
MAX_CELLS = 2_000_000
MAX_QUANTITY = 10_000
MAX_TOTAL = 100_000

UNCALCULATED = "#UNCALCULATED"  # stands for a formula that was saved without its result

Value = int | float | bool | str | list[Any] | None


@dataclass(frozen=True)
class Row:
    """One kind of card, and how many copies of it there are."""

    name: str
    quantity: int
    fields: dict[str, Value]
    line: int
    # The cells as typed, since a card should show "+1" or "0,5" as its designer wrote it.
    written: dict[str, str] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True)
class CardList:
    rows: list[Row]
    notices: list[str]
    headers: dict[str, str] = field(default_factory=dict)  # each field's heading in the file
    name_column: str | None = None
    quantity_column: str | None = None

    @property
    def total(self) -> int:
        return sum(row.quantity for row in self.rows)


class Line(NamedTuple):
    """A row of the file, numbered as a spreadsheet program would show it."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Stored(str):
    """A number that a workbook stored as a number, so that its point is surely a decimal point."""

    __slots__ = ()


@dataclass
class Grid:
    """A file's cells as text, with what has been assumed about them so far."""

    path: Path
    lines: list[Line] = field(default_factory=list)
    separator: str = ""
    sheet: str = ""
    notices: list[str] = field(default_factory=list)
    merged: set[tuple[int, int]] = field(default_factory=set)  # (row, column) filled from above
    faded: dict[int, str] = field(default_factory=dict)  # by row: "hidden" or "struck through"

    def error(self, message: str, row: int | None = None) -> InputError:
        where = str(self.path)
        if self.sheet:
            where += f", sheet {self.sheet!r}"
        if row:
            where += f", row {row}"
        return InputError(f"{where}: {message}")

    def note(self, message: str, row: int | None = None) -> None:
        self.notices.append(f"Row {row}: {message}" if row else message)

    def check_size(self, rows: int, columns: int) -> None:
        for count, limit, what in (
            (rows, MAX_ROWS, "rows"),
            (columns, MAX_COLUMNS, "columns"),
            (rows * columns, MAX_CELLS, "cells"),
        ):
            if count > limit:
                raise self.error(
                    f"a card list can have at most {limit:,} {what}. Delete any stray cells "
                    "below or beside the table, or split the list."
                )


def quote(text: str) -> str:
    """A cell as a message shows it."""
    return repr(str(text) if len(text) <= 40 else text[:39] + "…")
