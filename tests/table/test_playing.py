import time

import pytest
from support.serving import Server, play
from support.workshop import put

from playbench.table.limits import BEAT, PACES


def test_the_lobby_lists_games_with_their_versions_options_and_rulebooks(server):
    games = {game["id"]: game for game in server.http.get("/api/games").json()["games"]}
    pig = games["pig"]
    assert (pig["title"], pig["seats"], pig["library"]) == ("Pig", [2, 3, 4], False)
    assert pig["versions"][1] == {"name": "quick", "options": {"target": 50}}
    assert pig["options"][0]["range"] == [20, 200, 1]
    assert [name for name, game in games.items() if game["mistake"]] == []
    name = next(name for name, game in games.items() if game["rulebook"])
    assert "<h1>" in server.http.get(f"/api/games/{name}/rulebook").json()["html"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": "pigg"}, "Did you mean 'pig'"),
        ({"version": "slow"}, "no version"),
        ({"options": {"target": 5}}, "20 to 200"),
        ({"options": {"goal": 5}}, "no option"),
        ({"seats": [{}]}, "not for 1 players"),
        ({"seats": [{}, {"bot": "clever"}]}, "no bot"),
        ({"seats": [{"name": "Al"}, {"name": " al "}]}, "already called"),
        ({"seats": [{"name": "\x07 "}, {}]}, "Give a name"),
        ({"seats": [{"name": "x" * 41}, {}]}, "40 characters"),
    ],
)
def test_a_bad_setting_is_refused_with_its_reason(server, change, reason):
    response = server.http.post("/api/matches", json={"game": "pig", "seats": [{}, {}], **change})
    assert response.status_code == 400
    assert reason in response.json()["error"]


def test_friends_join_with_a_name_and_the_match_begins_when_the_seats_are_full(server):
    made = server.create("pig", "Ada", None, None, version="quick", options={"target": "30"})
    ada, friend = server.join(made, *made["tokens"]).sync(), server.join(made, made["invite"])
    assert (ada.room["status"], ada.room["options"], ada.frame) == ("waiting", {"target": 30}, None)
    assert "taken" in friend.refused("sit", seat=0, name="Bo")
    assert "taken" in friend.refused("sit", seat=3, name="Bo")
    friend.do("sit", seat=1, name="Bo")
    ada.do("bot", seat=2)
    assert [seat["name"] for seat in ada.room["seats"]] == ["Ada", "Bo", "Bot 3"]
    assert friend.sync().frame["seat"] == 1
    assert "begun" in server.join(made, made["invite"]).refused("sit", seat=1, name="Cy")
    for kind, details in (("sit", {"name": "Bo 2"}), ("rename", {"name": "B"}), ("free", {})):
        assert "begun" in friend.refused(kind, seat=1 + (kind == "sit"), **details)
    assert "begun" in ada.refused("cancel")


def test_only_whoever_made_a_table_clears_other_seats_or_cancels_it(server):
    made = server.create("pig", "Ada", "Bo", None)
    ada, bo = server.join(made, *made["tokens"][:2]), server.join(made, made["tokens"][2])
    for kind, details in (("free", {"seat": 0}), ("cancel", {}), ("offer", {})):
        assert "whoever made this table" in bo.refused(kind, **details)
    assert "not your seat" in bo.refused("rename", seat=0, name="Zed")
    assert "no such seat" in ada.refused("free", seat=3)
    ada.do("free", seat=1)
    assert bo.sync().room["mine"] == []
    assert ada.ask("cancel")["type"] == "shut"
    assert "cancelled" in server.join(made, made["invite"]).receive()["reason"]


def test_the_maker_of_a_table_still_runs_it_from_the_device_that_they_move_to(server):
    made = server.create("bluff", "Ada", "Bo")
    old, bo = server.seat_all(made)
    assert "&" not in bo.do("link", to=1)["link"]
    tokens = old.do("link", to=0)["link"].split("#")[1].split("&")
    old.answer()  # nothing has moved until the link is opened
    new = server.join(made, *tokens).sync()
    assert (new.room["mine"], new.room["owner"]) == ([0], True)
    assert "not your seat" in old.refused("answer", **new.move())
    assert not any("Lay a card" in line for line in old.log)


