from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from statistics import mean, stdev

import numpy as np
import pytest
from support.odds import margin, random_games, share_won

from playbench.testing import Table

GAME = "cards-of-the-trade"
FULL = [25, 50, 75, 100]


def held(t):
    return [sorted(corner.value for corner in player.corners) for player in t.players]


def reveal(*laid, **options):
    t = Table(GAME, players=len(laid), options=options)
    t.turn(*map(str, laid))
    return t


@pytest.mark.parametrize("laid", [(75, 75, 50), (75, 50, 25), (75, 25, 100)])
def test_the_sole_match_or_nearest_below_takes_the_bid(laid):
    assert held(reveal(*laid)) == [[25, 50, 100], [25, 50, 75, 75, 100], FULL]


@pytest.mark.parametrize("laid", [(25, 50, 100), (100, 50, 50)])
def test_all_over_or_a_tie_below_changes_nothing(laid):
    t = reveal(*laid)
    assert held(t) == [FULL] * 3
    assert t.turn("25", "50", "50").seat == 1


def test_several_matches_go_to_the_bidder_who_needs_every_copy():
    t = reveal(50, 50, 25, 50)
    assert held(t) == [[25, 50, 50, 50, 75, 100], [25, 75, 100], FULL, [25, 75, 100]]
    assert t.result is None
    assert reveal(100, 100, 100).result.winners == (0,)


def test_the_bid_is_hidden_from_those_who_reply():
    assert reveal(75, 25, 50).log(1)[1] == "Seat 1 chooses in secret."


def test_a_player_with_no_corners_is_out():
    t = Table(GAME, players=4)
    t.put(t.players[0].corners, *list(t.players[1].corners)[1:])
    t.turn("25", "25", "25", "50")
    assert t.turn("100", "25", "50").seat == 2
    assert [asked.player.seat for asked in t.asked] == [2, 0, 3]


def test_options():
    paid = held(reveal(75, 50, 25, winner_pays=True))
    assert paid[:2] == [[25, 50, 50, 100], [25, 75, 75, 100]]
    assert reveal(75, 50, winner_pays=True).result.winners == (0, 1)
    assert reveal(100, 50, 50, tie_under="bidder").result.winners == (0,)


@pytest.mark.parametrize(
    ("players", "known"),
    [
        (2, "1/4 0 3/8 0 3/8 5/8"),
        (3, "3/8 1/16 1/4 3/32 7/32 1/16"),
        (4, "27/64 5/32 21/128 15/128 9/64 1/64"),
    ],
)
def test_exact_odds_of_the_first_reveal(players, known):
    seen = Counter()
    for laid in product(FULL, repeat=players):
        t = reveal(*laid)
        seen.update(t.events, ends=t.result is not None)
    kinds = ["sole match", "several match", "sole nearest under", "tied under", "all over", "ends"]
    assert [str(Fraction(seen[kind], 4**players)) for kind in kinds] == known.split()


@cache
def transfers(laid):
    """What the rules add to each player's count of each value. The bidder comes first."""
    return np.array([[own.count(v) - 1 for v in FULL] for own in held(reveal(*laid))])


def chain(players):
    """Each seat's chance, the mean length and the open positions, when all lay at random."""
    # A position is one number: a digit for each seat's count of each value, and then the bidder.
    digits = players * 4 ** np.arange(4 * players).reshape(players, 4)

    @cache
    def step(seats, laid):
        change = transfers(tuple(FULL[value] for value in laid))
        return int((digits[list(seats)] * change).sum())

    @cache
    def holdings(number):
        counts = number * players // digits % 4
        seats = [seat for seat in range(players) if counts[seat].any()]
        winners = [seat for seat in seats if counts[seat].max() == players]
        return [tuple(np.flatnonzero(own).tolist()) for own in counts], seats, winners

    start = int(digits.sum())
    queue, index, links, wins = [start], {start: 0}, [], []
    for row, position in enumerate(queue):
        number, bidder = divmod(position, players)
        values, still_in, _ = holdings(number)
        seats = (*(s for s in still_in if s >= bidder), *(s for s in still_in if s < bidder))
        ways = Counter(step(seats, laid) for laid in product(*(values[seat] for seat in seats)))
        wins.append([0] * players)
        for change, count in ways.items():
            after = number * players + change
            _, still_in, winners = holdings(after // players)
            if winners:
                wins[row][winners[0]] += count / ways.total()
                continue
            after += next((seat for seat in still_in if seat > bidder), still_in[0])
            if after not in index:
                index[after] = len(queue)
                queue.append(after)
            links.append((index[after], row, count / ways.total()))
    to, origin, chance = map(np.array, zip(*links, strict=True))
    now, visits = np.eye(1, len(queue))[0], 0
    while now.sum() > 1e-10:
        visits, now = visits + now, np.bincount(to, chance * now[origin], len(queue))
    return [*(visits @ np.array(wins)), visits.sum()], len(queue)


def test_exact_odds_of_whole_games():
    assert chain(2)[0] == pytest.approx([3 / 11, 8 / 11, 1.6])
    figures, positions = chain(3)
    assert figures[:3] == pytest.approx([0.33044, 0.32934, 0.34022], abs=5e-6)
    assert (round(figures[3], 4), positions) == (6.9483, 7149)


def test_unrigged_games_agree_with_the_exact_odds():
    results = random_games(GAME, 1600, players=3)
    turns, first = [result.turns for result in results], 0.33044
    assert mean(r.winners == (0,) for r in results) == pytest.approx(first, abs=margin(first, 1600))
    assert mean(turns) == pytest.approx(6.9483, abs=4 * stdev(turns) / 40)


def test_best_odds_beats_random():
    assert share_won(GAME, "best-odds", 200, players=4) > 0.25 + margin(0.25, 200)
