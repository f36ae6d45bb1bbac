import io
import json
import signal
import socket
import sys
from types import SimpleNamespace as Fake

import pytest
from support.cli import run
from support.serving import GAMES, PATIENCE, Server, play

from playbench.store.people import played_by_people
from playbench.table.addresses import Address, listen


def test_a_review_is_tied_to_its_rules_seat_and_result_and_can_be_exported(server, tmp_path):
    made = server.create("cellar", "Ada", "=Bo")
    ada, bo = clients = server.seat_all(made)
    play(clients, moves=7)
    bo.do("flag", seat=1, note="[bold]Lost[/bold] here")
    play(clients)
    assert "empty" in bo.refused("review", seat=1, review={})
    assert "not your seat" in bo.refused("review", seat=0, review={"again": 1})
    bo.do("review", seat=1, review={"again": 2, "changes": "Less whispering"})
    ada.do("review", seat=0, review={"again": 5})

    found = run("reviews", "cellar", "--data", server.data, "--json").json
    mine = [review for review in found["reviews"] if review["match"] == made["match"]]
    assert [(r["seat"], r["outcome"], r["again"]) for r in mine] == [(1, "lost", 2), (0, "won", 5)]
    assert mine[0]["fingerprint"] == ada.room["fingerprint"]
    assert found["flags"][0]["turn"] == 2
    (version,) = played_by_people("cellar", server.data)
    assert 0 < version.matches[-1].minutes < 10

    listed = run("reviews", GAMES["cellar"], "--data", server.data).out
    assert "Less whispering" in listed
    assert "[bold]Lost[/bold] here" in listed
    assert run("reviews", "cellar", "--data", server.data, "--out", tmp_path / "r.csv").code == 0
    assert '"\'=Bo"' in (tmp_path / "r.csv").read_text("utf-8-sig")
    assert "Lost" in (tmp_path / "r-flags.csv").read_text("utf-8-sig")
    run("reviews", "cellar", "--data", server.data, "--out", tmp_path / "r.json")
    assert json.loads((tmp_path / "r.json").read_bytes()) == found


def test_a_paper_review_is_typed_in(tmp_path, monkeypatch):
    def add(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return run("reviews", f"{GAMES['pig']}@quick", "--add", "--players", 3, "--data", tmp_path)

    assert add("Cy", "4").code == add("Cy").code == 2
    assert add("Cy", "3", "2", "20", "Stopping", "", "", "Tense", "Quick to teach", "4").code == 0
    (review,) = run("reviews", "pig@quick", "--data", tmp_path, "--json").json["reviews"]
    wanted = {"name": "Cy", "seat": 2, "outcome": "shared", "minutes": 20, "match": None}
    wanted |= {"challenge": "Stopping", "impression": "Tense", "why": "Quick to teach", "again": 4}
    assert review == review | wanted | {"options": {"target": 50}, "players": 3}
    assert run("reviews", "pig@standard", "--data", tmp_path, "--json").json["reviews"] == []

    assert "on paper (number 1)" in run("reviews", "--data", tmp_path).out
    monkeypatch.setattr("sys.stdin", io.StringIO("\n2\n\n\n-\nA one\n"))
    assert run("reviews", "--correct", 1, "--data", tmp_path).code == 0
    corrected = review | {"seat": 1, "challenge": "", "surprise": "A one"}
    assert run("reviews", "--data", tmp_path, "--json").json["reviews"] == [corrected]


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["reviews", "no-such-game"], "no game"),
        (["reviews", "--correct", 99], "no review from paper with the number 99"),
        (["reviews", "--add"], "Name the game"),
        (["reviews", "--out", "reviews.xls"], ".csv or .json"),
        (["reviews", "--data", GAMES["pig"]], "takes a folder"),
        (["serve", "no-such-game", "--port", 0], "no game"),
        (["serve", "--port", 0, "--data", GAMES["pig"]], "takes a folder"),
        (["serve", "--port", 0, "--public-url", "games.example"], "takes an address"),
        (["play", GAMES["pig"], "--seat", 3], "no seat 3"),
        (["play", GAMES["pig"], "--bots", "a,b,c"], "one name for all"),
        (["play", GAMES["pig"], "--bots", "clever", "--port", 0], "no bot"),
    ],
)
def test_bad_usage_is_explained(args, reason):
    ran = run(*args)
    assert (ran.code, reason in ran.err) == (2, True), ran.err


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "--port", taken.getsockname()[1])
    assert (ran.code, "is in use" in ran.err) == (2, True)


def test_a_public_url_is_let_in_and_goes_into_links():
    with listen("127.0.0.1", 0) as listener:
        plain, public = (Address.of(listener, "127.0.0.1", u) for u in (None, "https://T.example/"))
    assert (plain.shared, public.shared) == (None, "https://t.example")
    assert [each.knows_host("t.example") for each in (plain, public)] == [False, True]
    assert public.knows_origin("https://t.example", "localhost:8000")
    assert not plain.knows_origin("https://t.example", "localhost:8000")


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C for one process")
def test_ctrl_c_stops_the_server_and_its_workers_quietly(tmp_path):
    with Server(tmp_path, GAMES["pig"]) as server:
        server.seat_all(server.create("pig", "bot:random", "Ada"))
        said, workers = server.said, server.workers
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert server.said == said
        assert not any(worker.is_running() for worker in workers)


def test_links_for_friends_use_the_machines_address_on_its_network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "10.0.0.7"}
    listed = {name: [Fake(family=socket.AF_INET, address=ip)] for name, ip in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: listed)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {n: Fake(isup=n != "eth0") for n in cards})
    address = Address.of(Fake(getsockname=lambda: ("0.0.0.0", 8000)), "0.0.0.0")
    assert (address.own, address.shared) == ("http://127.0.0.1:8000", "http://10.0.0.7:8000")
    assert address.knows_host("10.0.0.7:8000")
    assert not address.knows_host("games.example:8000")
