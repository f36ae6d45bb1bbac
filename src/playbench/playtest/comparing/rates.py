"""Findings that are a simple rate, such as ties, tested on all the games that can speak to it.

A slow game leaves each kind of bot few games, so one batch alone can miss even a large change.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from playbench.playtest.comparing.changes import HIDDEN, Pair
from playbench.playtest.findings import flow
from playbench.playtest.findings.verdicts import Limits
from playbench.playtest.stats import shifts
from playbench.playtest.stats.measure import Measure, Measures
from playbench.playtest.stats.shifts import Shift

# The ids of each kind's measures, and 1 if more is worse.
RATES = {
    "instant-win": (("no_choice_win_rate", "early_win_rate"), 1),
    "frequent-ties": (("tie_rate",), 1),
    "no-decisions": (("choice_rate",), -1),
    "runaway-leader": (("halfway_leader_wins",), 1),
    "early-elimination": (("early_out_rate",), 1),
    "never-ends": (("unfinished_rate",), 1),
    "never-won": (("success_rate",), -1),
}
_LIMITS = {
    "no_choice_win_rate": flow.BEFORE_ANY_CHOICE,
    "early_win_rate": flow.BEFORE_ALL_PLAYED,
    "tie_rate": flow.TIES,
    "choice_rate": flow.WITHOUT_CHOICE,
    "halfway_leader_wins": flow.RUNAWAY,
    "early_out_rate": flow.OUT_EARLY,
    "unfinished_rate": flow.UNFINISHED,
}


def _harm(key: str, rate: Measure) -> tuple[float, float, Limits]:
    """The estimate and the worse end of its interval, on the scale of the report's limits."""
    if key == "choice_rate":
        return 1 - rate.estimate, 1 - rate.low, _LIMITS[key]
    fair = (rate.fair or 0) if key == "halfway_leader_wins" else 0
    return rate.estimate, rate.high, Limits(*(fair + part * (1 - fair) for part in _LIMITS[key]))


def is_harmless(kind: str, measures: Measures) -> bool:
    """Whether each interval of this kind of rate ends below what a report tolerates."""
    keys = [key for key in RATES[kind][0] if key in measures and key in _LIMITS]
    harms = [_harm(key, measures[key]) for key in keys]
    return bool(harms) and all(
        value < limits.matters and worst < limits.tolerated for value, worst, limits in harms
    )


def is_high(key: str, rate: Measure) -> bool:
    """Whether the estimate is one that a report would call a flaw, given the games."""
    if key not in _LIMITS:
        return False
    value, _, limits = _harm(key, rate)
    return value >= limits.matters


class _Angle(NamedTuple):
    """A rate on Anscombe's arcsine scale, where luck moves 2% as far as it moves 20%."""

    value: float
    variance: float

    @classmethod
    def of(cls, rate: Measure) -> "_Angle":
        share, trials = rate.estimate, float(rate.sample)
        if rate.error > 1e-6:  # a game may hold several trials, such as turns
            trials = min(100 * trials, max(trials, share * (1 - share) / rate.error**2))
        value = math.asin(math.sqrt((share * trials + 3 / 8) / (trials + 3 / 4)))
        return cls(value, 1 / (4 * trials + 2))


def _mean(trainings: Sequence[_Angle], deviation: float) -> _Angle:
    weights = [1 / (each.variance + deviation**2) for each in trainings]
    total = sum(weight * each.value for weight, each in zip(weights, trainings, strict=True))
    return _Angle(total / sum(weights), 1 / sum(weights))


def over_trainings(pair: Pair, key: str) -> Shift | None:
    """A random-effects test, in which the second training of each side is evidence too."""
    sides = [
        [table.measures.get(key)]
        + [other.measures.get(key) for other in table.other_bots if other.bots == "trained"]
        for table in (pair.before, pair.after)
    ]
    angles = [[_Angle.of(r) for r in side if r and r.unit == "share"] for side in sides]
    if any(len(side) != 2 for side in angles):
        return None
    excess = sum((a.value - b.value) ** 2 - a.variance - b.variance for a, b in angles) / 4
    # Twins with few games cannot show a gap that is smaller than their own luck.
    hidden = HIDDEN * math.sqrt(max(each.variance for side in angles for each in side))
    deviation = max(shifts.cautious(math.sqrt(max(0, excess)), len(angles)), hidden)
    old, new = (_mean(side, deviation) for side in angles)
    errors = (new.value - old.value) / math.sqrt(old.variance + new.variance)
    moved = pair.shift(key)
    return moved._replace(error=moved.size / errors) if errors * moved.size > 0 else None


def together(moves: Sequence[Shift]) -> float:
    """Stouffer's sum: by how many standard errors several kinds of bot agree, with its sign."""
    each = [
        math.copysign(max(0, abs(moved.size) - moved.step) / moved.error, moved.size)
        for moved in moves
        if moved.error and moved.size
    ]
    return sum(each) / math.sqrt(len(each)) if each else 0
