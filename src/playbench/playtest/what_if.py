"""Comparisons, sweeps and tuning as Python functions. Each returns what `--json` prints."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from playbench.engine.loading.variant import load
from playbench.playtest.api import MAX_GAMES, checked_plan
from playbench.playtest.comparing.sides import Sides, Source
from playbench.playtest.tuning import search, sweeping
from playbench.playtest.tuning.axes import Wanted, axes
from playbench.playtest.tuning.goals import read_goals
from playbench.workers.runner import Workers


def compare(
    before: Source,
    after: Source,
    *,
    players: int | Literal["all"] | None = None,
    options: Mapping[str, object] | None = None,
    bots: str | Sequence[str] | None = None,
    games: int | None = None,
    seed: int = 0,
    training: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Each side is a game, a saved report or what `report` returned. `options` change `after`."""
    sides = Sides.open(before, after, players, options)
    plan = checked_plan(bots, games, seed, training, MAX_GAMES)
    with Workers(jobs, cluster) as workers:
        return sides.compare(plan, workers)


def sweep(
    game: str | Path,
    vary: Wanted,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    bots: str | Sequence[str] | None = None,
    games: int | None = None,
    seed: int = 0,
    training: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """`vary` gives one or two options their values: a list, text such as "20..100", or None."""
    base = load(game, players=players, options=options)
    varied = axes(base, vary, players, options or {})
    plan = checked_plan(bots, games, seed, training, MAX_GAMES)
    with Workers(jobs, cluster) as workers:
        return sweeping.sweep(base, varied, plan, workers)


def tune(
    game: str | Path,
    vary: Wanted,
    goals: str | Sequence[str] = (),
    *,
    trials: int | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    bots: str | Sequence[str] | None = None,
    games: int | None = None,
    seed: int = 0,
    training: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Search the options in `vary` for goals such as "fair" and "turns=20..30"."""
    base = load(game, players=players, options=options)
    varied = axes(base, vary, players, options or {})
    wanted = read_goals([goals] if isinstance(goals, str) else goals)
    plan = checked_plan(bots, games, seed, training, MAX_GAMES)
    with Workers(jobs, cluster) as workers:
        return search.tune(base, varied, wanted, trials, plan, workers)
