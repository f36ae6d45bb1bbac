"""What a report says of rulings whose effects are known."""

import json
import re
import shlex

import pytest
from support.cli import run

from playbench.engine.errors import InputError
from playbench.engine.loading.loader import load
from playbench.playtest.reporting import experiments, saved
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.rulings import switching
from playbench.playtest.rulings.reporting import playtest_with_rulings
from playbench.report.page import to_html
from playbench.report.rulings import summary
from playbench.workers import runner
from playbench.workers.runner import InProcess

RULES = """
from playbench import Game, option

class Race(Game):
    max_turns = 6
    whistle = option(True)
    head_start = option(0, choices=range(10))
    shake = option(False)
    tiebreak = option(False)
    trap = option(False)
    unread = option(False)

    def setup(self):
        self.players[0].score = self.head_start

    def turn(self, player):
        if self.shake:
            self.roll(6)
        if self.trap and self.roll(20) == 1:
            [].pop()
        player.score += self.roll(4) * self.speed(player)
        if self.whistle and player.seat == 1:
            best = self.leaders()
            self.end(*([self.pick(best)] if self.tiebreak else best))

    def speed(self, player):
        return 1
"""
CHOOSING = RULES.replace("return 1", 'return self.ask(player, "Go?", ["run", "rest"]) == "run"')


def ruling(option, **more):
    keys = {"question": f"What of {option}?", "answer": "As usual.", "option": option} | more
    return "[[ruling]]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in keys.items() if v)


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(experiments, "PLAYOUTS", 10**6)  # search is too dear to try

    def made(*rulings, rules=RULES, options=None, games=1000, quick=False, **plan):
        (tmp_path / "race").mkdir(exist_ok=True)
        (tmp_path / "race/rules.py").write_text(rules)
        (tmp_path / "race/rulings.toml").write_text("".join(rulings))
        plan = Plan(games=games, check=False, train_twice=False, **plan)
        variants = [load("race", options=options)]
        return playtest_with_rulings(variants, plan, InProcess(), quick=quick)

    return made


def outcomes(report):
    switches = [each.switches[0] for each in report.rulings]
    return [
        (s.verdict, {(e.kind, e.status) for e in s.effects if e.changes_verdict}) for s in switches
    ]


def finding(report, kind):
    return next(each for each in report.findings if each.kind == kind)


def test_each_switch_gets_the_verdict_that_it_has_earned(report):
    found = report(
        ruling("whistle"),
        ruling("head_start", other_value=1),
        ruling("tiebreak", invented=True, question="<b>Ties?"),
        ruling("trap"),
        ruling("shake"),
        ruling("unread"),
    )
    assert outcomes(found) == [
        ("changes", {("never-ends", "introduced")}),  # endless games have no ties, but no cure
        ("changes", {("seat-advantage", "introduced")}),
        ("changes", {("frequent-ties", "fixed")}),
        ("changes", {("crash", "introduced")}),
        ("changes-none", set()),
        ("not-tested", set()),  # the same games again test nothing
    ]
    seats = found.rulings[1].switches[0].effects[0]
    assert (seats.before.label, seats.after.label) == ("Seat 1 wins", "Seat 1 wins")
    assert (
        seats.before.low < 0.5 < seats.before.high and seats.after.low < 23 / 32 < seats.after.high
    )
    unread = ["may not read the option" in each.switches[0].message for each in found.rulings]
    assert unread == [False] * 5 + [True]
    assert not found.rules_failed  # the crash is not in the game as it stands
    assert finding(found, "frequent-ties").rulings[-1] == (
        "This rests on an invented part: \u201c<b>Ties?\u201d With tiebreak=True, it is gone."
    )
    assert finding(found, "no-decisions").rulings == []
    page = to_html(saved.checked(found.to_json(), "saved")).split("<script")[0]
    assert "<b>Ties?" not in page.replace("<b>&lt;", "") and "This rests on an invented" in page
    assert "1 invented part: 4 change a verdict, 1 changes no verdict and 1 was not tested" in page


@pytest.mark.parametrize(("bots", "verdict"), [("random", "not-tested"), ("keen", "changes-none")])
def test_only_skilled_players_clear_a_ruling_and_what_moved_is_named(report, bots, verdict):
    rules = CHOOSING.replace("option\n", "option, strategy\n").replace(
        "self.roll(6)", "player.score += 5"
    )
    rules += "    @strategy\n    def keen(self, player, question):\n        return 'run'\n"
    (switch,) = report(ruling("shake"), rules=rules, bots=[bots]).rulings[0].switches
    assert switch.verdict == verdict
    assert ("cannot clear a ruling" in switch.message) == (bots == "random")
    assert "moved by more than luck" in switch.message and re.search(
        "score” (rose|fell)", switch.message
    )
    assert "random" not in switch.commands[0]


