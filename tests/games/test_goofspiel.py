import pytest
from support.odds import margin, random_games, share_won

from playbench.testing import Table


def test_the_single_highest_bid_takes_the_prize_and_all_bids_are_spent():
    t = Table("goofspiel", players=3, decks={"prizes": ["9", "12"]})
    t.turn("4", "11", "4")
    t.turn("13", "1", "13")
    assert [player.score for player in t.players] == [0, 9, 0]
    assert [len(player.hand) for player in t.players] == [11, 11, 11]


def test_level_scores_share_the_win_after_the_last_prize():
    t = Table("goofspiel", options={"highest": 3}, decks={"prizes": ["1", "2", "3"]})
    t.turn("2", "1")
    t.turn("3", "2")
    assert t.result is None
    t.turn("1", "3")
    assert (t.result.winners, t.result.scores) == ((0, 1), (3, 3))


def test_random_games_are_shared_at_the_known_rate():
    shared = sum(len(result.winners) == 2 for result in random_games("goofspiel", 2500))
    assert shared / 2500 == pytest.approx(0.014367, abs=margin(0.014367, 2500))


def test_matching_beats_random_and_one_higher_beats_matching():
    assert share_won("goofspiel", "match-the-prize", 60) > 0.85
    assert share_won("goofspiel", "one-higher", 4, against="match-the-prize") == 1
