from collections import Counter
from functools import cache
from itertools import product
from math import prod

import numpy as np
import pytest
from support.odds import every_way, margin, random_games, rigged_turn, share_won

from playbench.testing import Table


def table(pool, *stashes, **options):
    t = Table("diced-up", players=len(stashes), options=options)
    t.game.pool = pool
    for player, stash in zip(t.players, stashes, strict=True):
        player.score = stash
    return t


def dice(t):
    return (t.game.pool, *(player.score for player in t.players))


def test_the_highest_roll_stashes_the_round_and_nobody_can_bolster_at_first():
    t = Table("diced-up", players=3)
    assert dice(t) == (15, 0, 0, 0)
    t.turn(dice=[2, 5, 2])
    assert dice(t) == (12, 0, 3, 0)


@pytest.mark.parametrize(
    ("half", "rolls", "after"),
    [
        ("exact", [3, 4, 3], (6, 4, 0)),
        ("down", [3, 4, 3, 1, 2], (5, 1, 4)),
        ("up", [3, 5, 3, 2, 1], (6, 4, 0)),
    ],
)
def test_a_bolster_adds_half_a_die(half, rolls, after):
    t = table(8, 2, 0, half=half)
    t.turn("bolster", dice=rolls)
    assert dice(t) == after


def test_beating_bolsterers_takes_both_dice_of_each_and_one_bonus():
    t = table(9, 3, 3, 0)
    t.turn("bolster", "bolster", dice=[1, 1, 6, 6, 6])
    assert dice(t) == (5, 2, 2, 6)


def test_no_bonus_for_a_bolsterer_or_from_an_empty_pool():
    both, last = table(6, 2, 2), table(2, 4, 4)
    both.turn("bolster", "bolster", dice=[1, 6, 2, 2])
    last.turn("bolster", "stand", dice=[1, 6, 2])
    assert (dice(both), dice(last), last.result.winners) == ((4, 1, 5), (0, 3, 7), (1,))


def test_only_the_highest_roll_off_until_one_is_left():
    t = Table("diced-up", players=4)
    t.turn(dice=[5, 1, 5, 5, 3, 2, 3, 1, 6])
    assert dice(t) == (16, 0, 0, 0, 4)


def test_a_short_pool_is_played_for_and_level_stashes_roll_off():
    t = table(1, 4, 5)
    t.turn("stand", "stand", dice=[6, 1, 2, 2, 3, 4])
    assert (dice(t), t.result.winners, t.result.reason) == ((0, 5, 5), (1,), "a final roll-off")


def test_stop_when_short():
    t = table(3, 4, 3, stop_when_short=True)
    t.turn("stand", "stand", dice=[1, 6])
    assert (dice(t), t.result.winners) == ((1, 4, 5), (1,))


def test_declare_first_asks_before_the_rolls():
    t = table(8, 2, 0, declare_first=True)
    t.turn("stand", dice=[1, 6])
    assert "chooses stand" in t.log()[1]


def test_winner_die_returns_and_the_game_still_ends():
    t = table(10, 0, 0, winner_die_returns=True)
    t.turn(dice=[6, 1])
    assert dice(t) == (9, 1, 0)
    assert sum(t.finish().scores) == 10


@cache
def totals(bolsters):
    """The odds of each total that the rules give a plain or a bolstered roll."""
    t, odds = Table("diced-up"), Counter()

    def play(pick):
        t.game.pool, t.players[0].score = 8, 2
        rigged_turn(
            t,
            0,
            roll=lambda sides, by: 1 if by.seat else pick(range(1, sides + 1)),
            roll_off=lambda _, tied: tied[0],
            ask_who_bolsters=lambda: t.players[:bolsters],
        )
        return t.players[0].rolled

    for chance, total in every_way(play):
        odds[total] += chance
    return odds


@cache
def takes_the_round(own, rivals):
    """A roller's chance against these rivals. Each is 1 for a bolster. Roll-offs are even."""
    chance = 0
    for total, odds in totals(own).items():
        level = [1]  # by how many rivals tie, with none above
        for rival in map(totals, rivals):
            level = np.convolve(
                level, [sum(p for n, p in rival.items() if n < total), rival[total]]
            )
        chance += odds * sum(each / sharing for sharing, each in enumerate(level, 1))
    return chance


