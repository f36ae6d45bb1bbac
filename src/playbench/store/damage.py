"""Reading round the damaged rows and pages of a database, so that they spoil nothing else."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from playbench.engine.errors import InputError
from playbench.store.database import FILE_NAME

T = TypeVar("T")
MAX_GAP = 20_000  # unreadable rows on end, after which the rest of a table is given up


class DamagedError(InputError):
    """Something in the database cannot be made sense of."""


@dataclass
class Found(Generic[T]):
    rows: list[T] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # one, if any rows were damaged


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def checked(kind: type[T], fields: object) -> T:
    """SQLite keeps a value of any type in any column, and notices no change to one."""
    made: T = _adapter(kind).validate_python(fields)
    return made


@contextmanager
def damage_to(what: str) -> Iterator[None]:
    """Tell damage, in the block's reading, from a database that is only busy or out of reach."""
    try:
        yield
    except (
        sqlite3.DatabaseError,
        ValueError,
        TypeError,
        LookupError,
        OverflowError,
        OSError,
    ) as error:
        # Text that is not UTF-8 is found by Python, and has no code.
        if (
            getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) % 256
            != sqlite3.SQLITE_CORRUPT
        ):
            raise
        raise DamagedError(f"{what} is damaged in the database.") from error


def select(
    db: sqlite3.Connection,
    table: str,
    query: str,
    values: Mapping[str, Any],
    read: Callable[[sqlite3.Row], T],
) -> Found[T]:
    """The sound rows, oldest first. `query` has `created`, and `{row}` in its WHERE clause."""
    sound: list[tuple[float, T]] = []
    warnings: set[str] = set()

    @contextmanager
    def skipping() -> Iterator[None]:
        try:
            with damage_to(table):
                yield
        except DamagedError:
            warnings.add(
                f"Some {table} in the data folder's {FILE_NAME} are damaged, and are left out."
            )

    rows = []
    with skipping():
        rows = db.execute(query.format(row="1"), values).fetchall()
    if warnings:  # a scan stops at a damaged page, but a look-up can reach those after it
        one = query.format(row=f"{table}.rowid = :row")
        following = f"SELECT rowid FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
        number = last_sound = 0
        while (number := number + 1) < last_sound + MAX_GAP:
            with skipping():
                if not (found := db.execute(following, [number]).fetchone()):
                    break
                number = last_sound = max(number, found[0])
                rows += db.execute(one, {**values, "row": number}).fetchall()
    for row in rows:
        with skipping():
            sound.append((float(row["created"]), read(row)))
    return Found([each for _, each in sorted(sound, key=lambda pair: pair[0])], [*warnings])
