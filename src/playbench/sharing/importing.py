"""Takes returned files into the data folder, each once, and only if its record replays.

A file chooses among the rules that were shared from here. It never supplies a path or code, and
who won is what the replay says.
"""

import asyncio
import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from playbench.engine.errors import InputError
from playbench.engine.loading.snapshot import rules_in
from playbench.sharing import returned
from playbench.sharing.returned import NotOurs, Returned
from playbench.store import database, matches, reviews
from playbench.store.matches import Saved, Seat, Step
from playbench.store.shares import Share, find_share
from playbench.table.pool import Pool
from playbench.table.protocol import Broken, Dealt, Position
from playbench.table.registry import STOPPED

MAX_FILES = 10_000  # of any kind, in the folder and those inside it
SECONDS = 30  # of processor time, to replay one record
SUFFIXES = (".json", ".txt")
UNKNOWN = (
    "It is of {game!r} with rules {fingerprint}, which were not shared from this data folder. "
    "Import it where the game was shared, or with the same --data. Or put the rules back as they "
    "were, and share them again first."
)


@dataclass(frozen=True)
class Outcome:
    file: str
    status: str  # imported, updated, known, refused or skipped
    reason: str = ""
    game: str | None = None
    match: str | None = None
    reviews: int = 0  # that are new or changed
    flags: int = 0


def _files(source: Path) -> list[Path]:
    """Links are not followed, and hidden files are passed over."""

    def walk() -> Iterator[Path]:
        for folder, inner, names in os.walk(source):
            inner[:] = [name for name in inner if not name.startswith((".", "__MACOSX"))]
            yield from (Path(folder, name) for name in names if not name.startswith("."))

    if source.is_file():
        return [source]
    if not source.is_dir():
        raise InputError(f"There is no folder {source}. --import takes a folder of reviews.")
    if len(found := list(islice(walk(), MAX_FILES + 1))) > MAX_FILES:
        raise InputError(f"{source} has over {MAX_FILES:,} files. Put the reviews apart.")
    return sorted(file for file in found if file.is_file() and not file.is_symlink())


def _identity(sent: Returned) -> str:
    """No two matches have one seed, unless one was taken over from the other."""
    known_by = [sent.game, sent.fingerprint, int(sent.seed), sent.origin != "new" and sent.match]
    return hashlib.sha256(json.dumps(known_by).encode()).hexdigest()[:16]


def _seats(sent: Returned) -> tuple[Seat, ...]:
    if any(reviews.clean_name(each.name) != each.name for each in sent.seats):
        raise InputError("A player's name has characters that the table does not allow.")
    people = {number for number, each in enumerate(sent.seats) if not each.bot}
    speakers = [each.seat for each in sent.reviews]
    if not people or not people >= {*speakers, *(each.seat for each in sent.flags)}:
        raise InputError("It speaks for a seat in which no person played.")
    if len(set(speakers)) < len(speakers):
        raise InputError("It has two reviews from one seat.")
    return tuple(Seat(each.name, each.bot or None) for each in sent.seats)


def _add_words(db: sqlite3.Connection, sent: Returned, saved: Saved) -> tuple[int, int]:
    """How many reviews and flags were news. Of a seat's two reviews, the later one stands."""
    written, flagged = reviews.said_in(db, saved.id)
    earlier, progress = {each.seat: each for each in written}, matches.progress_of(db, saved.id)
    new_reviews = 0
    for review in sent.reviews:
        answers, old = reviews.read_answers(review.answers), earlier.get(review.seat)
        if reviews.was_deleted(db, saved.id, review.seat, review.created):
            continue
        if not old or (old.created < review.created and old.answers != answers):
            blank = reviews.blank_review(saved, review.seat, progress.seconds)
            kept = replace(blank, **answers, created=review.created, id=old.id if old else None)
            reviews.add_review(db, kept)
            new_reviews += 1
    known = {(each.seat, each.turn, each.answers, each.note) for each in flagged}
    before = len(known)
    for flag in sent.flags:
        if flag.answers > len(progress.answers) or flag.turn > progress.turn + 1:
            raise InputError("It flags a moment that the match never reached.")
        moment = (flag.turn, flag.answers, reviews.clean_text(flag.note, "A note"))
        if (flag.seat, *moment) not in known:
            known.add((flag.seat, *moment))
            name = saved.seats[flag.seat].name
            reviews.add_flag(db, saved.id, flag.seat, name, *moment, flag.created)
    return new_reviews, len(known) - before


