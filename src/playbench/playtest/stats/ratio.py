"""A ratio of two running totals, and its error."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from playbench.playtest.stats.intervals import Z, student, wilson

K = TypeVar("K")

MAX_KEYS = 2_000  # a name that holds a score would otherwise grow with the run


@dataclass(slots=True)
class Ratio:
    """One sum over another, such as times taken over times offered. A mean is a sum over games.

    Each game adds one pair, so the error allows for things in one game being alike.
    """

    games: int = 0
    numerator: float = 0
    denominator: float = 0
    numerator_squares: float = 0
    products: float = 0
    denominator_squares: float = 0
    example: int | None = None  # the first game that added to the numerator
    signed: bool = False  # whether any game took from it

    def add(self, numerator: float, denominator: float = 1, number: int = 0) -> None:
        self.games += 1
        self.denominator += denominator
        self.denominator_squares += denominator * denominator
        if numerator:
            self.numerator += numerator
            self.numerator_squares += numerator * numerator
            self.products += numerator * denominator
            self.signed |= numerator < 0
            if self.example is None:
                self.example = number

    def merge(self, other: "Ratio", times: int = 1) -> None:
        self.games += other.games * times
        self.numerator += other.numerator * times
        self.denominator += other.denominator * times
        self.numerator_squares += other.numerator_squares * times
        self.products += other.products * times
        self.denominator_squares += other.denominator_squares * times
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
        """The mean for so many games, where those that added nothing count as 0."""
        return replace(
            self, games=games, denominator=games, products=self.numerator, denominator_squares=games
        )

    @property
    def value(self) -> float:
        return self.numerator / self.denominator if self.denominator else 0.0

    @property
    def error(self) -> float:
        """The standard error, by the delta method. Whole numbers stay exact until they divide."""
        n, d = self.numerator, self.denominator
        if self.games < 2 or not d:
            return 0.0
        spread = self.numerator_squares * d * d - 2 * self.products * n * d
        spread += self.denominator_squares * n * n
        variance = max(0, spread) / (d * d * (self.games - 1))
        return math.sqrt(variance / (d * d / self.games))

    @property
    def margin(self) -> float:
        """Half of Student's interval."""
        return student(self.games - 1) * self.error if self.error else 0.0

    def interval(self) -> tuple[float, float]:
        low = self.value - self.margin
        return low if self.signed else max(0, low), self.value + self.margin

    def share_interval(self, z: float = Z) -> tuple[float, float]:
        """Wilson's interval, for a ratio that lies between 0 and 1."""
        share, sample = self.value, self.games
        if self.denominator > self.games and self.error > 1e-7:
            # Several trials in each game are worth this many independent ones.
            sample = max(sample, int(min(self.denominator, share * (1 - share) / self.error**2)))
        return wilson(share * sample, sample, z)


class Ratios(dict[K, Ratio]):
    """A ratio for each key. One that nothing was added to reads as empty."""

    def __init__(self, limit: int = MAX_KEYS, rest: K | None = None) -> None:
        self.limit, self.rest = limit, rest  # keys past the limit count as `rest`, or not at all

    def __missing__(self, key: K) -> Ratio:
        return Ratio()

    def slot(self, key: K) -> Ratio:
        """The ratio to add to."""
        if (ratio := self.get(key)) is not None:
            return ratio
        if len(self) < self.limit:
            return self.setdefault(key, Ratio())
        return Ratio() if self.rest is None else self.setdefault(self.rest, Ratio())

    def merge(self, other: "Ratios[K]", times: int = 1) -> None:
        for key, ratio in other.items():
            self.slot(key).merge(ratio, times)
