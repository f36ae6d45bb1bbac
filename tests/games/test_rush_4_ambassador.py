from collections import Counter
from string import ascii_uppercase

import pytest
from support.odds import margin, share_won

from playbench.testing import Table

ADS = ["Fun Festival", "Cheerful Concert", "Radio Podcast", "Charity Event"]


def table(*poster, players=1, **options):
    """The first seat makes the poster for the Fun Festival."""
    t = Table("rush-4-ambassador", players=players, options=options, decks={"ads": ADS})
    t.put(t.players[0].poster, *poster)
    return t


def turn(t, circles, *answers):
    t.put(t.game.bag, *circles, *"BGJ"[len(circles) :])
    return t.turn(*answers)


def blocks(runner):
    return runner.blocks.energy, runner.blocks.protection, runner.blocks.chance


def test_the_ads_and_the_bag():
    t = table(players=4)
    letters = [Counter(n for n in p.ad.top.needs if len(n) == 1) for p in t.players]
    assert [(each.total(), len(each)) for each in letters] == [
        (11, 10),
        (15, 10),
        (12, 9),
        (12, 10),
    ]
    every = sum(letters, Counter())
    assert [every.total(), *(every[letter] for letter in "ECTAR")] == [50, 6, 5, 5, 4, 4]
    assert set(ascii_uppercase) - set(every) == set("BGJKMQWXZ")
    bag = Counter(circle.name for circle in t.game.bag)
    assert Counter(name for p in t.players for name in p.ad.top.needs) <= bag
    assert set(ascii_uppercase) <= set(bag)
    assert sum(circle.type in ("weather", "crowd") for circle in t.game.bag) == 20
    assert [blocks(player) for player in t.players] == [(7, 7, 7)] * 4


def test_a_runner_keeps_one_circle_that_is_still_needed():
    t = table("F", "U")
    runner = turn(t, ["F", "U", "N"], "F")
    assert sorted(map(str, t.asked[0].options)) == ["F", "N"]
    assert (runner.held(), len(t.game.discard), runner.score) == (["U", "F", "F"], 2, 23)


def test_an_empty_bag_is_refilled():
    t = table()
    t.game.bag.move_all(t.game.discard)
    t.turn("F", decks={"bag": list("FBG")})
    assert (len(t.game.bag), len(t.game.discard)) == (91, 2)


def test_weather_takes_protection_and_then_energy():
    t = table()
    t.players[0].blocks.protection = 2
    assert blocks(turn(t, ["Rain", "Fierce Wind", "Rain"], "wait", "wait")) == (6, 0, 7)


@pytest.mark.parametrize("crowd", ["Fans from the Left", "Fans from the Right"])
def test_crowds_take_items_and_a_blank_poster_costs_energy(crowd):
    t = table("F", "U")
    runner = turn(t, [crowd], "U")
    assert (runner.held(), blocks(runner)) == (["F"], (7, 7, 7))
    assert blocks(turn(t, [crowd], "F")) == (6, 7, 7)
    assert blocks(turn(t, [crowd])) == (5, 7, 7)


@pytest.mark.parametrize("both", [False, True])
def test_a_refill_takes_a_blue_block_and_leaves_six(both):
    t = table(refill_both=both)
    t.players[0].blocks.energy, t.players[0].blocks.protection = 3, 1
    assert blocks(turn(t, ["Rain"], "refill")) == (7 if both else 3, 7, 6)
    t.players[0].blocks.energy, t.players[0].blocks.protection = 1, 3
    assert blocks(turn(t, ["Fans from the Left"])) == (7, 7 if both else 3, 5)


def test_a_runner_can_lose_63_blocks():
    t = table(circles=1, rounds=100)
    while not t.result:
        t.put(t.game.bag, "Rain")
        runner = t.players[0]
        t.turn(*["refill"] * (runner.blocks.protection == 1 and runner.blocks.chance > 0))
    assert (t.result.turns, t.result.winners, t.result.reason) == (63, (), "out of energy")


def test_an_icon_or_a_word_restores_energy_once():
    t = table("F", "U")
    t.players[0].blocks.energy = 3
    assert turn(t, ["Guitar"], "Guitar").blocks.energy == 4
    assert turn(t, ["N"], "N").blocks.energy == 5
    assert turn(t, ["Fans from the Left", "N"], "N", "N").blocks.energy == 5


def test_a_letter_serves_one_word_and_energy_stops_at_seven():
    t = table(*"FUESTIVA")
    assert turn(t, ["N"], "N").blocks.energy == 7
    t.players[0].blocks.energy = 3
    assert turn(t, ["L"], "L").blocks.energy == 3
    assert turn(t, ["F"], "F").blocks.energy == 4


@pytest.mark.parametrize("optional", [False, True])
def test_a_solo_runner_wins_with_everything_listed(optional):
    t = table(*"FUNFESTIVA", "Balloon", icons_optional=optional)
    turn(t, ["L"], "L")
    if not optional:
        turn(t, ["Guitar"], "Guitar")
    assert (t.result.winners, t.result.scores) == ((0,), (100,))


def test_a_solo_runner_loses_at_the_deadline():
    t = table(*"FUN")
    for _ in range(40):
        turn(t, [])
    assert (t.result.winners, t.result.reason) == ((), "the deadline passed")


def test_the_round_is_finished_and_equal_shares_tie():
    t = table(*"FUNFESTIVA", players=2, icons_optional=True)
    t.put(t.players[1].poster, *"CHEERFULCONCER")
    turn(t, ["L"], "L")
    turn(t, ["T"], "T")
    assert t.result.winners == (0, 1)


def test_the_highest_percentage_wins_even_for_a_runner_who_stopped():
    t = table(*"FUNF", players=2, rounds=10)
    t.put(t.players[1].poster, *"CHEER")  # more items, but 5 in 17 is less than 4 in 13
    first = t.players[0]
    first.blocks.energy, first.blocks.protection, first.blocks.chance = 1, 0, 0
    turn(t, ["Rain", "E"])
    while not t.result:
        assert turn(t, []).seat == 1
    assert (t.result.winners, t.result.scores) == ((0,), (30, 29))


def test_rarest_first_beats_random_play():
    game = "rush-4-ambassador"
    chance = share_won(game, None, 100, players=1)
    assert share_won(game, "rarest-first", 50, players=1) > chance + margin(chance, 50)
