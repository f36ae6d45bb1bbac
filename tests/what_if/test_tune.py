"""`playbench tune`, on games whose best settings are known."""

import sys
from pathlib import Path

import pytest
from support.cli import run

from playbench import playtest
from playbench.playtest.tuning.goals import Goal, read_goals

TOSS = Path(__file__).parents[1] / "fixtures" / "flaws" / "seat_advantage.py"
QUICK = ["--bots", "random", "--games", 40, "--jobs", 1]


@pytest.mark.parametrize(
    "text, goal",
    [
        ("turns=20..30", Goal("mean_turns", 20, 30)),
        ("length = 50", Goal("mean_turns", 45, 55)),
        ("ties=..5%", Goal("tie_rate", None, 0.05)),
        ("success=60%", Goal("success_rate", 0.55, 0.65)),
        ("event.big win=0.5..", Goal("event.big win", 0.5, None)),
    ],
)
def test_goals_are_read(text, goal):
    assert read_goals([text]) == [goal]


def test_the_search_finds_a_length_and_confirms_it_on_other_games():
    rules = Path("race.py").read_bytes()
    ran = run(
        "tune",
        "race.py",
        "goal",
        "colour",
        "--goal",
        "turns=24..29",
        "--trials",
        16,
        *QUICK,
        "--json",
    )
    tuning = ran.json
    best = tuning["candidates"][0]
    assert (ran.code, best["verdict"], tuning["current"]["verdict"]) == (0, "met", "missed")
    assert 45 <= best["setting"]["goal"] <= 54
    assert len({str(trial["setting"]) for trial in tuning["trials"]}) == 16
    [searched] = [trial for trial in tuning["trials"] if trial["setting"] == best["setting"]]
    assert searched["measures"] != best["measures"]
    again = playtest.measure(
        "race.py",
        options=best["setting"],
        bots="random",
        games=40,
        jobs=1,
        seed=tuning["confirming_seed"],
    )
    assert again["measures"]["mean_turns"] == best["measures"]["mean_turns"]
    assert Path("race.py").read_bytes() == rules


def test_a_few_settings_are_all_tried_and_the_fair_one_comes_first():
    tuning = playtest.tune(
        TOSS, {"edge": [-0.2, 0.2, 0.001]}, "fair", bots="random", games=1500, jobs=1
    )
    found = [(each["setting"]["edge"], each["verdict"]) for each in tuning["candidates"]]
    assert found[0] == (0.001, "met")
    assert sorted(found[1:]) == [(-0.2, "missed"), (0.2, "missed")]


def test_it_says_so_when_nothing_meets_the_goals():
    ran = run("tune", "race.py", "goal=5,10", "--goal", "turns=100..", *QUICK)
    assert (ran.code, "nothing meets every goal" in ran.out) == (0, True)
    assert "--set goal=10" in Path("race-tuning.html").read_text("utf-8")


def test_a_setting_that_crashes_is_never_recommended():
    text = Path("race.py").read_text("utf-8")
    crash = "self.roll(6) + 0 // (self.goal - 9 - self.roll(30))"
    Path("race.py").write_text(text.replace("self.roll(6)", crash), "utf-8")
    ran = run("tune", "race.py", "goal=9,10", "--goal", "turns=..20", *QUICK, "--json")
    found = [(each["setting"]["goal"], each["verdict"]) for each in ran.json["candidates"]]
    assert (ran.code, found) == (1, [(9, "met"), (10, "missed")])


@pytest.mark.parametrize(
    "arguments, told",
    [
        (["--goal", "fun"], "is not a goal"),
        (["--goal", "turms=3"], "Did you mean 'turns'"),
        (["--goal", "ties=5"], "Write it as 5%"),
        (["--goal", "turns=5%"], "is a number"),
        (["--goal", "turns=9..3"], "runs downwards"),
        (["--goal", "success=50%"], "no measure in this game"),
        (["--trials", 1], "from 2 to 2,000"),
    ],
)
def test_bad_input_exits_2(arguments, told):
    ran = run("tune", "race.py", "goal", *arguments, *QUICK, "--json")
    assert (ran.code, told in ran.json["error"]) == (2, True)


def test_without_optuna_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    ran = run("tune", "race.py", "goal")
    assert (ran.code, ".[tune]" in ran.err) == (2, True)
