import contextlib
import random
import threading

import pytest
from support.cli import run
from support.serving import GAMES, Server, play, until
from websockets.exceptions import ConnectionClosed

from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match
from playbench.store import database


def test_a_move_is_neither_acknowledged_nor_shown_before_it_is_committed(server):
    made = server.create("bluff", "Ada", "Bo")
    ada, bo = (client.sync() for client in server.seat_all(made))
    ada.sync()
    with contextlib.closing(database.connect(server.data)) as db:
        db.execute("BEGIN IMMEDIATE")  # the server's commit has to wait for this
        ada.send(type="answer", id=7, **ada.move())
        for client, seconds in ((ada, 1), (bo, 0.1)):
            with pytest.raises(TimeoutError):
                client.socket.recv(seconds)
        db.execute("ROLLBACK")
    assert ada.reply() == {"type": "done", "id": 7}
    assert server.stored(made)[1].answers == [0]


def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_again(server):
    made = server.create("bluff", "Ada", "Bo")
    ada, _ = server.seat_all(made)
    with contextlib.closing(database.connect(server.data)) as db:
        when = f"WHEN NEW.match = '{made['match']}'"
        overflow = "SELECT abs(-9223372036854775807 - 1)"
        db.execute(f"CREATE TRIGGER full BEFORE INSERT ON steps {when} BEGIN {overflow}; END")
        reason = ada.refused("answer", **ada.move())
        db.execute("DROP TRIGGER full")
    assert "could not be saved" in reason
    assert ada.frame["question"] == 0
    ada.answer()
    assert server.stored(made)[1].answers == [0]
    assert sum("Lay a card" in line for line in ada.log) == 1


def test_after_a_kill_in_mid_play_every_match_has_every_acknowledged_move(tmp_path):
    def keep_moving(client, moves):
        with contextlib.suppress(ConnectionClosed):
            while True:
                move = {"seat": client.frame["waiting"][0], "question": client.frame["question"]}
                client.do("answer", **move, option=1)
                moves.append(1)

    chance = random.Random(0)
    with Server(tmp_path, GAMES["pig"]) as server:
        tables = [(server.create("pig", "Ada", "Bo"), []) for _ in range(4)]
        for _ in range(3):
            threads = []
            for made, moves in tables:
                client = server.join(made, *made["tokens"])
                client.wait(lambda client=client: client.frame)
                # The move that was on its way may have been committed without its answer.
                assert client.frame["question"] - len(moves) in (0, 1)
                moves[:] = [1] * client.frame["question"]
                threads.append(threading.Thread(target=keep_moving, args=(client, moves)))
            goal = sum(len(moves) for _, moves in tables) + chance.randrange(10, 60)
            for thread in threads:
                thread.start()
            until(lambda goal=goal: sum(len(moves) for _, moves in tables) >= goal)
            server.restart()
            for thread in threads:
                thread.join()
            for made, moves in tables:
                assert server.stored(made)[1].answers in (moves, [*moves, 1])


def test_a_kill_keeps_sealed_answers_seats_silent_turns_and_points(tmp_path):
    with Server(tmp_path, GAMES["goofspiel"], GAMES["stroll"], GAMES["tug"]) as server:
        sealed, silent = (server.create(game, "Ada", "Bo") for game in ("goofspiel", "stroll"))
        live, waiting = server.create("tug", "Ada", "Bo"), server.create("stroll", None, None)
        server.seat_all(sealed)[0].answer(4)
        play(walkers := server.seat_all(silent), moves=2)
        token = server.join(waiting, waiting["invite"]).do("sit", seat=1, name="Cy")["token"]
        puller = server.join(live, *live["tokens"])
        puller.do("ready", ready=True)
        puller.do("hold", seat=0, control="pull", question=0)
        puller.wait(lambda: "Ada scores." in str(puller.frame))
        server.restart()

        ada, bo = server.seat_all(sealed)
        assert ada.frame["waiting"] == [1]
        bo.answer(2)
        assert server.stored(sealed)[1].answers == [4, 2]
        assert server.seat_all(silent)[0].frame == walkers[0].frame
        cy = server.join(waiting, token)
        assert cy.wait(lambda: cy.room)["mine"] == [1]
        puller = server.join(live, *live["tokens"])
        assert "Ada scores." in puller.log
        assert puller.room["ready"] == []  # it waits for its players


