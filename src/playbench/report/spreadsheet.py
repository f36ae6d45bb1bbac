"""A CSV file with a row for each game."""

import codecs
import csv
import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playbench import disk

MAX_COLUMNS = 500
_FIRST = ["game", "players", "finished", "winners", "reason", "turns", "rounds", "decisions"]
_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_KINDS = ("score", "role", "team", "event")


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA) else value


def _order(column: str) -> tuple[int, int, str]:
    kind, _, name = column.partition("_")
    return _KINDS.index(kind), 0 if kind == "event" else int(name), name


@contextmanager
def game_rows(path: Path) -> Iterator[Callable[[dict[str, Any]], None]]:
    """Call what this yields with each row. They wait on disk until every column is known."""
    columns: set[str] = set()
    scratch = f"{path}, whose rows wait in {tempfile.gettempdir()}"
    with disk.naming(scratch), tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:

        def add(row: dict[str, Any]) -> None:
            if len(columns) < MAX_COLUMNS:
                columns.update(row)
            waiting.write(json.dumps(row) + "\n")

        yield add
        waiting.seek(0)
        names = _FIRST + sorted(columns.difference(_FIRST), key=_order)
        blanks = {name: 0 if name.startswith("event_") else "" for name in names}
        # Without the mark at its start, Excel reads the file in a local code page.
        with disk.writing(path) as file:
            writer = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
            writer.writerow(names)
            for line in waiting:
                row = blanks | json.loads(line)
                writer.writerow(_cell(row[name]) for name in names)
