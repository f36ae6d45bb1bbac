"""Decides which games a report plays, and plays them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from playbench.bots.lineup import Lineup, line_up, seated
from playbench.engine.failure import GameFailedError
from playbench.engine.variant import Variant
from playbench.playtest.check.hangs import guard
from playbench.playtest.evidence import Evidence
from playbench.playtest.findings.choices import worth_trying
from playbench.playtest.measuring.batches import Batch, Row
from playbench.playtest.measuring.budget import Price, price
from playbench.playtest.measuring.choices import Choice
from playbench.playtest.measuring.trials import Trial, run_trials
from playbench.playtest.workers import Workers

# Seconds of work on one core, and the most games that are worth playing.
SCOUTING = (0.5, 300)
MAIN = (14, 4_000)
AT_RANDOM = (4, 4_000)
SECOND = (5, 2_000)
STRATEGIES = (3, 1_000)
SKILL = (3, 1_500)
CHOICES = (11, 10_000)
TRIAL_GAMES = (120, 1_000)  # the fewest that can tell anything, and the most needed
MOST_TRIALS = 16
MOST_STRATEGIES = 4


@dataclass(frozen=True)
class Plan:
    """What was asked for. None leaves it to the budget."""

    bots: Sequence[str] | None = None
    games: int | None = None
    seed: int = 0
    training: int | None = None


def _train(
    variant: Variant, names: Sequence[str], seed: int, training: int | None
) -> Lineup | None:
    try:
        with guard(variant.rules.file):
            return line_up(variant, names, seed=seed, training=training, forgiving=True)
    except GameFailedError:
        return None


class Study:
    def __init__(self, variant: Variant, plan: Plan, workers: Workers) -> None:
        self.variant, self.plan, self.workers = variant, plan, workers
        self.names = seated(variant, plan.bots or ["trained"])
        self.random = Lineup(("random",) * variant.players)
        self.scale = 1.0  # more games than usual were asked for, so the side tests get more too
        self.prices: dict[tuple[str, ...], Price] = {}

    def price(self, lineup: Lineup) -> Price:
        if lineup.names not in self.prices:
            task = (self.variant, lineup, self.plan.seed)
            [self.prices[lineup.names]] = self.workers.map(price, [task], "Sizing up the game")
        return self.prices[lineup.names]

    def games(self, lineup: Lineup, allowance: tuple[float, int]) -> int:
        games = round(self.price(lineup).games(*allowance) * self.scale)
        return min(games, self.plan.games or games)

    def batch(self, lineup: Lineup, seed: int | None = None) -> Batch:
        seed = self.plan.seed if seed is None else seed
        return Batch(self.variant, lineup, seed, self.plan.training)

    def line_ups(self, seeds: list[int]) -> list[Lineup | None]:
        """None where the rules hung in training."""
        if "trained" not in self.names:
            return [Lineup(self.names)]
        tasks = [(self.variant, self.names, seed, self.plan.training) for seed in seeds]
        return list(self.workers.map(_train, tasks, "Training the bots"))

    def _worth_training(self) -> bool:
        """With nothing to decide every bot is the same, and rules that hang need mending first."""
        scouts = self.batch(self.random)
        games = self.price(self.random).games(*SCOUTING)
        scouts.play(games, self.workers, closely=False, label="Looking for decisions")
        return bool(scouts.tally.game("any decision").top) and not scouts.tally.hangs

    def basic(self, each_game: Callable[[Row], None] | None = None) -> Evidence:
        """One batch, with no look at choices or cards and no experiments."""
        lineup = self.line_ups([self.plan.seed])[0] or self.random
        games = self.plan.games or self.games(lineup, MAIN)
        batch = self.batch(lineup).play(games, self.workers, closely=False, each_game=each_game)
        return Evidence(batch)

    def full(self, each_game: Callable[[Row], None] | None = None) -> Evidence:
        plan, workers = self.plan, self.workers
        lineups = [self.random]
        if plan.bots or self._worth_training():
            seeds = [plan.seed, plan.seed + 1][: 1 + (set(self.names) == {"trained"})]
            lineups = [each or self.random for each in self.line_ups(seeds)]
        main = self.batch(lineups[0])
        usual = self.price(main.lineup).games(*MAIN)
        self.scale = max(1, (plan.games or usual) / usual)
        main.play(plan.games or usual, workers, each_game=each_game)
        if main.names == ["random"]:
            return Evidence(main, at_random=main)
        evidence = Evidence(main, self.batch(self.random))
        if main.tally.hangs or not main.tally.games:
            return evidence
        evidence.batches[1].play(self.games(self.random, AT_RANDOM), workers)
        if len(lineups) > 1 and lineups[1].policy:
            evidence.second = self.batch(lineups[1], plan.seed + 1)
            games = self.games(main.lineup, SECOND)
            evidence.second.play(games, workers, label="Playing bots trained from another seed")
        self._experiment(evidence)
        return evidence

    def _experiment(self, evidence: Evidence) -> None:
        main, seats = evidence.main, self.variant.players
        rivals = evidence.contest == "competitive"

        def trial(player: Lineup, others: Lineup, allowance: tuple[float, int]) -> Trial:
            # The games may run as long as either bot's own, at the dearer bot's price.
            dearest = max(player, others if rivals else player, key=self.price)
            games, steps = self.games(dearest, allowance), self.price(dearest).steps
            return Trial(player, others if rivals else None, games, steps)

        bots = [name for name in main.names if name != "random"]
        strategies = [] if self.plan.bots else list(self.variant.rules.strategies)
        strategies = strategies[:MOST_STRATEGIES]
        for name in bots + strategies:
            lineup = Lineup((name,) * seats, main.lineup.policy if name == "trained" else None)
            part = len(bots) if name in bots else 3 * len(strategies)
            evidence.against_random[name] = trial(lineup, self.random, (SKILL[0] / part, SKILL[1]))
            if name in strategies:
                allowance = (STRATEGIES[0] / len(strategies), STRATEGIES[1])
                games = self.games(lineup, allowance)
                evidence.strategies[name] = self.batch(lineup).play(games, self.workers)
                half = (allowance[0] / 2, allowance[1])
                evidence.against_main[name] = trial(lineup, main.lineup, half)
        if main.names == ["trained"]:
            self._restrict(evidence, main.lineup if rivals else None)
        kinds = (evidence.against_random, evidence.against_main, evidence.never, evidence.always)
        trials = [each for kind in kinds for each in kind.values()]
        run_trials(self.variant, trials, self.plan.seed, self.workers)

    def _restrict(self, evidence: Evidence, rivals: Lineup | None) -> None:
        """Share the budget among as many trials of choices as can each tell something."""
        lineup = evidence.main.lineup
        cost = self.price(lineup)
        total = round(cost.games(*CHOICES) * self.scale)
        room = max(2, min(MOST_TRIALS, total // TRIAL_GAMES[0]))
        chosen: list[tuple[Choice, bool]] = []
        for together in worth_trying(evidence.tally):
            if len(chosen) + len(together) <= room:
                chosen += together
        for choice, always in chosen:
            games = min(total // len(chosen), round(TRIAL_GAMES[1] * self.scale))
            games = max(1, min(games, self.plan.games or games))
            trials = evidence.always if always else evidence.never
            trials[choice] = Trial(lineup, rivals, games, cost.steps, choice, always)
