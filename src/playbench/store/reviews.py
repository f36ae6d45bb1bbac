"""What players said: reviews after a game, and flags during one."""

import csv
import io
import json
import sqlite3
import time
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from playbench.engine.errors import InputError
from playbench.store.damage import Found, checked, select
from playbench.store.matches import Saved
from playbench.store.questions import HIGHEST, LOWEST, QUESTIONS, RATINGS

MAX_ANSWER = 4_000  # characters
MAX_NAME = 40
MAX_FLAGS = 200  # by one seat in one match
OUTCOMES = ("won", "shared", "lost", "unfinished")


@dataclass(frozen=True, kw_only=True)
class Review:
    created: float = field(default_factory=time.time)
    game: str
    version: str
    fingerprint: str
    options: dict[str, Any]
    players: int
    match: str | None = None  # None for a game on paper
    seat: int | None = None
    name: str = ""
    outcome: str | None = None
    minutes: float | None = None
    challenge: str = ""
    surprise: str = ""
    changes: str = ""
    impression: str = ""
    again: int | None = None
    why: str = ""
    id: int | None = None  # its row, once it is stored

    @property
    def answers(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in (*QUESTIONS, "again")}

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"created": timestamp(self.created)}


@dataclass(frozen=True, kw_only=True)
class Flag:
    created: float
    game: str
    version: str
    fingerprint: str
    match: str
    seat: int
    name: str
    turn: int
    answers: int  # how far into the record, which finds the moment again
    note: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"created": timestamp(self.created)}


Said = TypeVar("Said", Review, Flag)


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def outcome(result: Mapping[str, Any], seat: int) -> str:
    if not result["finished"]:
        return "unfinished"
    if seat not in result["winners"]:
        return "lost"
    return "won" if len(result["winners"]) == 1 else "shared"


def clean_text(text: object, what: str, limit: int = MAX_ANSWER) -> str:
    """A person's text, without the control characters that would steer a terminal."""
    if not isinstance(text, str):
        raise InputError(f"{what} must be text.")
    if len(text) > limit:
        raise InputError(f"{what} is over the limit of {limit:,} characters.")
    kept = (c for c in text if c in "\n\t" or not (c < " " or "\x7f" <= c <= "\x9f"))
    return "".join(kept).encode("utf-8", "replace").decode().strip()


def clean_name(name: object) -> str:
    return " ".join(clean_text(name, "A name", MAX_NAME).split())


def read_answers(given: Mapping[str, Any]) -> dict[str, Any]:
    """The answers to the five questions, checked. Any may be left out, but not all."""
    answers: dict[str, Any] = {
        key: clean_text(given.get(key, ""), "An answer") for key in QUESTIONS
    }
    again = answers["again"] = given.get("again")
    if again is not None and (type(again) is not int or again not in RATINGS):
        raise InputError(f"The rating is a whole number from {RATINGS[0]} to {RATINGS[-1]}.")
    if not any(answers.values()):
        raise InputError("The review is empty. Answer at least one question.")
    return answers


def blank_review(saved: Saved, seat: int, seconds: float) -> Review:
    """All that the table knows of a seat's review of a match that is over."""
    assert saved.result
    return Review(
        **{key: getattr(saved, key) for key in ("game", "version", "fingerprint", "options")},
        players=len(saved.seats),
        match=saved.id,
        seat=seat,
        name=saved.seats[seat].name,
        outcome=outcome(saved.result, seat),
        minutes=round(seconds / 60, 2),
    )


def paper_review(setting: Mapping[str, Any], given: Mapping[str, Any]) -> Review:
    """`setting` has the game, version, fingerprint, options and players; `given` the rest."""
    seat, ended, minutes = given.get("seat"), given.get("outcome"), given.get("minutes")
    if seat is not None and (type(seat) is not int or not 0 <= seat < setting["players"]):
        raise InputError(f"There is no such seat in a game of {setting['players']}.")
    if ended is not None and ended not in OUTCOMES:
        raise InputError(f"The outcome is one of: {', '.join(OUTCOMES)}.")
    if minutes is not None and (type(minutes) not in (int, float) or not 0 < minutes <= 10_000):
        raise InputError("The minutes played are a number above 0, up to 10,000.")
    name = clean_name(given.get("name", ""))
    answers = read_answers(given)
    return Review(**setting, **answers, seat=seat, name=name, outcome=ended, minutes=minutes)


def add_review(db: sqlite3.Connection, review: Review, shared_screen: bool = False) -> Review:
    """It takes the place of one with the same id, or by the same seat of the same match."""
    row = asdict(review) | {"options": json.dumps(review.options, sort_keys=True)}
    row |= {"rowid": row.pop("id"), "shared_screen": shared_screen}
    columns, values = ", ".join(row), ", :".join(row)
    added = db.execute(f"INSERT OR REPLACE INTO reviews ({columns}) VALUES (:{values})", row)
    return replace(review, id=added.lastrowid)


def answer_review(
    db: sqlite3.Connection, blank: Review, given: Mapping[str, Any], shared_screen: bool
) -> None:
    """A seat's review of a match. An answer that is not given stays as it was."""
    match, seat = blank.match, blank.seat
    assert match and seat is not None
    wanted = "match = :match AND seat = :seat"
    for earlier in _reviews_where(db, wanted, match=match, seat=seat).rows:
        given, blank = {**earlier.answers, **given}, replace(blank, id=earlier.id)
        shared_screen = shared_screen or not own_review(db, match, seat)
    add_review(db, replace(blank, **read_answers(given)), shared_screen)


