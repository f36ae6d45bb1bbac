"""Each kind of finding, on a small game with that flaw and on its sound twin."""

from dataclasses import replace
from pathlib import Path

import pytest
from support.written import write

from playbench.bots.lineup import Lineup
from playbench.engine.loading.loader import load
from playbench.playtest.findings.assessing import assess
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.results import playtest
from playbench.workers.runner import InProcess

FLAWS = Path(__file__).parents[1] / "fixtures" / "flaws"
AT_RANDOM = Plan(["random"], games=1000, check=False)
TRAINED = Plan(games=250, training=4000, check=False)

PLANTED = {
    "seat-advantage": (AT_RANDOM, {"type": "seat", "id": 0}),
    "role-advantage": (AT_RANDOM, {"type": "role", "id": "giant"}),
    "instant-win": (AT_RANDOM, None),
    "frequent-ties": (AT_RANDOM, None),
    "no-decisions": (AT_RANDOM, None),
    "runaway-leader": (AT_RANDOM, None),
    "early-elimination": (AT_RANDOM, None),
    "never-ends": (AT_RANDOM, None),
    "strong-card": (AT_RANDOM, {"type": "card", "id": "Dragon"}),
    "weak-card": (AT_RANDOM, {"type": "card", "id": "Curse"}),
    "dead-card": (AT_RANDOM, {"type": "card", "id": "Palace"}),
    "luck-decides": (Plan(games=1000, training=1000, check=False), None),
    "dominant-choice": (TRAINED, {"type": "choice", "id": "gold"}),
    "dead-choice": (TRAINED, {"type": "choice", "id": "weeds"}),
}


def study(kind, version, plan):
    variant = load(f"{FLAWS / kind.replace('-', '_')}.py@{version}")
    with InProcess() as workers:
        return playtest([variant], plan, workers).to_json()


def verdict(report, kind):
    return next(c["verdict"] for c in report["tables"][0]["checks"] if c["kind"] == kind)


@pytest.mark.parametrize("kind", PLANTED)
def test_a_planted_flaw_is_found_and_pinned_on_its_subject(kind):
    plan, subject = PLANTED[kind]
    report = study(kind, "flawed", plan)
    [finding] = [each for each in report["findings"] if each["kind"] == kind]
    assert finding["subject"] == subject
    assert verdict(report, kind) == "flawed"
    assert finding["evidence"] or kind == "instant-win"
    assert finding["hint"]
    assert finding["example"].startswith("playbench replay ")


@pytest.mark.parametrize("kind", PLANTED)
def test_its_sound_twin_is_cleared(kind):
    plan = PLANTED[kind][0]
    report = study(kind, "sound", TRAINED if kind == "luck-decides" else plan)
    assert verdict(report, kind) == "fine"
    # Most twins are bare dice, and the one that never ends is a race that seat 1 starts.
    allowed = {"no-decisions"} - {kind} | ({"seat-advantage"} if kind == "never-ends" else set())
    assert {finding["kind"] for finding in report["findings"]} <= allowed


@pytest.mark.parametrize("version", ["sound", "flawed"])
def test_a_handful_of_games_settles_nothing(version):
    report = study("seat-advantage", version, Plan(["random"], games=30, check=False))
    assert verdict(report, "seat-advantage") == "too-few-games"


@pytest.mark.parametrize(
    ("second_edge", "random_edge", "expected"),
    [(0.2, 0, "flawed"), (-0.2, 0.2, "flawed"), (-0.2, 0, "not-tested")],
)
def test_an_edge_that_no_other_bot_bears_out_is_left_open(second_edge, random_edge, expected):
    def batch(name, edge):  # the option stands in for a bot's habit, as this game asks nothing
        variant = load(FLAWS / "seat_advantage.py", options={"edge": edge})
        with InProcess() as workers:
            played = Batch(variant, Lineup(("random",) * 2), 0).play(300, workers)
        return replace(played, lineup=Lineup((name,) * 2))

    others = batch("random", random_edge), batch("trained", second_edge)
    _, checks = assess(Evidence(batch("trained", 0.2), *others))
    assert next(c.verdict for c in checks if c.kind == "seat-advantage") == expected


ANY_STARTER = """
class G(Game):
    edge = option(0.0)
    def setup(self):
        self.next_turn(self.pick(self.players))
    def turn(self, player):
        self.roll(6, by=player)
        if self.round == 2:
            self.end(self.players[self.uniform() > 0.5 + self.edge])
"""


@pytest.mark.parametrize(("second_edge", "expected"), [(0.4, "flawed"), (0, "not-tested")])
def test_where_the_starter_varies_a_seats_edge_needs_a_witness(tmp_path, second_edge, expected):
    game = write(tmp_path, ANY_STARTER)

    def batch(edge, games):
        played = Batch(load(game, options={"edge": edge}), Lineup(("random",) * 2), 0)
        return replace(played.play(games, InProcess()), lineup=Lineup(("trained",) * 2))

    _, checks = assess(Evidence(batch(0.1, 1000), second=batch(second_edge, 60)))
    assert next(c.verdict for c in checks if c.kind == "seat-advantage") == expected


def test_a_real_but_tiny_edge_is_fine():
    variant = load(FLAWS / "seat_advantage.py", options={"edge": 0.015})
    with InProcess() as workers:
        report = playtest([variant], Plan(["random"], games=15_000, check=False), workers).to_json()
    assert report["tables"][0]["measures"]["win_share.0"]["low"] > 0.5
    assert verdict(report, "seat-advantage") == "fine"
