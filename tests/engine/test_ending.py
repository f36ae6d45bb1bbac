"""The sentence and the standings that end a story."""

import json

import pytest
from support.cli import run

from playbench.engine.observation.ending import ending

RULES = """
class Duellist(Player):
    losses = 0
    luck = 7
    grudges = 0
class Duel(Game[Duellist]):
    seats = 3
    layout = Layout(hide="grudges")
    def turn(self, player):
        self.ask(player, "Go?", ["yes"])
        a, b, c = self.players
        a.losses, a.grudges = 3, 1
        {}
"""


@pytest.mark.parametrize(
    ("winners", "reason", "sentence"),
    [
        ([0], "third loss", "Ada wins, and Bo loses. How it ended: third loss."),
        ([1], "Schachmatt!", "Bo wins, and Ada loses. How it ended: Schachmatt!"),
        ([0, 1], "", "Ada and Bo share the win."),
        ([], "all drowned", "Nobody wins. How it ended: all drowned."),
    ],
)
def test_the_reason_never_reads_as_the_winners_doing(winners, reason, sentence):
    result = {"winners": winners, "reason": reason, "finished": True}
    assert ending(result, ["Ada", "Bo"]) == sentence


@pytest.mark.parametrize(
    ("end", "lines"),
    [
        (
            "a.score, b.score, c.score = 1, 9, 4; self.end(b)",
            ["Seat 2 (won): score 9", "Seat 3 (lost): score 4", "Seat 1 (lost): score 1"],
        ),
        (
            "a.score, b.score, c.score, a.losses = 9, 1, 4, 0; self.end(b)",
            ["Seat 2 (won): score 1", "Seat 3 (lost): score 4", "Seat 1 (lost): score 9"],
        ),
        (
            "self.eliminate(a); self.end(c)",
            ["Seat 3 (won): losses 0", "Seat 2 (lost): losses 0", "Seat 1 (out): losses 3"],
        ),
    ],
    ids=["highest wins", "lowest wins", "no score"],
)
def test_a_story_ends_with_the_standings(write, end, lines):
    told = run("replay", write(RULES.format(end))).out.splitlines()
    assert [line.strip() for line in told[-3:]] == lines


def test_a_record_that_stops_early_names_no_winner(write, tmp_path):
    rules, file = write(RULES.format("b.score += 10; b.score > 30 and self.end(b)")), tmp_path / "r"
    run("replay", rules, "--out", file)
    file.write_text(json.dumps(json.loads(file.read_text()) | {"answers": [0, 0]}))
    told = run("replay", rules, "--record", file).out
    assert "before the game's end.\n  Seat 2: score 20\n  Seat 1: score 0" in told
