"""A figure with its error, its 95% interval and the games behind it."""

import math
from typing import Annotated, Any, Literal, Self

from playbench.playtest.schema import Figure, Model, Positive, if_saved
from playbench.playtest.stats.intervals import Z, wilson
from playbench.playtest.stats.ratio import Ratio

# A share runs from 0 to 1, points are a difference of shares, and a gap is one without its sign.
Unit = Literal["share", "points", "gap", "number"]


class Measure(Model):
    label: str = ""
    unit: Unit
    estimate: Figure
    error: Annotated[Figure, if_saved(lambda error: error >= 0)]
    low: Figure
    high: Figure
    sample: Positive
    fair: Figure | None = None  # what chance alone would give

    @classmethod
    def of(cls, ratio: Ratio, unit: Unit = "share", **more: Any) -> Self:
        low, high = ratio.share_interval() if unit == "share" else ratio.interval()
        if unit == "points":
            low, high = max(-1, low), min(1, high)
        more |= {"estimate": ratio.value, "error": ratio.error, "sample": ratio.games}
        return cls(unit=unit, low=low, high=high, **more)

    @classmethod
    def rate(cls, label: str, count: int, games: int, unit: Unit = "share") -> Self:
        share, (low, high) = count / games, wilson(count, games)
        error = math.sqrt(share * (1 - share) / games)
        return cls(
            label=label, unit=unit, estimate=share, error=error, low=low, high=high, sample=games
        )

    @property
    def lead(self) -> float:
        """How far it is above a fair share."""
        return self.estimate - (self.fair or 0)

    @property
    def spread(self) -> float:
        """How much it varies from game to game."""
        return self.error * math.sqrt(self.sample)

    def widened(self, deviation: float) -> Self:
        """With the between-seed deviation in its error and its interval."""
        low = self.estimate - math.hypot(self.estimate - self.low, Z * deviation)
        high = self.estimate + math.hypot(self.high - self.estimate, Z * deviation)
        if self.unit != "number":
            low, high = max(-1.0 if self.unit == "points" else 0.0, low), min(1.0, high)
        return self.but(error=math.hypot(self.error, deviation), low=low, high=high)


Sound = Annotated[Measure, if_saved(lambda each: each.unit != "share" or 0 <= each.estimate <= 1)]
Measures = dict[str, Annotated[Sound, if_saved(lambda each: each.label)]]  # by id
