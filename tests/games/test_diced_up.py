from collections import Counter
from functools import cache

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


def bolstered_round(t, position, bolsters):
    """The odds of each (position, winners, reason) after a round. Roll-offs are fair coins."""

    def play(pick):
        t.game.pool, t.players[0].score, t.players[1].score = position
        result = rigged_turn(
            t,
            0,
            roll=lambda sides: pick(range(1, sides + 1)),
            roll_off=pick,
            ask_all=lambda _, able: {player: pick(bolsters[player.seat]) for player in able},
        )
        return dice(t), result and result.winners, result and result.reason

    odds = Counter()
    for chance, outcome in every_way(play):
        odds[outcome] += chance
    return odds


def exact(*bolsters, start=(10, 0, 0)):
    """The chance of each fact about how a game goes on from `start`."""
    t = Table("diced-up")

    @cache
    def onward(position, rounds):
        facts = Counter()
        for (after, winners, reason), chance in bolstered_round(t, position, bolsters).items():
            assert sum(after) == 10
            if winners:
                pool = "short pool" if position[0] < 2 else "full pool"
                ends = dict.fromkeys(
                    [f"{rounds} rounds", pool, reason, f"seat {winners[0] + 1}"], 1
                )
            else:
                ends = onward(after, rounds + 1)
            facts.update({fact: chance * way for fact, way in ends.items()})
        return facts

    return onward(start, 1 if start[0] == 10 else 2)


def test_exact_odds_of_random_play_after_seat_one_takes_the_first_round():
    facts = exact(["bolster", "stand"], ["bolster", "stand"], start=(8, 2, 0))
    found = [facts[fact] for fact in ["4 rounds", "short pool", "a final roll-off", "seat 1"]]
    assert found == pytest.approx([0.046055, 0.294601, 0.113986, 0.656999], abs=1e-6)


def test_exact_worth_of_bolstering():
    assert exact(["bolster"], ["stand"])["seat 1"] == pytest.approx(0.549261, abs=1e-6)
    plain = exact(["stand"], ["stand"], start=(8, 2, 0))
    assert [plain["5 rounds"], plain["seat 1"]] == pytest.approx([1, 11 / 16])
    odds = bolstered_round(Table("diced-up"), (8, 2, 0), [["bolster"], []])
    assert odds[(6, 4, 0), None, None] == pytest.approx(20 / 27)


@pytest.mark.parametrize(("players", "known"), [(3, 0.039627), (4, 0.084853)])
def test_final_roll_offs_at_larger_tables(players, known):
    results = random_games("diced-up", 1500, players=players)
    share = sum(result.reason == "a final roll-off" for result in results) / 1500
    assert share == pytest.approx(known, abs=margin(known, 1500))
    assert {sum(result.scores) for result in results} == {5 * players}


def test_close_calls_beats_random():
    assert share_won("diced-up", "close-calls", 1200) > 0.5 + margin(0.5, 1200)
