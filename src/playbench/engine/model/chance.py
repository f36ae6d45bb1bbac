"""Seeds and shuffles that come out the same on every machine and Python version."""

from collections.abc import Callable
from functools import cache
from math import floor
from struct import Struct
from typing import Any, Final

Random = Callable[[], float]

WORD: Final = 2**64 - 1
# The random bot has a linear generator, because seeding Python's own takes longer than a short
# game does. It is Lehmer's, on the largest prime that fits one digit of a Python int.
PRIME: Final = 2**30 - 35
ROOT: Final = 771645345
_SPREAD: Final = 0xD1342543DE82EF95
_STEP: Final = 0x9E3779B97F4A7C15


def derive(seed: int, branch: int) -> int:
    """An unrelated seed for each branch, such as each game of a run (the SplitMix64 mixer)."""
    x = (seed * _SPREAD + (branch + 1) * _STEP) & WORD
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB & WORD
    return x ^ x >> 31


@cache
def _lanes(count: int) -> tuple[int, int, int, Struct]:
    ones = sum(1 << 128 * lane for lane in range(count))
    steps = sum(((lane + 1) * _STEP & WORD) << 128 * lane for lane in range(count))
    return ones * _SPREAD, steps, ones * WORD, Struct("<" + "Q8x" * count)


def branches(seed: int, count: int) -> list[int]:
    """What `derive` gives for the first branches, worked out side by side in one long number."""
    spread, steps, words, lanes = _lanes(count)
    x = (seed & WORD) * spread + steps & words
    x = ((x ^ x >> 30) & words) * 0xBF58476D1CE4E5B9 & words
    x = ((x ^ x >> 27) & words) * 0x94D049BB133111EB & words
    return [*lanes.unpack((x ^ x >> 31).to_bytes(lanes.size, "little"))]


def shuffle(items: list[Any], random: Random) -> None:
    # Only `random()` is promised to stay the same across Python versions.
    for i in range(len(items) - 1, 0, -1):
        j = floor(random() * (i + 1))
        items[i], items[j] = items[j], items[i]
