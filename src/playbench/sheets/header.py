"""Finds the header, and which columns hold the name and the quantity."""

import keyword
import re
import unicodedata
from collections import Counter
from itertools import pairwise

from playbench.engine.errors import InputError, unknown
from playbench.sheets import words
from playbench.sheets.model import Grid, Line, quote
from playbench.sheets.values import bare_count, is_number

SEARCHED_ROWS = 50
CHOOSE = "--quantity COLUMN or --quantity none (quantity= in a rules file)"


def is_comment(line: Line) -> bool:
    filled = line.filled
    if filled[0].startswith("```"):  # the list was pasted from a chat or a README
        return True
    if len(filled) == 1:
        return filled[0].startswith(("#", "//")) and not filled[0][1:2].isdigit()
    return bool(re.match(r"#+ |##|//", filled[0]))


def find(grid: Grid, named: list[str]) -> Line | None:
    """The header, or None when the file starts straight with its cards."""
    lines = grid.lines[:SEARCHED_ROWS]
    table = [line for line in lines if not is_comment(line)]
    widths = Counter(len(line.filled) for line in table if len(line.filled) > 1)
    if not widths:
        return table[0] if table and _familiarity(table[0], named) else None
    if len(table[0].cells) == 1 and words.fold(table[0].cells[0]) == "name":
        return table[0]
    width = max(widths, key=lambda each: (widths[each] * each, each))
    wide = [line for line in table if len(line.filled) >= width]
    # One familiar word far down is a card that happens to be called "Title" or "Count".
    candidates = [
        line
        for line in lines
        if len(line.filled) > 1
        and (not is_comment(line) or _familiarity(Line(0, line.filled[1:]), named) >= 2)
        and _familiarity(line, named) >= (1 if line.number <= wide[0].number else 4)
        and (len(line.filled) * 2 > width or _familiarity(line, named) >= 3)
    ]
    if candidates:
        first = candidates[0]
        # A list's own details come above it in pairs, such as "Title, Harbour".
        if len(first.filled) > 2 and len(first.filled) >= width:
            return first
        best = max(candidates, key=lambda line: (_familiarity(line, named), len(line.filled)))
        # Headings with cards below them are a first table, however much wider the next one is.
        below = [line for line in table if first.number < line.number < best.number]
        tabled = any(len(line.filled) > 1 for line in below)
        sure = words.familiarity(first.cells) > (2 if len(first.filled) > 2 else 3)
        return first if tabled and sure else best
    # Of two rows of words above a column of numbers, the upper one only groups the headings.
    if len(wide) > 3 and not any(map(is_number, wide[0].cells + wide[1].cells)):
        columns = [[line.at(c) for line in wide[2:]] for c in range(len(wide[1].cells))]
        if not _repeats_below(wide[1], table) and any(
            all(map(is_number, cells)) and re.fullmatch(r"[^\d#]{4,}", wide[1].at(column))
            for column, cells in enumerate(columns)
        ):
            return wide[1]
    for line in table:
        if len(line.filled) >= width and not any(map(is_number, line.cells)):
            return None if _repeats_below(line, table) else line
        if len(line.filled) >= width and not (width == 2 and line.filled[0].endswith(":")):
            return None
    return None


def _familiarity(line: Line, named: list[str]) -> int:
    asked = {words.fold(each) for each in named if not each.isdecimal()}
    return words.familiarity(line.cells) + 2 * sum(words.fold(c) in asked for c in line.filled)


def _repeats_below(first: Line, table: list[Line]) -> bool:
    return any(
        cell and line.at(column) == cell
        for line in table
        if line.number > first.number and line.cells != first.cells
        for column, cell in enumerate(first.cells)
    )


def check_upright(grid: Grid, top: Line, body: list[Line], name: int) -> None:
    """Refuse headings down the side, which would otherwise pass for cards."""
    down = [line.at(name) for line in body[:SEARCHED_ROWS]]
    headings = sum(words.familiarity([cell]) > 0 for cell in down) * 2 > len(down)
    if headings and words.familiarity(down) >= 3 and not words.familiarity(top.cells[name + 1 :]):
        raise grid.error(
            f"the headings ({', '.join(map(quote, down[:3]))}) seem to run down the side. "
            "Give each card a row: copy the table, and paste it with Transpose.",
            body[0].number,
        )


def key(heading: str) -> str:
    """A heading as a rules file writes it: "Rules Text" is card.rules_text."""
    text = unicodedata.normalize("NFKC", heading).lower()
    text = "".join(c if f"a{c}".isidentifier() else "_" for c in text)
    text = re.sub("_+", "_", text).strip("_")
    if text and not text.isidentifier():
        text = f"column_{text}"
    return f"{text}_" if keyword.iskeyword(text) else text


def chosen(grid: Grid, headings: dict[int, str], wanted: str) -> int:
    """The column that the designer named, by its heading or its number."""
    for same in (str.strip, key, words.fold):
        for column, heading in headings.items():
            if same(wanted) and same(heading) == same(wanted):
                return column
    if wanted.isdecimal() and int(wanted[:9]) - 1 in headings:
        return int(wanted) - 1
    raise grid.error(str(unknown("column", wanted, headings.values())))


