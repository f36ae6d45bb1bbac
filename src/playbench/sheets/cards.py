"""A card list as cards, for rules files."""

import sys
from functools import lru_cache
from pathlib import Path

from playbench.engine.cards import Card
from playbench.engine.errors import InputError


@lru_cache(maxsize=256)
def _faces(
    path: Path, changed: tuple[int, int], sheet: str | None, quantity: str | None, name: str | None
) -> list[type[Card]]:
    from playbench.sheets.reader import read_list

    rows = read_list(path, sheet=sheet, quantity=quantity, name=name).rows
    return [face for row in rows for face in [type(Card(row.name, **row.fields))] * row.quantity]


@lru_cache(maxsize=256)
def _beside(rules_file: str, file: str | Path) -> Path:
    return Path(rules_file).parent / file


def read_cards(
    file: str | Path,
    *,
    sheet: str | None = None,
    quantity: str | None = None,
    name: str | None = None,
) -> list[Card]:
    """New cards from a spreadsheet beside the rules: one for each copy, a field for each column.

    `quantity` and `name` say which columns those are, if their headings are unusual.
    """
    path = _beside(sys._getframe(1).f_globals.get("__file__", "rules.py"), file)
    try:
        facts = path.stat()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    cards = []
    for face in _faces(path, (facts.st_mtime_ns, facts.st_size), sheet, quantity, name):
        card = object.__new__(face)
        card._pile = None
        cards.append(card)
    return cards
