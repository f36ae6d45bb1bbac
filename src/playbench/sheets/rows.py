"""Tells cards from the other rows of a list: comments, section titles and totals."""

import re

from playbench.sheets import words
from playbench.sheets.model import MAX_QUANTITY, MAX_TOTAL, Grid, Line, quote
from playbench.sheets.values import Columns, is_default, is_number, number

_TIMES = re.compile("^[x\N{MULTIPLICATION SIGN}] ?| ?[x\N{MULTIPLICATION SIGN}]$", re.IGNORECASE)


def rejoin(grid: Grid, header: Line, body: list[Line]) -> list[Line]:
    """Mend rows that a comma in the last column's text split into too many cells."""
    width = len(header.cells)
    fitting = [line for line in body if not any(line.cells[width:])]
    if len(fitting) == len(body):
        return body
    last = max(column for column, heading in enumerate(header.cells) if heading)
    counted = [
        column
        for column in range(width)
        if words.rank(header.cells[column], words.QUANTITIES) == 0
        or (
            any(line.at(column) for line in fitting)
            and all(is_number(line.at(column)) for line in fitting if line.at(column))
        )
    ]
    mended = []
    for line in body:
        if any(line.cells[width:]):
            shifted = any(line.at(column) and not is_number(line.at(column)) for column in counted)
            if shifted or last in counted or is_number(line.at(last)):
                raise grid.error(
                    f"this row has more cells than the header's {width}. Put quotation marks "
                    f"round any cell that holds {grid.separator!r}, or add the missing heading.",
                    line.number,
                )
            text = f"{grid.separator} ".join(filter(None, line.cells[last:]))
            grid.note(
                f"more cells than headings, so {header.cells[last]!r} is {quote(text)}. If that "
                f"is wrong, put quotation marks round the cell that holds {grid.separator!r}.",
                line.number,
            )
            line = Line(line.number, [*line.cells[:last], text])
        mended.append(line)
    return mended


def cards(grid: Grid, body: list[Line], name: int, quantity: int | None, width: int) -> list[Line]:
    """The rows that are cards. Each other row gets a notice."""
    full = [line for line in body if len(line.filled) > 1]
    always_counted = sum(bool(line.at(quantity)) for line in full) * 4 >= len(full) * 3 > 0
    shouted = sum(line.at(name).isupper() for line in full) * 2 > len(full)
    remedy = "give it a quantity" if quantity is not None else "fill in another of its cells"
    kept: list[Line] = []
    total = section = 0
    for index, line in enumerate(body):
        filled, last = line.filled, index == len(body) - 1
        count = number(line.at(quantity), ".")
        why = ""
        if _is_total(line, name, count, (total, section), last) and kept:
            why, section = "a total", 0
        elif not line.at(name) and len(filled) > 1 and _is_unused(filled, line.at(quantity)):
            why = "which has no name and nothing filled in"
        elif index == 0 and len(filled) > 1 and not last and _are_units(line, name, quantity):
            why = "a row of units"
        elif len(filled) == 1 and width > 1 and full:
            gap = index == 0 or body[index - 1].number < line.number - 1
            styled = _styled(filled[0]) or (filled[0].isupper() and not shouted)
            if not line.at(name) or (width > 2 and always_counted and last):
                why = "a note"
            elif not last and (styled or (width > 2 and (always_counted or gap))):
                why, section = "a section title", 0
            elif quantity is None:
                grid.note(f"{quote(filled[0])} has only a name, and counts as a card.", line.number)
        if why:
            grid.note(
                f"skipped {quote(filled[0])}, {why}."
                + (f" If it is a card, {remedy}." if len(filled) == 1 else ""),
                line.number,
            )
        else:
            kept.append(line)
            copies = 1 if count is None else int(count)
            total, section = total + copies, section + copies
    return kept


def _is_unused(filled: list[str], quantity: str) -> bool:
    """Formulas and tick boxes that were dragged down past the last card leave 0 and FALSE."""
    return quantity in ("", "0") and all(is_default(cell) for cell in filled)


def _are_units(line: Line, name: int, quantity: int | None) -> bool:
    if any(map(is_number, line.cells)):
        return False
    bracketed = all(re.fullmatch(r"\(.*\)|\[.*\]|-+", cell) for cell in line.filled)
    return bracketed or (line.at(name) in ("", "-") and bool(line.at(quantity)))


def _styled(text: str) -> bool:
    return bool(re.match(r"[-=*~_—]{2}|\[.*\]$", text)) or text.endswith(":")


def _is_total(
    line: Line, name: int, count: float | None, sums: tuple[int, int], last: bool
) -> bool:
    labels = [cell for cell in line.filled if not is_number(cell)]
    if not labels:
        return last and not line.at(name) and count == sums[0] and count > 1
    # A card may be called Total, or have the text "Sum", but then it has other words too.
    if len(labels) > 1 or words.fold(re.sub(r"\d", "", labels[0][:80])) not in words.TOTALS:
        return False
    return last or count is None or count in sums


def quantities(columns: Columns, column: int, heading: str) -> list[int]:
    grid, found, total = columns.grid, [], 0
    columns.check_formulas(column, heading)
    point = columns.decimal_mark([line.at(column) for line in columns.lines], heading)
    for line in columns.lines:
        cell = line.at(column)
        bare = _TIMES.sub("", cell) if not is_number(cell) else cell
        count = int(bare[:30]) if bare.isdecimal() else number(bare, point)
        if not cell:
            count = 1
            grid.note(f"{heading!r} is blank, so there is 1 copy. Write 0 for none.", line.number)
        if count is None or count < 0 or count != int(count):
            raise grid.error(
                f"{quote(cell)} under {heading!r} is not a number of copies. Write a whole number "
                "from 0 up, or choose another column with --quantity (quantity= in a rules file).",
                line.number,
            )
        total += int(count)
        if count > MAX_QUANTITY or total > MAX_TOTAL:
            raise grid.error(
                f"{quote(cell)} under {heading!r} is too many: the limits are {MAX_QUANTITY:,} "
                f"copies of a card and {MAX_TOTAL:,} cards in all.",
                line.number,
            )
        found.append(int(count))
    return found
