"""Sorts what is printed on a card, or written in a prompt, into things that a bot can compare."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any

from playbench.engine.model.frozen import plain

LONGEST_TRAIT = 24  # letters: a longer field is prose
MOST_PARTS = 4  # numbers, players and cards in one text
_NUMBER = re.compile(r"(?<![\w.])-?\d{1,9}(?:\.\d{1,9})?")


def key_of(text: object) -> int:
    digest = hashlib.blake2b(str(text).encode(errors="surrogatepass"), digest_size=7).digest()
    return int.from_bytes(digest, "little")


def sort_fields(printed: Mapping[str, Any]) -> tuple[list[Any], list[Any], list[Any]]:
    """The fields that cards may share, their numbers, and the names in their lists."""
    traits, numbers, wants = list[Any](), list[Any](), Counter[str]()
    for field, value in printed.items():
        if isinstance(value, list):
            wants.update(each for each in value if isinstance(each, str))
            numbers.append((field, len(value)))
            members = enumerate(value[:MOST_PARTS])
            numbers += [(f"{field} {at}", n) for at, n in members if isinstance(n, int | float)]
        elif isinstance(value, dict):
            wants.update({name: count for name, count in value.items() if type(count) is int})
            numbers += [(k, n) for k, n in value.items() if isinstance(n, int | float)]
        elif isinstance(value, int | float):
            numbers.append((field, value))
            traits += [(field, value)] * (type(value) is int)
        elif value and len(value) <= LONGEST_TRAIT:
            traits.append((field, value))
    return traits, numbers, list(wants.items())


@lru_cache(maxsize=16)
def _finder(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def take_apart(
    text: str, players: Sequence[str], cards: Sequence[str]
) -> tuple[str, list[float], list[int], list[str]]:
    """A text's pattern, and the numbers, seats and cards in it, as in "Give Ada 2 for the Crown?".

    A bot only ever asks whether two patterns are the same, so their language does not matter.
    """
    names = tuple(name for name in (*players, *cards) if name.strip() and not name.isdigit())
    found = _finder(names).findall(text) if names else []
    pattern = _finder(names).sub("@", text) if found else text
    numbers = [float(digits) for digits in _NUMBER.findall(pattern)]
    seats = [players.index(name) for name in found if name in players]
    named = [name for name in found if name not in players]
    return _NUMBER.sub("#", pattern), numbers[:MOST_PARTS], seats[:MOST_PARTS], named[:MOST_PARTS]


def parts_of(value: object) -> object:
    """One of the designer's own objects as a view gives it: a dict of its fields, or a text."""
    if callable(value) or hasattr(value, "_playbench"):
        return plain(value)
    if is_dataclass(value) and not hasattr(value, "__dict__"):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return getattr(value, "__dict__", None) or plain(value)
