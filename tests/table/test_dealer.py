"""A worker's part, without a server around it."""

import gc
import json
import random
from pathlib import Path

import pytest
from support.serving import GAMES

from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.model.frozen import plain
from playbench.engine.model.state import State
from playbench.engine.play.match import Match
from playbench.store.matches import Progress
from playbench.table.protocol import Position, Press, Refused, encode
from playbench.table.worker import jobs
from playbench.table.worker.dealer import Dealer
from playbench.table.worker.frames import Replay
from playbench.table.worker.ticks import REWIND_TICKS


def position(variant, progress, bots=None, match="match"):
    names = tuple(f"Player {seat}" for seat in range(variant.players))
    return Position(
        *(match, variant.rules.file, Path(variant.rules.fingerprint), variant.version),
        *(plain(variant.options), 7, names, bots or (None,) * len(names), False),
        *(progress.sealed, progress.turn, len(progress.answers), progress.answers.copy()),
        progress.digest,
    )


@pytest.mark.parametrize(
    "game", [*library(), *(GAMES[g] for g in ("cellar", "stroll", "onlooker"))], ids=str
)
def test_a_match_built_again_from_the_store_after_any_move_is_the_same_match(game):
    variant, progress, chance = load(game), Progress(), random.Random(0)
    viewers, dealer = [None, 0], Dealer(position(variant, progress))
    dealt = dealer.begin(viewers)
    for _ in range(10):
        progress.add(dealt.step)
        rebuilt = Dealer(position(variant, progress))
        rebuilt.match.sealed = progress.sealed
        assert rebuilt.look(viewers).messages == dealt.messages
        asking = dealt.asking
        if dealt.result:
            break
        if asking.real_time:
            dealer.tick(viewers, [], 9)
            dealt = dealer.look(viewers)
        else:
            seat = asking.seats[0] if asking.seats else None
            count = 1 if asking.silent else len(dealer.match.questions[seat].options)
            dealt = dealer.answer(viewers, seat, asking.number, chance.randrange(count))


