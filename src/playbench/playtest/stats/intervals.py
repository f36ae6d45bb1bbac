"""Estimates with their 95% intervals, from running totals."""

import math
from dataclasses import dataclass

Z = 1.959963984540054
FEWEST_GAMES = 10  # from which anything is concluded


def wilson(successes: float, n: int, z: float = Z) -> tuple[float, float]:
    """Wilson's interval for a share. It is cautious where some successes are fractions."""
    if not n:
        return 0.0, 1.0
    share, pull = successes / n, z * z / n
    centre = (share + pull / 2) / (1 + pull)
    half = z * math.sqrt(max(0.0, share * (1 - share)) / n + pull / (4 * n)) / (1 + pull)
    low = 0.0 if successes <= 0 else max(0.0, centre - half)
    return low, 1.0 if successes >= n else min(1.0, centre + half)


@dataclass(slots=True)
class Mean:
    """Running totals for a mean. Whole numbers add exactly, in any order."""

    n: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float, times: int = 1) -> None:
        self.n += times
        self.total += value * times
        self.squares += value * value * times

    def merge(self, other: "Mean") -> None:
        self.n += other.n
        self.total += other.total
        self.squares += other.squares

    @property
    def mean(self) -> float:
        return self.total / self.n if self.n else 0.0

    @property
    def variance(self) -> float:
        if self.n < 2:
            return 0.0
        return max(0.0, (self.squares * self.n - self.total**2) / (self.n * (self.n - 1)))

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return math.sqrt(self.variance / self.n) if self.n else 0.0

    def interval(self) -> tuple[float, float] | None:
        """Student's interval, or None while there are too few values for one."""
        if self.n < 2:
            return None
        half = student(self.n - 1) * self.error
        return self.mean - half, self.mean + half


def student(degrees: int) -> float:
    if degrees >= 100:  # the series is good to 5 places here, and SciPy is slow to load
        return Z + (Z**3 + Z) / (4 * degrees) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * degrees**2)
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 0.975))
