"""The one reader of card lists, for rules files, printing and `playbench cards`."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path

from playbench.sheets import delimited, header, rows, tables, typed
from playbench.sheets.model import MAX_BYTES, CardList, Grid, Line, Row, quote
from playbench.sheets.values import Columns

__all__ = ["SUFFIXES", "CardList", "Row", "read_list"]

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *_WORKBOOKS)
_TIMES = re.compile(r"^\d+ ?[x\xd7] | \(?[x\xd7] ?\d+\)?$")


def read_list(
    path: Path,
    *,
    sheet: str | None = None,
    quantity: str | None = None,
    name: str | None = None,
    lists: Sequence[str] = (),
) -> CardList:
    """Read a card list. The last three choose columns, and `quantity` may be "none"."""
    grid = _load(Path(path), sheet)
    typed.split_column(grid)
    asked = [each for each in (quantity, name) if each]
    top = header.find(grid, asked) or typed.split_deck_list(grid)
    if top:
        top = tables.join(grid, top)
    body = _body(grid, top)
    headings = _headings(top, body)

    named = None if name is None else header.chosen(grid, headings, name)
    if quantity is not None:
        counted = None if quantity.lower() == "none" else header.chosen(grid, headings, quantity)
    elif top:
        free = {column: heading for column, heading in headings.items() if column != named}
        counted = header.quantity_column(grid, free, body, top.number)
    else:
        counted = header.unheaded_quantity(grid, headings, body)
    others = {column: heading for column, heading in headings.items() if column != counted}
    if not others:
        raise grid.error("there is a quantity column and nothing else. Add a column of names.")
    guess, sure = header.name_column(others, body)
    if named is None:
        named = guess
        if not sure and len(others) > 1:
            grid.note(
                f"No column is called Name, so names come from {headings[named]!r}. Choose "
                "another with --name COLUMN (name= in a rules file)."
            )
    if (sure and named == guess) or not top:
        others.pop(named, None)

    if top:
        header.check_upright(grid, top, body, named)
    listed = {header.chosen(grid, headings, each) for each in lists}
    body = rows.join_merged(grid, body, named, counted)
    lines = rows.cards(grid, body, named, counted, len(headings))
    if not lines:
        raise grid.error("there are no cards below the header.")
    return _build(Columns(grid, lines), headings, _keys(grid, others), named, counted, listed)


def _load(path: Path, sheet: str | None) -> Grid:
    grid = Grid(path)
    if path.suffix.lower() in (".py", ".html", ".pdf"):
        raise grid.error("this is not a card list. Give a CSV, TSV, .xlsx or .ods file.")
    if path.is_dir():
        raise grid.error("this is a folder, not a card list.")
    if not path.is_file():
        beside = {file.name: file for file in path.parent.glob("*.*")}
        near = difflib.get_close_matches(path.name, beside, n=1)
        raise grid.error("no such file." + (f" Did you mean {beside[near[0]]}?" if near else ""))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise grid.error(f"it cannot be read ({error.strerror}).") from None
    if len(data) > MAX_BYTES:
        raise grid.error(
            f"a card list can be at most {MAX_BYTES // 10**6} MB. Keep pictures in files beside "
            "it, or save it as CSV."
        )
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from playbench.sheets import workbook

        workbook.load(data, grid, sheet)
    elif sheet is not None:
        raise grid.error(f"this is a text file, so it has no sheet {sheet!r}.")
    else:
        delimited.load(data, grid)
    grid.lines = [line for line in grid.lines if any(line.cells)]
    if not grid.lines:
        raise grid.error("it is empty. A card list has a row of headings, then a row a card.")
    return grid


def _body(grid: Grid, top: Line | None) -> list[Line]:
    """The rows below the header, without comments."""
    body = []
    for line in grid.lines:
        if line is top:
            continue
        if header.is_comment(line):
            why = "a comment"
        elif top and line.number < top.number:
            why = f"which is above the header in row {top.number}"
        else:
            body.append(line)
            continue
        grid.note(f"skipped {quote(line.filled[0])}, {why}.", line.number)
    if not body:
        raise grid.error("there are no cards below the header.", top.number if top else None)
    if top is None:
        grid.note("No row looks like a header, so every row is a card.")
        return body
    return rows.rejoin(grid, top, typed.split_strays(grid, top, body))


def _headings(top: Line | None, body: list[Line]) -> dict[int, str]:
    """Each column in use, by position."""
    lines = [top, *body] if top else body
    used = {column for line in lines for column, cell in enumerate(line.cells) if cell}
    return {
        column: " ".join(top.at(column).split() if top else []) or f"column {column + 1}"
        for column in sorted(used)
    }


def _keys(grid: Grid, headings: dict[int, str]) -> dict[int, str]:
    keys: dict[int, str] = {}
    for column, heading in headings.items():
        key = first = header.key(heading) or (
            "number" if heading == "#" else f"column_{column + 1}"
        )
        copy = 1
        while key == "name" or key in keys.values():
            copy += 1
            key = f"{first}_{copy}"
        if copy > 1:
            grid.note(f"{first!r} is taken, so column {column + 1} is the field {key!r}.")
        keys[column] = key
    return keys


def _build(
    columns: Columns,
    headings: dict[int, str],
    keys: dict[int, str],
    named: int,
    counted: int | None,
    listed: set[int],
) -> CardList:
    grid, lines = columns.grid, columns.lines
    columns.check_formulas(named, headings[named])
    counts = [1] * len(lines)
    if counted is not None:
        counts = rows.quantities(columns, counted, headings[counted])
    elif times := next((line for line in lines if _TIMES.search(line.at(named))), None):
        told = f"{quote(times.at(named))} is one card. For copies, add a Quantity column."
        grid.note(told, times.number)
    values = {
        key: (columns.read_lists if column in listed else columns.read)(column, headings[column])
        for column, key in keys.items()
    }
    found = []
    for index, line in enumerate(lines):
        written = {key: str(line.at(column)) for column, key in keys.items()}
        name = " ".join(line.at(named).split())
        if not name:
            name = " ".join(next(filter(None, written.values()), "Card").split())[:40]
            grid.note(f"{headings[named]!r} is blank, so the card is called {name!r}.", line.number)
        elif re.match(r"#[^\W\d]", name) and named == 0:
            grid.note(f"{quote(name)} is a card. To skip it, put a space after the #.", line.number)
        if line.number in grid.faded and counts[index]:
            how = grid.faded[line.number]
            grid.note(f"{quote(name)} is {how}, and still counts as a card.", line.number)
        fields = {key: column[index] for key, column in values.items()}
        found.append(Row(name, counts[index], fields, line.number, written))
    return CardList(
        found,
        sorted(grid.notices, key=_row_of),
        {key: headings[column] for column, key in keys.items()},
        headings[named],
        None if counted is None else headings[counted],
    )


def _row_of(notice: str) -> int:
    return int(found[1]) if (found := re.match(r"Row (\d+):", notice)) else 0
