"""The one reader of a sheet of cards, for rules files, printing and `playbench cards`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from playbench.engine.loading.files import settings_of
from playbench.sheets import header, roles, rows, sources, tables, typed
from playbench.sheets.model import CardList, Grid, Line, Row, quote, shown
from playbench.sheets.roles import Role
from playbench.sheets.values import Columns

__all__ = ["CardList", "Choices", "Row", "read_list", "read_sheet"]

_TIMES = re.compile(r"^\d+ ?[x\xd7] | \(?[x\xd7] ?\d+\)?$")
_OFF_THE_FRONT = ("private", "back")


@dataclass(frozen=True)
class Choices:
    """What the designer has said of the columns. `quantity` may be "none"."""

    quantity: str | None = None
    name: str | None = None
    lists: Sequence[str] = ()
    roles: Mapping[str, Role] = field(default_factory=dict)  # by heading, from the settings


def read_list(
    path: Path,
    *,
    sheet: str | None = None,
    quantity: str | None = None,
    name: str | None = None,
    lists: Sequence[str] = (),
) -> CardList:
    """One sheet of a file, by default the likeliest, without regard to any settings."""
    source, choices = sources.open_list(Path(path)), Choices(quantity, name, lists)
    if sheet is not None:
        return read_sheet(source.grid(sources.sheet_called(source, sheet)), choices)
    best, others = sources.likeliest(source, source.shown)
    grid = source.grid(best)
    if others:
        grid.note(not_read(best, others))
    return read_sheet(grid, choices)


def not_read(sheet: str, others: list[str]) -> str:
    return (
        f"Read the sheet {sheet!r} and not {', '.join(map(repr, others))}. Choose another with "
        'sheet= or deck=, or read every deck with deck="all".'
    )


def read_sheet(grid: Grid, choices: Choices) -> CardList:
    top, body = _table(grid, choices)
    headings = _headings(top, body)
    given, answered = _given(grid, headings, choices.roles)

    # In JSON, a "count" or a "name" inside another object is not the card's own.
    outer = {c: h for c, h in headings.items() if not (grid.exact and c in grid.groups)}
    named = _one(grid, headings, given, "title", choices.name)
    if choices.quantity is not None and choices.quantity.lower() == "none":
        counted = None
    elif (counted := _one(grid, headings, given, "copies", choices.quantity)) is None:
        free = {c: h for c, h in outer.items() if c != named and c not in given}
        if top:
            counted = header.quantity_column(grid, free, body, top)
        else:
            counted = header.unheaded_quantity(grid, free, body)
    others = {column: heading for column, heading in headings.items() if column != counted}
    if not others:
        raise grid.error("there is a quantity column and nothing else. Add a column of names.")
    # A card is known by its name to all who see its front, so no secret may serve as one.
    public = {c: h for c, h in others.items() if _role(grid, c, h, given) not in _OFF_THE_FRONT}
    guess, sure = header.name_column(
        {c: public[c] for c in outer if c in public} or public or others, body
    )
    if named is None:
        named = guess
        if not sure and len(others) > 1 and named not in given:
            grid.note(
                f"No column is called Name, so names come from {headings[named]!r}. Choose "
                "another with --name COLUMN (name= in a rules file)."
            )
    if ((sure and named == guess) or not top) and given.get(named, "title") == "title":
        others.pop(named, None)

    listed = {header.chosen(grid, headings, each) for each in choices.lists}
    if not grid.exact:
        if top:
            header.check_upright(grid, top, body, named)
        body = rows.join_merged(grid, body, named, counted)
        body = rows.cards(grid, body, named, counted, len(headings))
    if not body:
        raise grid.error("there are no cards below the header.")
    for column in sorted(grid.hidden & public.keys() & others.keys() - given.keys() - {named}):
        if roles.role_of(headings[column]) not in ("image", "icon", "color"):
            grid.note(f"{headings[column]!r} is hidden in the sheet, so it is left off the cards.")
            given[column] = "private"
    keys = _keys(grid, others)
    secret = {c for c in keys if _role(grid, c, headings[c], given) in _OFF_THE_FRONT}
    found = _rows(Columns(grid, body), top, headings, keys, named, counted, listed, secret)
    _check_looks(
        grid, found, {c for c in headings if _role(grid, c, headings[c], given) != "private"}
    )
    doubts = [(columns, told) for columns, told in grid.doubts if not columns <= given.keys()]
    for _, told in doubts:
        grid.warn(told)
    return CardList(
        found,
        sorted(grid.notices, key=_row_of),
        {key: headings[column] for column, key in keys.items()},
        headings[named],
        None if counted is None else headings[counted],
        grid.sheet,
        sorted(grid.warnings, key=_row_of),
        {key: grid.groups[column] for column, key in keys.items() if column in grid.groups},
        {key: given[column] for column, key in keys.items() if column in given},
        {key: column for column, key in keys.items()},
        named,
        grid.groups.get(named, ""),
        answered,
        frozenset(headings[c] for columns, _ in doubts for c in columns if c in headings),
    )


def _table(grid: Grid, choices: Choices) -> tuple[Line | None, list[Line]]:
    """The header, and the rows below it."""
    if grid.exact:
        return grid.lines[0], [line for line in grid.lines[1:] if line.filled]
    grid.lines = [line for line in grid.lines if any(line.cells)]
    if not grid.lines:
        raise grid.error("it is empty. A card list has a row of headings, then a row a card.")
    typed.split_column(grid)
    asked = [each for each in (choices.quantity, choices.name, *choices.roles) if each]
    top = header.find(grid, asked) or typed.split_deck_list(grid)
    if top:
        top = tables.join(grid, top)
    return top, _body(grid, top)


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


def _given(
    grid: Grid, headings: dict[int, str], said: Mapping[str, Role]
) -> tuple[dict[int, Role], frozenset[str]]:
    """The settings' roles by column, and which of their headings this sheet has."""
    spelt = {" ".join(words).casefold(): each for each in said if (words := each.split())}
    given, answered = {}, set()
    for column, heading in headings.items():
        group = grid.groups.get(column, "")
        ways = (f"column {column + 1}", f"{group}: {heading}", heading, header.key(heading), group)
        found = [spelt[way.casefold()] for way in ways if way.casefold() in spelt]
        answered.update(found)
        # A group is one labelled line, unless it is given another role.
        whole = found and found[0].casefold() == group.casefold() != heading.casefold()
        if found and not (whole and said[found[0]] == "label"):
            given[column] = said[found[0]]
    return given, frozenset(answered)


