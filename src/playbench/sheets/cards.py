"""A card list as cards, for rules files."""

import difflib
import sys
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from playbench.engine.errors import InputError
from playbench.engine.loading.sandbox import note_read
from playbench.engine.model.cards import Card, new_card

MAX_TOLD = 5  # notices for one list

_notices: dict[tuple[Path, str | None], list[str]] = {}  # from the latest reading of each sheet


@lru_cache(maxsize=256)
def _faces(
    path: Path,
    changed: tuple[int, int],
    sheet: str | None,
    quantity: str | None,
    name: str | None,
    lists: tuple[str, ...],
) -> list[type[Card]]:
    from playbench.sheets.reader import read_list

    found = read_list(path, sheet=sheet, quantity=quantity, name=name, lists=lists)
    rows, _notices[path, sheet] = found.rows, found.notices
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
    lists: Sequence[str] = (),
) -> list[Card]:
    """New cards from a spreadsheet beside the rules: one for each copy, a field for each column.

    `quantity` and `name` say which columns those are, if their headings are unusual. In the
    columns that `lists` names, a cell such as "wood, stone" becomes a list.
    """
    path = _beside(sys._getframe(1).f_globals.get("__file__", "rules.py"), file)
    note_read(path)
    try:
        facts = path.stat()
    except OSError as error:
        caller = sys._getframe(1)
        where = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
        beside = [each.name for each in path.parent.glob("*.*")]
        near = difflib.get_close_matches(path.name, beside, n=1)
        advice = f" Did you mean {near[0]!r}?" if near else ""
        raise InputError(f"{where}: {path}: {error.strerror}.{advice}") from None
    listed = (lists,) if isinstance(lists, str) else tuple(lists)
    faces = _faces(path, (facts.st_mtime_ns, facts.st_size), sheet, quantity, name, listed)
    return [*map(new_card, faces)]


def assumed(files: Sequence[Path]) -> list[str]:
    """What `read_cards` has assumed about a game's files, in the games that this process ran."""
    wanted, told = set(files), []
    for (path, sheet), notices in _notices.items():
        if path in wanted:
            where = path.name if sheet is None else f"{path.name}, sheet {sheet!r}"
            told += [f"{where}: {notice}" for notice in notices[:MAX_TOLD]]
            if (more := len(notices) - MAX_TOLD) > 0:
                told.append(f"{where}: {more:,} more. See them with playbench cards.")
        elif path.is_relative_to(files[0].parent):
            told.append(
                f"{path.name} is read only in the middle of a game, so edits to it go unnoticed "
                "and it is not sent to a cluster. Read it in setup too."
            )
    return told
