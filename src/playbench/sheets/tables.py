"""Makes one table of a sheet that has two rows of headings, or several tables, or a summary."""

from itertools import pairwise, takewhile

from playbench.sheets import roles, words
from playbench.sheets.header import SEARCHED_ROWS, is_comment, side_by_side
from playbench.sheets.model import Grid, Line, quote
from playbench.sheets.values import is_number, number_columns

LONGEST_GROUP = 24  # letters; a longer heading above the others is a remark


def join(grid: Grid, top: Line) -> Line:
    """Rewrite the lines below `top` to fit one header, and return that header."""
    above = [line for line in grid.lines if line.number < top.number]
    body = grid.lines[len(above) + 1 :]
    if body and _continues(top, body[0]):
        lower = body.pop(0)
        grid.note(f"read as more headings, below those of row {top.number}.", lower.number)
        width = max(len(top.cells), len(lower.cells))
        grid.groups = _groups(grid, top, lower)
        top = Line(top.number, [lower.at(column) or top.at(column) for column in range(width)])
    elif above and above[-1].number == top.number - 1 and not is_comment(above[-1]):
        grid.groups = _groups(grid, above[-1], top)
        if grid.groups:
            grid.note(f"read as groups of the headings in row {top.number}.", above.pop().number)
    _check_repeat(grid, top, body)
    top, body = _beside(grid, top, body)
    top, body = _below(grid, top, body)
    grid.lines = [*above, top, *body]
    return top


def _name(header: Line) -> int | None:
    ranks = ((words.rank(cell, words.NAMES), column) for column, cell in enumerate(header.cells))
    return min(((r, column) for r, column in ranks if r is not None), default=(0, None))[1]


def _quantity(header: Line) -> int | None:
    sure = (c for c, cell in enumerate(header.cells) if words.quantity_rank(cell) in (0, 1))
    return next((column for column in sure if column != _name(header)), None)


def _first(line: Line) -> int:
    return line.cells.index(line.filled[0])


def _continues(top: Line, lower: Line) -> bool:
    """Whether "Cost" stands over "Wood" and "Stone"."""
    name = _name(top) or _first(top)
    if any(map(is_number, lower.cells)) or lower.at(name) not in ("", top.at(name)):
        return False
    return any(
        top.at(c) and not top.at(c + 1) and lower.at(c) not in ("", top.at(c)) and lower.at(c + 1)
        for c in range(len(lower.cells))
    )


def _groups(grid: Grid, upper: Line, lower: Line) -> dict[int, str]:
    """By column: the heading, such as "Needs", that stands over it and its neighbours."""
    starts = [column for column, cell in enumerate(upper.cells) if cell]
    merged = any(row == upper.number for row, _ in grid.spans)
    name = _name(lower) or _first(lower)
    if len(starts) == 2 and starts == [0, 1] and not merged and lower.at(0):
        return {}  # a detail of the list, such as "Version, 7"
    found: dict[int, str] = {}
    for start, end in pairwise([*starts, max(len(lower.cells), starts[-1] + 1)]):
        title = " ".join(upper.cells[start].split())
        span = range(start, grid.spans.get((upper.number, start), start if merged else end - 1) + 1)
        under = [*takewhile(lower.at, span)]
        if (
            not merged and start == starts[-1] and roles.role_of(title) != "back"
        ):  # nothing marks its end
            under = [*under[:1], *takewhile(lambda c: not roles.role_of(lower.at(c)), under[1:])]
        of_cards = name in under and lower.at(name) != upper.at(name) and len(starts) == 1
        if not of_cards and len(title) <= LONGEST_GROUP and not is_number(title):
            grouped = [c for c in under if lower.at(c) != upper.at(c)]
            found |= dict.fromkeys(grouped, title) if len(grouped) > 1 or merged else {}
    return found


def _check_repeat(grid: Grid, top: Line, body: list[Line]) -> None:
    """Tables that touch show themselves by their headings, as in Name, Cost, Name, Cost."""
    name = _name(top)
    again = [c for c, cell in enumerate(top.cells) if cell and cell == top.at(name) and c != name]
    if name is None or not again or not all(top.cells[name : again[0]]):
        return
    before = takewhile(lambda back: top.at(name - back) == top.at(again[0] - back), range(name + 1))
    start = again[0] - max(before)
    if again[0] - name < 2 or top.at(name + 1) != top.at(again[0] + 1):
        return
    if roles.role_of(grid.groups.get(again[0], "")) == "back":
        return
    if any(not line.at(name) and line.at(again[0]) for line in body):
        raise side_by_side(grid, top, start)
    grid.doubt(
        f"The headings start again in column {start + 1}, and each row was read as one card. If "
        "that is a second table, move it to a sheet of its own. If it is the cards' other side, "
        f"{grid.remedy(f'column {again[0] + 1}', 'back')}, and likewise for the rest.",
        again[0],
    )


def _is_summary(top: Line, header: Line) -> bool:
    """Whether `header` starts a count by type, or is a line such as "Total cards, 54"."""
    first, *rest = header.filled
    if words.sums_up(first) and rest and is_number(rest[0]):
        return True
    by = words.fold(first) in map(words.fold, top.filled) and _name(header) is None
    return by and any(words.quantity_rank(c) is not None or words.sums_up(c) for c in rest[:1])


