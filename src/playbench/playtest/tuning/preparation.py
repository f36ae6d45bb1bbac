"""The workers' part of sampling. It stands apart so that they need not load the models."""

from playbench.bots.lineup import Lineup
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.variant import Variant
from playbench.playtest.measuring.budget import price
from playbench.playtest.measuring.runs import Run, trained
from playbench.playtest.reporting.budget import FEWEST_GAMES, Allowance, Plan


def prepare(
    variant: Variant, plan: Plan, seed: int, allowance: Allowance
) -> tuple[Lineup, int] | Failure:
    """The bots, and how many games they are to play."""
    lineup = trained(variant, plan.bots or ["trained"], seed, plan.training)
    if isinstance(lineup, Failure):
        return lineup
    run = Run(variant, lineup, seed, plan.training)
    return lineup, plan.games or max(FEWEST_GAMES, price(run).games(*allowance))
