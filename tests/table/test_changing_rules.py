import shutil

import pytest
from support.scattered import scattered
from support.serving import GAMES, Server, play, until

RULES = """
from playbench import Game, read_cards

class Count(Game):
    def turn(self, player):
        self.ask(player, "Go on?", ["yes", "sure"])
        player.score += POINTS * CARDS[0].worth
        self.log(player, "has", player.score)
        if player.score >= 20:
            self.end(player, reason="twenty")

CARDS = list(read_cards("cards.csv"))
POINTS = {points}
"""


def save(folder, points=1, worth=5):
    """Each file at a stroke, or the server might report a mistake in half of one."""
    files = {"cards.csv": f"name,worth\ncoin,{worth}\n", "rules.py": RULES.format(points=points)}
    for name, text in files.items():
        (draft := folder.with_name("draft")).write_text(text, "utf-8")
        draft.replace(folder / name)


@pytest.fixture
def folder(tmp_path):
    (made := tmp_path / "count").mkdir()
    save(made)
    return made


def listed(server):
    return server.http.get("/api/games").json()["games"][0]


def test_new_matches_use_saved_rules_and_a_mistake_is_shown(tmp_path, folder):
    with Server(tmp_path, folder) as server:
        old = server.seat_all(server.create("count", "Ada", "Bo"))
        save(folder, points="(")
        assert "rules.py, line 13: SyntaxError" in old[0].wait(lambda: old[0].room["rules_mistake"])
        assert "line 13" in listed(server)["mistake"]
        assert "line 13" in server.said
        refusal = server.http.post("/api/matches", json={"game": "count", "seats": [{}, {}]})
        assert "line 13" in refusal.json()["error"]

        for points, worth in ((2, 5), (2, 6)):  # the rules, and then only their sheet
            save(folder, points, worth)
            new = server.seat_all(server.create("count", "Ada", "Bo"))
            play(new, moves=1)
            assert f"Ada has {points * worth}" in " ".join(new[0].log)
        assert listed(server)["mistake"] is None

        play(old)
        assert "Ada has 5" in " ".join(old[0].log)
        assert old[0].room["rules_changed"]
        assert not new[0].room["rules_changed"]
        old[0].do("rematch")
        tokens = [seat.token for seat in server.stored({"match": old[0].room["id"]})[0].seats]
        again = server.join({"match": old[0].room["rematch"]}, tokens[0]).sync()
        assert again.room["fingerprint"] == new[0].room["fingerprint"]


def test_a_match_outlives_its_rules(tmp_path, folder):
    with Server(tmp_path, folder) as server:
        going, finished = (server.create("count", "Ada", "Bo") for _ in range(2))
        play(server.seat_all(going), moves=2)
        play(clients := server.seat_all(finished))
        whole = clients[0].log
        save(folder, points=3, worth=1)
        server.restart()

        # With our copy of the old rules, it goes on under them.
        ada, _ = server.seat_all(going)
        ada.answer()
        so_far = ada.log
        assert "Ada has 10" in " ".join(so_far)
        ada.wait(lambda: ada.room["rules_changed"])
        owner = server.join(finished, finished["tokens"][0])
        seats = [{"name": "Cy"}, {"name": "Di"}]
        taken = owner.do("take-over", turn=3, answers=2, seats=seats, newest_rules=True)
        assert "Cy has 3" in " ".join(server.seat_all(taken)[0].log)

        # Without it, it is read-only, whole, and says why.
        server.kill()
        shutil.rmtree(server.data / "rules")
        server.start()
        for made, lines in ((going, so_far), (finished, whole)):
            ada = server.join(made, made["tokens"][1]).sync()
            assert "rules have changed since this match began" in ada.room["problem"]
            assert ada.log == lines
        assert ada.room["ending"] == "Ada wins, and Bo loses. How it ended: twenty."
        ada.do("review", seat=0, review={"again": 2})
        ada = server.join(going, going["tokens"][1])
        assert "cannot go on" in ada.refused("answer", seat=0, question=3, option=0)


def test_a_module_in_a_folder_reloads_the_table_and_is_kept(tmp_path):
    folder = scattered(tmp_path)
    with Server(tmp_path, folder) as server:
        old = server.seat_all(made := server.create("game", "Ada", "Bo"))
        (folder / "lib" / "numbers.py").write_text("GOAL = 1")
        old[0].wait(lambda: old[0].room["rules_changed"])
        server.restart()
        assert play(server.seat_all(made)) > 10
        assert play(server.seat_all(server.create("game", "Ada", "Bo"))) == 1


def test_rules_that_hang_or_are_missing_leave_the_lobby_working(tmp_path, folder):
    with Server(tmp_path, folder, GAMES["pig"], move_seconds=4) as server:
        until(lambda: not listed(server)["mistake"])  # the worker has imported all that it needs
        save(folder, points="__import__('time').sleep(600)")
        until(lambda: "still running" in server.said)
        assert "line 13" in listed(server)["mistake"]
        (folder / "rules.py").unlink()
        assert "rules.py" in listed(server)["mistake"]
        assert server.create("pig", "Ada", "Bo")