def _role(grid: Grid, column: int, heading: str, given: dict[int, Role]) -> Role | None:
    of_group = roles.role_of(grid.groups.get(column, ""))
    return given.get(column) or (of_group if of_group in _OFF_THE_FRONT else roles.role_of(heading))


def _one(
    grid: Grid, headings: dict[int, str], given: dict[int, Role], role: Role, asked: str | None
) -> int | None:
    """The column of titles or of quantities, if the designer has chosen it."""
    found = [column for column, each in given.items() if each == role]
    if asked is not None:
        chosen = header.chosen(grid, headings, asked)
        for column in {*found} - {chosen}:
            del given[column]
        return chosen
    if len(found) > 1:
        raise grid.error(
            f"{settings_of(grid.path).name} makes both {headings[found[0]]!r} and "
            f"{headings[found[1]]!r} the {roles.word_for(role)}. Give one of them another role."
        )
    return next(iter(found), None)


def _keys(grid: Grid, headings: dict[int, str]) -> dict[int, str]:
    keys: dict[int, str] = {}
    for column, heading in headings.items():
        if grid.exact and column in grid.groups:
            heading = f"{grid.groups[column]} {heading}"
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


def _rows(
    columns: Columns,
    top: Line | None,
    headings: dict[int, str],
    keys: dict[int, str],
    named: int,
    counted: int | None,
    listed: set[int],
    secret: set[int],
) -> list[Row]:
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
    for index, section in enumerate(rows.sections(grid, lines, top)):
        line = lines[index]
        written = {
            key: "" if line.at(c) in columns.emptied.get(c, ()) else shown(line.at(c)).strip()
            for c, key in keys.items()
        }
        name, title = " ".join(line.at(named).split()), " ".join(shown(line.at(named)).split())
        if not name:
            cells = (line.at(column) for column in keys if column not in secret)
            name = title = " ".join(next(filter(None, cells), "Card").split())[:40]
            grid.note(f"{headings[named]!r} is blank, so the card is called {name!r}.", line.number)
        elif re.match(r"#[^\W\d]", name) and named == 0 and not grid.exact:
            grid.note(f"{quote(name)} is a card. To skip it, put a space after the #.", line.number)
        rest = {column for column, cell in enumerate(line.cells) if cell} - {named}
        if (
            counted is not None
            and rest
            and all(roles.role_of(headings[c]) == "private" for c in rest)
        ):
            grid.warn(
                f"{quote(name)} has only a note, and counts as a card. If it is one, give it a "
                "quantity. If it is a section's title, clear the note.",
                line.number,
            )
        if line.number in grid.faded and counts[index]:
            how = grid.faded[line.number]
            grid.warn(
                f"{quote(name)} is {how}, and still counts as a card. To leave it out, make its "
                "quantity 0.",
                line.number,
            )
        fields = {key: column[index] for key, column in values.items()}
        found.append(Row(name, counts[index], fields, line.number, title, written, section))
    return found


def _check_looks(grid: Grid, cards: list[Row], seen: set[int]) -> None:
    """Warn of what a workbook shows that its cells' values do not have."""
    used = {row.line for row in cards if row.quantity}
    for (row, column), struck in grid.struck.items():
        if row in used and column in seen:
            grid.warn(
                f"{struck} is struck through. It is shown so, but rules still read it. Delete it "
                "if it is cut.",
                row,
            )
    if grid.pictures and not any(
        roles.is_picture(c) for row in cards for c in row.written.values()
    ):
        grid.warn(
            "The pictures that lie in or over its cells are not read. Save each as a file beside "
            "the list, and put its name in a column called Image."
        )


def _row_of(notice: str) -> int:
    return int(found[1]) if (found := re.match(r"Row (\d+):", notice)) else 0