@pytest.mark.parametrize("game", ["bluff", "stroll"])
def test_a_move_leaves_no_older_copy_of_the_game_for_the_garbage_collector(game):
    dealer = Dealer(position(load(GAMES[game]), Progress()))
    asking = dealer.begin([0]).asking
    variant = dealer.match.state.variant

    def copies():
        return sum(type(o) is State and vars(o).get("variant") is variant for o in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        for _ in range(4):
            asking = dealer.answer([0], asking.seats[0], asking.number, 0).asking
            gc.collect(0)  # as the worker does
        left = copies()
    finally:
        gc.enable()
    gc.collect()
    assert left == copies() > 0


SERVE = """
from playbench import Game

class Serve(Game):
    def turn(self, player):
        if self.roll(3) == 1:
            player.score += self.ask(player, "How hard?", [1, 2])
        elif self.roll(2) == 1:
            moves = {p: ["rest", "hit"] for p in self.players}
            hits = self.ask_timed("Hit", moves, seconds=0.1, default="rest")
            player.score += hits[player] == "hit"
        if player.score > 15:
            self.end(player)
"""


def frames_of_a_rough_match(variant):
    """With late and wrong answers, and late presses against a bot, among the proper moves."""
    dealer, chance = Dealer(position(variant, Progress(), (None, "random"))), random.Random(0)
    dealt, sent = dealer.begin([0, 1]), []
    while len(sent) < 60 and not dealt.result:
        asking = dealt.asking
        try:
            if asking.real_time:
                dealt = dealer.tick([0, 1], [Press(0, "hit", asking.number - 2)], 1)
            else:
                seat, late = chance.choice(asking.seats), chance.choice([0, 0, 2])
                dealt = dealer.answer([0, 1], seat, asking.number - late, chance.randrange(3))
            sent.append(dealt.messages)
        except Refused:
            sent.append(dealer.look([0, 1]).messages)
    return sent


@pytest.mark.parametrize("game", ["snap", "stroll", "cellar", "serve"])
def test_nothing_reads_a_copy_of_the_game_that_was_taken_apart(game, tmp_path, monkeypatch):
    (tmp_path / "serve.py").write_text(SERVE, "utf-8")
    variant = load(GAMES.get(game, tmp_path / "serve.py"), players=2)
    monkeypatch.setattr("playbench.table.worker.players.secrets.randbits", lambda bits: 0)
    sent = frames_of_a_rough_match(variant)
    monkeypatch.setattr("playbench.engine.model.state.State.clear_away", lambda state: None)
    assert sent == frames_of_a_rough_match(variant)


def test_a_message_is_json_whatever_the_rules_put_in_it():
    for value in ('<b a="\\">\n♠', "half \ud83d", 2**80, {1: (0.5, None)}):
        assert json.loads(encode(value).decode()) == json.loads(json.dumps(value))


def pulls(dealer):
    return dealer.match.answers[::2]


def test_a_late_key_press_counts_from_the_tick_that_the_player_saw():
    variant = load(GAMES["tug"])
    dealer = Dealer(position(variant, Progress()))
    seen = json.loads(dealer.tick([0], [], 3).messages[0])["question"]
    dealer.tick([], [], 4)
    dealer.tick([], [Press(0, "pull", seen)], 1)
    assert pulls(dealer) == [0, 0, 0, 1, 1, 1, 1, 1]
    dealer.tick([], [Press(0, None, seen)], 1)  # let go at once: a tap still lasts a tick
    assert pulls(dealer) == [0, 0, 0, 1, 0, 0, 0, 0, 0]
    fresh = Match(variant, 7, dealer.match.answers, dealer.position.names)
    assert fresh.view(0) == dealer.match.view(0)
    assert fresh.log.entries == dealer.match.log.entries


def test_a_press_rewinds_only_so_far_and_never_what_is_committed():
    dealer = Dealer(position(load(GAMES["tug"]), Progress()))
    dealer.tick([], [], 25)
    dealer.tick([], [Press(0, "pull", 0)], 0)
    assert pulls(dealer) == [0] * (25 - REWIND_TICKS) + [1] * REWIND_TICKS
    committed = dealer.look([]).step.answers
    dealer.tick([], [Press(0, None, 0)], 1)
    assert dealer.match.answers == [*committed, 0, 0]


def test_real_time_is_committed_at_each_point_and_every_few_seconds():
    dealer = Dealer(position(load(GAMES["tug"]), Progress()))
    idle = [tick for tick in range(1, 200) if dealer.tick([], [], 1).step]
    assert idle == [180]
    dealer.tick([], [Press(1, "pull", 10**6)], 0)
    assert [tick for tick in range(1, 70) if dealer.tick([], [], 1).step] == [30, 60]


DOORS = """
from playbench import Game, strategy

class Doors(Game):
    def turn(self, player):
        door = self.ask(player, "Which door?", range(10))
        self.end(player if door == 6 else self.after(player))
"""
HABIT = """
    @strategy
    def habit(self, player, question):
        return {}
"""


def door_chosen(folder, rules, bot, strongest="auto"):
    (file := folder / "doors.py").write_text(rules, "utf-8")
    at = position(load(file), Progress(), (bot, None), match=f"{folder} {bot}")
    return jobs.run("think", (at, 0, 30, strongest), file, None, [])


def test_the_automatic_bot_sees_a_win_in_one(tmp_path):
    assert door_chosen(tmp_path, DOORS, "auto") == 6


def test_the_automatic_bot_follows_the_games_strategy(tmp_path):
    assert door_chosen(tmp_path, DOORS + HABIT.format(2), "auto") == 2


def test_once_coached_the_automatic_bot_is_the_stronger_one(tmp_path):
    (file := tmp_path / "doors.py").write_text(DOORS + HABIT.format(3), "utf-8")
    at = position(load(file), Progress(), ("auto", None), match=str(tmp_path))
    strongest = jobs.run("coach", (at,), file, None, [])
    assert (strongest, door_chosen(tmp_path, DOORS + HABIT.format(3), "auto", strongest)) == (
        "trained",
        6,
    )


def test_search_stands_in_for_a_strategy_that_fails_unless_it_was_asked_for(tmp_path):
    rules = DOORS + HABIT.format("question.notes['plan']")
    assert door_chosen(tmp_path, rules, "auto") == 6
    assert "line 11: KeyError" in door_chosen(tmp_path, rules, "habit").detail


def test_a_record_that_ends_in_a_crash_can_be_stepped_through_up_to_it():
    variant = load(GAMES["trouble"])
    replay = Replay(variant.start(0), [0, 0, 1])
    assert [still.answers for still in replay.stills] == [0, 1, 2, 3]
    at = position(variant, Progress(answers=[0, 0, 1]), match="crash")
    last = jobs.run("still", (at, "all", 9, 0, 0), variant.rules.file, None, [])
    assert "line 12: KeyError" in last["failure"].detail
    assert not last["open"]


def test_a_match_whose_moves_lead_to_another_game_is_not_shown_as_if_they_did(tmp_path):
    (file := tmp_path / "loose.py").write_text(
        "import random\n"
        "from playbench import Game\n"
        "class Loose(Game):\n"
        "    def turn(self, player):\n"
        "        player.score = random.getrandbits(60)\n"
        "        self.ask(player, 'Go?', ['yes'])\n",
        "utf-8",
    )
    variant, progress = load(file), Progress()
    progress.add(Dealer(position(variant, progress)).begin([]).step)
    outcome = jobs.run("look", (position(variant, progress, match="loose"), []), file, None, [])
    assert "no longer lead to the game that was played" in outcome.summary
