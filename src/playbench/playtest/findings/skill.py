"""What the trials show: luck against skill, and what one choice is worth."""

import math
from typing import NamedTuple

from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.verdicts import (
    CLEAN_RUN,
    Check,
    Finding,
    Limits,
    judge,
    percent,
    share,
    strictness,
)
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.runs import GameId
from playbench.playtest.measuring.tally import Tally
from playbench.playtest.measuring.trials import Trial
from playbench.playtest.stats.intervals import Z
from playbench.playtest.stats.ratio import Ratio

# Larger is worse, so these are edges with the sign turned: skill is worth less than 8 points for
# sure and 4 by the estimate, or else more than 2 for sure.
LUCK = Limits(-0.08, -0.04, -0.02)
EASY = 0.9  # of games won by random play, with no rivals
TOO_EASY = (
    "The threat is too slow, or the goal too near. Tighten one until random play mostly loses."
)
GUESSING = (
    "In a pure guessing game, such as rock-paper-scissors, nothing beats a random player. People "
    "may still find skill in reading each other."
)


class Edge(NamedTuple):
    """How much more often a trial's player wins than they would by playing like the rest."""

    won: Ratio
    usual: float
    usual_error: float = 0

    @property
    def value(self) -> float:
        return self.won.value - self.usual if self.won.games else 0

    def interval(self, z: float = Z) -> tuple[float, float]:
        low, high = self.won.share_interval(z)
        slack = z * self.usual_error
        below, above = self.won.value - low, high - self.won.value
        return self.value - math.hypot(below, slack), self.value + math.hypot(above, slack)


def edge(evidence: Evidence, trial: Trial, baseline: Tally) -> Edge:
    """Rivals set the standard if there are any. If not, the games of `baseline` do."""
    if trial.rivals and trial.side and (usual := baseline.game["among winners"]).games:
        return Edge(trial.tally.game["among winners"], usual.value, usual.error)
    if trial.rivals:
        return Edge(trial.tally.game["share"], 1 / evidence.variant.players)
    usual = baseline.game["won"]
    return Edge(trial.tally.game["won"], usual.value, usual.error)


def skill_edges(evidence: Evidence) -> dict[str, Edge]:
    if not evidence.at_random:
        return {}
    baseline = evidence.at_random.tally
    return {name: edge(evidence, t, baseline) for name, t in evidence.against_random.items()}


def is_stronger(evidence: Evidence, batch: Batch) -> bool:
    """Whether these bots are a game's own strategy that beat the main bot: a better witness."""
    trial = evidence.against_main.get(batch.names[0])
    if trial is None or batch is evidence.main:
        return False
    return edge(evidence, trial, evidence.tally).interval(strictness(evidence))[0] > 0


def _scores_better(trial: Trial, baseline: Tally, z: float) -> bool:
    """A solo game may be about the score, with a win for anyone who finishes."""
    own, usual = trial.tally.game["score"], baseline.game["score"]
    return abs(own.value - usual.value) > z * math.hypot(own.error, usual.error)


def luck(evidence: Evidence) -> Check:
    kind, edges = "luck-decides", skill_edges(evidence)
    if not evidence.has_decisions:
        return Check(kind, "not-tested", "There are no decisions to be good at.")
    if not edges or not evidence.at_random:
        return Check(kind, "not-tested", "It takes a bot other than random to test this.")
    z = strictness(evidence, len(edges))
    name = max(edges, key=lambda name: edges[name].interval(z)[0])
    best, trial = edges[name], evidence.against_random[name]
    if not best.won.games:
        told = f"Nobody won when the {name} bot met random players."
        return Check(
            kind, "not-tested" if trial.tally.games >= CLEAN_RUN else "too-few-games", told
        )
    if trial.rivals:
        games = "games" if trial.tally.game["won"].value >= 0.99 else "the games that someone wins"
        who = f"a side of {name} bots" if trial.side else f"the {name} bot"
        told = (
            f"{who} wins {share(best.won, f'of {games}')} against random players; "
            f"luck alone gives {percent(best.usual)}."
        )
    else:
        usual = share(evidence.at_random.tally.game["won"])
        told = f"the {name} bot wins {share(best.won, 'of games')}, and random play wins {usual}."
    highest = max(each.interval(z)[1] for each in edges.values())
    verdict = judge(-best.value, (-highest, -best.interval(z)[0]), best.won.games, LUCK)
    if not trial.rivals and verdict != "fine":
        if _scores_better(trial, evidence.at_random.tally, z):
            return Check(kind, "fine", f"Skill changes the score, though {told}")
        if best.usual < 0.05 and best.won.value < 0.05:
            return Check(kind, "not-tested", f"The game is too hard for the bots to tell: {told}")
    if verdict != "flawed":
        return Check(kind, verdict, told[0].upper() + told[1:])
    facts = [
        f"It played {trial.tally.games:,} games{', taking each seat in turn' * bool(trial.rivals)}."
    ]
    start, hint = "Choices hardly matter", ""
    if not trial.rivals and best.usual > EASY:
        start, hint = "The game is too easy for choices to matter", TOO_EASY
    elif trial.rivals and evidence.tally.simultaneous:
        facts.append(GUESSING)
    names, number = [name] * evidence.variant.players, trial.tally.game["lost"].example or 0
    if trial.rivals:
        names = [name if at == number % len(names) else "random" for at in range(len(names))]
    main = evidence.main
    if trial.side:  # no command seats a side, so show the main bots
        names, number = list(main.lineup.names), 0
    example = GameId(tuple(names), main.seed, number)
    return Check.flawed(Finding(kind, f"{start}: {told}", 0.6, facts, example, hint=hint))
