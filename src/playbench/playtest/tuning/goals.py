"""What a designer wants of the game, as a range for each of a few measures."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from playbench.engine.errors import InputError, unknown
from playbench.playtest.findings import flow
from playbench.playtest.reporting.measures import OF_GAMES
from playbench.playtest.stats.intervals import FEWEST_GAMES
from playbench.playtest.stats.measure import Measures
from playbench.playtest.tuning.axes import NUMBER
from playbench.playtest.tuning.model import Attainment, Target
from playbench.playtest.tuning.sampling import GAPS

MAX_GOALS = 20
NEAR = 0.1  # a single number stands for the range this far to either side of it
SHARE_SCALE = 0.1  # missing a share by this much is as bad as missing a number by...
NUMBER_SCALE = 0.3  # ...this part of it
CENTRING = 0.1  # among settings that meet a goal, the weight of having room to spare
WORST_MISS = 30.0

_ALIASES = {
    "turns": "mean_turns",
    "length": "mean_turns",
    "rounds": "mean_rounds",
    "ties": "tie_rate",
    "success": "success_rate",
}
_IDS = (*OF_GAMES, *GAPS, "success_rate", "halfway_leader_wins")
_FAMILIES = ("win_share.", "order_share.", "team_share.", "role_share.", "ending.", "event.")
_END = rf"(?:{NUMBER})\s*%?"
_RANGE = re.compile(rf"({_END})?\s*\.\.\s*({_END})?|({_END})")
_HOW = "A goal is fair, few-ties, or a measure and its range: turns=20..30, ties=..5%, success=60%."


class Goal(NamedTuple):
    measure: str
    low: float | None
    high: float | None
    optional: bool = False  # whether it lapses in a game that lacks the measure

    def miss(self, measures: Measures) -> float:
        """How far off it is. Inside the range it is small, and least at the safest place."""
        if self.measure not in measures:
            return WORST_MISS
        value = measures[self.measure].estimate
        ends = [end for end in (self.low, self.high) if end is not None]
        scale = SHARE_SCALE if _is_share(self.measure) else NUMBER_SCALE * max(map(abs, ends)) or 1
        below = -math.inf if self.low is None else (self.low - value) / scale
        above = -math.inf if self.high is None else (value - self.high) / scale
        beyond = max(below, above)
        return float(min(WORST_MISS, CENTRING * max(0, 1 + min(0, beyond)) + max(0, beyond)))

    def verdict(self, measures: Measures) -> Attainment:
        """Met if the whole interval is inside the range, and missed if none of it is."""
        found = measures.get(self.measure)
        if found is None:
            return "missed"
        low = -math.inf if self.low is None else self.low
        high = math.inf if self.high is None else self.high
        if found.sample < FEWEST_GAMES:
            return "unsure"
        if low <= found.low and found.high <= high:
            return "met"
        return "missed" if found.high < low or found.low > high else "unsure"

    def target(self, measures: Measures) -> Target:
        found = measures[self.measure]
        return Target(**self._asdict(), label=found.label, unit=found.unit)


# A game that surely keeps within these gets no such finding in a report.
NAMED = {
    "fair": [
        Goal("seat_gap", None, 0.04),
        Goal("role_gap", None, 0.06, optional=True),
    ],
    "few-ties": [Goal("tie_rate", None, flow.TIES.harmless)],
}
UNFINISHED = Goal("unfinished_rate", None, flow.UNFINISHED.matters)
USUAL = [goal._replace(optional=True) for goals in NAMED.values() for goal in goals]


def _is_share(measure: str) -> bool:
    return not measure.startswith(("mean_", "event."))


def _number(text: str | None, measure: str) -> float | None:
    if not text:
        return None
    value = float(text.rstrip("% ")) / (100 if text.endswith("%") else 1)
    if _is_share(measure) and not 0 <= value <= 1:
        raise InputError(f"{measure} is a share. Write it as 5% or 0.05, not {text}.")
    if text.endswith("%") and not _is_share(measure):
        raise InputError(f"{measure} is a number, so its goal cannot be {text}.")
    return value


def _read(text: str) -> list[Goal]:
    if (named := text.strip().lower().replace("_", "-")) in NAMED:
        return NAMED[named]
    name, _, wanted = (part.strip() for part in text.rpartition("="))
    ends = _RANGE.fullmatch(wanted)
    if not name or not ends or not any(ends.groups()):
        raise InputError(f"{text!r} is not a goal. {_HOW}")
    measure = _ALIASES.get(name, name)
    if measure not in _IDS and not measure.startswith(_FAMILIES):
        raise unknown("measure", name, [*_ALIASES, *_IDS, *(f"{f}NAME" for f in _FAMILIES)])
    low, high, near = (_number(end, measure) for end in ends.groups())
    if near is not None:
        reach = NEAR / 2 if _is_share(measure) else NEAR * abs(near)
        low, high = round(near - reach, 9), round(near + reach, 9)
        if _is_share(measure):
            low, high = max(0, low), min(1, high)
    if low is not None and high is not None and low > high:
        raise InputError(f"The goal {text!r} runs downwards. Write the smaller number first.")
    return [Goal(measure, low, high)]


def read_goals(texts: Sequence[str]) -> list[Goal]:
    if len(texts) > MAX_GOALS:
        raise InputError(f"That is {len(texts):,} goals, and the limit is {MAX_GOALS}.")
    return list(dict.fromkeys(goal for text in texts for goal in _read(text))) or USUAL


def that_apply(goals: Sequence[Goal], measures: Measures) -> list[Goal]:
    """`measures` are all that the game has shown."""
    for goal in goals:
        if goal.measure not in measures and not goal.optional:
            raise unknown("measure in this game called", goal.measure, measures)
    if found := [goal for goal in goals if goal.measure in measures]:
        return found
    raise InputError("Nobody competes in this game, so give it a goal, as in --goal success=60%.")
