"""Opens the database, and knows its schema."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path

from playbench.engine.errors import InputError

FILE_NAME = "playbench.sqlite"
LOCK_NAME = "server.lock"

_FIRST = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE matches (
        id TEXT PRIMARY KEY, created REAL NOT NULL,
        game TEXT NOT NULL, title TEXT NOT NULL, file TEXT NOT NULL, fingerprint TEXT NOT NULL,
        version TEXT NOT NULL, options TEXT NOT NULL, changed TEXT NOT NULL,
        seed TEXT NOT NULL, origin TEXT NOT NULL,
        owner TEXT NOT NULL, invite TEXT NOT NULL, watch TEXT NOT NULL,
        seats TEXT NOT NULL, pace TEXT NOT NULL, result TEXT)""",
    "CREATE INDEX matches_by_game ON matches (game)",
    """CREATE TABLE steps (
        match TEXT NOT NULL REFERENCES matches, number INTEGER NOT NULL,
        answers TEXT NOT NULL, sealed TEXT NOT NULL, lines TEXT NOT NULL, seconds REAL NOT NULL,
        turn INTEGER NOT NULL, digest INTEGER, PRIMARY KEY (match, number)) WITHOUT ROWID""",
    """CREATE TABLE reviews (
        created REAL NOT NULL, game TEXT NOT NULL, fingerprint TEXT NOT NULL,
        version TEXT NOT NULL, options TEXT NOT NULL, players INTEGER NOT NULL,
        match TEXT REFERENCES matches, seat INTEGER, name TEXT NOT NULL, outcome TEXT,
        minutes REAL, challenge TEXT NOT NULL, surprise TEXT NOT NULL, changes TEXT NOT NULL,
        impression TEXT NOT NULL, again INTEGER, why TEXT NOT NULL, UNIQUE (match, seat))""",
    """CREATE TABLE flags (
        created REAL NOT NULL, match TEXT NOT NULL REFERENCES matches, seat INTEGER NOT NULL,
        name TEXT NOT NULL, turn INTEGER NOT NULL, answers INTEGER NOT NULL, note TEXT NOT NULL)""",
    "CREATE INDEX flags_by_match ON flags (match)",
)
# What takes each version of the schema to the next. A reader cannot run these, so whatever
# `reading` serves must do without the newer columns.
_MIGRATIONS = (
    _FIRST,
    (
        "CREATE TABLE rulebooks (digest TEXT PRIMARY KEY, text TEXT NOT NULL)",
        "ALTER TABLE matches ADD COLUMN rulebook TEXT",
        "ALTER TABLE matches ADD COLUMN rematch TEXT",
        "ALTER TABLE reviews ADD COLUMN shared_screen INTEGER NOT NULL DEFAULT 0",
    ),
    (
        """CREATE TABLE shares (
        game TEXT NOT NULL, fingerprint TEXT NOT NULL, title TEXT NOT NULL, file TEXT NOT NULL,
        options TEXT NOT NULL, rulebook TEXT NOT NULL, PRIMARY KEY (game, fingerprint))""",
    ),
    (
        """CREATE TABLE deletions (
        match TEXT NOT NULL REFERENCES matches, seat INTEGER NOT NULL, until REAL NOT NULL,
        PRIMARY KEY (match, seat))""",
    ),
)
SCHEMA_VERSION = len(_MIGRATIONS)


def data_folder(given: Path | None = None) -> Path:
    """`--data`, or else PLAYBENCH_DATA, or else the user's folder for application data."""
    if named := given or os.environ.get("PLAYBENCH_DATA"):
        return Path(named).expanduser().resolve()
    from platformdirs import user_data_path

    return user_data_path("playbench", appauthor=False)


def _version(db: sqlite3.Connection, file: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise InputError(f"{file} was made by a newer Playbench. Upgrade to open it.")
    if not version and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError(f"{file} is not a Playbench database. Choose another --data folder.")
    return version


@contextmanager
def explained(folder: Path) -> Iterator[Path]:
    """The folder's database file. SQLite's errors become messages that name it."""
    file = folder / FILE_NAME
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. --data takes a folder.")
    try:
        yield file
    except sqlite3.Error as error:
        cause = f"{error}; the disk may be full" if "I/O" in str(error) else error
        raise InputError(f"{file} cannot be opened or used ({cause}). It is as it was.") from None


def _open(file: Path, patience: float = 10) -> sqlite3.Connection:
    db = sqlite3.connect(file, timeout=patience, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    return db


def _migrate(db: sqlite3.Connection, file: Path) -> None:
    db.execute("BEGIN IMMEDIATE")
    if due := _MIGRATIONS[_version(db, file) :]:
        for statement in chain.from_iterable(due):
            db.execute(statement)
        db.execute(f"PRAGMA user_version={SCHEMA_VERSION}")
    db.execute("COMMIT")


def connect(folder: Path) -> sqlite3.Connection:
    """A connection that writes. What it commits survives a kill or a power cut."""
    with explained(folder) as file, ExitStack() as on_failure:
        folder.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)  # it holds seeds, and the host's token
        db = on_failure.enter_context(closing(_open(file)))
        _version(db, file)
        for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {setting}")
        _migrate(db, file)
        on_failure.pop_all()
    return db


def in_memory() -> sqlite3.Connection:
    """For a table in a browser, which has no disk."""
    db = _open(file := Path(":memory:"))
    _migrate(db, file)
    return db


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Refuse a second server, since each would write its own idea of a match over the other's.

    The lock is SQLite's, on an empty file. Every system frees it when its process dies.
    """
    with ExitStack() as held:
        with explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
            # Windows takes a moment to free a dead process's locks.
            lock = held.enter_context(closing(_open(folder / LOCK_NAME, patience=1)))
            try:
                lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise InputError(f"{folder / LOCK_NAME} cannot be locked ({error}).") from None
                raise InputError(
                    f"Another table is already running on {folder}. Use that one, or stop it with "
                    "Ctrl-C, or give this one a folder of its own with --data DIR."
                ) from None
        yield


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection | None]:
    """A connection that only reads, or None if nothing has been kept in this folder."""
    with explained(folder) as file, ExitStack() as stack:
        if not file.is_file():
            yield None
            return
        source = file
        if not os.access(folder, os.W_OK) and not file.with_name(f"{FILE_NAME}-shm").exists():
            # Even a reader has to make that file, so a read-only backup is read from a copy.
            source = Path(stack.enter_context(tempfile.TemporaryDirectory()), FILE_NAME)
            for part in filter(Path.exists, (file, file.with_name(f"{FILE_NAME}-wal"))):
                shutil.copyfile(part, source.with_name(part.name))
        db = stack.enter_context(closing(_open(source)))
        db.execute("PRAGMA query_only=ON")
        db.execute("BEGIN")  # one snapshot, while a server goes on writing
        yield db if _version(db, file) else None
