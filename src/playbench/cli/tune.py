"""`playbench tune`: which settings give the game that the designer wants?"""

from typing import Annotated

import typer

from playbench.cli import outputs, shared
from playbench.cli.sweep import Varied

Goals = Annotated[
    list[str] | None,
    typer.Option(
        "--goal",
        help="fair, few-ties, or a measure and its range, as in turns=20..30, ties=..5% or "
        "success=60%. Default: fair and few-ties.",
        metavar="GOAL",
    ),
]
Trials = Annotated[
    int | None, typer.Option("--trials", help="Settings to try. Default: 24.", metavar="N")
]


def command(
    game: shared.GameArg,
    varied: Varied = None,
    goals: Goals = None,
    trials: Trials = None,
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
    """Search options for settings that meet your goals. Your rules stay as they are.

    Example: playbench tune my-game target=20..100 bonus --goal fair --goal turns=20..30
    """
    from playbench.playtest.reporting.budget import Plan
    from playbench.playtest.tuning.axes import axes, parse
    from playbench.playtest.tuning.goals import read_goals
    from playbench.playtest.tuning.search import tune
    from playbench.workers.runner import Workers

    base = shared.variant(game, players, settings)
    chosen = axes(base, parse(varied or []), players, shared.settings(settings))
    wanted = read_goals(goals or [])
    out = outputs.destination(out, as_json, f"{base.rules.id}-tuning", base.rules.files)
    plan = Plan(shared.bot_names(bots), games, seed, training)
    with shared.progress() as progress, Workers(jobs, cluster, progress) as workers:
        result = tune(base, chosen, wanted, trials, plan, workers)
    outputs.deliver(result, out, as_json, browse)
    if any(point.failed for point in result.points):
        raise typer.Exit(1)
