"""The policy learns each kind of game."""

import pytest
from support.lessons import (
    BARGAIN,
    CATCH,
    CUP,
    EXPLORE,
    FENCE,
    FOLLOW,
    GOLF,
    MEMORY,
    NIM,
    RACE,
    RAREST,
    RECIPES,
    RECORDS,
    SOLO,
    TEAMS,
    TOGETHER,
    opening,
    results,
    wins,
)
from support.written import EXAMPLES, write

from playbench.bots.policy.chooser import network_of
from playbench.bots.trained.bot import TrainedBot
from playbench.bots.trained.league import train
from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match


@pytest.fixture
def game(tmp_path):
    return lambda source, **setting: load(write(tmp_path, source), **setting)


@pytest.mark.parametrize(
    ("source", "seats", "decisions", "chance"),
    [
        (NIM, (0,), 6_000, 0.6),
        (SOLO, (0,), 2_000, 0.5),
        (TOGETHER, (0, 1), 6_000, 0.25),
        (TEAMS, (0, 2), 2_500, 0.7),
        (GOLF, (0,), 3_000, 0.6),
        (RECIPES, (0,), 1_600, 0.2),
        (FOLLOW, (0,), 1_600, 0.25),
        (FENCE, (0,), 1_200, 0.01),
    ],
    ids=["nim", "solo", "together", "teams", "low score", "lists", "suits", "760 options"],
)
def test_it_learns_to_win(game, source, seats, decisions, chance):
    variant = game(source)
    assert wins(variant, None, seats=()) < chance + 0.15
    assert wins(variant, train(variant, 0, decisions)[0], seats) >= 0.9


@pytest.mark.parametrize(
    ("source", "decisions"),
    [(RAREST, 1_600), (BARGAIN, 1_600), (EXPLORE, 3_000)],
    ids=["rare cards", "offers", "directions"],
)
def test_it_learns_to_beat_chance_by_what_an_option_refers_to(game, source, decisions):
    variant = game(source)
    assert wins(variant, None, seats=()) < 0.4
    assert wins(variant, train(variant, 0, decisions)[0], (0,)) >= 0.8


@pytest.mark.parametrize("source", [CUP, RECORDS, MEMORY], ids=["dice", "records", "answers"])
def test_it_links_an_option_to_whatever_the_view_holds(game, source):
    variant = game(source)
    assert wins(variant, None, seats=()) < 0.4
    assert wins(variant, train(variant, 0, 4_000)[0], range(variant.players)) >= 0.85


def test_it_learns_a_race(game):
    variant = game(RACE)
    assert opening(variant, train(variant, 0, 2_000)[0])["snap"] > 0.95


def test_it_learns_in_real_time_within_one_long_game(game):
    variant = game(CATCH)
    (result,) = results(variant, train(variant, 0, 8_000)[0], games=1)
    assert result.scores[0] > 100  # of 150 balls, where chance catches about 45


def test_it_stays_unpredictable_where_it_must(game):
    variant = game("""
        class Rock(Game):
            def turn(self, player):
                a, b = self.ask_all("Show?", dict.fromkeys(self.players, range(3))).values()
                self.end(*self.players if a == b else [self.players[(b - a) % 3 == 1]])
        """)
    odds = opening(variant, train(variant, 0, 12_000)[0])
    assert list(odds.values()) == pytest.approx([1 / 3] * 3, abs=0.15)


def test_progress_leads_it_through_a_game_that_chance_never_ends(game):
    variant = game("""
        class Climber(Player):
            height = 0
        class Climb(Game[Climber]):
            def turn(self, player):
                step = self.ask(player, "Which hold?", list("abcdef"))
                player.height = player.height + 1 if step == "d" else max(0, player.height - 1)
                if player.height == 30:
                    self.end(player)
            def progress(self, player):
                return player.height
        """)
    assert not results(variant, None, seats=(), games=1)[0].finished
    assert wins(variant, train(variant, 0, 6_000)[0], games=10) == 1


def test_it_beats_random_players_at_pig():
    variant = load(f"{EXAMPLES / 'pig.py'}@quick")
    assert wins(variant, train(variant, 0, 5_000)[0]) > 0.8


def test_seats_that_bid_together_bid_alike():
    variant = load(EXAMPLES / "goofspiel.py", players=3)
    network = network_of(train(variant, 0, 1_500)[0])
    first, *others = map(network.chances, Match(variant, 0).questions.values())
    assert max(first) > 1.5 * min(first)
    assert others == [pytest.approx(first, rel=1e-4)] * 2


def test_denied_its_best_choice_it_takes_the_next_best(game):
    variant = game(GOLF)
    trained, question = train(variant, 0, 2_000)[0], Match(variant, 0).questions[0]
    bot, odds = TrainedBot(trained), network_of(trained).chances(question)
    assert odds[0] > odds[1] > odds[2]
    picks = [bot.choose_among(question, [2, 1]) for _ in range(500)]
    assert set(picks) <= {1, 2}
    assert picks.count(1) / 500 == pytest.approx(odds[1] / (odds[1] + odds[2]), abs=0.08)
    assert bot.choose_among(question, [2]) == 2
    with pytest.raises(ValueError, match="At least one"):
        bot.choose_among(question, [])
