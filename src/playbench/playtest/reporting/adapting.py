"""Lets a restricted bot adapt, before its loss is held against what it had to take or leave.

It tries a few ways to live with the restriction. Training it again would take far longer than a
report has, and these mend the usual mistakes: it never learnt an equal rival, or took a thing at
the wrong time.
"""

from dataclasses import replace

from playbench.engine.model.chance import derive
from playbench.playtest.findings import buys
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.skill import edge
from playbench.playtest.findings.verdicts import differ
from playbench.playtest.measuring.tally import Tally
from playbench.playtest.measuring.trials import Trial, Way, run_trials
from playbench.playtest.reporting.budget import Allowance, Budget

PRACTICE = Allowance(4, 5_000)
GAMES = range(30, 301)  # for one way
CLEARLY = 2  # standard errors. A way that only seemed better would make the loss look larger.
AS_OFTEN = 0.8
BRANCH = 2**42  # of the seed


def _ways(evidence: Evidence, trial: Trial) -> list[Way]:
    tally, choice = evidence.tally, trial.choice
    assert choice
    if trial.always:
        return [trial.way._replace(after=round(tally.game["turns"].value / 2))] * trial.ware
    rivals = [each for each in tally.taken if each.site == choice.site and each != choice]
    if len(rivals) < 2:  # it has had no other answer to give
        return []
    # What random players do best with is the likeliest to have been overlooked.
    worth = (evidence.at_random or evidence.main).tally.picked
    rivals.sort(key=lambda each: (-worth[each.site, each.label].value, each))
    return [Way(instead=each, use=buys.use_of(evidence, each)) for each in rivals]


def adapt(evidence: Evidence, trials: list[Trial], budget: Budget) -> None:
    """Each trial that finds a clearly better way starts again with it, on games of its own."""
    baseline, seed, practice = (evidence.dealt or evidence.main).tally, budget.plan.seed, []
    for trial in trials:
        ways = _ways(evidence, trial)
        total = budget.price(trial.player).games(*PRACTICE.part(1 / len(trials)))
        ways = ways[: total // GAMES[0]]
        games = min(total // max(1, len(ways)), GAMES[-1], trial.games)
        trial.ways_tried = len(ways)
        practice.append([replace(trial, way=w, games=games, begun=0, tally=Tally()) for w in ways])
    every = [each for tries in practice for each in tries]
    run_trials(budget.variant, every, derive(seed, BRANCH), budget.workers)
    for trial, tries in zip(trials, practice, strict=True):
        own = edge(evidence, trial, baseline).won
        # Waiting until a thing is no longer on offer is no way of taking it.
        least = AS_OFTEN * trial.tally.game["took it"].value
        fair = [each for each in tries if each.tally.game["took it"].value >= least]
        results = {each.way: edge(evidence, each, baseline).won for each in fair}
        better = [
            way
            for way, won in results.items()
            if differ(won, own, CLEARLY) and won.value > own.value
        ]
        if better:
            trial.way = max(better, key=lambda way: results[way].value)
            trial.begun, trial.tally = 0, Tally()
    run_trials(budget.variant, trials, seed, budget.workers)