def test_a_double_click_counts_once(server):
    made = server.create("pig", "Ada", "Bo")
    ada, _ = server.seat_all(made)
    for _ in range(2):
        ada.send(type="answer", **ada.move(0))
    first, second = ada.reply(), ada.reply()
    assert first["type"] == "done"
    assert "moved on" in second["reason"]
    assert server.stored(made)[1].answers == [0]


def test_simultaneous_answers_all_count_and_none_counts_twice(server):
    made = server.create("goofspiel", "A", "B", "C", "D")
    clients = server.seat_all(made)
    clients[0].answer(9)
    assert "already answered" in clients[0].refused("answer", **clients[0].move(3))
    for seat in (3, 1, 2):
        clients[seat].send(type="answer", **clients[seat].move(seat))
    assert [client.reply()["type"] for client in clients[1:]] == ["done"] * 3
    assert server.stored(made)[1].answers == [9, 1, 2, 3]


def test_in_a_race_unrelated_moves_both_count_but_only_one_takes_the_prize(server):
    ada, bo = server.seat_all(server.create("snap", "Ada", "Bo"))
    late = bo.move(1)
    ada.answer(0)
    bo.do("answer", **late)
    assert "moved on" in bo.refused("answer", **late)
    late = bo.sync().move(1)
    ada.sync().answer(1)
    assert "moved on" in bo.refused("answer", **late)
    chosen = [line.removesuffix(".").removeprefix("Go: ") for line in ada.log if "chooses" in line]
    assert chosen == ["Ada chooses “Ada sweeps”", "Bo chooses “Bo dusts”", "Ada chooses grab"]


def test_every_refusal_gives_its_reason(server):
    made = server.create("bluff", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    watcher = server.join(made, made["watch"])
    assert "not being asked" in bo.refused("answer", **bo.move())
    assert "not your seat" in bo.refused("answer", **ada.move())
    assert "not your seat" in watcher.refused("answer", **ada.move())
    assert "not one of the options" in ada.refused("answer", **ada.move(2))
    assert "moved on" in ada.refused("answer", seat=0, question=5, option=0)
    assert "option" in ada.refused("answer", seat=0, question=0, option=True)
    assert "real time" in ada.refused("hold", seat=0, control="up", question=0)
    assert "still being played" in ada.refused("review", seat=0, review={"again": 3})
    assert "whoever made this table" in bo.refused("end")
    assert "Bo is still here" in ada.refused("bot", seat=1)
    assert "for watching" in watcher.refused("sit", seat=0, name="Cy")
    assert server.stored(made)[1].answers == []
    ada.do("end")
    assert "is over" in ada.refused("answer", **ada.move())


def test_reconnecting_keeps_the_seat_and_shows_the_same_table(server):
    made = server.create("bluff", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    play([ada, bo], moves=5)
    bo.close()
    ada.wait(lambda: ada.room["present"] == [0])
    again = server.join(made, made["tokens"][2]).sync()
    assert (again.room["mine"], again.frame) == ([1], bo.frame)


def test_what_is_stored_is_a_record_that_the_engine_replays(server):
    made, chance = server.create("bluff", "Ada", "Bo"), random.Random(1)
    clients = server.seat_all(made)
    play(clients, choose=lambda client: chance.randrange(len(client.options)))
    saved, progress = server.stored(made)
    match = Match(load(GAMES["bluff"]), saved.seed, progress.answers, ["Ada", "Bo"])
    assert saved.result == match.result.to_json()
    assert saved.fingerprint == match.variant.rules.fingerprint
    for seat, client in enumerate(clients):
        assert client.log == [line["text"] for line in match.log.seen_by(seat)]


def test_a_second_server_on_one_folder_is_refused(server):
    """The tests that restart a server show that a kill frees its folder."""
    ada, _ = server.seat_all(made := server.create("bluff", "Ada", "Bo"))
    before = server.as_host("matches?limit=9999").json()
    for second in (["serve", "--port", 0], ["play", "pig", "--port", 0]):
        ran = run(*second, "--data", server.data / ".." / "data", "--no-browser")
        assert ran.code == 2 and f"already running on {server.data.resolve()}" in ran.err
    assert run("reviews", "--data", server.data).code == 0
    ada.answer()
    assert server.stored(made)[1].answers == [0]
    assert len(server.as_host("matches?limit=9999").json()["matches"]) == len(before["matches"])
