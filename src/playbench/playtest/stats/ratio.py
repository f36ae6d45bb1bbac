"""A ratio of two running totals, and its error."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from playbench.playtest.stats.intervals import Z, student, wilson


@dataclass(slots=True)
class Ratio:
    """One sum over another, such as times taken over times offered.

    Each game adds one pair, so the error allows for things in one game being alike.
    """

    games: int = 0
    top: float = 0
    bottom: float = 0
    tops: float = 0  # the sums of squares and products
    both: float = 0
    bottoms: float = 0
    example: int | None = None  # the first game that added to the top
    signed: bool = False  # whether any game took from it

    def add(self, top: float, bottom: float, number: int) -> None:
        self.games += 1
        self.bottom += bottom
        self.bottoms += bottom * bottom
        if top:
            self.top += top
            self.tops += top * top
            self.both += top * bottom
            self.signed |= top < 0
            if self.example is None:
                self.example = number

    def merge(self, other: "Ratio") -> None:
        self.games += other.games
        self.top += other.top
        self.bottom += other.bottom
        self.tops += other.tops
        self.both += other.both
        self.bottoms += other.bottoms
        self.signed |= other.signed
        if self.example is None:
            self.example = other.example

    @classmethod
    def pooled(cls, parts: Iterable["Ratio"]) -> "Ratio":
        whole = cls()
        for part in parts:
            whole.merge(part)
        return whole

    def over(self, games: int) -> "Ratio":
        """The top for each of so many games, where those that added nothing count as 0."""
        return Ratio(games, self.top, games, self.tops, self.top, games, self.example, self.signed)

    @property
    def value(self) -> float:
        return self.top / self.bottom if self.bottom else 0.0

    @property
    def error(self) -> float:
        if self.games < 2 or not self.bottom:
            return 0.0
        value = self.value
        spread = max(0.0, self.tops - 2 * value * self.both + value * value * self.bottoms)
        return math.sqrt(spread * self.games / (self.games - 1)) / self.bottom

    def interval(self) -> tuple[float, float]:
        half = student(self.games - 1) * self.error if self.error else 0.0
        low = self.value - half
        return low if self.signed else max(0, low), self.value + half

    def share_interval(self, z: float = Z) -> tuple[float, float]:
        """Wilson's interval, for a ratio that lies between 0 and 1."""
        share, sample = self.value, self.games
        if self.bottom > self.games and self.error > 1e-7:
            # Several trials in each game are worth this many independent ones.
            sample = max(sample, int(min(self.bottom, share * (1 - share) / self.error**2)))
        return wilson(share * sample, sample, z)
