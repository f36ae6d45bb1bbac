"""`playbench export`: pictures of the cards, for the screen and for print shops."""

from pathlib import Path
from typing import Annotated

import typer

from playbench.cli import shared
from playbench.cli.cards import Name, Quantity, Refresh, Sheet
from playbench.cli.print import (
    Bleed,
    Cards,
    CardSize,
    Decks,
    LowInk,
    Source,
    Template,
    Wanted,
    look_of,
    tell,
)
from playbench.engine.words import counted


def command(
    game: Source,
    deck: Decks = None,
    card: Cards = None,
    size: CardSize = None,
    dpi: Annotated[int, typer.Option(help="Pixels an inch.", metavar="N", min=30, max=600)] = 300,
    bleed: Bleed = 0,
    low_ink: LowInk = False,
    template: Template = None,
    players: shared.Players = None,
    settings: shared.Set = None,
    sheet: Sheet = None,
    quantity: Quantity = None,
    name: Name = None,
    refresh: Refresh = False,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Write a PNG of each card and board, and deck sheets for Tabletop Simulator.

    Example: playbench export cards.csv --out pictures
    """
    from playbench.printing.export import write_images

    look = look_of(size, bleed, low_ink, template)
    kit = Wanted(game, players, settings, sheet, quantity, name, deck, card).gather(refresh)
    out = out or Path(f"{kit.file_name}-export")
    result = write_images(kit, look, out, dpi)
    if as_json:
        shared.emit_json({"folder": str(out), **vars(result)})
        return
    tell(result.notices, result.warnings)
    print(
        f"Wrote {counted(len(result.cards), 'card picture')} and "
        f"{counted(result.boards, 'board')} in {out}."
    )
    if result.sheets:
        saved = out / next(file for file in result.files if file.endswith(".json"))
        print(f"For Tabletop Simulator, copy {saved} to its Saved Objects folder.")
        print("Or use Objects > Components > Custom > Deck (or Card, for one alone) with:")
    for each in result.sheets:
        print(
            f"  {out / each['file']}: width {each['columns']}, height {each['rows']}, "
            f"number {each['cards']}{', unique backs' * each['unique_backs']}"
        )
