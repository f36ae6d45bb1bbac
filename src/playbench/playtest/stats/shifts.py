"""Whether two measures differ by more than the luck of the games and of the bots' training."""

import math
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from playbench.playtest.stats.intervals import FEWEST_GAMES, Z, student
from playbench.playtest.stats.measure import Measure, Measures

FALSE_ALARMS = 0.05  # for all the measures of one comparison together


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
    own, joint = share.estimate * (1 - share.estimate), both * (1 - both)
    return share.error**2 * joint / own if own > 0 else joint / share.sample


def shift(before: Measure, after: Measure, deviation: float = 0) -> Shift:
    """`deviation` is that between bots trained from different seeds, beyond their games' own."""
    pair = before, after
    variance = sum(each.error**2 for each in pair)
    if before.unit == "share":
        # One game each way is added, or two shares of nothing would be equal beyond all doubt.
        hits, games = sum(m.estimate * m.sample for m in pair), sum(m.sample for m in pair)
        both = (hits + 1) / (games + 2)
        variance = max(variance, sum(_variance_if_equal(each, both) for each in pair))
    return Shift(
        after.estimate - before.estimate,
        math.sqrt(variance + 2 * deviation**2),
        min(each.sample for each in pair),
        sum(0.5 / each.sample for each in pair),
    )


def holm(chances: Sequence[float]) -> list[float]:
    """The chances, corrected for their number by Holm's method."""
    adjusted, floor = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[index] = floor = min(1.0, max(floor, chances[index] * (len(chances) - rank)))
    return adjusted


def corrected(tests: Sequence[tuple[Measure, Measure, Shift]]) -> list[float]:
    """Each shift's chance, by Holm. A constant is no test, and makes the others no stricter."""
    chances = {
        n: moved.chance
        for n, (old, new, moved) in enumerate(tests)
        if old.error or new.error or old.estimate != new.estimate
    }
    chances = dict(zip(chances, holm(list(chances.values())), strict=True))
    return [chances.get(n, 1.0) for n in range(len(tests))]


def cautious(deviation: float, twins: int) -> float:
    """A deviation is itself a rough figure, so it is widened as Student widens an error."""
    return deviation * student(max(2, twins)) / Z


def seed_deviations(twins: Iterable[tuple[Measures, Measures]]) -> dict[str, float]:
    """How far each measure moves when the same rules are learnt again from another seed.

    A few twins can agree by luck, so no measure counts as steadier than the middle one, in
    proportion to how much it varies from game to game.
    """
    excess: dict[str, list[float]] = {}
    spread: dict[str, float] = {}
    for one, other in twins:
        for key in one.keys() & other.keys():
            a, b = one[key], other[key]
            sampling = a.error**2 + b.error**2
            excess.setdefault(key, []).append(((a.estimate - b.estimate) ** 2 - sampling) / 2)
            spread[key] = max(spread.get(key, 0), a.spread, b.spread)
    own = {key: math.sqrt(max(0, sum(each) / len(each))) for key, each in excess.items()}
    usual = median([own[key] / spread[key] for key in own if spread[key]] or [0])
    return {key: max(own[key], usual * spread[key]) for key in own}
