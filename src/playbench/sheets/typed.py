"""Gives columns to a list that was typed as lines of text, or saved with each line in one cell."""

import csv
import re
from collections.abc import Iterator

from playbench.sheets import words
from playbench.sheets.header import is_comment, numbered
from playbench.sheets.model import Grid, Line, quote
from playbench.sheets.values import is_number, number_columns, tidy

_SEPARATORS = ",;\t\N{FULLWIDTH COMMA}"
_TIMES = "[xX\N{MULTIPLICATION SIGN}]"
_BULLET = r"(?:[-*•] ++)?"
_DECK_LISTS = (
    re.compile(rf"{_BULLET}(?P<count>\d+)(?: ?{_TIMES})? +(?!of )(?P<name>\D.*)"),
    re.compile(rf"{_BULLET}(?P<name>.*\S) \(?{_TIMES} ?(?P<count>\d+)\)?"),
    re.compile(rf"{_BULLET}(?P<name>.*\S)(?: ?:| -) (?P<count>\d+)"),
)


def _splits(cell: str) -> Iterator[list[str]]:
    """The cell as a row, by each separator in turn and then by runs of spaces."""
    plain = cell.replace("\n", " ").replace("\r", " ")[: csv.field_size_limit()]
    for separator in _SEPARATORS:
        yield [*map(tidy, next(csv.reader([plain], delimiter=separator, skipinitialspace=True)))]
    yield re.split(" {2,}", plain)


def split_column(grid: Grid) -> None:
    """A spreadsheet that expects semicolons puts each line of a comma file in its first column."""
    if any(len(line.filled) > 1 for line in grid.lines):
        return
    for way, cells in enumerate(_splits(grid.lines[0].filled[0])):
        if len(cells) > 1 and words.familiarity(cells) > 2:
            grid.check_size(len(grid.lines), len(cells))
            grid.note("Each line was all in one cell, so it was split as its headings are.")
            lines = (Line(line.number, [*_splits(line.filled[0])][way]) for line in grid.lines)
            grid.lines = [line for line in lines if line.filled]
            grid.separator = (_SEPARATORS + " ")[way]
            return


def split_strays(grid: Grid, top: Line, body: list[Line]) -> list[Line]:
    """Mend rows that were added with another separator, or wrapped whole in quotation marks."""
    numbers = number_columns(body)

    def mended(line: Line) -> Line:
        if numbers and len(line.filled) == 1 and line.cells[0]:
            for cells in _splits(line.cells[0]):
                split = Line(line.number, cells)
                found = [split.at(column) for column in numbers if split.at(column)]
                if len(cells) == len(top.cells) and found and all(map(is_number, found)):
                    grid.note("the row was all in one cell, so it was split.", line.number)
                    return split
        return line

    return [*map(mended, body)]


def split_deck_list(grid: Grid) -> Line | None:
    """Read "4 Scout", "4x Scout", "Scout x4" or "Scout: 4", and return a header for them."""
    lines = [line for line in grid.lines if not is_comment(line)]
    if all(len(line.filled) > 1 for line in lines):
        return None
    for form in _DECK_LISTS:
        found = {line.number: form.fullmatch(", ".join(line.filled)) for line in lines}
        # A title comes first or after an empty line. Anywhere else it may be a card.
        titles = {row for row in found if not found[row] and row - 1 not in found}
        cards = {row: match for row, match in found.items() if match}
        if len(cards) > len(titles) and len(cards) + len(titles) == len(found):
            counts = [match["count"] for match in cards.values()]
            times = re.search(rf"\d ?{_TIMES} |\W{_TIMES} ?\d", cards[min(cards)][0])
            if numbered(counts, "") and not times:
                raise grid.error(
                    "the numbers could count copies or just number the cards. Write copies as "
                    "2x Scout, or add a first line that says Name.",
                    min(cards),
                )
            for line in lines:
                if line.number in titles:
                    grid.note(f"skipped {quote(line.filled[0])}, a section title.", line.number)
                    grid.sections[line.number] = line.filled[0]
            grid.note("No row looks like a header, so each line is a name and a number of copies.")
            grid.lines = [
                Line(0, ["Name", "Quantity"]),
                *(line for line in grid.lines if line.number not in found),
                *(Line(row, [match["name"], match["count"]]) for row, match in cards.items()),
            ]
            return grid.lines[0]
    return None