def test_a_friend_keeps_a_bots_name_if_the_rules_would_go_astray_under_another(server, workshop):
    put(
        workshop / "rules.py",
        "from playbench import Game\nclass Count(Game):\n    def turn(self, player):\n"
        "        self.players[1].score = len(self.players[1].name)\n"
        "        self.ask(player, 'Go?', ['yes'])\n",
    )
    made = server.create("count", "Ada", None)
    server.join(made, *made["tokens"]).do("bot", seat=1)
    late = server.join(made, made["invite"])
    late.do("sit", seat=1, name="Bo")
    assert (late.room["seats"][1], late.room["problem"]) == ({"name": "Bot 2", "bot": None}, None)


def test_nobody_skips_while_a_person_is_still_in(server):
    made = server.create("onlooker", "Ada", "Bo", "bot:random", options={"ousted": True})
    ada, _ = server.seat_all(made)
    assert not ada.room["can_skip"]
    assert "still in the game" in ada.refused("skip")


BENCHED = """
from playbench import Game

class Count(Game):
    max_turns = 100_000
    ticks = 0
    def setup(self):
        self.eliminate(self.players[0])
    def turn(self, player):
        self.ask_timed("Run", {player: ["rest", "run"]}, seconds=0.2, default="rest")
        self.ticks += 1
        if self.ticks == 1_000:
            self.rejoin(self.players[0])
"""


def test_skipping_hurries_real_time_too_and_stops_when_a_person_is_back_in(server, workshop):
    put(workshop / "rules.py", BENCHED)
    (ada,) = server.seat_all(server.create("count", "Ada", "bot:random"))
    ada.do("skip")
    ada.wait(lambda: ada.frame["turn"] > 1)
    assert (ada.frame["turn"], ada.room["skipping"], ada.room["can_skip"]) == (1_001, False, False)


def test_bots_wait_while_a_long_move_is_read(server):
    """A wait can only come out longer on a slow machine."""
    ada, bo = server.seat_all(server.create("haggle", "bot:random", "Ada", "Bo", pace="quick"))
    bo.wait(lambda: bo.options)
    bo.answer()
    ada.wait(lambda: ada.options)
    play([ada, bo], moves=3)
    bo.wait(lambda: bo.frame["waiting"] == [2])
    began = time.monotonic()
    bo.answer()  # three bids, and then the bot's turn
    bo.wait(lambda: bo.options)
    assert time.monotonic() - began >= 3 * BEAT * PACES["quick"] > PACES["quick"]


def test_people_at_one_screen_are_sent_only_the_seat_that_is_uncovered(server):
    made = server.create("cellar", "Ada", "Bo")
    screen = server.join(made, *made["tokens"]).sync()
    assert (screen.frame["seat"], screen.frame["hides"]) == (None, True)
    screen.do("look", seat=0)
    assert "lamp" in screen.html
    assert "jewel" not in "".join(screen.raw)
    screen.do("look", seat=1)
    assert "jewel" in screen.html
    assert "lamp" not in screen.html
    assert not server.seat_all(server.create("pig", "Ada", "Bo"))[0].frame["hides"]


@pytest.mark.parametrize("bot", ["auto", "random", "search:5"])
def test_bots_answer_sealed_questions_to_the_end(server, bot):
    seats = ("Ada", f"bot:{bot}", f"bot:{bot}")
    made = server.create("goofspiel", *seats, options={"highest": 3}, pace="quick")
    (ada,) = server.seat_all(made)
    for turn in range(3):
        ada.wait(lambda turn=turn: ada.frame["question"] == 3 * turn)
        ada.answer()
    ada.wait(lambda: ada.room["ending"])
    assert len(server.stored(made)[1].answers) == 9


def test_a_bot_races_in_its_own_time(server):
    (ada,) = server.seat_all(server.create("snap", "Ada", "bot:random", pace="quick"))
    ada.wait(lambda: ada.frame["question"] >= 4)
    assert sum(line.startswith("Bot chooses") for line in ada.log) >= 2


def test_a_bot_takes_over_from_someone_who_left_and_only_the_host_can_bring_them_back(server):
    made = server.create("pig", "Ada", "Bo", pace="quick")
    ada, bo = server.seat_all(made)
    host = server.join(made, server.token)
    ada.answer(1)
    assert "not yours" in host.refused("link", to=1)
    bo.close()
    ada.wait(lambda: ada.room["present"] == [0])
    assert "not yours" in ada.refused("link", to=1)
    ada.do("bot", seat=1)
    token = host.do("link", to=1)["link"].split("#")[1]
    ada.wait(lambda: ada.frame["question"] > 1)
    back = server.join(made, token).sync()
    assert "taken over" in back.refused("answer", **back.move())
    back.do("resume", seat=1)
    assert back.room["seats"][1] == {"name": "Bo", "bot": None}


