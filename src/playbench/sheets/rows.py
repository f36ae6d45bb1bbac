"""Tells cards from the other rows of a list: comments, section titles and totals."""

import re
from bisect import bisect
from itertools import pairwise, zip_longest

from playbench.sheets import words
from playbench.sheets.model import MAX_QUANTITY, MAX_TOTAL, Grid, Line, quote
from playbench.sheets.totals import Totals
from playbench.sheets.values import (
    Columns,
    bare_count,
    is_default,
    is_number,
    number,
    number_columns,
)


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


def join_merged(grid: Grid, body: list[Line], name: int, quantity: int | None) -> list[Line]:
    """Rows that share one merged name and one merged quantity are one card."""
    kept: list[Line] = []
    for line in body:
        if kept and (line.number, quantity) in grid.merged:
            if (line.number, name) in grid.merged:
                pairs = zip_longest(kept[-1].cells, line.cells, fillvalue="")
                cells = [a if b in ("", a) else f"{a}\n{b}".strip() for a, b in pairs]
                kept[-1] = Line(kept[-1].number, cells)
                grid.note(f"read as more of {quote(line.at(name))}, above it.", line.number)
                continue
            grid.note("a merged quantity counts again for each card beside it.", line.number)
        kept.append(line)
    return kept


def cards(grid: Grid, body: list[Line], name: int, quantity: int | None, width: int) -> list[Line]:
    """The rows that are cards. Each other row gets a notice."""
    full = [line for line in body if len(line.filled) > 1]
    always_counted = sum(bool(line.at(quantity)) for line in full) * 4 >= len(full) * 3 > 0
    shouted = sum(line.at(name).isupper() for line in full) * 2 > len(full)
    gaps = {line.number for before, line in pairwise(body) if before.number < line.number - 1}
    lone = {line.number for line in body if len(line.filled) == 1}
    # Beside a single other column a lone name is usually a card, unless each opens a block.
    blocks = always_counted and bool(lone & gaps) and lone <= {body[0].number, *gaps}
    remedy = "give it a quantity" if quantity is not None else "fill in another of its cells"
    numbers = number_columns(body)

    def styled(text: str) -> bool:
        ruled = re.match(r"[-=*~_—]{2}|\[.*\]$", text)
        return bool(ruled) or text.endswith(":") or (text.isupper() and not shouted)

    plain = [line for line in full if not styled(line.at(name))]
    all_counted = bool(plain) and all(line.at(quantity) for line in plain)
    totals = Totals(body, name, quantity)
    kept: list[Line] = []
    for index, line in enumerate(body):
        filled, last = line.filled, index == len(body) - 1
        why = ""
        if totals.is_total(index):
            why = "a total"
        elif not line.at(name) and len(filled) > 1 and _is_unused(filled, line.at(quantity)):
            why = "which has no name and nothing filled in"
        elif (
            index == 0 and len(filled) > 1 and not last and _explains(line, name, quantity, numbers)
        ):
            why = "which explains the columns"
        elif len(filled) == 1 and width > 1 and full:
            apart = width > 2 and (always_counted or index == 0 or line.number in gaps)
            if not line.at(name) and not last and _heads(line, body[index + 1]):
                why = "the title of a section"
            elif not line.at(name) or (last and always_counted and (width > 2 or blocks)):
                why = "a note"
            elif not last and (styled(filled[0]) or apart or blocks):
                why = "a section title"
            elif quantity is None:
                grid.note(f"{quote(filled[0])} has only a name, and counts as a card.", line.number)
        elif styled(line.at(name)) and totals.heads_section(index):
            why = "a section title with its total"
        elif styled(line.at(name)) and all_counted and not line.at(quantity):
            why = "" if any(map(is_number, filled)) else "a title or a note"
        elif totals.may_be_total(index):
            grid.note(
                f"{quote(filled[0])} counts as a card, but its quantity is the sum of other rows. "
                "If it is a total, call it Total.",
                line.number,
            )
        if why:
            doubt = len(filled) == 1 or why == "a title or a note"
            advice = f" If it is a card, {remedy}." if doubt and why != "a total" else ""
            grid.note(f"skipped {quote(filled[0])}, {why}.{advice}", line.number)
            if why.startswith(("a total", "a section", "a title")):
                totals.start_section()
            if "section" in why:
                grid.sections[line.number] = filled[0] if len(filled) == 1 else line.at(name)
        else:
            kept.append(line)
            totals.add(index)
    return kept


def _heads(lone: Line, below: Line) -> bool:
    """Whether a row's one cell stands at the left edge of the cards below it."""
    title = lone.filled[0]
    at_edge = not any(below.cells[: lone.cells.index(title)])
    return at_edge and len(below.filled) > 1 and not is_number(title) and is_title(title)


def is_title(text: str) -> bool:
    return len(text) <= 40 and not text.endswith((".", "?", "!")) and "\n" not in text


def sections(grid: Grid, cards: list[Line], top: Line | None) -> list[str]:
    """The section that each card is in, or nothing if the list has no sections."""
    bare = {row: text.strip("-=*~_—[]: ") for row, text in grid.sections.items()}
    titles = {row: " ".join(text.split()) for row, text in bare.items() if text and is_title(text)}
    if top and titles and min(titles) > cards[0].number:  # the first may stand above the headings
        for line in grid.lines:
            if line.number == top.number - 1 and len(line.filled) == 1 and is_title(line.filled[0]):
                titles[line.number] = line.filled[0].strip("-=*~_—[]: ")
    starts = sorted(titles)
    return [titles[starts[at - 1]] if (at := bisect(starts, c.number)) else "" for c in cards]


def _is_unused(filled: list[str], quantity: str) -> bool:
    """Formulas and tick boxes that were dragged down past the last card leave 0 and FALSE."""
    return quantity in ("", "0") and all(is_default(cell) for cell in filled)


def _explains(line: Line, name: int, quantity: int | None, numbers: list[int]) -> bool:
    """Whether the row under the headings gives their units, types or meanings."""
    if any(map(is_number, line.cells)):
        return False
    if all(re.fullmatch(r"\(.*\)|\[.*\]|-+|int|str(ing)?|text|number", c) for c in line.filled):
        return True
    if quantity in numbers and all(re.search(r"[^\W\d]{3} \w", cell) for cell in line.filled):
        return not re.search(r"\d", line.at(quantity))
    return line.at(name) in ("", "-") and bool(line.at(quantity))


def quantities(columns: Columns, column: int, heading: str) -> list[int]:
    grid, found, total = columns.grid, [], 0
    columns.check_formulas(column, heading)
    point = columns.decimal_mark([line.at(column) for line in columns.lines], heading)
    for line in columns.lines:
        cell = line.at(column)
        bare = bare_count(cell) if not is_number(cell) else cell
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
