"""Whatever goes wrong at one table, the others play on."""

import contextlib
import socket

import psutil
import pytest
from support.serving import GAMES, Server, play, until
from support.workshop import put
from websockets.exceptions import ConnectionClosed

from playbench.store import database

CRASH, LOOP, SUM, EXIT, TALK = range(1, 6)
SLOW = """
import os, pathlib, time
from playbench import Game
class Slow(Game):
    simultaneous = False
    def turn(self, player):
        pid = pathlib.Path(__file__).with_name("pid")
        if self.ask(player, "Wait?", [False, True]) and not pid.exists():
            pid.write_text(str(os.getpid()))
            time.sleep(500)
"""


def neighbours(server):
    """Enough tables that some share each worker with the one in trouble."""
    return [server.seat_all(server.create("bluff", "Ada", "Bo")) for _ in range(4)]


def all_play_on(tables):
    return all(play(clients, moves=2) == 2 for clients in tables)


@pytest.mark.parametrize(
    ("option", "detail"),
    [(CRASH, "line 12: KeyError"), (EXIT, "brought down"), (TALK, "line 21: EOFError")],
)
def test_rules_that_crash_stop_only_their_own_match(server, option, detail):
    others, made = neighbours(server), server.create("trouble", "Ada", "Bo")
    ada = server.join(made, server.token, made["tokens"][1]).sync()
    assert "kept as it was" in ada.refused("answer", **ada.move(option))
    assert detail in ada.room["detail"]
    assert all_play_on(others)
    assert "cannot go on" in ada.refused("answer", **ada.move(0))
    ada.do("retry")
    ada.answer(0)
    assert server.stored(made)[1].answers == [0]


def test_a_move_whose_worker_is_killed_is_made_again(server, workshop):
    put(workshop / "rules.py", SLOW)
    ada, _ = server.seat_all(made := server.create("count", "Ada", "Bo"))
    ada.sync().send(type="answer", id=1, **ada.move(1))
    pid = workshop / "pid"
    psutil.Process(int(until(lambda: pid.exists() and pid.read_text()))).kill()
    assert ada.reply()["type"] == "done"
    assert server.stored(made)[1].answers == [1]
    pid.unlink()


def test_the_others_play_on_while_rules_hang(tmp_path):
    with Server(tmp_path, GAMES["trouble"], GAMES["bluff"], move_seconds=600) as server:
        others = neighbours(server)
        ada, _ = server.seat_all(server.create("trouble", "Ada", "Bo"))
        ada.sync().send(type="answer", **ada.move(SUM))
        assert all_play_on(others)
        with pytest.raises(TimeoutError):  # it is still hanging
            ada.socket.recv(0)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """A server with little patience."""
    (folder := tmp_path_factory.mktemp("strict") / "wordy").mkdir()
    (folder / "rules.py").write_bytes(GAMES["bluff"].read_bytes())
    (folder / "rulebook.md").write_text(f"# Wordy\n\n    {'word' * 100_000}", "utf-8")
    limits = {"move_seconds": 2, "sending_seconds": 2, "messages": 20}
    with Server(folder.parent, folder, GAMES["trouble"], **limits) as server:
        yield server
        assert "Traceback" not in server.said


def test_a_hang_is_ended_and_named_by_its_line(strict):
    server = strict
    for option, lines in ((LOOP, ("line 13", "line 14")), (SUM, ("line 16",))):
        made = server.create("trouble", "Ada", "Bo")
        ada = server.join(made, server.token, made["tokens"][1]).sync()
        assert "still running after 2 seconds" in ada.refused("answer", **ada.move(option))
        assert any(f"trouble.py, {line}" in ada.room["detail"] for line in lines)


def test_malformed_messages_are_refused_and_the_connection_goes_on(server):
    ada, bo = server.seat_all(server.create("bluff", "Ada", "Bo"))
    texts = ["", "{", "[]", "null", "[" * 50_000, '{"type": []}', '{"type": "_seat"}', b"\xff"]
    texts += ['{"type": "answer"}', '{"type": "look", "seat": NaN}', '{"type": "log", "id": "x"}']
    texts += ['{"type": "log", "\\ud800": 1}', '{"type": "look", "seat": 1' + "0" * 5000 + "}"]
    for text in texts:
        ada.socket.send(text)
        reply = ada.reply()
        assert reply["type"] == "refused"
        assert "fault" not in reply["reason"]
    assert play([ada, bo], moves=3) == 3
    for body in (b"", b"[1", b"\xff", b"[" * 50_000, b'{"game": "pig", "seats": []}'):
        assert server.http.post("/api/matches", content=body).status_code == 400


