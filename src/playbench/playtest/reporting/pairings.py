"""Plays a tournament's games. Workers import this, so it keeps clear of pydantic."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations

from playbench.bots.lineup import Lineup
from playbench.engine import inspect
from playbench.engine.errors import RulesError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.play.deciders import play_out
from playbench.playtest.findings.evidence import Contest, Evidence
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.budget import Price, price
from playbench.playtest.measuring.runs import Run, attempt
from playbench.playtest.measuring.trials import Trial, run_trials
from playbench.playtest.stats.ratio import Ratio
from playbench.workers.runner import Workers

FEWEST_GAMES, MOST_GAMES = 20, 4_000  # for a pairing, when the budget decides
FIRST_LOOK, MOST_LOOKED_AT = 0.15, 400  # its part of the work, and its games for each bot

Pairing = tuple[str, str | None]  # a bot and its rival, if the game has rivals


@dataclass
class Played:
    contest: Contest
    side: str | None
    trials: dict[Pairing, Trial]  # with two players, each pair is here only one way round
    usual: dict[str, Ratio]  # how often a player is among the winners, at a table of one bot


def _first_failure(run: Run, trial: Trial) -> Failure | None:
    """Play a trial again as far as the game that failed."""
    variant, seats = run.variant, run.variant.players
    rivals = trial.rivals or trial.player
    for number in range(trial.games):
        seat, state = number % seats, run.start(number)
        if failure := attempt(variant, partial(play_out, state, trial.bots(seat))):
            sides = inspect.sides(state, trial.side) if trial.side else [None] * seats
            own = {seat} | {at for at, side in enumerate(sides) if side and side == sides[seat]}
            names = tuple((trial.player if at in own else rivals).names[at] for at in range(seats))
            lineup = Lineup(names, trial.player.policy or rivals.policy)
            # `replay` seats bots by name, which is another game if players changed sides.
            seated = Run(variant, lineup, run.seed, run.training)
            return seated.attempt(number, play_out, seated.start(number), lineup.bots()) or failure
    return None


def _refuse_failures(run: Run, trial: Trial, workers: Workers) -> None:
    """A trial leaves out the games that fail, which would favour the bot that caused them."""
    if trial.tally.games < trial.games:
        [failure] = workers.map(_first_failure, [(run, trial)], "Finding the game that failed")
        if failure:
            raise GameFailedError(failure)
        raise RulesError(
            "A game failed, but not when it was played again. "
            f"To see why, run: playbench check {run.variant.arguments}"
        )


def play(
    runs: Mapping[str, Run],
    variant: Variant,
    seconds: float,
    games: int | None,
    workers: Workers,
    played: Mapping[Pairing, Trial],
) -> Played:
    """Each bot first plays itself, which shows who wins with whom. Then they meet.

    The pairings that were `played` before keep their games, so that a match has one figure.
    """
    tasks, first = [(run,) for run in runs.values()], next(iter(runs.values()))
    prices = dict(zip(runs, workers.map(price, tasks, "Sizing up the game"), strict=True))
    pooled, usual = Batch(variant, first.lineup, first.seed), {}
    for name, run in runs.items():
        count = prices[name].games(seconds * FIRST_LOOK / len(runs), MOST_LOOKED_AT)
        count = max(FEWEST_GAMES, min(count, games or count))
        batch = Batch(variant, run.lineup, run.seed, run.training)
        tally = batch.play(count, workers, closely=False, label="Taking a first look").tally
        for hole in tally.holes.values():
            raise GameFailedError(hole.failure)
        usual[name] = tally.game["among winners"]
        pooled.tally.merge(tally)
    evidence, seats = Evidence(pooled), variant.players
    # A bot that never ends a game against itself has no standard of its own.
    usual = {
        n: own if own.games else pooled.tally.game["among winners"] for n, own in usual.items()
    }

    pairings: list[Pairing] = [(name, None) for name in runs]
    if rivalry := evidence.contest == "competitive":
        pairings = [*(combinations if seats == 2 else permutations)(runs, 2)]
    side = evidence.side if rivalry and seats > 2 else None
    trials, each = {}, seconds * (1 - FIRST_LOOK) / len(pairings)
    known = {pairing: played[pairing] for pairing in played if (pairing[1] is None) != rivalry}
    for name, rival in pairings:
        if (name, rival) in known or (seats == 2 and (rival, name) in known):
            continue
        own, other = prices[name], prices[rival or name]
        cost = Price((own.work + other.work) / 2, (own.steps + other.steps) / 2)
        count = games or max(FEWEST_GAMES, cost.games(each, MOST_GAMES))
        rivals = runs[rival].lineup if rival else None
        # With no limit on its steps, a trial falls short only if a game fails.
        trials[name, rival] = Trial(
            runs[name].lineup, rivals, -(-count // seats) * seats, math.inf, side=side
        )
    run_trials(variant, list(trials.values()), first.seed, workers)
    for trial in trials.values():
        _refuse_failures(first, trial, workers)
    return Played(evidence.contest, side, known | trials, usual)
