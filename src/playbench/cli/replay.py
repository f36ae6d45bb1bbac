"""`playbench replay`: one game, told as a story."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from playbench.cli import hosting, shared
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure, GameFailedError

if TYPE_CHECKING:
    from playbench.playtest.measuring.stories import Story


def command(
    game: shared.GameArg,
    players: shared.Players = None,
    settings: shared.Set = None,
    bots: shared.Bots = None,
    seed: shared.Seed = 0,
    number: Annotated[
        int, typer.Option("--game", help="Which game of the run, from 0.", metavar="N", min=0)
    ] = 0,
    training: shared.Training = None,
    seat: Annotated[
        int | None, typer.Option(help="Tell only what this seat saw, from 1.", metavar="N")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(help="Tell a game that --out saved.", metavar="FILE")
    ] = None,
    browser: Annotated[
        bool, typer.Option("--browser", help="Step through it at the table.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option("--out", help="Save the game as a record.", metavar="PATH")
    ] = None,
    data: hosting.Data = None,
    as_json: shared.Json = False,
) -> None:
    """Tell one game as a story, in full or as one seat saw it.

    Example: playbench replay my-game --seed 0 --game 17 --seat 2
    """
    from playbench.engine.play.record import Record
    from playbench.playtest.measuring.runs import trained
    from playbench.playtest.measuring.stories import retell, tell

    variant = shared.variant(game, players, settings)
    shared.check_writable(out)
    if record and (players or settings or bots or seed or number or training):
        raise InputError("A record has its own players, options and moves. Drop those flags.")
    saved = Record.read(record) if record else None
    variant = saved.variant(variant.rules) if saved else variant
    if seat is not None and not 1 <= seat <= variant.players:
        raise InputError(f"There is no seat {seat}. Choose from 1 to {variant.players}.")
    if saved:
        story = retell(variant, saved)
    else:
        with shared.progress() as progress:
            lineup = trained(
                variant, shared.bot_names(bots) or ["random"], seed, training, progress
            )
        if isinstance(lineup, Failure):
            raise GameFailedError(lineup)
        story = tell(variant, lineup, seed, number, training)

    if out:
        story.record.write(out)
    lines = story.log.seen_by("all" if seat is None else seat - 1)
    if not as_json and not browser:
        _print(story, lines)
    elif browser and not as_json:
        from playbench.table.launch import Hosting, open_replay

        table = Hosting(data=data, browser=True)
        open_replay(variant, story.record.seed, story.record.answers, table)
    if story.failure:
        raise GameFailedError(story.failure)
    if as_json:
        told = [{key: line[key] for key in ("turn", "kind", "seat", "text")} for line in lines]
        # The record holds every secret, so one seat's story goes without it.
        whole = story.record.to_json() if seat is None else None
        result = story.result.to_json() if story.result else None
        shared.emit_json({"log": told, "result": result, "record": whole})


def _print(story: "Story", lines: list[dict[str, Any]]) -> None:
    from playbench.engine.observation.ending import standing_words, standings, stopped
    from playbench.engine.observation.view import view

    state = story.log.state
    print(state.variant.rules.title)
    for line in lines:
        print(f"\n{line['text']}" if line["kind"] in ("turn", "end") else f"  {line['text']}")
    if story.failure:
        return
    if not story.result:
        print("\nThe record stops here, before the game's end.")
    for standing in standings(stopped(view(state, None)), state.variant.rules.layout):
        print(f"  {standing_words(standing)}")
