"""Gives a role to each column that the settings leave open, by its heading and what it holds."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from playbench.sheets import markup, roles
from playbench.sheets.pictures import Finder
from playbench.sheets.roles import Given, Role, is_picture

LONGEST_TITLE = 30  # letters; names taken from a column with longer cells are really its text
LONGEST_NUMBER = 6
MAX_CORNER = 14  # letters in the heading of the number in the corner
TICKS = frozenset({"true", "false"})
_MARKED = re.compile(r"[{:<*_&]").search
_LONGEST = {"cost": 6, "type": 30, "id": 12}


class Shown(NamedTuple):
    """A card as text, with the designer's tokens replaced."""

    title: str
    fields: Mapping[str, str]


def names_all(cards: Sequence[Shown], key: str) -> bool:
    """Whether a column is the one that the cards' names were taken from."""
    cells = [(card.fields.get(key, "").split(), card.title.split()) for card in cards]
    return all(cell == title for cell, title in cells if cell) and any(cell for cell, _ in cells)


def assume(cards: Sequence[Shown], given: Given, finder: Finder) -> dict[str, Role]:
    columns: dict[str, set[str]] = defaultdict(set)
    for card in cards:
        for key, text in card.fields.items():
            columns[key].update(filter(None, [text]))
    found = {key: given.get(key) or _role(key, cells, finder) for key, cells in columns.items()}
    for key in columns.keys() - given.keys():
        if found[key] in ("text", "label", "number") and names_all(cards, key):
            found[key] = "text" if max(map(len, columns[key])) > LONGEST_TITLE else "title"
    if "rank" not in found.values():  # a rank, or the only number, must show in a fanned hand
        numbers = [
            key for key, role in found.items() if role == "number" and len(key) <= MAX_CORNER
        ]
        for key in (numbers if len(numbers) == 1 else roles.columns(numbers, "rank"))[:1]:
            found[key] = given.get(key, "rank")
    return found


def _role(key: str, cells: set[str], finder: Finder) -> Role:
    def width(text: str) -> int:  # an icon is one letter
        runs = markup.runs(text, lambda name: name if finder.icon(name) else None)
        return sum(len(run.get("text", "#")) for run in runs)

    role = roles.role_of(key)
    role = "id" if role == "code" else None if role in ("rank", "copies") else role
    if role in ("private", "back") or not cells:
        return role or "label"
    longest = max(width(cell) if len(cell) < 200 and _MARKED(cell) else len(cell) for cell in cells)
    if role in ("image", "icon"):
        if any(is_picture(cell) or "://" in cell or finder.picture(cell) for cell in cells):
            return "image"
        return "icon" if longest <= roles.LONGEST_SYMBOL else "label"
    if all(is_picture(cell) and ". " not in cell for cell in cells):
        return "image"
    if cells <= TICKS:
        return "type"
    if role and longest <= _LONGEST.get(role, longest):
        return role
    short = longest <= LONGEST_NUMBER and any(re.search(r"\d", cell) for cell in cells)
    return "number" if short else "label"
