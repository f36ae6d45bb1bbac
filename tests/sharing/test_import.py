"""Returned files: each counts once, and none is trusted."""

import json
import shutil
import time
from contextlib import closing

import pytest
from support.cli import run
from support.serving import FIXTURES, Server
from support.sites import DUEL, share, visit

from playbench.sharing import importing, returned
from playbench.store import database, reviews
from playbench.store.people import played_by_people

FILE = FIXTURES / "formats" / "returned-review-1.json"
SENT = json.loads(FILE.read_bytes())


@pytest.fixture
def data(duel, tmp_path):
    return shutil.copytree(duel.data, tmp_path / "data")


def take(data, **files):
    """Each is text, bytes, or changes to the fixture. Returns the outcomes by name."""
    shutil.rmtree(inbox := data.with_name("inbox"), ignore_errors=True)
    for name, content in files.items():
        content = json.dumps(SENT | content) if isinstance(content, dict) else content
        (inbox / name).mkdir(parents=True)
        file = inbox / name / "review.json"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    ran = run("reviews", "--import", inbox, "--data", data, "--json")
    assert ran.code == 0, ran.err
    return {each["file"].partition("/")[0]: each for each in ran.json["files"]}


def review(created=SENT["reviews"][0]["created"], seat=0, **answers):
    return {"seat": seat, "created": created, "answers": answers}


def test_a_file_counts_once_however_it_comes_back_and_the_later_review_stands(data):
    later = {"reviews": [review(2e9, why="Better", again=5), review(seat=1, why="Fine")]}
    copies = {"b": {"match": "renamed", "seed": f"0{SENT['seed']}"}}
    copies |= {"c": FILE.read_text("utf-8").encode("utf-16")}
    found = take(data, a=FILE.read_bytes(), **copies, d=later, e={})
    statuses = [each["status"] for each in found.values()]
    assert statuses == ["imported", "known", "known", "updated", "known"]
    assert take(data, a=later)["a"]["status"] == "known"
    other = take(data, a={"answers": SENT["answers"][:-1], "ended_early": True})
    assert "imported before" in other["a"]["reason"]

    (version,) = played_by_people("duel", data)
    (match,) = version.matches
    assert (match.finished, match.winners, match.people) == (True, (1,), (0, 1))
    assert [(r.name, r.why, r.outcome) for r in sorted(version.reviews, key=lambda r: r.seat)] == [
        ("Ada", "Better", "lost"),
        ("Bo", "Fine", "won"),
    ]
    assert [flag.note for flag in version.flags] == ["So close"]


def test_a_deleted_review_stays_out_unless_it_is_written_again(data):
    take(data, a={})
    with closing(database.connect(data)) as db:
        (first,) = reviews.find_reviews(db).rows
        reviews.remove_review(db, first.id)
    assert take(data, a={})["a"]["status"] == "known"
    (version,) = played_by_people("duel", data)
    assert (len(version.matches), len(version.reviews), len(version.flags)) == (1, 0, 1)
    anew = take(data, a={"reviews": [review(max(time.time(), first.created) + 1, why="Sorry")]})
    assert (anew["a"]["status"], anew["a"]["reviews"]) == ("updated", 1)


