"""What a card list is, before and after it is understood."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from playbench.engine.errors import InputError
from playbench.engine.loading.files import settings_of
from playbench.sheets.roles import Role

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
    # As the sheet shows them, since a card should say "+1" or "25%" where rules get 1 and 0.25.
    title: str = field(default="", compare=False, repr=False)
    written: dict[str, str] = field(default_factory=dict, compare=False, repr=False)
    section: str = ""


@dataclass(frozen=True)
class CardList:
    rows: list[Row]
    notices: list[str]
    headers: dict[str, str] = field(default_factory=dict)  # each field's heading in the file
    name_column: str | None = None
    quantity_column: str | None = None
    sheet: str = ""
    warnings: list[str] = field(default_factory=list)  # those notices that want an answer
    groups: dict[str, str] = field(default_factory=dict)  # by field: the heading above its own
    roles: dict[str, Role] = field(default_factory=dict)  # those that the designer gave
    places: dict[str, int] = field(default_factory=dict)  # each field's column
    name_place: int = 0
    name_group: str = ""
    answered: frozenset[str] = frozenset()  # the settings' headings that this list has
    doubted: frozenset[str] = frozenset()  # the headings that a warning asks about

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


class Cell(str):
    """A value that is shown otherwise: with a number format, or in bold and struck words."""

    shown = ""


class Stored(Cell):
    """A number that a workbook stored as a number, so that its point is surely a decimal point."""


class Items(Cell):
    """A list in JSON or YAML."""

    items: tuple[str, ...] = ()


def shown(cell: str) -> str:
    return cell.shown if isinstance(cell, Cell) and cell.shown else str(cell)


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
    struck: dict[tuple[int, int], str] = field(default_factory=dict)  # words, by row and column
    pictures: bool = False  # some lie in or over the cells
    spans: dict[tuple[int, int], int] = field(default_factory=dict)  # last column of a wide cell
    hidden: set[int] = field(default_factory=set)  # columns
    groups: dict[int, str] = field(default_factory=dict)  # by column: the heading above its own
    sections: dict[int, str] = field(default_factory=dict)  # titles, by row
    exact: bool = False  # the first line is the header, and each other line is a card
    warnings: list[str] = field(default_factory=list)
    doubts: list[tuple[set[int], str]] = field(default_factory=list)

    def error(self, message: str, row: int | None = None) -> InputError:
        where = str(self.path)
        if self.sheet:
            where += f", sheet {self.sheet!r}"
        if row:
            where += f", row {row}"
        return InputError(f"{where}: {message}")

    def note(self, message: str, row: int | None = None) -> None:
        self.notices.append(f"Row {row}: {message}" if row else message)

    def warn(self, message: str, row: int | None = None) -> None:
        """A notice of something that is likely to be wrong."""
        self.note(message, row)
        self.warnings.append(self.notices[-1])

    def doubt(self, message: str, *columns: int) -> None:
        """A warning that the designer answers by giving these columns their roles."""
        self.doubts.append(({*columns}, message))

    def remedy(self, heading: str, role: str) -> str:
        line = f'{in_toml(heading, key=True)} = "{role}"'
        return f"write {line} under [columns] in {settings_of(self.path).name}"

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


def in_toml(text: str, *, key: bool = False) -> str:
    """Text as the settings file spells it."""
    if key and re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", text):
        return text
    if "\\" in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def quote(text: str) -> str:
    """A cell as a message shows it."""
    return repr(str(text) if len(text) <= 40 else text[:39] + "…")
