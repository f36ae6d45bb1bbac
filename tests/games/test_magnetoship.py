from collections import Counter
from functools import cache
from math import factorial, prod, sqrt

import pytest
from support.odds import margin, random_games, rigged_turn

from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.engine.play.match import Match
from playbench.engine.play.strategies import StrategyBot
from playbench.testing import Table

IDEAL = {"catch_chance": 0.0, "hold_chance": 0.0, "jolt_chance": 0.0}
YES, NO = 0.0, 0.99
# The first seat's pins fill A to D, and the second's E to H, in the top five rows.
LEFT = [f"{column}{row}" for column in "ABCD" for row in range(1, 6)]
RIGHT = [f"{column}{row}" for column in "EFGH" for row in range(1, 6)]
PINS = [hole for pair in zip(LEFT, RIGHT, strict=True) for hole in pair]


def table(first="H1 H5", second="A1 A5", **options):
    """Only the named magnets are still up."""
    answers = [*PINS, *RIGHT[:10], *LEFT[:10]]
    t = Table("magnetoship", options=options, answers=answers, dice=["Seat 1"])
    holes = {hole.name: hole for hole in t.game.pins}
    for player, names in zip(t.players, (first.split(), second.split()), strict=True):
        player.magnets = [t.game.hide(holes[name], player, among=holes.values()) for name in names]
        t.game.after(player).score = 10 - len(names)
    return t


def first(options):
    return options[0]


def up(t, seat):
    return " ".join(sorted(magnet.value.name for magnet in t.players[seat].magnets))


def test_twenty_pins_each_and_ten_secret_magnets_on_the_rivals_pins():
    t = table()
    assert [asked.player.seat for asked in t.asked[:40]] == [0, 1] * 20
    assert [len(asked.options) for asked in t.asked[40:]] == list(range(20, 10, -1)) * 2
    assert sorted(map(str, t.asked[40].options)) == RIGHT
    assert t.view(0)["players"][1]["has"]["magnets"] == [{"type": "secret"}] * 2
    assert t.log(0).count("Seat 2 chooses in secret.") == 10


def test_players_take_turns_to_pull_their_own_pins():
    t = table(**IDEAL)
    t.turn("A1")
    assert sorted(map(str, t.asked[0].options)) == LEFT
    assert (up(t, 1), t.players[0].score) == ("A5", 9)
    assert t.turn("E1").seat == 1
    t.turn("A5")
    assert (t.result.winners, t.result.reason) == ((0,), "all ten magnets felled")


@pytest.mark.parametrize(
    ("below", "luck", "after"),
    [("A5", 0.69, "A5 A5"), ("A5", 0.71, "A5"), ("B5", 0.19, "B5 B5"), ("B5", 0.21, "B5")],
)
def test_a_caught_magnet_is_not_felled(below, luck, after):
    t = table(second=f"A1 {below}")
    t.turn("A1", dice=[luck])
    assert up(t, 1) == after
    assert t.players[0].score == 10 - len(after.split())


def test_only_the_owner_learns_of_a_catch():
    caught, missed = table(), table(second="B4 C5")
    caught.turn("A1", dice=[YES])
    missed.turn("A1")
    assert caught.log(1)[-2:] == [
        "Your magnet at A5 catches what fell from A1.",
        "No magnet drops to the floor.",
    ]
    assert (caught.log(0), caught.view(0)) == (missed.log(0), missed.view(0))


def test_an_overloaded_clump_falls_with_what_it_caught():
    t = table(second="A1 A1 A5 A5 D1")
    t.turn("A1", dice=[YES])
    assert up(t, 1) == "D1"


def test_a_magnet_held_through_the_board_falls_when_its_holder_does():
    t = table("E1 H5", "D1 A5")
    t.turn("D1", dice=[YES, NO])
    assert up(t, 1) == "A5 D1"
    t.turn("E1", dice=[NO, NO])
    assert (up(t, 0), up(t, 1)) == ("H5", "A5")


def test_two_magnets_hold_each_other_until_the_pins_run_out():
    t = table("E1", "D1 A5", hold_chance=1.0, jolt_chance=0.0, catch_chance=0.0)
    for hole in PINS:
        t.turn(hole)
    assert (up(t, 0), up(t, 1)) == ("E1", "D1")
    assert (t.result.winners, t.result.reason) == ((0, 1), "the pins ran out")