def test_a_flaw_at_the_limit_does_not_come_and_go_with_a_switch_that_does_nothing(report):
    """A tenth of these games are ties, which is just what counts as too many."""
    rules, verdicts, flawed = RULES.replace("roll(4)", "roll(10)"), [], 0
    for seed in range(6):
        found = report(ruling("shake"), rules=rules, seed=seed, games=800)
        flawed += any(each.kind == "frequent-ties" for each in found.findings)
        verdicts.append(outcomes(found)[0][0])
    assert 0 < flawed < 6 and "changes" not in verdicts


def test_a_switched_ruling_is_played_the_usual_way_and_its_commands_run(report, monkeypatch):
    words = {"other_value": 2, "otherwise": "Two points.", "answer": "None."}
    found = report(ruling("head_start", **words), options={"head_start": 2})
    row = found.rulings[0]
    assert (row.answer, row.switched, row.other_answer) == ("Two points.", True, "None.")
    assert "With head_start=0, it is gone." in finding(found, "seat-advantage").rulings[0]
    monkeypatch.setattr(runner, "Workers", InProcess)
    for command in row.switches[0].commands:
        ran = run(*shlex.split(command)[1:], "--games", 20, "--json")
    assert ran.json["options"] == [{"name": "head_start", "before": 2, "after": 0}]


def test_what_was_not_tested_says_why_and_how(report, monkeypatch):
    monkeypatch.setattr(switching, "MOST_SWITCHES", 1)
    found = report(ruling("shake"), ruling("head_start"), ruling("trap"), games=30)
    assert outcomes(found) == [("not-tested", set())] * 3
    thin, open_ended, last = (each.switches[0] for each in found.rulings)
    assert "30 games" in thin.message and "only the first" in last.message
    assert thin.commands == ["playbench compare race race --players 2 --set shake=True"]
    assert "other_value" in open_ended.message
    assert open_ended.commands == ["playbench sweep race --players 2 head_start"]
    assert "--watch" in report(ruling("shake"), games=30, quick=True).rulings[0].switches[0].message


def test_only_bots_that_learnt_the_switch_settle_what_needs_skill(report, monkeypatch):
    monkeypatch.setattr(switching, "USUAL_TRAINING", 1)
    monkeypatch.setattr(switching, "MOST_TRAINED", 1)
    rules = CHOOSING.replace("self.head_start", "self.head_start + 2 * self.unread")
    rulings = ruling("shake"), ruling("head_start", other_value=3), ruling("unread")
    found = report(*rulings, rules=rules, training=1500, games=600)
    quiet, *edges = (each.switches[0] for each in found.rulings)
    trained, hinted = sorted(edges, key=lambda each: each.verdict)
    assert (quiet.verdict, quiet.bots) == ("not-tested", ["random", "random"])
    assert (trained.verdict, trained.bots) == ("changes", ["trained", "trained"])
    assert (hinted.verdict, hinted.effects) == ("not-tested", [])
    assert "random bots a verdict did change (turn order matters" in hinted.message


def test_a_finding_about_an_invented_part_says_so_and_costs_no_games(report, monkeypatch):
    monkeypatch.setattr(switching, "brief", None)
    rules = RULES.replace("return 1", "return 1 // (self.roll(9) - 1)").replace(
        "= self.head_start", '= 3; self.players[0].role, self.players[1].role = "Hare", "Snail"'
    )
    hare = ruling(None, invented=True, question="Who races?", covers=["hare", "Dragon"])
    found = report(hare, ruling(None, question="How fast?", covers="speed"), rules=rules, games=300)
    assert finding(found, "role-advantage").rulings == [
        "This is about an invented part: \u201cWho races?\u201d As usual."
    ]
    assert finding(found, "crash").rulings == [
        "This is about a ruling: \u201cHow fast?\u201d As usual."
    ]
    assert "covers Dragon, but" in found.rulings[0].notes[0] and not found.rulings[0].switches


def test_a_broken_file_leaves_the_rest_of_the_report(report):
    found = report(ruling("shaek"), games=200)
    assert found.rulings_error.startswith("rulings.toml, line 4: There is no option")
    assert finding(found, "frequent-ties") and "could not be read" in summary(found)


def test_rules_that_are_edited_meanwhile_do_not_lose_the_report(report, monkeypatch):
    def edited(*args, **more):
        raise InputError("The rules changed.")

    monkeypatch.setattr(switching, "brief", edited)
    found = report(ruling("shake"), games=200)
    assert finding(found, "frequent-ties") and outcomes(found) == [("not-tested", set())]
    assert "The rules changed." in found.rulings[0].switches[0].message
