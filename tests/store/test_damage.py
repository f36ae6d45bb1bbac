"""Damage spoils only the rows that it touches, and a backup needs no right to write."""

import asyncio
import os
import shutil
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from support.cli import run
from support.serving import Server
from support.stocked import MATCHES, spoil_page, stock

from playbench.engine.errors import InputError
from playbench.store import database, matches, reviews
from playbench.store.people import played_by_people
from playbench.store.writer import Writer


def change(folder, statement):
    with closing(database.connect(folder)) as db:
        db.execute(statement)


def listed(folder, count=1_000):
    with database.reading(folder) as db:
        found, more = matches.recent_matches(db, count)
    return [match.id for match in found.rows], more, len(found.warnings)


def test_the_list_says_when_there_are_older_matches(tmp_path):
    ids = stock(tmp_path)
    assert listed(tmp_path, MATCHES - 1) == (ids[:-1], True, 0)
    assert listed(tmp_path, MATCHES) == (ids, False, 0)


@pytest.mark.parametrize(
    "damage",
    [
        "seats = '[{'",
        "seats = '[1]'",
        "seats = '[]'",
        "options = '3'",
        "changed = '[\"gone\"]'",
        "result = '{\"turns\": 1}'",
        "seed = 'x'",
        "created = 'noon'",
        "title = CAST(x'ff' AS TEXT)",
    ],
)
def test_a_damaged_row_is_left_out_with_a_warning(tmp_path, capsys, damage):
    ids = stock(tmp_path)
    change(tmp_path, f"UPDATE matches SET {damage} WHERE id = '{ids.pop(1)}'")
    assert listed(tmp_path) == (ids, False, 1)
    assert listed(tmp_path, 3) == (ids[:3], True, 1)
    assert len(played_by_people("pig", tmp_path)[0].matches) == MATCHES - 1
    assert "Some matches" in capsys.readouterr().err


@pytest.mark.parametrize("which", [0, MATCHES // 2, MATCHES - 1])
def test_a_damaged_page_loses_only_the_matches_on_it(tmp_path, which):
    ids = stock(tmp_path)
    gone = spoil_page(tmp_path, f"title of {ids[which]}")
    sound = [each for each in ids if f"title of {each}".encode() not in gone]
    assert 0 < MATCHES - len(sound) < 20
    assert listed(tmp_path) == (sound, False, 1)


def test_whichever_page_is_damaged_there_is_a_list_or_a_message(tmp_path):
    stock(sound := tmp_path / "sound", 40)
    whole = (sound / database.FILE_NAME).read_bytes()
    for start in range(0, len(whole), 4096):
        (folder := tmp_path / str(start)).mkdir()
        (folder / database.FILE_NAME).write_bytes(
            whole[:start] + b"?" * 4096 + whole[start + 4096 :]
        )
        ran = run("reviews", "--data", folder, "--json")
        if start == 0:
            assert ran.code == 2 and str(folder) in ran.err
            continue
        assert len(ran.json["reviews"]) == 40 or ran.json["warnings"]
        ids, _, warned = listed(folder)
        assert len(ids) == 40 or warned
        asyncio.run(Writer(folder).close())  # a server can start


@pytest.mark.parametrize("damage", ["options = '{'", "created = 1e300", "minutes = 'long'"])
def test_the_other_reviews_are_still_shown(tmp_path, damage):
    stock(tmp_path, 3)
    change(tmp_path, f"UPDATE reviews SET {damage} WHERE rowid = 2")
    ran = run("reviews", "pig", "--data", tmp_path)
    assert (ran.code, ran.out.count("review of")) == (0, 2)
    assert "Some reviews in the data folder's playbench.sqlite are damaged" in ran.err


def test_a_server_lists_opens_and_plays_round_damage(tmp_path):
    ids = stock(tmp_path / "data")
    change(tmp_path / "data", f"UPDATE steps SET answers = '\"x\"' WHERE match = '{ids[0]}'")
    change(tmp_path / "data", f"UPDATE steps SET lines = '[1]' WHERE match = '{ids[1]}'")
    spoil_page(tmp_path / "data", f"title of {ids[100]}")
    with Server(tmp_path) as server:
        first, every = (server.as_host(path).json() for path in ("matches", "matches?limit=999"))
        assert (len(first["matches"]), first["more"], every["more"]) == (200, True, False)
        assert every["matches"][-1]["id"] == ids[-1] and "damaged" in every["warnings"][0]
        assert server.as_host("matches?limit=-1").status_code == 400
        for match in (ids[0], ids[100]):
            assert "damaged" in server.join({"match": match}, server.token).receive()["reason"]
        assert "log is damaged" in server.join({"match": ids[1]}, server.token).refused("log")
        made = server.create("pig", "Ada", "Bo")
        server.seat_all(made)[0].answer()
        assert server.stored(made)[1].answers == [0]
        assert "Traceback" not in server.said


def test_the_lock_ends_with_its_server(tmp_path):
    first = Writer(tmp_path)
    with pytest.raises(InputError, match="already running"):
        Writer(tmp_path)
    asyncio.run(first.close())
    second = Writer(tmp_path)
    assert second.host_token == first.host_token
    asyncio.run(second.close())


@contextmanager
def unprivileged():
    """Root can write to any folder."""
    if os.geteuid() != 0:
        yield
        return
    os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="gives up root's rights as Linux does")
@pytest.mark.parametrize("parts", [[""], ["", "-wal"], ["", "-wal", "-shm"]])
def test_reviews_reads_a_read_only_backup(tmp_path, parts):
    stock(tmp_path, 2)
    assert run("reviews", "--data", tmp_path, "--json").code == 0  # imports all that it needs
    with tempfile.TemporaryDirectory() as made, closing(database.connect(tmp_path)) as db:
        setting = {"game": "pig", "version": "v", "fingerprint": "f", "options": {}, "players": 2}
        reviews.add_review(db, reviews.paper_review(setting, {"why": "still in the journal"}))
        for part in parts:
            Path(shutil.copy(tmp_path / (database.FILE_NAME + part), made)).chmod(0o444)
        Path(made).chmod(0o555)
        with unprivileged():
            ran = run("reviews", "--data", made, "--json")
        assert ran.code == 0, ran.err
        assert len(ran.json["reviews"]) == 2 + ("-wal" in parts)
        assert len(list(Path(made).iterdir())) == len(parts)