def test_a_message_over_the_size_limit_is_refused(server):
    made = server.create("bluff", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    with pytest.raises(ConnectionClosed):
        ada.ask("flag", seat=0, note="x" * 140_000)
    assert "4,000 characters" in bo.refused("flag", seat=1, note="x" * 4_001)
    assert server.http.post("/api/matches", content=b" " * 140_000).status_code == 413
    assert play([server.join(made, made["tokens"][1]), bo], moves=3) == 3


@pytest.fixture
def small(tmp_path):
    limits = {"tables": 3, "guests": 2, "idle_seconds": 1}
    with Server(tmp_path, GAMES["bluff"], **limits) as server:
        yield server
        assert "Traceback" not in server.said


def test_a_flood_is_refused_and_then_dropped(strict):
    made = strict.create("wordy", "Ada", "Bo")
    ada, flood = strict.join(made, made["tokens"][1]).sync(), strict.join(made, made["watch"])

    def burst():
        for _ in range(50):
            flood.send(type="nothing")
        return [flood.reply()["reason"] for _ in range(50)]

    until(lambda: any("20 messages a second" in reason for reason in burst()))
    with pytest.raises(ConnectionClosed):
        until(lambda: not burst())
    ada.answer()


def test_a_client_that_never_reads_is_dropped_and_holds_nobody_up(strict):
    server = strict
    made = server.create("wordy", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.connect(("127.0.0.1", server.port))
    deaf = server.join(made, made["watch"], sock=line, max_queue=1)
    ada.wait(lambda: ada.room["spectators"] == 1)
    for _ in range(40):  # more than the sockets' buffers hold
        deaf.send(type="rulebook")
    ada.answer()
    bo.wait(lambda: bo.frame["question"] == 1)
    ada.wait(lambda: ada.room["spectators"] == 0)
    ada.answer()


def test_tables_and_spectators_are_limited_and_abandoned_tables_make_room(small):
    def attempt():
        body = {"game": "bluff", "seats": [{"name": "Ada"}, {"name": "Bo"}]}
        return (response := small.http.post("/api/matches", json=body)).is_success and response

    for _ in range(3):
        made = attempt().json()
        small.join(made, made["watch"]).sync()
    full = small.http.post("/api/matches", json={"game": "bluff", "seats": [{}, {}]})
    assert full.status_code == 429
    assert "limit of 3 open tables" in full.json()["error"]
    small.join(made, made["watch"]).sync()
    assert "limit of 2 browsers" in small.join(made, made["watch"]).receive()["reason"]
    small.join(made, made["tokens"][1]).sync().answer()  # a player still gets in
    busy = small.workers
    small.hang_up()
    until(lambda: not all(worker.is_running() for worker in busy))
    assert until(attempt)
    assert small.join(made, made["tokens"][1]).sync().frame["question"] == 1


def test_new_matches_are_limited_in_rate(tmp_path):
    with Server(tmp_path, requests=2) as server:
        codes = {server.http.post("/api/matches", json={}).status_code for _ in range(100)}
        assert codes == {400, 429}

        # A killed server leaves no worker behind.
        workers = until(lambda: server.workers)
        server.process.kill()

        def gone(worker):
            with contextlib.suppress(psutil.NoSuchProcess):
                return worker.status() == psutil.STATUS_ZOMBIE
            return True

        assert until(lambda: all(map(gone, workers)))


def test_a_damaged_match_is_refused_and_the_others_play_on(server):
    made = server.create("bluff", "Ada", "Bo")
    with contextlib.closing(database.connect(server.data)) as db:
        db.execute("UPDATE steps SET answers = '[0, ' WHERE match = ?", (made["match"],))
    assert "damaged" in server.join(made, *made["tokens"]).receive()["reason"]
    assert all_play_on(neighbours(server))
