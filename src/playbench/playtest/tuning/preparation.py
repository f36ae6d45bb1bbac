"""The workers' part of sampling. It stands apart so that they need not load the models."""

from playbench.bots.lineup import Lineup, line_up
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.playtest.measuring.budget import price
from playbench.playtest.reporting.study import FEWEST_GAMES, Allowance, Plan
from playbench.workers.watchdog import guard


def prepare(
    variant: Variant, plan: Plan, seed: int, allowance: Allowance
) -> tuple[Lineup, int] | Failure:
    """The bots, and how many games they are to play."""
    try:
        with guard(variant.rules.file):
            names = plan.bots or ["trained"]
            lineup = line_up(variant, names, seed=seed, training=plan.training, forgiving=True)
    except GameFailedError as error:
        return error.failure
    return lineup, plan.games or max(FEWEST_GAMES, price(variant, lineup, seed).games(*allowance))
