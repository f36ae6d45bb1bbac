import sys
from typing import Annotated

import typer

from playbench.cli import hosting, shared
from playbench.engine.errors import InputError


def command(
    game: shared.GameArg,
    players: shared.Players = None,
    pairs: shared.Set = None,
    bots: Annotated[
        str | None,
        typer.Option(
            "--bots",
            help="Your rivals, in seat order: auto, random, trained, search, search:PLAYOUTS or "
            "one of the game's strategies. One name fills every other seat. Default: auto.",
            metavar="A,B",
        ),
    ] = None,
    seat: Annotated[int, typer.Option("--seat", help="Yours, from 1.", metavar="N", min=1)] = 1,
    name: Annotated[str, typer.Option("--name", help="What the table calls you.")] = "Player",
    host: hosting.Host = "127.0.0.1",
    port: hosting.Port = None,
    data: hosting.Data = None,
    browser: hosting.Browser = None,
) -> None:
    """Play a game against bots, in the browser.

    Example: playbench play my-game --players 3 --name Ada
    """
    from playbench.engine.loading.variant import vary
    from playbench.engine.model.frozen import plain
    from playbench.store.reviews import clean_name
    from playbench.table.launch import Hosting, play
    from playbench.table.requests import Sitter

    variant = shared.variant(game, players, pairs, warn=False)  # the table does, at each save
    names, best = [each.strip() for each in (bots or "auto").split(",")], variant.rules.best_seats
    # A list of bots, or a seat, that suits only the smallest table still gets that table.
    if best and players is None and seat <= best and len(names) in (1, best - 1, best):
        variant = vary(variant.rules, variant.version, best, plain(variant.changed))
    rivals = variant.players - 1
    if seat > variant.players:
        raise InputError(f"There is no seat {seat} in a game of {variant.players}.")
    if len(names) == variant.players > 1:  # by seat, as the other commands take them
        del names[seat - 1]
    if len(names) not in (1, rivals) or not all(0 < len(each) < 100 for each in names):
        raise InputError(f"--bots takes one name for all your rivals, or {rivals}: one for each.")
    sitters = [Sitter(bot=each) for each in (names * rivals)[:rivals]]
    sitters.insert(seat - 1, Sitter(name=clean_name(name)))
    opens = sys.stdout.isatty() if browser is None else browser
    play(variant, sitters, Hosting(host, port, data, None, opens))
