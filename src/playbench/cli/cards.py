"""`playbench cards`: show how a card list is read."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playbench.cli.shared import Json, console, emit_json
from playbench.engine.errors import InputError
from playbench.engine.words import counted

if TYPE_CHECKING:
    from playbench.sheets.reader import CardList

SHOWN_ROWS = 40

Sheet = Annotated[
    str | None, typer.Option("--sheet", help="Which sheet of a workbook.", metavar="NAME")
]
Quantity = Annotated[
    str | None,
    typer.Option("--quantity", help="The column that counts copies, or none.", metavar="COLUMN"),
]
Name = Annotated[
    str | None, typer.Option("--name", help="The column that names cards.", metavar="COLUMN")
]


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A CSV, TSV, .xlsx or .ods file, or a folder with one."
        ),
    ],
    sheet: Sheet = None,
    quantity: Quantity = None,
    name: Name = None,
    every: Annotated[bool, typer.Option("--all", help="Show every row of a long list.")] = False,
    as_json: Json = False,
) -> None:
    """Show how a card list is read, and what was assumed.

    Example: playbench cards deck.xlsx --sheet Spells
    """
    from playbench.sheets.reader import read_list

    cards = read_list(
        _list_in(file) if file.is_dir() else file, sheet=sheet, quantity=quantity, name=name
    )
    if as_json:
        emit_json(
            {
                "rows": len(cards.rows),
                "total": cards.total,
                "name_column": cards.name_column,
                "quantity_column": cards.quantity_column,
                "cards": [
                    {"name": r.name, "quantity": r.quantity, "fields": r.fields, "row": r.line}
                    for r in cards.rows
                ],
                "notices": cards.notices,
            }
        )
        return
    _show(cards, len(cards.rows) if every else SHOWN_ROWS)
    print(summary(cards))
    notices = cards.notices if every else cards.notices[:SHOWN_ROWS]
    for notice in notices:
        print(f"  {notice}")
    if more := len(cards.notices) - len(notices):
        print(f"  … and {counted(more, 'more notice')}. Add --all to see them.")


def _list_in(folder: Path) -> Path:
    from playbench.sheets.reader import SUFFIXES

    # A spreadsheet program keeps a lock file beside the one that is open.
    files = [f for f in folder.glob("[!.~]*") if f.suffix.lower() in {*SUFFIXES} - {".txt"}]
    if len(files) != 1:
        choices = f"Name one: {', '.join(sorted(map(str, files)))}." if files else "It has none."
        raise InputError(f"{folder} is a folder, not a card list. {choices}")
    return files[0]


def summary(cards: "CardList") -> str:
    copies = (
        f"{cards.quantity_column!r} gives the copies."
        if cards.quantity_column
        else "There is no quantity column, so each row is one card. Name one with --quantity."
    )
    return f"{counted(cards.total, 'card')} from {counted(len(cards.rows), 'row')}. {copies}"


def _show(cards: "CardList", limit: int) -> None:
    from rich import box
    from rich.table import Table

    out = console()
    kinds = {}
    for key in cards.headers:
        values = (row.fields[key] for row in cards.rows if row.fields[key] is not None)
        kinds[key] = next((type(value).__name__ for value in values), "empty")
    shown = list(kinds)[: max(1, (out.width - 32) // 10)]
    table = Table("Row", "Copies", "name", *shown, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in cards.rows[:limit]:
        cells = ["" if row.fields[key] is None else str(row.fields[key]) for key in shown]
        texts = [
            "".join(c if c.isprintable() else " " for c in t[:200]) for t in (row.name, *cells)
        ]
        table.add_row(str(row.line), str(row.quantity), *texts)
    out.print(table)
    if len(cards.rows) > limit:
        print(f"… and {counted(len(cards.rows) - limit, 'more row')}. Add --all to see them.")
    if kinds:
        print("In rules: card.name, " + ", ".join(f"card.{k} ({t})" for k, t in kinds.items()))
