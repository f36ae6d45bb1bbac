"""Seeds and shuffles that come out the same on every machine and Python version."""

from collections.abc import Callable
from math import floor
from typing import Any, Final

Random = Callable[[], float]

WORD: Final = 2**64 - 1
# Bots use linear generators, because seeding Python's own takes longer than a short game does.
# This one is Knuth's, on 64 bits.
TIMES: Final = 6364136223846793005
PLUS: Final = 1442695040888963407
# The random bot's is Lehmer's, on the largest prime that fits one digit of a Python int.
PRIME: Final = 2**30 - 35
ROOT: Final = 771645345


def derive(seed: int, branch: int) -> int:
    """An unrelated seed for each branch, such as each game of a run (the SplitMix64 mixer)."""
    x = (seed * 0xD1342543DE82EF95 + (branch + 1) * 0x9E3779B97F4A7C15) & WORD
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB & WORD
    return x ^ x >> 31


def shuffle(items: list[Any], random: Random) -> None:
    # Only `random()` is promised to stay the same across Python versions.
    for i in range(len(items) - 1, 0, -1):
        j = floor(random() * (i + 1))
        items[i], items[j] = items[j], items[i]
