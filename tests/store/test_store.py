import asyncio
import csv
import io
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from playbench.engine.errors import InputError
from playbench.store import database, matches, reviews
from playbench.store.matches import Saved, Seat, Step
from playbench.store.people import played_by_people
from playbench.store.writer import Writer

FORMATS = Path(__file__).parent.parent / "fixtures" / "formats"
SETTING = {"game": "pig", "version": "quick", "fingerprint": "aaaa", "options": {"target": 50}}
WON = {"winners": [0], "reason": "", "turns": 9, "scores": [50, 3], "finished": True}


def saved(**changes):
    seats = (Seat("Ada", None, "token"), Seat("Bot", "auto"))
    return replace(Saved(**SETTING, title="Pig", file="pig.py", seats=seats), **changes)


@pytest.fixture
def db(tmp_path):
    with closing(database.connect(tmp_path)) as connection:
        yield connection


def test_the_database_is_durable_and_has_a_version(db):
    names = ("journal_mode", "synchronous", "user_version")
    assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == ["wal", 2, 4]


def restore(folder, version):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as old:
        old.executescript((FORMATS / f"table-database-{version}.sql").read_text("utf-8"))
    return folder / database.FILE_NAME


def dump(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("PRAGMA user_version").fetchone(), [*db.iterdump()]


def test_an_old_database_is_read_as_it_is_and_migrated_whole_or_not_at_all(tmp_path, monkeypatch):
    before = dump(file := restore(tmp_path / "old", 1))
    (version,) = played_by_people("pig", file.parent)
    assert (version.reviews[0].why, dump(file)) == ("Quick", before)

    first, second = database._MIGRATIONS[:2]
    with monkeypatch.context() as patch, pytest.raises(InputError, match="as it was"):
        patch.setattr(database, "_MIGRATIONS", (first, (*second, "SELECT the_power_fails")))
        database.connect(file.parent)
    assert dump(file) == before

    for folder in (file.parent, tmp_path / "new"):
        database.connect(folder).close()
    assert played_by_people("pig", file.parent) == [version]
    new = dump(tmp_path / "new" / database.FILE_NAME)
    assert (dump(file)[0], [x for x in dump(file)[1] if not x.startswith("INSERT")]) == new


def test_the_second_format_keeps_rulebooks_rematches_and_private_reviews(tmp_path):
    restore(tmp_path, 2)
    with closing(database.connect(tmp_path)) as db:
        (match,) = matches.recent_matches(db, 5)[0].rows
        assert (match.rematch, matches.find_rulebook(db, match.rulebook)) == ("again", "# Pig")
        assert (match.seats[0].former, match.seats[1].open) == (("laptop",), True)
        assert reviews.own_review(db, match.id, 0) is None


def test_only_a_review_from_paper_can_be_corrected(tmp_path):
    restore(tmp_path, 1)
    with closing(database.connect(tmp_path)) as db:
        (review,) = reviews.find_reviews(db).rows
        with pytest.raises(InputError, match="no review from paper"):
            reviews.correct_paper_review(db, review.id, {"why": "Dull"})
        with pytest.raises(InputError, match="no review with the number"):
            reviews.remove_review(db, review.id + 1)
        assert reviews.own_review(db, review.match, 0) == review


@pytest.mark.parametrize("schema", range(1, database.SCHEMA_VERSION + 1))
def test_every_format_still_opens(tmp_path, schema):
    restore(tmp_path, schema)
    with closing(database.connect(tmp_path)) as db:
        (match,) = matches.recent_matches(db, 5)[0].rows
        assert ([seat.name for seat in match.seats], match.seed) == (["Ada", "Bot"], 2**100)
        assert matches.progress_of(db, match.id).answers == [0, 1]
        assert matches.transcript(db, match.id, None) == ["Ada chooses roll."]
    (version,) = played_by_people("pig", tmp_path)
    assert (version.matches[0].minutes, version.reviews[0].again) == (1.5, 4)
    assert version.flags[0].note == "So close"


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("PRAGMA user_version=9", "newer"),
        ("CREATE TABLE t (x)", "not a Playbench"),
        ("", "opened"),
    ],
)
def test_a_strange_file_is_refused_and_left_alone(tmp_path, statement, reason):
    file = tmp_path / database.FILE_NAME
    file.write_bytes(b"" if statement else b"a shopping list\n" * 100)
    if statement:
        with closing(sqlite3.connect(file)) as other:
            other.execute(statement)
    before = file.read_bytes()
    with pytest.raises(InputError, match=reason):
        database.connect(tmp_path)
    with pytest.raises(InputError, match=reason):
        played_by_people("pig", tmp_path)
    assert file.read_bytes() == before


