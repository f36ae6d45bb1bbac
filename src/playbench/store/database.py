"""Opens the database, and knows its schema."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from playbench.engine.errors import InputError

SCHEMA_VERSION = 1
FILE_NAME = "playbench.sqlite"

_SCHEMA = (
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


def _unusable(file: Path, error: sqlite3.Error) -> InputError:
    return InputError(f"{file} cannot be opened ({error}). It has been left as it is.")


def connect(folder: Path) -> sqlite3.Connection:
    """A connection that writes. What it commits survives a kill or a power cut."""
    file = folder / FILE_NAME
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. --data takes a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        file.touch(mode=0o600)  # it holds seeds, and the host's token
    db = None
    try:
        db = sqlite3.connect(file, timeout=10, isolation_level=None, check_same_thread=False)
        db.row_factory = sqlite3.Row
        _version(db, file)
        for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            db.execute(f"PRAGMA {setting}")
        db.execute("BEGIN IMMEDIATE")
        if not _version(db, file):
            for statement in _SCHEMA:
                db.execute(statement)
            db.execute(f"PRAGMA user_version={SCHEMA_VERSION}")
        db.execute("COMMIT")
    except (sqlite3.Error, InputError) as error:
        if db:
            db.close()
        raise (_unusable(file, error) if isinstance(error, sqlite3.Error) else error) from None
    return db


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection | None]:
    """A connection that only reads, or None if nothing has been kept in this folder."""
    file = folder / FILE_NAME
    if folder.is_file():
        raise InputError(f"{folder} is a file. --data takes a folder.")
    if not file.is_file():
        yield None
        return
    try:
        with closing(sqlite3.connect(file, timeout=10, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            db.execute("PRAGMA query_only=ON")
            db.execute("BEGIN")  # one snapshot, while a server goes on writing
            yield db if _version(db, file) else None
    except sqlite3.Error as error:
        raise _unusable(file, error) from None
