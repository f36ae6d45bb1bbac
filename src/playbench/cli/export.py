"""`playbench export`: pictures of the cards, for the screen and for print shops."""

from pathlib import Path
from typing import Annotated

import typer

from playbench.cli import shared
from playbench.cli.cards import Name, Quantity, Sheet
from playbench.cli.print import Bleed, CardSize, LowInk, Source, Template, gather, tell
from playbench.engine.words import counted


def command(
    game: Source,
    size: CardSize = "poker",
    dpi: Annotated[int, typer.Option(help="Pixels an inch.", metavar="N", min=30, max=600)] = 300,
    bleed: Bleed = 0,
    low_ink: LowInk = False,
    template: Template = None,
    players: shared.Players = None,
    settings: shared.Set = None,
    sheet: Sheet = None,
    quantity: Quantity = None,
    name: Name = None,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Write a PNG of each card and board, and deck sheets for Tabletop Simulator.

    Example: playbench export cards.csv --out pictures
    """
    from playbench.printing.export import write_images
    from playbench.printing.job import Look
    from playbench.printing.layout import card_size

    look = Look(card_size(size), bleed, low_ink, template)
    kit = gather(game, players, settings, sheet, quantity, name)
    out = out or Path(f"{kit.file_name}-export")
    result = write_images(kit, look, out, dpi)
    if as_json:
        shared.emit_json({"folder": str(out), **vars(result)})
        return
    tell(result.notices, result.warnings)
    print(
        f"Wrote {counted(len(result.cards), 'card picture')} and "
        f"{counted(len(kit.boards), 'board')} in {out}."
    )
    if result.sheets:
        print("In Tabletop Simulator, use Objects > Components > Custom > Deck with:")
    for each in result.sheets:
        print(
            f"  {out / each['file']}: width {each['columns']}, height {each['rows']}, "
            f"number {each['cards']}"
        )