def exact(start, bolsters):
    """The chance of each fact about a game from `start`, if seats bolster with these chances.

    The rules play each round once for each choice of bolsters and each winner.
    """
    t, count = Table("diced-up", players=len(bolsters)), len(bolsters)

    def play(position, risked, winner):
        t.game.pool = position[0]
        for player, stash in zip(t.players, position[1:], strict=True):
            player.score = stash
        tied = []
        result = rigged_turn(
            t,
            0,
            roll=lambda _, by: 6 if by.seat == winner else 1,
            roll_off=lambda _, best: tied.append(best) or best[0],
            ask_all=lambda _, able: {p: "bolster" if risked[p.seat] else "stand" for p in able},
        )
        return dice(t), result, tied[-1]

    @cache
    def onward(position, rounds):
        facts = Counter()
        chances = [each * bool(stash) for each, stash in zip(bolsters, position[1:], strict=True)]
        for risked in product((0, 1), repeat=count):
            likely = prod(c if risks else 1 - c for c, risks in zip(chances, risked, strict=True))
            for winner in range(count if likely else 0):
                rivals = risked[:winner] + risked[winner + 1 :]
                chance = likely * takes_the_round(risked[winner], tuple(sorted(rivals)))
                after, result, richest = play(position, risked, winner)
                assert sum(after) == 5 * count
                if result:
                    ends = {f"{rounds} rounds": 1, result.reason: 1, "short": position[0] < count}
                    ends["seat 1"] = (t.players[0] in richest) / len(richest)
                else:  # the other seats play alike, so their order does not matter
                    ends = onward((*after[:2], *sorted(after[2:])), rounds + 1)
                for fact, way in ends.items():
                    facts[fact] += chance * way
        return facts

    return onward(start, 1 + any(start[1:]))


def test_exact_odds_of_a_bolster_against_a_plain_roll():
    t, won, level = Table("diced-up"), 0, 0
    for rolls in product(range(1, 7), repeat=3):
        t.game.pool, t.players[0].score, t.players[1].score = 8, 2, 0
        left, best = list(rolls), []
        rigged_turn(
            t,
            0,
            roll=lambda _, by, left=left: left.pop(),
            roll_off=lambda _, tied, best=best: best.extend(tied) or tied[0],
            ask_all=lambda _, able: dict.fromkeys(able, "bolster"),
        )
        won, level = won + (t.players[0] in best) / len(best), level + (len(best) == 2)
    assert (level, won) == (216 / 18, 216 * 20 / 27)
    assert takes_the_round(1, (0,)) == pytest.approx(20 / 27)


@pytest.mark.parametrize(
    ("players", "known"),
    [
        (2, [0.046055, 0.294601, 0.113986, 0.656999, 0.549261]),
        (3, [0.008778, 0.485546, 0.039627, 0.559388, 0.398075]),
        (4, [0, 0.575776, 0.084853, 0.508299, 0.349326]),
    ],
)
def test_exact_odds_of_whole_games(players, known):
    rest = [0] * (players - 1)
    after_round_1 = exact((4 * players, players, *rest), [0.5] * players)
    found = [after_round_1[fact] for fact in ["4 rounds", "short", "a final roll-off", "seat 1"]]
    alone_in_bolstering = exact((5 * players, 0, *rest), [1, *rest])["seat 1"]
    assert [*found, alone_in_bolstering] == pytest.approx(known, abs=1e-6)
    assert after_round_1["4 rounds"] + after_round_1["5 rounds"] == pytest.approx(1)


def test_with_no_bolstering_there_are_five_rounds():
    facts = exact((8, 2, 0), [0, 0])
    assert [facts["5 rounds"], facts["seat 1"]] == pytest.approx([1, 11 / 16])


def test_unrigged_games_agree_and_favour_no_seat():
    results = random_games("diced-up", 1500, players=4)
    for known, happened in [
        (0.084853, [result.reason == "a final roll-off" for result in results]),
        *((1 / 4, [result.winners == (seat,) for result in results]) for seat in range(4)),
    ]:
        assert sum(happened) / 1500 == pytest.approx(known, abs=margin(known, 1500))


def test_close_calls_beats_random():
    assert share_won("diced-up", "close-calls", 1200) > 0.5 + margin(0.5, 1200)