def test_turns_that_ask_nothing_are_played_one_by_one(server):
    made = server.create("stroll", "Ada", "Bo")
    ada, bo = clients = server.seat_all(made)
    assert (ada.log, ada.room["seed"], len(ada.options), bo.options) == ([], None, 1, [])
    assert "not being asked" in bo.refused("answer", **bo.move())
    first = ada.move()
    ada.answer()
    assert "moved on" in ada.refused("answer", **first)
    assert sum("die shows" in line for line in ada.log) == 1
    assert play(clients) == 4  # the empty turn needs no click
    assert sum("die shows" in line for line in bo.log) == 5
    assert ada.room["status"] == "over"
    (cy,) = server.seat_all(server.create("stroll", "bot:auto", "Cy", pace="quick"))
    assert cy.wait(lambda: cy.options)


def test_whoever_is_late_for_a_timed_question_gives_the_default(server):
    made = server.create("tug", "Ada", "Bo", options={"seconds": 0.3})
    ada, _ = server.seat_all(made)
    ada.wait(lambda: ada.frame["question"] >= 2)
    assert server.stored(made)[1].answers[:2] == [0, 0]


def test_real_time_runs_only_while_both_players_are_there_and_ready(server):
    made = server.create("tug", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    assert bo.sync().room["controls"] == {"1": [{"name": "pull", "keys": ["KeyL"]}]}
    ada.do("ready", ready=True)
    assert "scenes" not in ada.sync().latest
    bo.do("hold", seat=1, control="pull", question=0)
    bo.do("ready", ready=True)
    ada.wait(lambda: "Bo scores." in str(ada.frame))
    assert server.stored(made)[1].answers[:60] == [0, 1] * 30
    bo.close()
    ada.wait(lambda: ada.room["ready"] == [0])
    ada.do("look", seat=0)
    assert ada.frame["question"] == len(server.stored(made)[1].answers)


def test_stepping_through_shows_each_moment_as_it_was_and_can_be_taken_over(server):
    made = server.create("bluff", "Ada", "Bo")
    ada, bo = clients = server.seat_all(made)
    play(clients, moves=7)
    then, log_then = bo.frame, bo.log
    play(clients)
    ada.do("step", seat=1, at=7)
    still = ada.latest["still"]
    assert (still["last"], still["answers"], still["frame"]["log"]) == (24, 7, then["frame"]["log"])
    assert still["frame"]["choices"]["options"] == []
    ada.do("step", seat="all", turn=3, answers=7)
    assert (ada.latest["still"]["at"], ada.latest["still"]["prompt"]) == (7, "Name its colour")
    ada.do("step", seat=None, at=1_000)
    assert "pb-result" in ada.latest["still"]["frame"]["html"]

    seats = [{"name": "Ada"}, {"name": "Bo"}]
    assert "not a point" in bo.refused("take-over", turn=3, answers=25, seats=seats)
    taken = bo.do("take-over", turn=still["turn"], answers=still["answers"], seats=seats)
    branch = server.seat_all(taken)
    assert (branch[1].frame, branch[1].log) == (then, log_then)
    branch[0].answer(1)
    assert server.stored(taken)[1].answers == [0] * 7 + [1]
    assert server.stored(made)[1].answers == [0] * 24


def test_the_trained_bot_learns_first_and_says_so(server):
    made = server.create("stroll", "bot:trained", "Ada", pace="quick")
    (ada,) = server.seat_all(made)
    ada.wait(lambda: ada.options)
    assert any('"training":true' in text for text in ada.raw)
    assert not ada.room["training"]


def test_the_automatic_bot_gets_better_while_people_play(tmp_path):
    (rules := tmp_path / "gate.py").write_text(
        """
from playbench import Game, strategy

class Gate(Game):
    max_turns = 250
    def turn(self, player):
        if self.ask(player, "Go in?", ["wait", "in"]) == "in":
            self.end(player)
    @strategy
    def shy(self, player, question):
        return "wait"
""",
        "utf-8",
    )
    with Server(tmp_path, rules, coaching_delay=0) as server:
        made = server.create("gate", "bot:auto", "Ada", pace="quick")
        (ada,) = server.seat_all(made)
        while ada.wait(lambda: ada.options or ada.room["ending"]) and not ada.room["ending"]:
            ada.answer()
            ada.sync()
        assert server.stored(made)[1].answers[-1] == 1
