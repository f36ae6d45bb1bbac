"""Gives each column one type: whole numbers, numbers, yes or no, or text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable

from playbench.sheets import words
from playbench.sheets.model import UNCALCULATED, Grid, Items, Line, Stored, Value, quote

_YES = {"true", "yes", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "sì", "vero", "sim", "waar"}
_NO = {"false", "no", "falsch", "nein", "faux", "non", "falso", "não", "onwaar", "nee", "nej"}
_NOTHING = {"-", "--", "\N{EN DASH}", "—", "n/a", "na", "none", "null", "nan"}
_BROKEN = re.compile(
    r"#(REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|ERROR!|SPILL!|WERT!|BEZUG!|NV)|Err:\d+"
)
_NO_ANSWER = "#DIV/0!"
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u200e\u200f")) | {0xA0: " "}
_MONEY = re.compile(r"([+-]?)[$€£¥] ?([+-]?[\d.].*)|([+-]?[\d.].*?) ?[$€£¥]")
_UNIT = re.compile(r"[+-]?\d[\d.,]* ?([^\W\d_]{1,10}\.?)")
_COUNT = re.compile(r"""(?i)(?:[x\xd7('] ?|=")?(\d+) ?(?:[x\xd7)"]|([^\W\d_]+)\.?)?""")
_WHOLE = re.compile(r"[+-]?(0|[1-9][0-9]{0,17})")


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"0|[1-9][0-9]{{0,17}}|[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}}){{1,5}}"
    fraction = rf"[{point}][0-9]{{1,20}}"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:{fraction})?|{fraction})(?:[eE][+-][0-9][0-9]?)?")


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    return cell.replace("\r\n", "\n").strip()


def number(cell: str, point: str) -> int | float | None:
    """The number in a cell, where `point` is the decimal mark. "007" is a label, not a number."""
    if _WHOLE.fullmatch(cell):
        return int(cell)
    if isinstance(cell, Stored):
        return float(cell)
    if len(cell) > 45:
        return None
    if not cell.isascii():
        cell = re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", cell).replace("\u2019", "'")
        cell = re.sub(r"[\s\uff0b-\uff0e]", lambda c: unicodedata.normalize("NFKC", c[0]), cell)
        cell = re.sub(r"\d", lambda c: str(int(c[0])), cell)
    if not _NUMBER[point].fullmatch(cell):
        return None
    plain = re.sub(r"[ ',]" if point == "." else r"[ '.]", "", cell).replace(",", ".")
    return int(plain) if _WHOLE.fullmatch(plain) else float(plain)


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def bare_count(cell: str) -> str:
    """The digits of "x2", "2 copies" or "(2)". Any other cell stays as it is."""
    found = _COUNT.fullmatch(cell[:40])
    if found and (not found[2] or words.is_unit_of_cards(found[2])):
        return found[1]
    return cell


def is_figure(cell: str) -> bool:
    """A number, perhaps with a currency or percent sign, or a formula that should give one."""
    return is_number(_unformatted(cell)) or cell in (UNCALCULATED, _NO_ANSWER)


def number_columns(lines: list[Line]) -> list[int]:
    """The columns in which most of the filled cells are numbers."""
    lead: Counter[int] = Counter()
    for line in lines[:200]:
        if len(line.filled) > 1:
            lead.update({c: 1 if is_number(v) else -1 for c, v in enumerate(line.cells) if v})
    return sorted(+lead)


def is_default(cell: str) -> bool:
    return cell.lower() in _NO or 0 in (number(cell, "."), number(cell, ","))


def _unformatted(cell: str) -> str:
    """A number without the currency or percent sign that a spreadsheet's format adds to a CSV."""
    if len(cell) > 45:
        return cell
    money = _MONEY.fullmatch(cell)
    bare = "".join(filter(None, money.groups())) if money else cell.removesuffix("%").rstrip()
    return bare if bare != cell and is_number(bare) else cell


def _marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove, as 0,5 does and 1,500 does not."""
    found = set()
    for cell in cells:
        if len(cell) < 30 and ("," in cell or "." in cell) and not isinstance(cell, Stored):
            fits = [point for point in ".," if number(cell, point) is not None]
            if len(fits) == 1:
                found.add(fits[0])
    return found


def _items(cell: str) -> list[str]:
    if isinstance(cell, Stored):
        return [cell]
    if isinstance(cell, Items):
        return list(cell.items)
    if cell.lower() in _NOTHING:
        return []
    # Commas give way to any other mark, so that "0,5; 1,5" has two items.
    items = re.split(r"[;|\n]" if re.search(r"[;|\n]", cell) else ",", cell)
    if len(items) == 1 and all(map(is_number, cell.split())):
        return cell.split()
    return [item.strip() for item in items if item.strip()]


class Columns:
    """Reads the columns of one table, which share a way of writing numbers."""

    def __init__(self, grid: Grid, lines: list[Line]) -> None:
        self.grid, self.lines = grid, lines
        self.emptied: dict[int, set[str]] = {}  # by column: errors that were read as blanks
        self.marks = _marks({cell for line in lines for cell in line.cells})

    def decimal_mark(self, cells: list[str], heading: str) -> str:
        for marks in (_marks(set(cells)), self.marks):
            if len(marks) == 1:
                return next(iter(marks))
        for line, cell in zip(self.lines, cells, strict=True):
            if ("," in cell or "." in cell) and number(cell, ".") != number(cell, ","):
                if None in (number(cell, "."), number(cell, ",")):
                    continue
                raise self.grid.error(
                    f"{quote(cell)} under {heading!r} could be {number(cell, '.'):g} or "
                    f"{number(cell, ','):g}. Write it without a thousands mark, or with other "
                    "than three decimals.",
                    line.number,
                )
        return "."

    def read(self, column: int, heading: str) -> list[Value]:
        cells = [line.at(column) for line in self.lines]
        if any(isinstance(cell, Items) for cell in cells):
            return self.read_lists(column, heading)
        # Points per cost has no answer for a free card, and a picture in a cell is saved as #VALUE!
        harmless = {"#VALUE!" if set(cells) <= {"", "#VALUE!"} else _NO_ANSWER} & set(cells)
        if _NO_ANSWER in harmless and words.fold(heading) in words.FIELDS:
            harmless = set()
        self.check_formulas(column, heading, harmless)
        if harmless:
            self.emptied[column] = harmless
            self._note_empty(column, heading, harmless)
            cells = ["" if cell in harmless else cell for cell in cells]
        distinct = set(cells) - {""}
        if distinct and all(cell.lower() in _YES or cell.lower() in _NO for cell in distinct):
            return [cell.lower() in _YES if cell else None for cell in cells]
        numeric = {cell for cell in distinct if is_number(_unformatted(cell))}
        others = distinct - numeric
        if dates := {cell for cell in others if _DATE.fullmatch(cell)}:
            line = self._first(column, dates)
            self.grid.note(
                f"{quote(line.at(column))} under {heading!r} is a date, kept as text. If you "
                "typed something like 1/2 or 2-4, format the column as text and type it again.",
                line.number,
            )
        if not numeric:
            self._check_spelling(column, heading)
            self._check_units(column, heading, distinct)
            return [str(cell) or None for cell in cells]
        if texts := {cell for cell in others if cell.lower() not in _NOTHING}:
            if len(numeric) >= len(texts):
                line = self._first(column, texts)
                self.grid.note(
                    f"{quote(line.at(column))} is not a number, so all of {heading!r} is text.",
                    line.number,
                )
            return [str(cell) or None for cell in cells]
        if others:
            self._note_empty(column, heading, others)
        # One gap among the costs is likelier a slip than a design.
        if cells.count("") == 1 and len(cells) > 4 and words.fold(heading) in words.FIELDS:
            line = self.lines[cells.index("")]
            self.grid.note(f"{heading!r} is blank, which rules see as None, not 0.", line.number)
        return self._numbers(cells, heading)

    def _note_empty(self, column: int, heading: str, cells: set[str]) -> None:
        line = self._first(column, cells)
        self.grid.note(f"read {quote(line.at(column))} under {heading!r} as empty.", line.number)

    def read_lists(self, column: int, heading: str) -> list[Value]:
        """Each cell as its items, which are numbers if all of the column's are."""
        self.check_formulas(column, heading)
        lists = [_items(line.at(column)) for line in self.lines]
        numbers = {
            item: number(item, "," if "," in item else ".") for items in lists for item in items
        }
        if None in numbers.values():
            return [list(map(str, items)) for items in lists]
        return [[numbers[item] for item in items] for items in lists]

    def _check_units(self, column: int, heading: str, distinct: set[str]) -> None:
        units = {found and found[1] for found in (_UNIT.fullmatch(c[:45]) for c in distinct)}
        if len(units) == 1 and None not in units:
            line = self._first(column, distinct)
            self.grid.note(
                f"{quote(line.at(column))} is not a number, so all of {heading!r} is text. For "
                "numbers, move the unit to the heading.",
                line.number,
            )

    def _check_spelling(self, column: int, heading: str) -> None:
        """Rules that test for "Unit" would miss a card that says "unit"."""
        seen: dict[str, str] = {}
        for line in self.lines:
            if 1 < len(cell := line.at(column)) <= 20:
                plain = unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
                if (first := seen.setdefault(plain, cell)) != cell:
                    self.grid.note(
                        f"{heading!r} has both {quote(cell)} and {quote(first)}, which rules will "
                        "treat as different.",
                        line.number,
                    )
                    return

    def _numbers(self, cells: list[str], heading: str) -> list[Value]:
        bare = [_unformatted(cell) for cell in cells]
        point = self.decimal_mark(bare, heading)
        other = "," if point == "." else "."
        found = [number(cell, point) for cell in bare]
        found = [number(c, other) if n is None else n for c, n in zip(bare, found, strict=True)]
        found = [n / 100 if n and c.endswith("%") else n for c, n in zip(cells, found, strict=True)]
        for cell, plain, value in zip(cells, bare, found, strict=True):
            if "," in cell or cell != plain:
                self.grid.note(f"Read {quote(cell)} under {heading!r} as the number {value:g}.")
                break
        kind = int if all(value is None or value == int(value) for value in found) else float
        return [None if value is None else kind(value) for value in found]

    def check_formulas(self, column: int, heading: str, harmless: Container[str] = ()) -> None:
        for line in self.lines:
            if line.at(column) == UNCALCULATED:
                raise self.grid.error(
                    f"the formula under {heading!r} was saved without its result. Open the file in "
                    "a spreadsheet program and save it again.",
                    line.number,
                )
            if _BROKEN.fullmatch(line.at(column)) and line.at(column) not in harmless:
                raise self.grid.error(
                    f"the formula under {heading!r} gives {line.at(column)}. Repair it in the "
                    "spreadsheet and save again.",
                    line.number,
                )

    def _first(self, column: int, among: set[str]) -> Line:
        return next(line for line in self.lines if line.at(column) in among)
