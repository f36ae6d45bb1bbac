from collections import defaultdict

import pytest
from support.odds import rigged_turn, share_won

from playbench.testing import Table


def test_holding_banks_the_pot_and_a_one_loses_it():
    t = Table("pig")
    t.turn("roll", "roll", "hold", dice=[6, 2])
    t.turn("roll", "roll", dice=[5, 1])
    t.turn("roll", dice=[1])
    assert [player.score for player in t.players] == [8, 0]


@pytest.mark.parametrize(("version", "target"), [("standard", 100), ("quick", 50)])
def test_reaching_the_target_wins_without_holding(version, target):
    t = Table(f"pig@{version}")
    t.players[0].score = target - 5
    t.turn("roll", "roll", dice=[3, 2])
    assert t.result.winners == (0,)


class AskedAgain(Exception):
    pass


def turn_odds(t, score):
    """The chance of each score after one random turn. Rolls that make the same pot are merged."""
    ends, reach, rolls_to = defaultdict(float), defaultdict(float, {0: 1.0}), {0: []}
    for pot in range(t.game.target):
        for die in [None, *range(1, 7)] if pot in rolls_to else []:
            dice = [*rolls_to[pot], die]
            left, chance = dice[::-1], reach[pot] / (12 if die else 2)

            def ask(*_, left=left):
                if not left:
                    raise AskedAgain
                return "roll" if left[-1] else "hold"

            t.players[0].score = score
            try:
                rigged_turn(t, 0, ask=ask, roll=lambda _, left=left: left.pop())
                ends[t.players[0].score] += chance
            except AskedAgain:
                reach[t.game.pot] += chance
                rolls_to.setdefault(t.game.pot, dice)
    return ends


def test_the_first_seat_wins_its_exact_share_of_random_games():
    t = Table("pig")
    odds = [turn_odds(t, score) for score in range(100)]
    racing, first_wins = {0: 1.0}, 0.0
    while (unfinished := sum(racing.values())) > 1e-5:
        after = defaultdict(float)
        for score, chance in racing.items():
            for end, step in odds[score].items():
                after[min(end, 100)] += chance * step
        first_wins += after.pop(100, 0) * unfinished
        racing = after
    assert first_wins == pytest.approx(0.512658, abs=1e-6)


@pytest.mark.parametrize("strategy", ["hold-at-20", "keep-pace"])
def test_strategies_beat_random(strategy):
    assert share_won("pig", strategy, 60) > 0.85
