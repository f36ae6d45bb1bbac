"""What a report was asked for, and how many games that buys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playbench.bots.lineup import Lineup
from playbench.engine.loading.variant import Variant
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.budget import Price, price
from playbench.workers.runner import Workers

FEWEST_GAMES = 20  # a batch with less can settle little


class Allowance(NamedTuple):
    seconds: float  # of work on one core
    most: int  # games that are worth playing

    def part(self, share: float) -> "Allowance":
        return Allowance(self.seconds * share, self.most)


@dataclass(frozen=True)
class Plan:
    """What was asked for. None leaves it to the budget."""

    bots: Sequence[str] | None = None
    games: int | None = None
    seed: int = 0
    training: int | None = None
    check: bool = True  # whether to run a short rules check as well
    effort: float = 1  # the part of the usual budget for games
    train_twice: bool = True  # whether bots from another seed give a second opinion


class Budget:
    def __init__(self, variant: Variant, plan: Plan, workers: Workers) -> None:
        self.variant, self.plan, self.workers = variant, plan, workers
        self.scale = 1.0  # the games that were asked for, over the usual number
        self.prices: dict[tuple[str, ...], Price] = {}

    def price(self, lineup: Lineup) -> Price:
        if lineup.names not in self.prices:
            task = (self.batch(lineup).run,)
            [cost] = self.workers.map(price, [task], "Sizing up the game")
            self.prices[lineup.names] = cost._replace(work=cost.work / self.plan.effort)
        return self.prices[lineup.names]

    def games(self, cost: Price, allowance: Allowance) -> int:
        """Asking for more games than usual gives every other test more too."""
        games = round(cost.games(*allowance) * max(1, self.scale))
        return min(games, self.plan.games or games)

    def batch(self, lineup: Lineup, seed: int | None = None) -> Batch:
        seed = self.plan.seed if seed is None else seed
        return Batch(self.variant, lineup, seed, self.plan.training)

    def side_batch(
        self, lineup: Lineup, allowance: Allowance, seed: int | None = None
    ) -> Batch | None:
        games = self.games(self.price(lineup), allowance)
        label = "" if seed is None else "Playing bots trained from another seed"
        if games < FEWEST_GAMES:
            return None
        steps = self.price(lineup).steps
        return self.batch(lineup, seed).play(games, self.workers, label=label, steps=steps)
