"""`playbench sweep`: its values, its curves and its answer."""

from pathlib import Path

import pytest
from support.cli import run

from playbench import playtest
from playbench.engine.loading.loader import load
from playbench.playtest.tuning.axes import axes

FLAWS = Path(__file__).parents[1] / "fixtures" / "flaws"
QUICK = ["--bots", "random", "--games", 60, "--jobs", 1]


def swept(vary, games=100, game="race.py"):
    return playtest.sweep(game, vary, bots="random", games=games, jobs=1)


@pytest.mark.parametrize(
    "name, given, values",
    [
        ("goal", None, [5, 10, 20, 30, 40, 50, 60]),
        ("goal", "30..50", [30, 35, 40, 45, 50]),
        ("goal", "17..23:3", [17, 20, 23]),
        ("goal", "50, 10,10", [10, 50]),
        ("goal", range(10, 19), list(range(10, 19))),
        ("bonus_chance", "0..0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("bonus_chance", "0..1", [0, 0.2, 0.4, 0.6, 0.8, 1]),
        ("finish_round", None, [False, True]),
        ("colour", None, ["red", "blue"]),
        ("players", None, [2, 3, 4]),
    ],
)
def test_the_values_to_try(name, given, values):
    [axis] = axes(load("race.py"), {name: given}, None, [])
    assert axis.thinned(7).values == values


def test_the_curve_follows_a_known_one():
    sweep = swept({"edge": [0, 0.2, 0.4]}, 400, FLAWS / "seat_advantage.py")
    for point in sweep["points"]:
        wins = point["measures"]["win_share.0"]
        assert wins["low"] < 0.5 + point["setting"]["edge"] < wins["high"]
    [answer] = sweep["answers"]
    assert answer["verdict"] == "matters"
    assert answer["effects"][0]["settings"] == [{"edge": 0}, {"edge": 0.4}]


def test_of_two_options_only_the_one_that_acts_matters():
    answers = swept({"colour": None, "goal": [10, 20]})["answers"]
    assert [answer["verdict"] for answer in answers] == ["does-not-matter", "matters"]
    assert "changed nothing in 100 games" in answers[0]["message"]


def test_a_small_change_is_ruled_out_only_with_enough_games():
    verdicts = [swept({"bonus_chance": [0, 0.03]}, n)["answers"][0]["verdict"] for n in (100, 1000)]
    assert verdicts == ["too-few-games", "does-not-matter"]


def test_a_fair_game_is_fair_at_every_table_size():
    sweep = swept({"players": [2, 5]}, 300, FLAWS / "seat_advantage.py")
    moved = [effect["measure"] for effect in sweep["answers"][0]["effects"]]
    assert "mean_turns" in moved
    assert not [key for key in moved if key.startswith(("win_share", "seat_gap"))]


def test_trained_bots_widen_the_intervals_by_their_own_luck():
    game = FLAWS.parent / "examples" / "pig.py"
    sweep = playtest.sweep(game, {"target": [20, 30]}, games=100, training=500, jobs=1)
    alone = playtest.measure(game, options={"target": 20}, games=100, training=500, jobs=1)
    # Two bots may agree on any one measure, so it is enough that some intervals widen.
    pairs = [(sweep["points"][0]["measures"][key], m) for key, m in alone["measures"].items()]
    for wide, narrow in pairs:
        assert wide["estimate"] == narrow["estimate"]
        assert wide["low"] <= narrow["low"] <= narrow["high"] <= wide["high"]
    assert any(wide["low"] < narrow["low"] for wide, narrow in pairs)


def test_the_page_has_its_curves_and_keeps_text_as_text():
    text = Path("race.py").read_text("utf-8").replace('"blue"', '"<b>[blue]"')
    Path("race.py").write_text(text, "utf-8")
    ran = run("sweep", "race.py", "goal=10,20", "colour", *QUICK)
    assert (ran.code, "Yes, it matters." in ran.out, "<b>[blue]" in ran.out) == (0, True, True)
    page = Path("race-goal-colour-sweep.html").read_text("utf-8")
    assert 'aria-label="Turns in a game: ' in page
    assert "<b>[blue]" not in page


def test_a_setting_that_crashes_is_told_and_the_rest_are_kept():
    text = Path("race.py").read_text("utf-8").replace("self.roll(6)", "60 // (self.goal - 10)")
    Path("race.py").write_text(text, "utf-8")
    ran = run("sweep", "race.py", "goal=10,20", *QUICK)
    assert ran.code == 1
    assert "The rules fail with goal=10" in ran.out
    assert "playbench replay race.py@first --players 2 --set goal=10" in ran.out
    assert "20 (now)" in ran.out


@pytest.mark.parametrize(
    "arguments, told",
    [
        ([], "Choose from: goal, head_start"),
        (["gaol"], "Did you mean 'goal'"),
        (["goal=10"], "at least two values"),
        (["goal=10,99"], "It takes 5 to 60"),
        (["goal=50..10"], "runs upwards"),
        (["goal=10..20:0"], "runs upwards"),
        (["goal", "goal=5,6"], "named twice"),
        (["goal", "--set", "goal=9"], "both varied and fixed"),
        (["players", "--players", 2], "both varied and fixed"),
        (["players=2,many"], "whole numbers"),
        (["players", "--bots", "random,random"], "cannot fill 3 seats"),
        (["bonus_chance"], "Say which values"),
        (["bonus_chance=0..1:0.0000001"], "over 10,000 values"),
        (["goal=5..60:1", "head_start=0..8:1"], "at most 200"),
        (["goal", "colour", "head_start"], "one or two options"),
    ],
)
def test_bad_input_exits_2(arguments, told):
    ran = run("sweep", "race.py", *arguments, "--json")
    assert (ran.code, told in ran.json["error"]) == (2, True)
