"""`playbench compare`: whether a change fixed the game."""

from pathlib import Path
from typing import Annotated

import typer

from playbench.cli import outputs, shared

Before = Annotated[
    str,
    typer.Argument(
        metavar="BEFORE", help="A game, as in my-game@v1, or a saved report (.html or .json)."
    ),
]
After = Annotated[str, typer.Argument(metavar="AFTER", help="The changed game, or its report.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", help="Change an option of the second game only.", metavar="NAME=VALUE"),
]


def command(
    before: Before,
    after: After,
    players: outputs.AnyPlayers = None,
    settings: Set = None,
    bots: shared.Bots = None,
    games: shared.Games = None,
    seed: shared.Seed = 0,
    jobs: shared.Jobs = None,
    training: shared.Training = None,
    cluster: shared.Cluster = None,
    out: outputs.Page = None,
    browse: outputs.Open = True,
    as_json: shared.Json = False,
) -> None:
    """Say what a change did: which measures moved, and which flaws were fixed or introduced.

    Example: playbench compare my-game my-game --set target=50

    Example: playbench compare my-game-report.html my-game
    """
    from playbench.engine.loading.files import locate
    from playbench.playtest.comparing.sides import Sides
    from playbench.playtest.reporting.budget import Plan
    from playbench.playtest.reporting.saved import is_saved
    from playbench.sheets import display
    from playbench.workers.runner import Workers

    files = [locate(name)[0] for name in (before, after) if not is_saved(name)]
    plan = Plan(shared.bot_names(bots), games, seed, training)
    with shared.progress() as progress, Workers(jobs, cluster, progress) as workers:
        workers.try_loading(*files)
        sides = Sides.open(before, after, outputs.count(players), shared.settings(settings))
        for rules in dict.fromkeys(variant.rules for variant in sides.variants):
            display.warn(rules)
        inputs = [file for variant in sides.variants for file in variant.rules.files]
        inputs += [Path(name).expanduser() for name in (before, after) if is_saved(name)]
        out = outputs.destination(out, as_json, f"{sides.name}-comparison", inputs)
        comparison = sides.compare(plan, workers)
    outputs.deliver(comparison, out, as_json, browse)
    if sides.failed:
        raise typer.Exit(1)
