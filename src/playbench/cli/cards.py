"""`playbench cards`: show how a card list is read, and write its settings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from playbench.cli.shared import Json, console, emit_json
from playbench.engine.errors import InputError
from playbench.engine.words import counted, series

if TYPE_CHECKING:
    from playbench.sheets.decks import Deck, Decks
    from playbench.sheets.design import Design

SHOWN_ROWS = 40

Sheet = Annotated[
    list[str] | None,
    typer.Option("--sheet", help="Only this sheet. Repeat it for more.", metavar="NAME"),
]
Quantity = Annotated[
    str | None,
    typer.Option("--quantity", help="The column that counts copies, or none.", metavar="COLUMN"),
]
Name = Annotated[
    str | None, typer.Option("--name", help="The column that names cards.", metavar="COLUMN")
]
Refresh = Annotated[
    bool, typer.Option("--refresh", help="Fetch a linked sheet again, in place of your copy.")
]


def command(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="A CSV, workbook, JSON or YAML file, a folder with one, or a Google Sheet's link.",
        ),
    ],
    sheet: Sheet = None,
    quantity: Quantity = None,
    name: Name = None,
    write: Annotated[
        bool, typer.Option("--settings", help="Write what was assumed as a file for you to edit.")
    ] = False,
    refresh: Refresh = False,
    every: Annotated[bool, typer.Option("--all", help="Show every row of a long list.")] = False,
    as_json: Json = False,
) -> None:
    """Show how a card list is read, and what was assumed.

    Example: playbench cards deck.xlsx --settings
    """
    from playbench.sheets import links
    from playbench.sheets.draft import write_draft
    from playbench.sheets.faults import warnings_of

    found = read(file, sheet, quantity, name, refresh)
    if write:
        write_draft(found)
        found = read(file, sheet, quantity, name, False)
    warnings = warnings_of(found, found.finder())
    notices = [*links.about(found.path), *(n for n in found.notices if n not in warnings)]
    if as_json:
        emit_json(_described(found) | {"warnings": warnings, "notices": warnings + notices})
        return
    for design in found.designs:
        _show(found, design, None if every else max(5, SHOWN_ROWS // len(found.designs)))
    print("\n" * (len(found.designs) > 1) + summary(found))
    for start, messages in (("  ", notices), ("Warning: ", warnings)):
        for message in messages if every else messages[:SHOWN_ROWS]:
            print(start + message)
        if not every and len(messages) > SHOWN_ROWS:
            print(f"  … and {len(messages) - SHOWN_ROWS:,} more. Add --all to see them.")
    if write:
        print(f"Wrote {found.settings.path}. Edit it, and the table and the print will obey.")
    elif found.settings.exists:
        print(f"The settings are in {found.settings.path}.")
    else:
        print(f"To change any of this, add --settings, and edit {found.settings.path.name}.")


def is_list(name: str) -> bool:
    from playbench.sheets import links, sources

    return links.is_link(name) or Path(name).suffix.lower() in (*sources.SUFFIXES, *sources.REFUSED)


def read(
    file: str, sheets: list[str] | None, quantity: str | None, name: str | None, refresh: bool
) -> "Decks":
    from playbench.sheets import links
    from playbench.sheets.decks import read_decks
    from playbench.sheets.reader import Choices

    path = Path(file)
    if links.is_link(file):
        path = links.local_copy(file, Path(), refresh)
    elif refresh:
        raise InputError(f"--refresh fetches a sheet again, so give its link in place of {file}.")
    elif path.is_dir():
        path = _list_in(path)
    return read_decks(path, sheets or (), Choices(quantity, name))


def _list_in(folder: Path) -> Path:
    from playbench.sheets import records, sources

    # A spreadsheet program keeps a lock file beside the one that is open.
    files = [f for f in folder.glob("[!.~]*") if f.suffix.lower() in {*sources.SUFFIXES} - {".txt"}]
    files = [f for f in files if f.suffix.lower() not in records.SUFFIXES] or files
    if len(files) != 1:
        choices = f"Name one: {', '.join(sorted(map(str, files)))}." if files else "It has none."
        raise InputError(f"{folder} is a folder, not a card list. {choices}")
    return files[0]


def summary(found: "Decks") -> str:
    total, rows = sum(d.total for d in found.decks), sum(len(d.rows) for d in found.decks)
    told = f"{counted(total, 'card')} from {counted(rows, 'row')}"
    if len(found.decks) > 1:
        decks = series([f"{deck.name} ({deck.total:,})" for deck in found.decks[:SHOWN_ROWS]])
        told += f", in {len(found.decks)} decks: {decks}"
    if len(found.designs) > 1:
        return f"{told}."
    if column := found.designs[0].cards.quantity_column:
        return f"{told}. {column!r} gives the copies."
    return (
        f"{told}. There is no quantity column, so each row is one card. Name one with --quantity."
    )


def _described(found: "Decks") -> dict[str, Any]:
    from playbench.sheets.draft import columns_of

    first, finder = found.designs[0].cards, found.finder()
    columns = {design: columns_of(design, finder) for design in found.designs}

    def about(deck: "Deck") -> dict[str, Any]:
        where = {"name": deck.name, "sheet": deck.design.cards.sheet, "section": deck.section}
        roles = {column.heading: column.role for column in columns[deck.design]}
        return where | {"rows": len(deck.rows), "total": deck.total, "columns": roles}

    return {
        "rows": sum(len(deck.rows) for deck in found.decks),
        "total": sum(deck.total for deck in found.decks),
        "name_column": first.name_column,
        "quantity_column": first.quantity_column,
        "decks": [*map(about, found.decks)],
        "cards": [
            {"name": row.name, "quantity": row.quantity, "fields": row.fields, "row": row.line}
            | {"deck": deck.name, "section": row.section}
            for deck in found.decks
            for row in deck.rows
        ],
        "settings": str(found.settings.path) if found.settings.path.is_file() else None,
    }


def _show(found: "Decks", design: "Design", limit: int | None) -> None:
    from rich import box
    from rich.table import Table

    from playbench.sheets.draft import columns_of

    out, cards = console(), design.cards
    decks = [deck for deck in found.decks if deck.design is design]
    rows = [(deck.name, row) for deck in decks for row in deck.rows]
    kinds = {}
    for key in cards.headers:
        values = (row.fields[key] for row in cards.rows if row.fields[key] is not None)
        kinds[key] = next((type(value).__name__ for value in values), "empty")
    several = len(decks) > 1
    shown = list(kinds)[: max(1, (out.width - 32) // 10 - several)]
    headings = ["Row", "Copies", *["Deck"] * several, "name", *shown]
    table = Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False)
    for deck, row in rows[:limit]:
        cells = ["" if row.fields[key] is None else str(row.fields[key]) for key in shown]
        texts = [
            "".join(c if c.isprintable() else " " for c in text[:200])
            for text in (*[deck] * several, row.name, *cells)
        ]
        table.add_row(str(row.line), str(row.quantity), *texts)
    if len(found.designs) > 1:
        print(f"\n{series([deck.name for deck in decks])}")
    out.print(table)
    if limit and len(rows) > limit:
        print(f"… and {counted(len(rows) - limit, 'more row')}. Add --all to see them.")
    roles = (f"{each.heading} = {each.role}" for each in columns_of(design, found.finder()))
    print(f"Roles: {', '.join(roles)}")
    if kinds:
        print("In rules: card.name, " + ", ".join(f"card.{k} ({t})" for k, t in kinds.items()))
