"""Whether two measures differ by more than the luck of the games and of the bots' training."""

import math
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from playbench.playtest.findings.verdicts import FEWEST_GAMES
from playbench.playtest.reporting.measures import MOST_ENDINGS, MOST_EVENTS, Measure
from playbench.playtest.stats.intervals import Z, student, wilson

Measures = dict[str, Measure]

FALSE_ALARMS = 0.05  # for all the measures of one comparison together
_COUNTED = {"ending": MOST_ENDINGS, "event": MOST_EVENTS}  # listed only if they happen


class Shift(NamedTuple):
    size: float
    error: float
    games: int  # the smaller sample
    step: float = 0  # counts move in whole games, and half of one on each side is given away

    @property
    def interval(self) -> tuple[float, float]:
        half = student(max(1, self.games - 1)) * self.error
        return self.size - half, self.size + half

    @property
    def chance(self) -> float:
        """How often noise alone gives a shift this large, either way."""
        from scipy.special import stdtr

        beyond = abs(self.size) - self.step
        if self.games < FEWEST_GAMES or beyond <= 0:
            return 1.0
        return float(2 * stdtr(self.games - 1, -beyond / self.error)) if self.error else 0.0


def _variance_if_equal(share: Measure, both: float) -> float:
    """A share near 0 or 1 seems surer than it is, so its error is scaled to the joint share."""
    own, joint = share["estimate"] * (1 - share["estimate"]), both * (1 - both)
    return float(share["error"] ** 2 * joint / own if own > 0 else joint / share["sample"])


def shift(before: Measure, after: Measure, wobble: float = 0) -> Shift:
    """`wobble` is the standard deviation between two bots' results, beyond that of their games."""
    pair = before, after
    variance = sum(each["error"] ** 2 for each in pair)
    if before["unit"] == "share":
        # One game each way is added, or two shares of nothing would be equal beyond all doubt.
        hits, games = sum(m["estimate"] * m["sample"] for m in pair), sum(m["sample"] for m in pair)
        both = (hits + 1) / (games + 2)
        variance = max(variance, sum(_variance_if_equal(each, both) for each in pair))
    return Shift(
        after["estimate"] - before["estimate"],
        math.sqrt(variance + 2 * wobble**2),
        min(each["sample"] for each in pair),
        sum(0.5 / each["sample"] for each in pair),
    )


def varies(before: Measure, after: Measure) -> bool:
    """A constant is no test, and need not make the correction of the others stricter."""
    return bool(before["error"] or after["error"] or before["estimate"] != after["estimate"])


def holm(chances: Sequence[float]) -> list[float]:
    """The chances, corrected for their number by Holm's method."""
    corrected, floor = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        corrected[index] = floor = min(1.0, max(floor, chances[index] * (len(chances) - rank)))
    return corrected


def rate(label: str, count: int, games: int) -> Measure:
    share, (low, high) = count / games, wilson(count, games)
    error = math.sqrt(share * (1 - share) / games)
    figures = {"estimate": share, "error": error, "low": low, "high": high}
    rounded = {name: round(value, 6) for name, value in figures.items()}
    return {"label": label, "unit": "share", **rounded, "sample": games}


def with_failures(measures: Measures, games: int, failed: int) -> Measures:
    if not games + failed:
        return measures
    return measures | {"failure_rate": rate("Games that crash or hang", failed, games + failed)}


def completed(measures: Measures, others: Measures) -> Measures:
    """With a zero for each ending and event that only the others met."""
    filled = dict(measures)
    if "mean_turns" not in measures:
        return filled
    for family, most in _COUNTED.items():
        if sum(key.startswith(f"{family}.") for key in measures) >= most:
            continue  # the list was cut short, so what it lacks may still have happened
        for key, other in others.items():
            if key.startswith(f"{family}.") and key not in measures:
                zero = rate(other["label"], 0, measures["mean_turns"]["sample"])
                filled[key] = zero | {"unit": other["unit"]}
    return filled


def spread_of(*measures: Measure) -> float:
    """How much a measure varies from game to game."""
    return float(max(each["error"] * each["sample"] ** 0.5 for each in measures))


def cautious(wobble: float, twins: int) -> float:
    """A wobble is itself a rough figure, so it is widened as Student widens an error."""
    return wobble * student(max(2, twins)) / Z


def wobbles(twins: Iterable[tuple[Measures, Measures]]) -> dict[str, float]:
    """How far each measure moves when the same rules are learnt again from another seed.

    A few twins can agree by luck, so no measure counts as steadier than the middle one, in
    proportion to how much it varies from game to game.
    """
    excess: dict[str, list[float]] = {}
    spread: dict[str, float] = {}
    for one, other in twins:
        one, other = completed(one, other), completed(other, one)
        for key in one.keys() & other.keys():
            a, b = one[key], other[key]
            sampling = a["error"] ** 2 + b["error"] ** 2
            excess.setdefault(key, []).append(((a["estimate"] - b["estimate"]) ** 2 - sampling) / 2)
            spread[key] = max(spread.get(key, 0), spread_of(a, b))
    own = {key: math.sqrt(max(0, sum(each) / len(each))) for key, each in excess.items()}
    usual = median([own[key] / spread[key] for key in own if spread[key]] or [0])
    return {key: max(own[key], usual * spread[key]) for key in own}
