from support.cli import run
from support.written import EXAMPLES

from playbench.engine.loading.files import library

BLUFF = EXAMPLES / "bluff.py"


def test_list_gives_every_game():
    games = {game["id"]: game for game in run("list", "--json").json["games"]}
    assert list(games) == library()
    assert (games["pig"]["versions"], games["pig"]["seats"]) == (["standard", "quick"], [2, 3, 4])
    assert "tic-tac-toe" in run("list").out


def test_rules_gives_the_rulebook_and_the_versions_options():
    found = run("rules", "pig@quick", "--json").json
    assert found["rulebook"].startswith("# Pig")
    assert [(o["name"], o["value"], o["takes"]) for o in found["options"]] == [
        ("target", 50, "20 to 200")
    ]
    assert "Lay a card face down" in run("rules", BLUFF).out


def test_replay_tells_the_game_that_simulate_played():
    ends = [run("replay", BLUFF, "--game", n, "--json").json["result"] for n in range(8)]
    share = sum(1 / len(end["winners"]) for end in ends if 0 in end["winners"]) / 8
    assert run("simulate", BLUFF, "--games", 8, "--jobs", 1, "--json").json["win_share"][0] == share


def test_replay_from_one_seat_hides_the_others_cards():
    assert "draws 4 cards" not in run("replay", BLUFF).out
    told = run("replay", BLUFF, "--seat", 2).out
    assert "Seat 1 draws 4 cards." in told
    assert "Seat 2 draws 4 cards." not in told
    assert run("replay", BLUFF, "--seat", 3).code == 2


def test_a_saved_record_tells_the_same_story(tmp_path):
    file = tmp_path / "game.json"
    told = run("replay", BLUFF, "--players", 3, "--bots", "search:5", "--out", file)
    assert (told.code, run("replay", BLUFF, "--record", file).out) == (0, told.out)
    file.write_text("{\n oops")
    ran = run("replay", BLUFF, "--record", file)
    assert (ran.code, "game.json, line 2" in ran.err) == (2, True)