def _beside(grid: Grid, top: Line, body: list[Line]) -> tuple[Line, list[Line]]:
    """Deal with whatever stands to the right of the cards, past an empty column."""
    used = sorted({c for line in (top, *body) for c, cell in enumerate(line.cells) if cell})
    for last, start in pairwise(used):
        if start == last + 1:
            continue
        left, right = Line(top.number, top.cells[:start]), Line(top.number, top.cells[start:])
        if len(left.filled) < 2:
            continue
        names = {words.fold(side.at(_name(side))) for side in (left, right)}
        if left.filled == right.filled or (len(names) == 1 and "" not in names):
            raise side_by_side(grid, top, start)
        if right.filled and _is_summary(left, right):
            grid.note(f"Skipped the summary beside the cards, from column {start + 1} on.")
            lines = (Line(line.number, line.cells[:start]) for line in body)
            return left, [line for line in lines if line.filled]
        if _name(left) is not None:
            for line in body:
                if _first(line) >= start:
                    grid.note(f"skipped {quote(line.filled[0])}, beside the table.", line.number)
            body = [line for line in body if _first(line) < start]
        _check_apart(grid, top, body, start)
    return top, body


def _check_apart(grid: Grid, top: Line, body: list[Line], start: int) -> None:
    """A block that stands apart, and ends on another row than the cards do, is seldom theirs."""
    beside = [line for line in grid.lines if line.number > top.number and any(line.cells[start:])]
    own = [line for line in body if len([*filter(None, line.cells[:start])]) > 1]
    used = {c for line in beside for c, cell in enumerate(line.cells) if cell and c >= start}
    if own and len(used) > 1 and beside[-1].number != own[-1].number:
        grid.doubt(
            f"What stands from column {start + 1} on looks like another table, but was read as "
            "more of the cards beside it. Move it to a sheet of its own, or for each of its "
            f"columns {grid.remedy(top.at(start) or f'column {start + 1}', 'hidden')}.",
            *used,
        )


def _starts_table(top: Line, line: Line, after: Line, numbers: list[int], apart: bool) -> bool:
    """Whether a row is headings, and not a card that is called "Count" or has the type "Effect"."""
    if len(line.filled) < 2 or any(map(is_number, line.cells)) or is_comment(line):
        return False
    if line.at(_name(top)).casefold() == top.at(_name(top)).casefold() != "":
        return words.familiarity(line.cells) > 2
    if numbers and [*map(words.fold, line.filled[1:])] == [*map(words.fold, top.filled[1:])]:
        return True
    counted = is_number(after.at(_quantity(line)))
    if _name(line) is not None and (counted or (apart and words.familiarity(line.cells) > 2)):
        return True
    wordy = {line.at(c) for c in numbers if len(line.at(c)) > 2 and line.at(c).isalpha()}
    return apart and (counted or len(wordy) == len(numbers) > 1 or _is_summary(top, line))


def _below(grid: Grid, top: Line, body: list[Line]) -> tuple[Line, list[Line]]:
    """Move the cells of each later table under the first one's headings."""
    first, top = top, Line(top.number, list(top.cells))
    kept: list[Line] = []
    numbers = number_columns(body[:SEARCHED_ROWS])
    places: dict[int, int] = {}
    summary = False
    for before, line, after in zip([top, *body], body, [*body[1:], Line(0, [])], strict=False):
        gap = before.number < line.number - 1
        apart = before is not top and (gap or len(before.filled) == 1)
        if [*map(str.casefold, line.filled)] == [*map(str.casefold, first.filled)]:
            grid.note(f"skipped {quote(line.filled[0])}, the header again.", line.number)
            places, summary = {}, False
        elif kept and _starts_table(first, line, after, numbers, apart):
            if summary := _is_summary(first, line):
                grid.note(f"skipped {quote(line.filled[0])}, a summary.", line.number)
            else:
                places = _places(grid, top, line)
                grid.note("read as the headings of more cards.", line.number)
        elif summary := summary and not gap:
            grid.note(f"skipped {quote(line.filled[0])}, part of a summary.", line.number)
        elif places and len(line.filled) > 1 and not is_comment(line):
            kept.append(_moved(grid, line, places, len(top.cells)))
        else:
            kept.append(line)
    return top, kept


def _places(grid: Grid, top: Line, header: Line) -> dict[int, int]:
    """Where each of a later table's columns belongs. `top` gains the headings that it lacks."""
    known = {words.fold(cell): column for column, cell in enumerate(top.cells) if cell}
    name, quantity = _name(header), _quantity(header)
    if name is None and _name(top) in (None, _first(top)):
        # "Spells, Cost, Qty" below "Creatures, Cost, Qty"
        alike = [words.fold(cell) in known for cell in header.filled[1:]]
        if all(alike) or (quantity is not None and len(alike) > 1):
            name = _first(header)
    if name is None or (quantity is None) != (_quantity(top) is None):
        raise grid.error(
            f"a second table starts here, with other headings than row {top.number}. Move it to a "
            "sheet or file of its own, or give both the same columns.",
            header.number,
        )
    if _name(header) is None:
        grid.sections[header.number] = header.at(name)
        if _name(top) is None:
            grid.sections[top.number] = top.filled[0]
    fixed = {name: _first(top) if _name(top) is None else _name(top), quantity: _quantity(top)}
    places: dict[int, int] = {}
    for column, heading in enumerate(header.cells):
        if heading:
            place = fixed.get(column, known.get(words.fold(heading)))
            if place is None or place in places.values():
                place = len(top.cells)
                top.cells.append(heading)
                grid.check_size(len(grid.lines), len(top.cells))
            places[column] = place
    return places


def _moved(grid: Grid, line: Line, places: dict[int, int], width: int) -> Line:
    cells = [""] * width
    for column, cell in enumerate(line.cells):
        if column in places:
            cells[places[column]] = cell
        elif cell:
            raise grid.error(f"{quote(cell)} has no heading. Add one, or remove it.", line.number)
    return Line(line.number, cells)