class _Importer:
    def __init__(self, db: sqlite3.Connection, folder: Path, pool: Pool) -> None:
        self._db, self._snapshots, self._pool = db, folder / "rules", pool

    async def _replay(self, sent: Returned, share: Share) -> tuple[Saved, Step, str]:
        kept, seats = self._snapshots / share.fingerprint, _seats(sent)
        if not (copy := rules_in(kept)):
            raise InputError(f"The copy of its rules is gone from {kept}. Share them again first.")
        if strange := sorted(sent.options.keys() - set(share.options)):
            raise InputError(f"It changes {strange[0]!r}, which the site does not offer.")

        async def ask(job: str, *args: Any) -> Any:
            return await self._pool.call(None, job, *args, file=copy, seconds=SECONDS)

        bots = [seat.bot for seat in seats if seat.bot]
        asked = (sent.version, len(seats), sent.options, bots, None)
        setting = await ask("prepare", copy, self._snapshots, *asked)
        del setting["book"]  # the copy has none
        setting |= {key: getattr(share, key) for key in ("game", "title", "file", "fingerprint")}
        saved = Saved(
            **setting,
            seats=seats,
            origin="shared" if sent.origin == "new" else sent.origin,
            rulebook=matches.digest_of(share.rulebook) if share.rulebook else None,
            seed=int(sent.seed),
            id=_identity(sent),
            created=sent.created,
        )
        position = Position(
            **{key: getattr(saved, key) for key in ("version", "options", "seed")},
            **{key: getattr(sent, key) for key in ("turn", "digest", "answers")},
            match="imported",  # always the same, so that the worker keeps only the latest
            file=copy,
            kept=kept,
            names=tuple(seat.name for seat in seats),
            bots=tuple(seat.bot for seat in seats),
            over=True,
            sealed={},
            count=len(sent.answers),
        )
        dealt: Dealt = await ask("begin", position, [])
        assert dealt.step
        if not (dealt.result or sent.ended_early):
            raise InputError("Its record does not replay. Its moves stop before the game's end.")
        result = dealt.result or STOPPED | {"turns": dealt.turn}
        step = replace(dealt.step, answers=sent.answers, seconds=sent.seconds)
        return replace(saved, result=result), step, share.rulebook

    async def _take(self, name: str, sent: Returned) -> Outcome:
        db, share = self._db, find_share(self._db, sent.game, sent.fingerprint)
        if share is None:
            raise InputError(UNKNOWN.format(game=sent.game, fingerprint=sent.fingerprint[:8]))
        known = matches.find_match(db, _identity(sent))
        saved, step, rulebook = (known, None, "") if known else await self._replay(sent, share)
        db.execute("BEGIN IMMEDIATE")
        with db:  # a file counts whole or not at all
            if step and not matches.find_match(db, saved.id):
                matches.add_match(db, saved, Step([], {}, []), rulebook)
                matches.add_step(db, saved.id, 1, step)
            moves = matches.progress_of(db, saved.id).answers
            if saved.seats != _seats(sent) or moves != sent.answers:
                raise InputError("Its match was imported before, with other players or moves.")
            news = _add_words(db, sent, saved)
        status = "imported" if step else "updated" if any(news) else "known"
        return Outcome(name, status, "", saved.game, saved.id, *news)

    async def take(self, file: Path, name: str) -> Outcome:
        try:
            if file.suffix.lower() not in SUFFIXES:
                raise NotOurs("Unpack it first." if file.suffix.lower() == ".zip" else "")
            return await self._take(name, returned.read(file))
        except NotOurs as error:
            return Outcome(name, "skipped", str(error))
        except Broken as error:
            reason = f"Its record does not replay. {error.summary}"
        except OSError as error:
            reason = f"It cannot be read: {error.strerror}."
        except InputError as error:
            reason = str(error)
        return Outcome(name, "refused", reviews.clean_text(reason[:1000], "A reason"))


async def _import(files: dict[str, Path], folder: Path) -> list[Outcome]:
    pool = Pool(1, patience=3_600)
    try:
        with database.explained(folder), closing(database.connect(folder)) as db:
            importer = _Importer(db, folder, pool)
            return [await importer.take(file, name) for name, file in files.items()]
    finally:
        await pool.close()


def import_files(source: Path, folder: Path) -> list[Outcome]:
    """`source` is a folder of returned files, or one of them. They are only read."""
    top = source if source.is_dir() else source.parent
    files = {file.relative_to(top).as_posix(): file for file in _files(source)}
    return asyncio.run(_import(files, folder))
