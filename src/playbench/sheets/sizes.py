"""The sizes and shapes of cards, in millimetres."""

import math
import re
from typing import Literal, NamedTuple

from playbench.engine.errors import InputError, unknown

Shape = Literal["card", "hex", "round"]


class CardSize(NamedTuple):
    width: float
    height: float
    shape: Shape = "card"


CARDS = {
    "poker": CardSize(63.5, 88.9),
    "bridge": CardSize(57.15, 88.9),
    "mini": CardSize(44.45, 63.5),
    "square": CardSize(63.5, 63.5),
    "tarot": CardSize(69.85, 120.65),
}
TILE = 63.5  # across, unless a size is given
_NUMBER, _UNIT = r"(\d{1,4}(?:\.\d{1,4})?)", r" ?(mm|cm|in)?"
_UNITS = {"in": 25.4, "cm": 10}


def sides(text: str) -> tuple[float, float] | None:
    """A width and a height, from "63x88" or "3x5in"."""
    found = re.fullmatch(rf"{_NUMBER} ?[x\xd7] ?{_NUMBER}{_UNIT}", text.lower().strip())
    if not found:
        return None
    unit = _UNITS.get(found[3], 1)
    return float(found[1]) * unit, float(found[2]) * unit


def card_size(name: str) -> CardSize:
    text = name.lower().strip()
    if tile := re.fullmatch(rf"(hex|round)(?:[ :-]?{_NUMBER}{_UNIT})?", text):
        across = float(tile[2] or TILE) * _UNITS.get(tile[3], 1)
        if not 15 <= across <= 200:
            raise InputError(f"A tile must be from 15 to 200 mm across, and {name} is not.")
        if tile[1] == "round":
            return CardSize(across, across, "round")
        return CardSize(across * 2 / math.sqrt(3), across, "hex")  # it lies on a flat side
    if found := sides(text):
        if min(found) < 25 or max(found) > 280:
            raise InputError(f"A card's sides must be from 25 to 280 mm, and {name} is not.")
        return CardSize(*found)
    if text not in CARDS:
        others = ["hex", "round", "or millimetres such as 63x88 or hex50"]
        raise unknown("card size", name, [*CARDS, *others])
    return CARDS[text]
