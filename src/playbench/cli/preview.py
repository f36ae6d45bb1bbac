"""`playbench preview`: the cards in the browser, drawn again at every save."""

import sys

from playbench.cli import hosting, shared
from playbench.cli.cards import Name, Quantity, Refresh, Sheet
from playbench.cli.print import Cards, CardSize, Decks, LowInk, Source, Template, Wanted, look_of


def command(
    game: Source,
    deck: Decks = None,
    card: Cards = None,
    size: CardSize = None,
    low_ink: LowInk = False,
    template: Template = None,
    players: shared.Players = None,
    settings: shared.Set = None,
    sheet: Sheet = None,
    quantity: Quantity = None,
    name: Name = None,
    refresh: Refresh = False,
    port: hosting.Port = None,
    browser: hosting.Browser = None,
) -> None:
    """Show the cards in the browser, and draw them again whenever you save the list.

    Example: playbench preview cards.xlsx
    """
    from playbench.printing.proofs import Proofs
    from playbench.table.preview import serve

    wanted = Wanted(game, players, settings, sheet, quantity, name, deck, card)
    proofs = Proofs(wanted.gather, look_of(size, 0, low_ink, template), wanted.locate(refresh))
    opens = sys.stdout.isatty() if browser is None else browser
    serve(proofs, port, opens, (lambda: wanted.locate(refresh=True)) if refresh else None)