def quantity_column(
    grid: Grid, headings: dict[int, str], body: list[Line], top: Line
) -> int | None:
    row = top.number

    def cells(column: int) -> list[str]:
        return [bare_count(line.at(column)) for line in body if line.at(column)]

    ranks = {}
    for column, heading in headings.items():
        rank = words.quantity_rank(heading)
        if rank is None:
            continue
        counts = [cell for cell in cells(column) if is_number(cell) or cell.isdecimal()]
        if rank and len(counts) * 2 <= len(cells(column)):
            continue
        worded = any(bare_count(line.at(column)) != line.at(column) for line in body)
        if rank == 2 and not worded and numbered(counts, heading):
            grid.note(
                f"{heading!r} looks like each card's own number, so it is not the quantity. If "
                f"it is, use --quantity {heading!r} (quantity= in a rules file)."
            )
            continue
        ranks[column] = rank
    if not ranks:
        for column, heading in headings.items():
            found = cells(column)
            hinted = words.hints_at_quantity(heading) and all(map(is_number, found))
            unheaded = not top.at(column) and bool(found) and all(map(str.isdecimal, found))
            likely = (hinted or unheaded) and not numbered(found, "")
            if words.quantity_rank(heading) == 1 or likely:
                grid.doubt(
                    f"{heading!r} is an ordinary field, so each row is one card. If it counts the "
                    f"copies, {grid.remedy(heading, 'quantity')}, or use --quantity {heading!r} "
                    '(quantity= in a rules file). If not, write "number" there.',
                    column,
                )
        return None
    best = [column for column in ranks if ranks[column] == min(ranks.values())]
    if any(line.at(column) != line.at(best[0]) for column in best[1:] for line in body):
        if start := _second_table(top, best[0], best[1]):
            raise side_by_side(grid, top, start)
        both = " and ".join(repr(headings[column]) for column in best)
        raise grid.error(
            f"{both} could each be the number of copies. Rename one, or choose with {CHOOSE}.", row
        )
    for column in ranks.keys() - {best[0]}:
        grid.note(f"{headings[column]!r} is an ordinary field, not the quantity.")
    if ranks[best[0]] == 2 and all(words.rank(h, words.NAMES) is None for h in headings.values()):
        suited = {"suit", "color", "colour", "farbe", "couleur", "palo", "seme"}
        if suited & set(map(words.fold, headings.values())):
            raise grid.error(
                f"{headings[best[0]]!r} could be the number on the card or the number of copies. "
                f"Rename it to Rank or Quantity, or choose with {CHOOSE}.",
                row,
            )
    if not words.surely_counts(heading := headings[best[0]]):
        grid.doubt(
            f"{heading!r} was taken for the number of copies. If that is right, "
            f'{grid.remedy(heading, "quantity")}. If it is something on the card, write "number" '
            "there, or use --quantity none (quantity= in a rules file).",
            best[0],
        )
    return best[0]


def _second_table(top: Line, first: int, second: int) -> int | None:
    """Where another table starts, if these two quantity columns each belong to their own."""
    gaps = [column + 1 for column in range(first, second) if not top.at(column)]
    if gaps and len(top.cells[: gaps[0]]) > 2 and len([*filter(None, top.cells[gaps[-1] :])]) > 1:
        return gaps[-1]
    names = [c for c, cell in enumerate(top.cells) if words.rank(cell, words.NAMES) is not None]
    return next(
        (min(a + second - first, second) for a in names if a + second - first in names), None
    )


def side_by_side(grid: Grid, top: Line, start: int) -> InputError:
    return grid.error(
        f"a second table starts in column {start + 1}, beside the first. Move it to a sheet of its "
        "own, or below the first. If both describe the same cards, rename its columns.",
        top.number,
    )


def numbered(cells: list[str], heading: str) -> bool:
    """Whether a column runs as card numbers do: 1, 2, 3 or 101, 102, 201."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    numbers = [int(cell) for cell in cells]
    if any(len(cell) > 1 and cell[0] == "0" for cell in cells):
        return True
    if len(set(numbers)) < len(numbers):  # each suit or set may start again from 1
        runs = all(after in (1, before + 1) for before, after in pairwise([0, *numbers]))
        return runs and numbers.count(3) > 1
    steps = [after - before for before, after in pairwise(sorted(numbers))]
    in_order = numbers == sorted(numbers)
    if len(numbers) < 3:
        return heading == "#" and in_order and set(steps) <= {1}
    return len(numbers) >= 8 or (in_order and steps.count(1) * 2 > len(steps))


def unheaded_quantity(grid: Grid, headings: dict[int, str], body: list[Line]) -> int | None:
    """With no header, only a name beside one whole number is plain enough to guess."""
    whole = [
        column
        for column in headings
        if all(line.at(column).isdecimal() for line in body if line.at(column))
    ]
    if not whole:
        return None
    if len(headings) == 2 and len(whole) == 1:
        cells = [line.at(whole[0]) for line in body if line.at(whole[0])]
        if not numbered(cells, ""):
            return whole[0]
    raise grid.error(
        f"there is no header (the row starts with {quote(body[0].filled[0])}), so it is unclear "
        "which column counts the copies. Add a row of headings such as Name, Cost, Quantity, or "
        f"give the column's number with {CHOOSE}.",
        body[0].number,
    )


def name_column(headings: dict[int, str], body: list[Line]) -> tuple[int, bool]:
    """The column of names, and whether its heading says so."""
    ranks = {column: words.rank(heading, words.NAMES) for column, heading in headings.items()}

    def wordy(column: int) -> bool:
        cells = [line.at(column) for line in body if line.at(column)]
        return sum(not is_number(c) and not c.isdecimal() for c in cells) * 2 > len(cells)

    known = [(r, c) for c, r in ranks.items() if r is not None and (r < 2 or wordy(c))]
    if known:
        return min(known)[1], True
    ending = [c for c, heading in headings.items() if "name" in key(heading).split("_")]
    texts = [c for c in headings if wordy(c) and words.fold(headings[c]) != "id"]
    plain = [c for c in texts if words.fold(headings[c]) not in words.FIELDS]
    return next(c for c in (*ending, *plain, *texts, *headings)), False
