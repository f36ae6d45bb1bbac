"""`playbench sweep`: what if this option were different?"""

from typing import Annotated

import typer

from playbench.cli import outputs, shared

Varied = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="OPTION[=VALUES]...",
        help="What to vary: an option or players, by name alone, or with values such as 20,50,100 "
        "or 20..100 or 20..100:10.",
        show_default=False,
    ),
]


def command(
    game: shared.GameArg,
    varied: Varied = None,
    players: shared.Players = None,
    settings: shared.Set = None,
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
    """Play each value of one or two options, draw the curves, and say whether they matter.

    Example: playbench sweep my-game target=20..100
    """
    from playbench.playtest.reporting.budget import Plan
    from playbench.playtest.tuning.axes import axes, parse
    from playbench.playtest.tuning.sweeping import sweep
    from playbench.workers.runner import Workers

    base = shared.variant(game, players, settings)
    chosen = axes(base, parse(varied or []), players, shared.settings(settings))
    name = "-".join([base.rules.id, *(axis.name for axis in chosen[:2]), "sweep"])
    out = outputs.destination(out, as_json, name, base.rules.files)
    plan = Plan(shared.bot_names(bots), games, seed, training)
    with shared.progress() as progress, Workers(jobs, cluster, progress) as workers:
        result = sweep(base, chosen, plan, workers)
    outputs.deliver(result, out, as_json, browse)
    if any(point.failed for point in result.points):
        raise typer.Exit(1)
