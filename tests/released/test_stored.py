"""What users stored with a release opens in this version."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from support.cli import run
from support.release import RELEASES
from support.serving import Server, play

RECORDS = {
    f"{file.parent.name} {saved['record']['game']}": saved
    for file in sorted(RELEASES.glob("*/records.jsonl"))
    for saved in map(json.loads, file.read_text("utf-8").splitlines())
}
EDITED = "If you edited this game, keep its released rules first: make keep GAME=ID FROM=COMMIT"


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_replays_to_the_same_end(tmp_path, name):
    record, file = RECORDS[name]["record"], tmp_path / "record.json"
    file.write_text(json.dumps(record))
    ran = run("replay", record["game"], "--record", file, "--json")
    assert ran.code == 0, f"{ran.err} {EDITED}"
    assert ran.json["result"] == RECORDS[name]["result"]


@pytest.mark.parametrize("data", sorted(RELEASES.glob("*/data")), ids=lambda data: data.parent.name)
def test_matches_under_way_go_on(tmp_path, data):
    shutil.copytree(data / "rules", tmp_path / "data" / "rules")
    with closing(sqlite3.connect(tmp_path / "data" / "playbench.sqlite")) as db:
        db.executescript((data / "playbench.sql").read_text("utf-8"))
        rows = db.execute("SELECT id, owner, seats FROM matches").fetchall()
    assert len(rows) == 3
    with Server(tmp_path) as server:
        for match, owner, seats in rows:
            made = {"match": match, "tokens": [owner, *(s["token"] for s in json.loads(seats))]}
            before = server.stored(made)[1]
            assert play(server.seat_all(made), moves=6) == 6
            after = server.stored(made)[1]
            assert after.steps == before.steps + 6
            assert after.answers[: len(before.answers)] == before.answers != []