@pytest.mark.parametrize(
    ("second", "dice", "winners"), [("A5", [YES], (1,)), ("D1", [NO, YES], (0, 1))]
)
def test_a_jolt_can_lose_the_game_on_your_own_pull(second, dice, winners):
    t = table("E1", second)
    t.turn("D1", dice=dice)
    assert t.result.winners == winners


@pytest.mark.parametrize(("reply", "winners"), [("H1", (0, 1)), ("H2", (0,))])
def test_equal_turns_gives_the_second_player_a_last_pull(reply, winners):
    t = table("H1", "A1", equal_turns=True)
    t.turn("A1")
    t.turn(reply)
    assert t.result.winners == winners


def test_exact_odds_with_ideal_magnets():
    t = table(**IDEAL)
    holes = {hole.name: hole for hole in t.game.pins}
    pins = [[holes[name] for name in side] for side in (LEFT, RIGHT)]
    hung = {hole: t.game.hide(hole, among=[hole]) for hole in holes.values()}

    @cache
    def pull(mine, theirs, left, hits):
        """The first seat's pull, through the rules: the rival's magnets after it, and who won."""
        for seat, count in enumerate(left):
            for number, hole in enumerate(pins[seat]):
                t.game.pins[hole] = t.players[seat] if number < count else None
        spots = pins[1][:mine], pins[0][1 - hits :][:theirs]
        for player, own in zip(t.players, spots, strict=True):
            player.magnets, t.game.after(player).score = [hung[h] for h in own], 10 - len(own)
        result = rigged_turn(t, 0, ask=lambda *_: pins[0][0])
        return len(t.players[1].magnets), result and result.winners

    @cache
    def clears(magnets, left):
        """The chance of each number of pulls. With ideal magnets, the sides do not interact."""
        odds = Counter()
        for hits, chance in ((1, magnets / left), (0, 1 - magnets / left)):
            if chance:
                up, winners = pull(1, magnets, (left, 20), hits)
                rest = {0: 1} if winners == (0,) else clears(up, left - 1)
                odds.update({pulls + 1: chance * way for pulls, way in rest.items()})
        return odds

    side = clears(10, 20)
    assert (min(side), side[20]) == (10, pytest.approx(1 / 2))
    assert sum(pulls * chance for pulls, chance in side.items()) == pytest.approx(210 / 11)
    games = [(min(2 * a - 1, 2 * b), side[a] * side[b]) for a in side for b in side]
    assert round(sum(chance for pulls, chance in games if pulls % 2), 5) == 0.67063
    assert round(sum(pulls * chance for pulls, chance in games), 4) == 36.3317


def test_unrigged_games_with_ideal_magnets_agree():
    count = 150
    games = random_games("magnetoship", count, options=IDEAL)
    pulls = [game.turns for game in games]
    assert 19 <= min(pulls) <= max(pulls) == 39
    assert sum(n % 2 for n in pulls) / count == pytest.approx(0.67063, abs=margin(0.67, count))
    assert sum(pulls) / count == pytest.approx(36.3317, abs=4 * 2.9 / sqrt(count))


@pytest.mark.parametrize("seed", range(5))
def test_magnets_up_and_felled_make_ten_on_each_side(seed):
    t = Table("magnetoship", options={"random_pins": True}, answers=[first] * 20, seed=seed)
    assert prod(len(asked.options) for asked in t.asked[:10]) / factorial(10) == 184_756
    while not t.result:
        t.turn(first)
        assert [len(each.magnets) + t.game.after(each).score for each in t.players] == [10, 10]


def test_each_viewer_sees_only_their_own_magnets_hang_and_fall():
    match = Match(load("magnetoship", options={**IDEAL, "random_pins": True}), 0, [0] * 21)
    puller = 1 - next(iter(match.questions))

    def magnets(viewer):
        shapes = match.view(viewer)["scenes"]["board"]["shapes"]
        boxes = [each for each in shapes if each["kind"] == "box" and each["width"] < 1]
        return len(boxes), sum(bool(each["path"]) for each in boxes)

    assert (magnets(puller), magnets(1 - puller)) == ((11, 0), (10, 1))
    assert (magnets(None), magnets("all")) == ((1, 0), (20, 1))


def test_a_steady_hand_jolts_fewer_of_its_own_magnets_down():
    variant = load("magnetoship", options={"random_pins": True, "jolt_chance": 1.0})
    bots = [StrategyBot("steady-hand", RandomBot()), RandomBot()]
    winners = [play_out(variant.start(seed), bots).winners for seed in range(40)]
    assert winners.count((0,)) > 2 * winners.count((1,))
