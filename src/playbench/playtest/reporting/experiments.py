"""Sets up a report's duels and trials. `run_trials` plays them."""

from playbench.bots.lineup import Lineup
from playbench.engine.meter import SECOND
from playbench.playtest.findings import buys
from playbench.playtest.findings.choices import worth_trying
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.players import strongest
from playbench.playtest.findings.skill import edge
from playbench.playtest.measuring.counter import find_counter
from playbench.playtest.measuring.dealing import dealt, role_sites
from playbench.playtest.measuring.tally import Choice
from playbench.playtest.measuring.trials import Trial, Way
from playbench.playtest.reporting.budget import FEWEST_GAMES, Allowance, Budget

STRATEGIES = Allowance(3, 1_000)
DUEL = Allowance(2, 1_000)  # for each strategy
PROMOTED = Allowance(12, FEWEST_GAMES)
SKILL = Allowance(3, 1_500)
CHOICES = Allowance(8, 10_000)
BUYS = Allowance(14, 20_000)
TO_BE_PLAYED = Allowance(8, 10_000)
DEALT = Allowance(5, 4_000)
CHALLENGE = Allowance(4, 200)
COUNTER_SEARCH = 5  # seconds
SEARCH, PLAYOUTS = "search:40", 40
PLAYOUT = 0.3  # of the work of a random game that is watched
TRIAL_GAMES = range(100, 1_001)
FEWEST_TRIED = 40
MOST_TRIALS = 16
MOST_STRATEGIES = 4


class Experiments:
    def __init__(self, budget: Budget) -> None:
        self.budget, self.variant, self.plan = budget, budget.variant, budget.plan
        self.workers, self.random = budget.workers, Lineup(("random",) * budget.variant.players)

    def match_bots(self, evidence: Evidence) -> None:
        """Set each bot against random players, and the game's strategies against the main bot."""
        main, rivals = evidence.main, evidence.contest == "competitive"

        def trial(player: Lineup, others: Lineup, allowance: Allowance) -> Trial:
            cost = self.budget.price(player).against(
                self.budget.price(others if rivals else player)
            )
            games = self.budget.games(cost, allowance)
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
            evidence.against_main[name] = trial(lineup, main.lineup, DUEL)
            if batch := self.budget.side_batch(lineup, allowance):
                evidence.strategies[name] = batch

    def challenge(self, evidence: Evidence) -> None:
        """Set search, and a counter made for the purpose, against the trained bot."""
        main, seats = evidence.main.lineup, self.variant.players
        cost, rivals = self.budget.price(main), main if evidence.contest == "competitive" else None
        assert main.policy
        decisions = evidence.tally.game["decisions"].value / (seats if rivals else 1)
        thinking = decisions * PLAYOUTS * PLAYOUT * self.budget.price(self.random).work
        games = self.budget.games(cost._replace(work=cost.work + thinking), CHALLENGE)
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
                COUNTER_SEARCH * SECOND * self.plan.effort,
            )
            [counter] = self.workers.map(find_counter, [task], "Looking for a counter")
            if counter:
                games = self.budget.games(cost, CHALLENGE.part(1 / 2))
                evidence.challenges["counter"] = Trial(counter, rivals, games, cost.steps)

    def _affordable(self, evidence: Evidence, allowance: Allowance) -> int:
        cost = self.budget.price(evidence.main.lineup)
        return round(cost.games(*allowance) * max(1, self.budget.scale))

    def restrict(self, evidence: Evidence) -> None:
        """Share the budget among as many trials of choices as can each tell something."""
        total = self._affordable(evidence, CHOICES)
        room = max(2, min(MOST_TRIALS, total // (2 * TRIAL_GAMES[0])))
        chosen: list[tuple[Choice, bool]] = []
        for together, suspect in worth_trying(evidence.tally):
            # Trials out of mere curiosity must not leave a suspect's with too few games.
            limit = room if suspect else min(room, max(4, 2 * total // TRIAL_GAMES[-1]))
            if len(chosen) + len(together) <= limit:
                chosen += together
        self.try_choices(evidence, chosen, CHOICES, ware=False)

    def try_wares(self, evidence: Evidence) -> None:
        self.try_choices(evidence, buys.unsettled(evidence), BUYS, ware=True)
        self.try_choices(evidence, buys.to_be_played(evidence), TO_BE_PLAYED, ware=True)

    def try_choices(
        self,
        evidence: Evidence,
        wanted: list[tuple[Choice, bool]],
        allowance: Allowance,
        ware: bool,
    ) -> None:
        """A trial for each (choice, always), or for as many of the first as are affordable."""
        lineup = dealt(evidence.main.lineup, evidence.tally)  # or the best role would hide all else
        rivals = lineup if evidence.contest == "competitive" else None
        steps, total = self.budget.price(lineup).steps, self._affordable(evidence, allowance)
        wanted = wanted[: total // FEWEST_TRIED]
        most = round(TRIAL_GAMES[-1] * max(1, self.budget.scale))
        for choice, always in wanted:
            games = min(total // len(wanted), most, self.plan.games or most)
            trial = Trial(lineup, rivals, games, steps, choice, always, evidence.side, ware=ware)
            if ware and always:
                trial.way = Way(use=buys.use_of(evidence, choice))
            (evidence.always if always else evidence.never).setdefault(choice, trial)

    def deal_roles(self, evidence: Evidence) -> None:
        best = strongest(evidence).lineup
        if role_sites(evidence.tally) and len(set(best.names)) == 1:
            cost, batch = self.budget.price(best), self.budget.batch(dealt(best, evidence.tally))
            games = max(FEWEST_GAMES, self.budget.games(cost, DEALT))
            evidence.dealt = batch.play(
                games, self.workers, label="Dealing the roles", steps=cost.steps
            )

    def promote(self, evidence: Evidence) -> None:
        """A slow strategy has had no games of its own. It needs some if it is the best player."""
        for name, trial in evidence.against_main.items():
            if name not in evidence.strategies and edge(evidence, trial, evidence.tally).value > 0:
                games = self.budget.games(self.budget.price(trial.player), PROMOTED)
                evidence.strategies[name] = self.budget.batch(trial.player).play(
                    games, self.workers
                )