def correct_paper_review(
    db: sqlite3.Connection,
    number: int,
    given: Mapping[str, Any],
    setting: Mapping[str, Any] | None = None,
) -> Review:
    """It keeps its date and what is not given. With no new `setting`, it keeps its rules too."""
    old = asdict(find_paper_review(db, number))
    kept = {key: old[key] for key in ("game", "version", "fingerprint", "options", "players")}
    new = paper_review(setting or kept, {**old, **given})
    return add_review(db, replace(new, id=number, created=old["created"]))


def remove_review(db: sqlite3.Connection, number: int) -> None:
    """Its seat and the time are noted, so that an import does not bring it back."""
    review = next(iter(_reviews_where(db, "rowid = :id", id=number).rows), None)
    if review is None:
        raise InputError(f"There is no review with the number {number}.")
    db.execute("DELETE FROM reviews WHERE rowid = ?", (number,))
    if review.match:
        until = max(time.time(), review.created)  # a visitor's clock may be ahead
        note = (review.match, review.seat, until)
        db.execute("INSERT OR REPLACE INTO deletions VALUES (?, ?, ?)", note)


def was_deleted(db: sqlite3.Connection, match: str, seat: int, created: float) -> bool:
    """Whether this seat's review has been deleted since this one was written."""
    query = "SELECT 1 FROM deletions WHERE match = ? AND seat = ? AND until >= ?"
    return db.execute(query, (match, seat, created)).fetchone() is not None


def add_flag(
    db: sqlite3.Connection,
    match: str,
    seat: int,
    name: str,
    turn: int,
    answers: int,
    note: str,
    created: float | None = None,
) -> None:
    query = "SELECT count(*) FROM flags WHERE match = ? AND seat = ?"
    if db.execute(query, (match, seat)).fetchone()[0] >= MAX_FLAGS:
        raise InputError(f"A seat can flag at most {MAX_FLAGS} moments in a match.")
    row = (time.time() if created is None else created, match, seat, name, turn, answers, note)
    db.execute("INSERT INTO flags VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def reviewed_seats(db: sqlite3.Connection, match: str) -> set[int]:
    query = "SELECT created, seat FROM reviews WHERE {row} AND match = :match"
    return set(select(db, "reviews", query, {"match": match}, lambda row: row["seat"]).rows)


def _read(kind: type[Said], row: sqlite3.Row, **decoded: object) -> Said:
    timestamp(row["created"])  # refuses a time that could not be shown
    return checked(kind, {**row, **decoded})


def _reviews_where(db: sqlite3.Connection, wanted: str, **values: object) -> Found[Review]:
    def read(row: sqlite3.Row) -> Review:
        return _read(Review, row, options=json.loads(row["options"]))

    query = f"SELECT rowid AS id, * FROM reviews WHERE {{row}} AND {wanted}"
    return select(db, "reviews", query, values, read)


def find_reviews(db: sqlite3.Connection, game: str | None = None) -> Found[Review]:
    return _reviews_where(db, "(:game IS NULL OR game = :game)", game=game)


def said_in(db: sqlite3.Connection, match: str) -> tuple[list[Review], list[Flag]]:
    """All of one match's reviews and flags."""
    flags = _flags_where(db, "match = :match", match=match)
    return _reviews_where(db, "match = :match", match=match).rows, flags.rows


def find_paper_review(db: sqlite3.Connection, number: int) -> Review:
    for review in _reviews_where(db, "rowid = :id AND match IS NULL", id=number).rows:
        return review
    raise InputError(f"There is no review from paper with the number {number}.")


def own_review(db: sqlite3.Connection, match: str, seat: int) -> Review | None:
    """What a seat may read again: nothing that was written at a screen which others share."""
    wanted = "match = :match AND seat = :seat AND NOT shared_screen"
    return next(iter(_reviews_where(db, wanted, match=match, seat=seat).rows), None)


def _flags_where(db: sqlite3.Connection, wanted: str, **values: object) -> Found[Flag]:
    query = f"""SELECT flags.*, game, version, fingerprint FROM flags JOIN matches ON match = id
        WHERE {{row}} AND {wanted}"""
    return select(db, "flags", query, values, lambda row: _read(Flag, row))


def find_flags(db: sqlite3.Connection, game: str | None = None) -> Found[Flag]:
    return _flags_where(db, "(:game IS NULL OR game = :game)", game=game)


def questionnaire() -> dict[str, Any]:
    """What a page needs to draw the form."""
    scale = {"ratings": list(RATINGS), "ends": [LOWEST, HIGHEST]}
    return {"questions": QUESTIONS, "limit": MAX_ANSWER, **scale}


def to_json(reviews: Found[Review], flags: Found[Flag]) -> dict[str, Any]:
    return {
        "reviews": [review.to_json() for review in reviews.rows],
        "flags": [flag.to_json() for flag in flags.rows],
        "warnings": reviews.warnings + flags.warnings,
    }


def _cell(value: object) -> object:
    if isinstance(value, dict):
        value = " ".join(f"{name}={each}" for name, each in value.items())
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")):
        return f"'{value}"  # a spreadsheet would run it as a formula
    return value


def to_csv(kind: type[Review] | type[Flag], rows: Iterable[Review | Flag]) -> bytes:
    """For a spreadsheet, so seats count from 1, and a byte order mark says that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(each.name for each in fields(kind))
    for row in rows:
        cells = row.to_json() | {"seat": None if row.seat is None else row.seat + 1}
        writer.writerow(map(_cell, cells.values()))
    return text.getvalue().encode("utf-8-sig")
