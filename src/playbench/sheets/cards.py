"""A card list as cards, for rules files."""

import difflib
import os
import sys
from collections.abc import Sequence
from contextvars import Context
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from playbench.engine.errors import InputError
from playbench.engine.loading.files import settings_of
from playbench.engine.loading.sandbox import note_read
from playbench.engine.model.cards import Card, new_card

if TYPE_CHECKING:
    from playbench.sheets.decks import Decks

Stamp = tuple[int, int] | None
Call = tuple[str | None, str | None, str | None, str | None, tuple[str, ...]]

# By list: the edition that rules read last, and what each way of reading it found.
readings: dict[Path, tuple[tuple[Stamp, Stamp], dict[Call, "Decks"]]] = {}
linked: dict[Path, str] = {}  # by local copy: the link that rules gave


@lru_cache(maxsize=256)
def _read(path: Path, changed: tuple[Stamp, Stamp], call: Call) -> tuple[list[type[Card]], "Decks"]:
    from playbench.sheets.decks import read_decks, read_one_sheet
    from playbench.sheets.reader import Choices

    sheet, deck, *columns, lists = call
    choices = Choices(columns[0], columns[1], lists)
    if deck is None:
        found = read_one_sheet(path, sheet, choices)
        rows = [(row, row.fields) for row in found.decks[0].design.cards.rows]
    else:
        found = read_decks(path, [] if sheet is None else [sheet], choices)
        if deck.lower() != "all" or any(each.name.lower() == "all" for each in found.decks):
            found.keep([found.called(deck)])
        rows = [
            (row, {"deck": each.name} | ({"section": row.section} if sections else {}) | row.fields)
            for each in found.decks
            for sections in [any(row.section for row in each.design.cards.rows)]
            for row in each.rows
        ]
    faces = [f for row, fields in rows for f in [type(Card(row.name, **fields))] * row.quantity]
    return faces, found


@lru_cache(maxsize=256)
def _beside(rules_file: str, file: str | Path) -> tuple[Path, Path]:
    """The list, and where its settings would be."""
    from playbench.sheets import links

    folder = Path(rules_file).parent
    path = folder / file
    if links.is_link(file):
        # A fresh context is outside the sandbox, where nothing could be written.
        path = Context().run(links.local_copy, str(file), folder)
        linked[path] = str(file)
    return path, settings_of(path)


def _stamp(path: Path) -> Stamp:
    facts = path.stat()
    return facts.st_mtime_ns, facts.st_size


def read_cards(
    file: str | Path,
    *,
    deck: str | None = None,
    sheet: str | None = None,
    quantity: str | None = None,
    name: str | None = None,
    lists: Sequence[str] = (),
) -> list[Card]:
    """New cards from a spreadsheet beside the rules: one for each copy, a field for each column.

    `deck` names one of its decks, or is "all", and gives each card a `deck` field. `quantity` and
    `name` say which columns those are, if their headings are unusual. In the columns that `lists`
    names, a cell such as "wood, stone" becomes a list.
    """
    path, settings = _beside(sys._getframe(1).f_globals.get("__file__", "rules.py"), file)
    note_read(path)
    note_read(settings)
    try:
        changed = _stamp(path), _stamp(settings) if os.access(settings, os.F_OK) else None
    except OSError as error:
        caller = sys._getframe(1)
        where = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
        beside = [each.name for each in path.parent.glob("*.*")]
        near = difflib.get_close_matches(path.name, beside, n=1)
        advice = f" Did you mean {near[0]!r}?" if near else ""
        raise InputError(f"{where}: {path}: {error.strerror}.{advice}") from None
    listed = (lists,) if isinstance(lists, str) else tuple(lists)
    faces, found = _read(path, changed, call := (sheet, deck, quantity, name, listed))
    if (latest := readings.get(path)) is None or latest[0] != changed:
        latest = readings[path] = changed, {}
    latest[1][call] = found
    return [*map(new_card, faces)]
