"""Numbers each small fact that the bot meets, such as "my hand holds a Knight".

A token stands for a few named features. Looking one up is a single dict access, and the network
keeps one summed row of weights for each, so reading a table builds no text and no vectors.
"""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from playbench.engine.model.boards import Place

K = TypeVar("K")
V = TypeVar("V")
Features = Iterator[tuple[str, float]]
Describe = Callable[[str, Any], Features]

# Marks a feature that only names something. Those are many and each is rare, so they learn slowly.
NAMING = "~"
EXACT = 200  # whole numbers up to this stay as they are
COUNTED = 13  # and up to this, each has a feature of its own
LARGEST = 1e9
LONGEST_TRAIT = 24  # a longer field is prose
MOST_WORDS = 16
_NUMBER = re.compile(r"(?<![\w.])-?\d{1,9}(?:\.\d{1,9})?")


class Made(dict[K, V]):
    """A dict that makes each missing value from its key."""

    def __init__(self, make: Callable[[K], V]) -> None:
        self.make = make

    def __missing__(self, key: K) -> V:
        value = self[key] = self.make(key)
        return value


def rounded(number: float, steps: int = 128) -> float:
    """To within 1%, so that positions and fortunes need few tokens."""
    if not -LARGEST < number < LARGEST:
        return LARGEST if number > 0 else -LARGEST if number < 0 else 0
    fraction, power = math.frexp(number)
    return math.ldexp(round(fraction * steps) / steps, power) if power > -14 else 0


def _number(name: str, number: float) -> Features:
    if number := number if -EXACT <= number <= EXACT else rounded(number):
        yield name, number
    if abs(number) <= COUNTED and number == int(number):
        yield f"{name}={int(number)}", 1
    else:
        size = math.log2(abs(number))
        band = math.floor(2 * size if size > 3 else max(-1, size))
        yield f"{name}{'<>'[number > 0]}{band}", 1


def _text(name: str, text: str) -> Features:
    """Text often carries the rules' local variables, as in "You rolled 4. Keep it?"."""
    pattern = _NUMBER.sub("#", text)
    words = re.findall(r"[\w@]+", pattern)
    yield f"{NAMING * (len(words) > 3)}{name}:{pattern}", 1
    for position, digits in enumerate(_NUMBER.findall(text)[:4]):
        yield from _number(f"{name} #{position}", float(digits))
    if len(words) > 1:
        for word in words[:MOST_WORDS]:
            yield f"{NAMING}{name} says {word}", 1


def is_trait(field: str, text: str) -> bool:
    """Whether a printed field is something that the rules may test, rather than prose or ink."""
    prose = field == "text" or len(text) > LONGEST_TRAIT or (" " in text and text[-1] in ".!?")
    return bool(text) and not prose and not text.startswith("#")


def _printed(name: str, title: str, fields: dict[str, Any]) -> Features:
    yield f"{NAMING}{name}:{title}", 1
    for field, value in fields.items():
        if isinstance(value, int | float):
            yield from _number(f"{name}.{field}", rounded(value) if value % 1 else value)
        elif isinstance(value, list | dict):
            yield f"{name}.{field} size", len(value)
        elif value is None or is_trait(field, value):
            yield f"{name}.{field}:{value}", 1


def describe(name: str, value: Any) -> Features:
    """The features of a number, a text, a card's face, a place, or a tuple that only names."""
    if isinstance(value, int | float):
        yield from _number(name, value)
    elif isinstance(value, str):
        yield from _text(name, value)
    elif isinstance(value, type):
        face = value._shown  # type: ignore[attr-defined]
        yield from _printed(name, face["name"], face["fields"])
    elif isinstance(value, Place):
        drawn = value._plan.drawn[value._id]
        if drawn["kind"] == "space":
            yield f"{name} along", value._id
            yield from _printed(name, drawn["name"], drawn["fields"])
        elif len(value._plan.main) <= 64:
            yield f"{NAMING}{name}:{drawn['name']}", 1
    elif isinstance(value, tuple):
        # True equals 1 as a key, so whichever came first must not decide the name.
        parts = (f"{part:g}" if isinstance(part, int | float) else str(part) for part in value)
        yield f"{name}:{','.join(parts)}", 1
    else:
        yield f"{name}:none", 1


class Slot(dict[Any, int]):
    """One thing to look at. `slot[value]` is a token, and `slot.under[key]` is a part of it."""

    def __init__(self, name: str, mint: Callable[[Features], int], how: Describe = describe):
        self.name, self.mint, self.how = name, mint, how
        self.under: Made[Any, Slot] = Made(self._part)

    def _part(self, key: Any) -> "Slot":
        """A key that is a function describes that part's values."""
        if callable(key):
            return Slot(f"{self.name}/{key.__name__}", self.mint, key)
        return Slot(f"{self.name}/{key}", self.mint)

    def __missing__(self, value: Any) -> int:
        token = self[value] = self.mint(self.how(self.name, value))
        return token
