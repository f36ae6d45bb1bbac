"""Decides which games a report plays, and plays them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playbench.bots.lineup import Lineup, seated
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.meter import SECOND as ONE_SECOND
from playbench.playtest.check.schedule import find_holes
from playbench.playtest.findings import buys
from playbench.playtest.findings.assessing import assess
from playbench.playtest.findings.choices import worth_trying
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.needs import needs
from playbench.playtest.findings.players import strongest
from playbench.playtest.findings.verdicts import Finding
from playbench.playtest.kinds import UNREACHED
from playbench.playtest.measuring.batches import Batch, Row
from playbench.playtest.measuring.budget import Price, price
from playbench.playtest.measuring.counter import find_counter
from playbench.playtest.measuring.dealing import dealt, role_sites
from playbench.playtest.measuring.holes import Hole
from playbench.playtest.measuring.runs import trained
from playbench.playtest.measuring.tally import Choice
from playbench.playtest.measuring.trials import Trial, run_trials
from playbench.workers.runner import Workers


class Allowance(NamedTuple):
    seconds: float  # of work on one core
    most: int  # games that are worth playing

    def part(self, share: float) -> "Allowance":
        return Allowance(self.seconds * share, self.most)


SCOUTING = Allowance(0.4, 300)
MAIN = Allowance(11, 4_000)
AT_RANDOM = Allowance(4, 4_000)
SECOND = Allowance(3, 2_000)
STRATEGIES = Allowance(3, 1_000)
SKILL = Allowance(3, 1_500)
CHOICES = Allowance(8, 10_000)
BUYS = Allowance(14, 20_000)
DEALT = Allowance(5, 4_000)
CHALLENGE = Allowance(4, 200)
COUNTER_SEARCH = 5  # seconds
SEARCH, PLAYOUTS = "search:40", 40
PLAYOUT = 0.3  # of the work of a random game that is watched
# After the first look, so many more rounds of games go to the questions that are still open.
ROUNDS, ROUND_SECONDS = 2, 28
GROWTH = 3  # a test gets at most this many times the games that it has had
CHECK_EFFORT = 0.1
FEWEST_GAMES = 20  # a batch with less can settle little
TRIAL_GAMES = range(100, 1_001)
FEWEST_TRIED = 40
MOST_TRIALS = 16
MOST_STRATEGIES = 4
ENOUGH_TO_REACH = 500  # games, before a line that never ran is worth a mention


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


class Study:
    def __init__(self, variant: Variant, plan: Plan, workers: Workers) -> None:
        self.variant, self.plan, self.workers = variant, plan, workers
        self.names = seated(variant, plan.bots or ["trained"])
        self.random = Lineup(("random",) * variant.players)
        self.scale = 1.0  # the games that were asked for, over the usual number
        self.prices: dict[tuple[str, ...], Price] = {}
        self.holes: list[Hole] = []  # met outside a batch

    def basic(self, each_game: Callable[[Row], None] | None = None) -> Evidence:
        """One batch, with no look at choices or cards and no experiments."""
        lineup = self._line_ups([self.plan.seed])[0]
        games = self.plan.games or max(FEWEST_GAMES, self._price(lineup).games(*MAIN))
        batch = self._batch(lineup).play(games, self.workers, closely=False, each_game=each_game)
        return Evidence(batch, holes=self.holes)

    def full(
        self,
        each_game: Callable[[Row], None] | None = None,
        tables: int = 1,
        so_far: Callable[[list[Finding]], None] | None = None,
    ) -> Evidence:
        """`so_far` is told the findings of the first look, if more games are to follow."""
        looks = 1 if self.plan.games else 1 + ROUNDS
        evidence = Evidence(self._batch(self.random), holes=self.holes, tables=tables, looks=looks)
        try:
            if self._gather(evidence, each_game):
                for number in range(looks - 1):
                    self._settle(evidence, each_game, None if number else so_far)
                if self.plan.check:
                    self._check(evidence)
        except GameFailedError as error:  # the rules took a worker down, so keep what there is
            self.holes.append(Hole(error.failure))
        return evidence

    def _gather(self, evidence: Evidence, each_game: Callable[[Row], None] | None) -> bool:
        """The first look at every question. False if the rules hang."""
        plan, scouted = self.plan, self._scout()
        if scouted.tally.hangs and not each_game:  # more games would wait for the same hangs
            evidence.main = scouted
            return False
        lineups = [self.random]
        # With nothing to decide every bot is the same, and rules that hang need mending first.
        if (plan.bots or scouted.tally.game["any decision"].numerator) and not scouted.tally.hangs:
            lineups = self._line_ups([plan.seed, plan.seed + 1][: 1 + plan.train_twice])
        main, cost = self._batch(lineups[0]), self._price(lineups[0])
        # Time that cannot settle any choice is better spent on the main games.
        restrict = bool(scouted.tally.taken) and cost.games(*CHOICES) >= 2 * TRIAL_GAMES[0]
        seconds = MAIN.seconds + (0 if restrict else CHOICES.seconds)
        usual = max(FEWEST_GAMES, cost.games(seconds, MAIN.most))
        self.scale = (plan.games or usual) / usual
        steps = math.inf if plan.games else cost.steps
        evidence.main, evidence.at_random = main, main if main.names == ["random"] else scouted
        main.play(plan.games or usual, self.workers, each_game=each_game, steps=steps)
        if self.holes or any(batch.tally.hangs for batch in evidence.batches):
            return False
        if main.names != ["random"] and main.tally.games:
            evidence.at_random = self._side_batch(self.random, AT_RANDOM) or scouted
            if len(lineups) > 1 and lineups[1].policy:
                evidence.second = self._side_batch(lineups[1], SECOND, plan.seed + 1)
            self._match_bots(evidence)
            if main.names == ["trained"]:
                self._challenge(evidence)
                if restrict or self.scale > 1:
                    self._restrict(evidence)
                    self._try(evidence, buys.unsettled(evidence), BUYS, ware=True)
            run_trials(self.variant, evidence.trials, plan.seed, self.workers)
            self._deal_roles(evidence)
        return True

    def _settle(
        self,
        evidence: Evidence,
        each_game: Callable[[Row], None] | None,
        so_far: Callable[[list[Finding]], None] | None,
    ) -> None:
        """Share one round of games among the tests that are still open."""
        if any(batch.tally.hangs for batch in evidence.batches):
            return
        findings, checks = assess(evidence)
        batches, trials, untried = needs(evidence, checks)
        count = len(batches) + len(trials) + len(untried)
        if count and so_far:
            so_far(findings)
        # A batch answers many questions, and a trial only one.
        shares = len(batches) * max(1, (count - len(batches)) / 2) + count - len(batches)
        one = ROUND_SECONDS / max(1, shares)
        for batch in batches:
            cost = self._price(batch.lineup)
            games = cost.games(one * max(1, (count - len(batches)) / 2), GROWTH * batch.begun)
            rows = each_game if batch is evidence.main else None
            batch.play(
                games,
                self.workers,
                each_game=rows,
                label="Settling open questions",
                steps=cost.steps,
            )
        for trial in trials:
            trial.games += self._price(trial.player).games(one, GROWTH * trial.games)
        for ware in (False, True):
            wanted = [(choice, always) for choice, always, is_ware in untried if is_ware == ware]
            self._try(evidence, wanted, Allowance(one * len(wanted), CHOICES.most), ware)
        run_trials(self.variant, evidence.trials, self.plan.seed, self.workers)

    def _try(
        self,
        evidence: Evidence,
        wanted: list[tuple[Choice, bool]],
        allowance: Allowance,
        ware: bool,
    ) -> None:
        lineup = dealt(evidence.main.lineup, evidence.tally)  # or the best role would hide all else
        cost, rivals = self._price(lineup), lineup if evidence.contest == "competitive" else None
        total = round(cost.games(*allowance) * max(1, self.scale)) if wanted else 0
        wanted = wanted[: total // FEWEST_TRIED]
        for choice, always in wanted:
            games = min(total // len(wanted), self.plan.games or TRIAL_GAMES[-1])
            trial = Trial(
                lineup, rivals, games, cost.steps, choice, always, evidence.side, ware=ware
            )
            (evidence.always if always else evidence.never).setdefault(choice, trial)

    def _challenge(self, evidence: Evidence) -> None:
        """Set search, and a counter made for the purpose, against the trained bot."""
        main, seats = evidence.main.lineup, self.variant.players
        cost, rivals = self._price(main), main if evidence.contest == "competitive" else None
        assert main.policy
        if main.policy.learner == "solved":
            return
        decisions = evidence.tally.game["decisions"].value / (seats if rivals else 1)
        thinking = decisions * PLAYOUTS * PLAYOUT * self._price(self.random).work
        games = self._games(cost._replace(work=cost.work + thinking), CHALLENGE)
        if games >= FEWEST_GAMES:
            searchers = Lineup((SEARCH,) * seats)
            evidence.challenges["search"] = Trial(
                searchers, rivals, games, cost.steps, side=evidence.side
            )
        # It is a fair test only beside a bot that has had its usual training.
        if (
            rivals
            and not evidence.side
            and main.policy.learner != "value"
            and not self.plan.training
        ):
            task = (
                self.variant,
                main.policy,
                self.plan.seed,
                COUNTER_SEARCH * ONE_SECOND * self.plan.effort,
            )
            [counter] = self.workers.map(find_counter, [task], "Looking for a counter")
            if counter:
                games = self._games(cost, CHALLENGE.part(1 / 2))
                evidence.challenges["counter"] = Trial(counter, rivals, games, cost.steps)

    def _deal_roles(self, evidence: Evidence) -> None:
        best = strongest(evidence).lineup
        if role_sites(evidence.tally) and len(set(best.names)) == 1:
            cost, batch = self._price(best), self._batch(dealt(best, evidence.tally))
            games = max(FEWEST_GAMES, self._games(cost, DEALT))
            evidence.dealt = batch.play(
                games, self.workers, label="Dealing the roles", steps=cost.steps
            )

    def _price(self, lineup: Lineup) -> Price:
        if lineup.names not in self.prices:
            task = (self._batch(lineup).run,)
            [cost] = self.workers.map(price, [task], "Sizing up the game")
            self.prices[lineup.names] = cost._replace(work=cost.work / self.plan.effort)
        return self.prices[lineup.names]

    def _games(self, cost: Price, allowance: Allowance) -> int:
        """Asking for more games than usual gives every other test more too."""
        games = round(cost.games(*allowance) * max(1, self.scale))
        return min(games, self.plan.games or games)

    def _batch(self, lineup: Lineup, seed: int | None = None) -> Batch:
        seed = self.plan.seed if seed is None else seed
        return Batch(self.variant, lineup, seed, self.plan.training)

    def _scout(self) -> Batch:
        games = self._games(self._price(self.random), SCOUTING)
        return self._batch(self.random).play(games, self.workers, label="Taking a first look")

    def _side_batch(
        self, lineup: Lineup, allowance: Allowance, seed: int | None = None
    ) -> Batch | None:
        games = self._games(self._price(lineup), allowance)
        label = "" if seed is None else "Playing bots trained from another seed"
        if games < FEWEST_GAMES:
            return None
        steps = self._price(lineup).steps
        return self._batch(lineup, seed).play(games, self.workers, label=label, steps=steps)

    def _line_ups(self, seeds: list[int]) -> list[Lineup]:
        """One for each seed, if all are trained. Rules that hang in training get random bots."""
        if "trained" not in self.names:
            return [Lineup(self.names)]
        seeds = seeds if set(self.names) == {"trained"} else seeds[:1]
        tasks = [(self.variant, self.names, seed, self.plan.training) for seed in seeds]
        lineups = []
        for lineup in self.workers.map(trained, tasks, "Training the bots"):
            if isinstance(lineup, Failure):
                self.holes.append(Hole(lineup))
                return [self.random]
            lineups.append(lineup)
        return lineups

    def _match_bots(self, evidence: Evidence) -> None:
        """Set each bot against random players, and the game's strategies against the main bot."""
        main, rivals = evidence.main, evidence.contest == "competitive"

        def trial(player: Lineup, others: Lineup, allowance: Allowance) -> Trial:
            cost = self._price(player).against(self._price(others if rivals else player))
            games = self._games(cost, allowance)
            return Trial(player, others if rivals else None, games, cost.steps, side=evidence.side)

        def everyone(name: str) -> Lineup:
            policy = main.lineup.policy if name == "trained" else None
            return Lineup((name,) * self.variant.players, policy)

        bots = [name for name in main.names if name != "random"]
        for name in bots:
            allowance = SKILL.part(1 / len(bots))
            evidence.against_random[name] = trial(everyone(name), self.random, allowance)
        strategies = [] if self.plan.bots else list(self.variant.rules.strategies)[:MOST_STRATEGIES]
        for name in strategies:
            lineup, allowance = everyone(name), STRATEGIES.part(1 / len(strategies))
            evidence.against_random[name] = trial(lineup, self.random, allowance.part(1 / 3))
            evidence.against_main[name] = trial(lineup, main.lineup, allowance.part(2 / 3))
            if batch := self._side_batch(lineup, allowance):
                evidence.strategies[name] = batch

    def _restrict(self, evidence: Evidence) -> None:
        """Share the budget among as many trials of choices as can each tell something."""
        lineup, scale = dealt(evidence.main.lineup, evidence.tally), max(1, self.scale)
        cost, rivals = self._price(lineup), lineup if evidence.contest == "competitive" else None
        total = round(cost.games(*CHOICES) * scale)
        room = max(2, min(MOST_TRIALS, total // (2 * TRIAL_GAMES[0])))
        chosen: list[tuple[Choice, bool]] = []
        for together, suspect in worth_trying(evidence.tally):
            # Trials out of mere curiosity must not leave a suspect's with too few games.
            limit = room if suspect else min(room, max(4, 2 * total // TRIAL_GAMES[-1]))
            if len(chosen) + len(together) <= limit:
                chosen += together
        for choice, always in chosen:
            games = min(total // len(chosen), round(TRIAL_GAMES[-1] * scale))
            games = max(1, min(games, self.plan.games or games))
            trials = evidence.always if always else evidence.never
            trials[choice] = Trial(lineup, rivals, games, cost.steps, choice, always, evidence.side)

    def _check(self, evidence: Evidence) -> None:
        # A bot that searches is far too slow for the check's budget.
        lineup = evidence.main.lineup
        quick = not any(bot.determinizes for bot in lineup.bots())
        checked = find_holes(
            [self.variant],
            self.workers,
            seed=self.plan.seed,
            lineups={self.variant.players: [lineup] * quick},
            training=self.plan.training,
            effort=CHECK_EFFORT * min(1, max(0.1, self.scale)),
        )
        thorough = sum(each["games"] for each in checked.played) >= ENOUGH_TO_REACH
        evidence.holes += [hole for hole in checked.holes if thorough or hole.kind != UNREACHED]
