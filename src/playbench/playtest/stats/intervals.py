"""The 95% intervals of Wilson and Student."""

import math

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


def student(degrees: int) -> float:
    if degrees >= 100:  # the series is good to 5 places here, and SciPy is slow to load
        return Z + (Z**3 + Z) / (4 * degrees) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * degrees**2)
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 0.975))