def test_each_bad_file_is_refused_with_its_reason_and_spoils_nothing(data, monkeypatch):
    monkeypatch.setattr(importing, "SECONDS", 1)
    moves, flag = SENT["answers"], SENT["flags"][0]
    bad = {
        "cut short": FILE.read_bytes()[:-40],
        "too deep": '{"kind": "playbench-review", "game": ' + "[" * 100_000,
        "over the limit": FILE.read_text("utf-8") + " " * returned.MAX_BYTES,
        "newer Playbench": {"format": 2},
        "file: Extra": {"file": "/etc/rules.py"},
        "fingerprint: String": {"fingerprint": "../../../rules"},
        "seconds: Input": {"seconds": float("nan")},
        "not shared from": {"game": "../duel"},
        "were not shared": {"fingerprint": "0" * 16},
        "no version": {"version": "\x1b[2J"},
        "does not offer": {"options": {"motto": "/etc/passwd"}},
        "cannot be": {"options": {"target": "__import__('os')"}},
        "not for 3": {"seats": [*SENT["seats"], {"name": "Cy", "bot": None}]},
        "no bot": {"seats": [SENT["seats"][0], {"name": "Bot", "bot": "os.system"}]},
        "not allow": {"seats": [{"name": "\x1b[2J", "bot": None}] * 2},
        "Is a loop endless": {"seats": [{"name": "Loop", "bot": None}] * 2},
        "no longer lead": {"answers": [1, *moves[1:-1]], "ended_early": True},
        "ended before": {"answers": [*moves, 0]},
        "does not replay": {"answers": [7]},
        "moves stop before": {"answers": moves[:2], "digest": None},
        "no person played": {"reviews": [review(seat=5, why="Hm")]},
        "two reviews": {"reviews": [review(why="Hm")] * 2},
        "rating is": {"reviews": [review(again=99)]},
        "4,000 characters": {"reviews": [review(why="x" * 4001)]},
        "never reached": {"flags": [flag | {"answers": 10_000}]},
    }
    found = take(data, **{f"{n:02}": each for n, each in enumerate(bad.values())}, other="[1]")
    assert found.pop("other")["status"] == "skipped"
    for reason, outcome in zip(bad, found.values(), strict=True):
        assert (outcome["status"], reason in outcome["reason"]) == ("refused", True), outcome
        assert "\x1b" not in outcome["reason"]
    assert played_by_people("duel", data) == []
    assert take(data, good={})["good"]["status"] == "imported"


def test_a_review_of_older_rules_reaches_the_report_and_the_reviews_page(tmp_path):
    game, data = shutil.copy(DUEL, tmp_path), tmp_path / "data"
    assert share(game, tmp_path / "site", "--data", data).code == 0
    new = {"game": "duel", "seats": [{"name": "Ada"}, {"name": "Bo"}], "options": {"target": "20"}}
    early = visit(tmp_path / "site", new=new, moves=3)
    (tmp_path / "duel.py").write_text(DUEL.read_text("utf-8").replace("roll(6)", "roll(8)"))
    # A visitor comes back to a match that they began before the new rules were uploaded.
    assert share(game, tmp_path / "site", "--data", data).code == 0
    late = visit(tmp_path / "site", stored=early["stored"], moves=0)
    assert "rules have changed" in late["room"]["problem"]
    found = take(data, a={}, b=late["file"], c=early["file"])
    assert [each["status"] for each in found.values()] == ["imported", "imported", "known"]

    flags = "--games", 20, "--bots", "random", "--jobs", 1, "--out", tmp_path / "report.html"
    (people,) = run("report", game, *flags, "--data", data, "--json").json["people"]
    assert (people["current"], people["matches"], people["reviews"]) == (False, 2, 2)
    assert "Knowing when to stop" in (tmp_path / "report.html").read_text("utf-8")
    with Server(tmp_path, game) as server:
        first, second = server.as_host("reviews").json()["reviews"]
        stopped = next(each for each in (first, second) if each["outcome"] == "unfinished")
        assert stopped["options"]["target"] == 20
        host = server.join(stopped, server.token)
        host.do("step", seat="all", turn=99, answers=99)
        assert (host.latest["still"]["answers"], host.room["problem"]) == (3, None)
        assert sum("chooses roll" in line for line in host.log) == 3
        token = {"Authorization": f"Bearer {server.token}"}
        assert server.http.delete(f"/api/reviews/{first['id']}", headers=token).status_code == 200
        assert server.as_host("reviews").json()["reviews"] == [second]


def test_the_terminal_says_what_came_of_each_file(data, tmp_path):
    (inbox := tmp_path / "inbox").mkdir()
    for name in ("ada.json", "ada (1).txt"):
        shutil.copy(FILE, inbox / name)
    (inbox / "bo.json").write_bytes(FILE.read_bytes()[:200])
    (inbox / "class.zip").touch()
    said = run("reviews", "--import", inbox, "--data", data).out
    for part in ("Refused bo.json: It is damaged", "class.zip: Unpack it", "Already here: 1 file"):
        assert part in said
    assert "Imported 1 match, 1 review and 1 flag." in said
    assert "no folder" in run("reviews", "--import", tmp_path / "nowhere").err
