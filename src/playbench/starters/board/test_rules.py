"""Each test sets up a position, plays a turn and checks one rule. Run them with pytest."""

from pathlib import Path

from playbench.testing import Table

GAME = Path(__file__).parent


def test_a_bear_walks_by_either_die_or_both():
    table = Table(GAME)
    player = table.turn("Berry Patch", dice=[2, 4])  # the answer, then the dice
    assert [space.index for space in table.asked[0].options] == [2, 4, 6]
    assert player.score == 4


def test_wasps_take_no_more_than_a_bear_has():
    table = Table(GAME)
    table.players[0].score = 1
    assert table.turn("Wasps", dice=[5, 1]).score == 0


def test_rapids_carry_a_bear_on_and_no_more_happens():
    table = Table(GAME)
    player = table.turn("Rapids", dice=[4, 4])
    assert (player.space.index, player.score) == (12, 0)


def test_the_round_is_finished_after_a_bear_gets_home():
    table = Table(GAME)
    table.players[0].space = table.game.trail.at(-2)
    table.turn("Den", dice=[3, 5])
    assert table.result is None
    table.turn("Bramble", dice=[1, 2])
    assert table.result.winners == (0,)
    assert table.result.scores == (6, 1)