def test_a_job_that_fails_leaves_nothing_and_spoils_no_other_in_its_commit(tmp_path):
    def fail_late(db):
        matches.add_match(db, saved(id="b"))
        raise InputError("no")

    async def write():
        store = Writer(tmp_path)
        first, last = (store.run(matches.add_match, saved(id=each)) for each in "ac")
        outcomes = await asyncio.gather(first, store.run(fail_late), last, return_exceptions=True)
        await store.close()
        return outcomes

    assert [type(each) for each in asyncio.run(write())] == [type(None), InputError, type(None)]
    with database.reading(tmp_path) as db:
        assert sorted(match.id for match in matches.recent_matches(db, 5)[0].rows) == ["a", "c"]


def test_results_with_people_are_grouped_by_rules_and_leave_out_what_would_mislead(tmp_path, db):
    bots = (Seat("Bot 1", "auto"), Seat("Bot 2", "auto"))
    left_out = [{"result": None}, {"origin": "taken-over"}, {"seats": bots}, {"game": "other"}]
    for changes in [{"created": 1}, {"created": 2, "fingerprint": "bbbb"}, *left_out]:
        matches.add_match(db, match := saved(**{"result": WON} | changes), Step([], {}, [], 30))
        matches.add_step(db, match.id, 1, Step([1], {}, [], 90))
    newer, older = played_by_people("pig", tmp_path)
    assert (newer.fingerprint, older.fingerprint) == ("bbbb", "aaaa")
    assert [(m.people, m.winners, m.minutes) for m in older.matches] == [((0,), (0,), 2)]
    assert played_by_people("pig", tmp_path / "nothing") == []
    assert not (tmp_path / "nothing").exists()


def test_a_second_review_replaces_the_seats_first_but_paper_ones_add_up(db):
    matches.add_match(db, saved(id="m"))
    for match, again in (("m", 1), ("m", 2), (None, 3), (None, 4)):
        review = reviews.Review(**SETTING, players=2, match=match, seat=0, again=again)
        reviews.add_review(db, review)
    assert sorted(review.again for review in reviews.find_reviews(db, "pig").rows) == [2, 3, 4]


@pytest.mark.parametrize(
    "given",
    [{}, {"why": " "}, {"again": 6}, {"again": True}, {"why": 3}, {"why": "x" * 4001}]
    + [{"again": 1, **bad} for bad in ({"seat": 2}, {"outcome": "fine"}, {"minutes": -1})],
)
def test_a_bad_review_is_refused(given):
    with pytest.raises(InputError):
        reviews.paper_review({**SETTING, "players": 2}, given)


def test_text_stays_text_in_sql_and_in_a_spreadsheet(db):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "'); DROP TABLE reviews; --", 'é "x",\n🎲']
    for number, text in enumerate(texts):
        reviews.add_review(
            db, reviews.Review(**SETTING, players=2, created=number, seat=0, why=text)
        )
    found = reviews.find_reviews(db).rows
    assert [review.why for review in found] == texts
    written = reviews.to_csv(reviews.Review, found).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(written, newline="")))
    assert [row["why"] for row in rows] == [f"'{text}" for text in texts[:5]] + texts[5:]
    assert (rows[0]["seat"], rows[0]["options"]) == ("1", "target=50")
    assert reviews.clean_text("\x1b[2Jhi\ud800\n", "It") == "[2Jhi?"
