"""Colours. A designer's text never reaches a page as a colour: only a checked hex code does."""

import re
import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from playbench.sheets import roles

INK, PAPER, WHITE = "#22272e", "#f7f1e1", "#ffffff"
SEATS = (
    *("#d6453d", "#2f7bd9", "#f0b429", "#8e5bd0", "#17a2a0", "#ec7a23", "#e26aa8", "#7a9a2b"),
    *("#8a5a3c", "#66788a", "#8f1d3f", "#1d3f8f", "#b8d94a", "#c9a7f5", "#7fdbe8", "#ffb38a"),
    *("#4b2a73", "#0b5c3b", "#b9b29f", "#3a3a3a"),
)
# Softer than the web's colours of the same names, which glare on a card.
NAMED = {
    "red": "#cf3b34",
    "blue": "#2a6fc9",
    "green": "#2f9150",
    "yellow": "#f0bf2c",
    "orange": "#e8822a",
    "purple": "#8153c0",
    "pink": "#e887b4",
    "brown": "#8a5a3c",
    "black": "#2a2e35",
    "white": "#fbfaf5",
    "grey": "#858c96",
    "gray": "#858c96",
    "gold": "#d4a017",
    "teal": "#178f8d",
}
HEADINGS = ("colour", "color")
_THEMES = ("#35598f", "#8f3b46", "#6b4c9a", "#9a6420", "#1f7079", "#5c6b2a", "#8a4678", "#4d5a68")


def common(word: str) -> str | None:
    """The colour for an everyday colour word."""
    return NAMED.get(word.lower())


@lru_cache(maxsize=1024)
def _read(text: str) -> str | None:
    name = re.sub(r"[\s_-]", "", text.lower())
    if name in NAMED:
        return NAMED[name]
    from PIL import ImageColor

    try:
        return "#{:02x}{:02x}{:02x}".format(*(min(255, c) for c in ImageColor.getrgb(name)[:3]))
    except ValueError:
        return None


def read(value: object) -> str | None:
    """The colour of a player in a view, a CSS colour name or a hex code."""
    if isinstance(value, dict) and value.get("type") == "player":
        return of_seat(value["seat"])
    return _read(value[:40]) if isinstance(value, str) else None


def of_seat(seat: int) -> str:
    return SEATS[seat % len(SEATS)]


def of_player(attributes: Mapping[str, Any]) -> str | None:
    """The colour that the rules give a player, such as their character's."""
    given = (attributes.get(name) for name in HEADINGS)
    return next((read(each) for each in given if isinstance(each, str)), None)


def of_fields(fields: Mapping[str, Any], told: roles.Given = roles.NONE_GIVEN) -> str | None:
    given = roles.cell(fields, "color", told)
    return read(roles.colour_in_english(given) if isinstance(given, str) else given)


def themed(word: str) -> str:
    """A colour for a word that names none, the same every time."""
    return _THEMES[zlib.crc32(word.encode(errors="replace")) % len(_THEMES)]


def _channels(colour: str) -> list[int]:
    return [int(colour[at : at + 2], 16) for at in (1, 3, 5)]


@lru_cache(maxsize=1024)
def ink_on(colour: str) -> str:
    red, green, blue = _channels(colour)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 150 else WHITE


def pale(colour: str, strength: float = 0.35) -> str:
    return "#" + "".join(f"{round(255 - (255 - c) * strength):02x}" for c in _channels(colour))


def paint(colour: str) -> str:
    """Attributes that the script turns into a colour, since pages allow no inline style."""
    return f' data-colour="{colour}"' + (" data-light" if ink_on(colour) == INK else "")
