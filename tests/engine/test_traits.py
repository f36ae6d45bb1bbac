"""What kind of game it is comes from declarations and from play, and never from the source."""

import sys

import pytest
from support.cli import run
from support.written import write

from playbench import playtest
from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import play_random
from playbench.engine.words import command_line


def game(folder, turn, more="", seats=2):
    lines = "\n".join(f"        {line}" for line in turn.split("\n"))
    more = "\n".join(f"    {line}" for line in more.split("\n"))
    return write(
        folder,
        f"class G(Game):\n    seats = {seats}\n{more}\n    def turn(self, player):\n{lines}\n",
    )


@pytest.mark.parametrize(
    ("turn", "more", "turns", "finished"),
    [
        ("pass  # see self.max_turns", "", 3, False),
        ("self.log('self.max_turns')", "", 3, False),
        ("pass", "def unused(self): return self.max_turns", 3, False),
        ("if self.round > self.max_turns: self.end()", "", 13, True),
        ("if self.round > getattr(self, 'max_' + 'turns'): self.end()", "", 13, True),
        ("if self.round > G.max_turns: self.end()", "", 13, True),
        ("if player.seat == 3 and self.round == self.max_turns: self.end()", "", 12, True),
        ("self.max_turns", "", 2_000, False),
    ],
)
@pytest.mark.parametrize("limit", ["3", "option(3)"])
def test_the_turn_limit_is_lifted_only_for_rules_that_use_it(
    tmp_path, turn, more, turns, finished, limit
):
    if "G.max" in turn and limit != "3":
        limit = "2 + 1"  # on the class, an option is not yet a number
    result = play_random(load(game(tmp_path, turn, f"max_turns = {limit}\n{more}", seats=4)), 0)
    assert (result.turns, result.finished) == (turns, finished)


ALL = "self.ask_all('Go', {p: [1, 2] for p in self.players})"


@pytest.mark.parametrize(
    ("turn", "more", "simultaneous"),
    [
        (ALL, "", True),
        ("self.play(player)", f"def play(self, who): {ALL}", True),
        (f"{ALL}; player.score += 1", "", False),
        (f"{ALL}; self.log(player, 'deals')", "", False),
        (f"{ALL}; self.dealer = player", "", False),
        ("for p in self.players: p.score += p is player", "", False),
        (f"{ALL}\nif self.round == 5: self.roll(6, by=player)", "", False),
        (f"{ALL}; player.score += 1", "simultaneous = True", True),
        (ALL, "simultaneous = False", False),
    ],
)
def test_a_turn_is_everyones_if_it_makes_no_use_of_its_player(tmp_path, turn, more, simultaneous):
    file = game(tmp_path, turn, f"max_turns = 12\n{more}")
    assert ("Turn 1: Seat" not in run("replay", file).out) == simultaneous


CLIMB = """self.hp += self.ask(player, "Go", [1, 2])
if self.hp >= {}: self.end({})
if self.round > 9: self.end()"""


@pytest.mark.parametrize(
    ("turn", "more", "contest"),
    [
        (CLIMB.format(6, "*self.players"), "", "cooperative"),
        (CLIMB.format(6, "*self.remaining"), "", "cooperative"),
        (CLIMB.format(6, "self.players[0], self.players[1]"), "", "cooperative"),
        (CLIMB.format(90, "*self.remaining") + "\nplayer.score += self.roll(6)", "", "cooperative"),
        (CLIMB.format(90, "player"), "", "competitive"),
        (CLIMB.format(6, "*self.leaders()"), "", "competitive"),
        (
            CLIMB.format(6, "*[p for p in self.players if p.score == player.score]"),
            "",
            "competitive",
        ),
        (CLIMB.format(6, "*self.players"), "cooperative = False", "competitive"),
        (CLIMB.format(6, "player"), "cooperative = True", "cooperative"),
        (CLIMB.format(6, "player"), "cooperative = option(True)", "cooperative"),
        (
            "for p in self.players: p.team = ''\nself.end(self.pick(self.players))",
            "",
            "competitive",
        ),
        ("for p in self.players: p.team = 'us'\nself.end()", "", "cooperative"),
    ],
)
def test_players_cooperate_unless_an_ending_can_tell_them_apart(tmp_path, turn, more, contest):
    file = game(tmp_path, turn, f"hp = 0\n{more}")
    assert load(file).endings.cooperative() == (contest == "cooperative")


def test_a_report_of_a_game_that_is_always_won_together_finds_no_ties(tmp_path):
    file = game(tmp_path, CLIMB.format(6, "*self.remaining"), "hp = 0")
    report = playtest.report(file, bots="random", games=60, jobs=1)
    assert report["tables"][0]["contest"] == "cooperative"
    assert "frequent-ties" not in [finding["kind"] for finding in report["findings"]]


@pytest.mark.parametrize("between", ["\n", "; "])
def test_two_questions_asked_through_one_helper_are_two_questions(tmp_path, between):
    asks = [
        "player.score += 3 * self.yes(player, 'Gold?')",
        "player.score -= 3 * self.yes(player, 'Poison?')",
    ]
    turn = between.join(asks) + "\nif self.round > 3: self.end(*self.leaders())"
    file = game(
        tmp_path,
        turn,
        "def yes(self, p, prompt): return self.ask(p, prompt, ['yes', 'no']) == 'yes'",
    )
    table = playtest.report(file, games=200, training=4_000, jobs=1)["tables"][0]
    taken = {(row["question"], row["choice"]): row for row in table["choices"]}
    assert (
        taken["Gold?", "yes"]["taken"]["estimate"]
        > 0.9
        > 0.1
        > taken["Poison?", "yes"]["taken"]["estimate"]
    )
    assert [taken[prompt, "yes"]["line"] for prompt in ("Gold?", "Poison?")] == [
        6,
        6 + (between == "\n"),
    ]


def test_printed_commands_are_quoted_for_the_system(monkeypatch):
    words = ["my game@v2", "--bots", "a,b", "--set", "who=O'Neil", "C:\\games\\a.py"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(words) == '"my game@v2" --bots "a,b" --set "who=O\'Neil" C:\\games\\a.py'
    monkeypatch.setattr(sys, "platform", "linux")
    assert command_line(words[:3]) == "'my game@v2' --bots a,b"
