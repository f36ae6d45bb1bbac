from collections import Counter
from fractions import Fraction
from itertools import product
from types import SimpleNamespace

import pytest
from support.odds import margin, rigged_turn, share_won

from playbench.testing import Table

NAMED = {"Ghostface": "Knife", "Jason": "Axe", "Chucky": "Handgun"}
NAMED |= {"Michael": "Lighter", "Freddy": "Claws"}
ITEMS = ["Ghostface's Phone", "Jason's Glove", "Chucky's Overalls"]
ITEMS += ["Michael's Jumpsuit", "Freddy's Hat"]


def names(pile):
    return sorted(card.name for card in pile)


def table(*hand, slasher="Jason", draws=(), players=2, **options):
    """The first seat holds `hand`, and the others nothing."""
    t = Table("slasher", players=players, options=options, decks={"slashers": [slasher]})
    for player in t.players:
        player.hand.move_all(t.game.deck)
    t.put(t.players[0].hand, *hand)
    t.put(t.game.deck, *draws, *["Frying Pan"] * 4)
    return t


def odds(slasher, weapon, **options):
    """Kills, escapes, deaths and points over the 36 rolls."""
    t = table(weapon, slasher=slasher, **options)
    lead, target, card = t.players[0], t.game.table.top, t.players[0].hand.top
    totals = Counter()
    for dice in product(range(1, 7), repeat=2):
        lead.kills = lead.escapes = lead.deaths = 0
        for pile in (t.game.table, lead.slain):
            pile.move_all(t.game.slashers)
        lead.hand.move_all(t.game.deck)
        target.move_to(t.game.table)
        card.move_to(lead.hand)
        rigged = SimpleNamespace(roll=lambda dice=dice: dice)
        rigged_turn(t, 0, dice=rigged, ask=lambda *q: q[2][0], draw=lambda _: None)
        totals.update(kill=lead.kills, escape=lead.escapes, die=lead.deaths, points=lead.score)
    return totals["kill"], totals["escape"], totals["die"], totals["points"]


@pytest.mark.parametrize(
    ("slasher", "plain", "named"),
    [
        ("Ghostface", (10, 11, 15, 11), (15, 11, 10, 36)),
        ("Jason", (10, 11, 15, 11), (15, 11, 10, 36)),
        ("Chucky", (6, 15, 15, 9), (10, 16, 10, 36)),
        ("Michael", (6, 15, 15, 9), (10, 16, 10, 36)),
        ("Freddy", (3, 12, 21, -15), (6, 15, 15, 15)),
    ],
)
def test_the_odds_of_an_attack(slasher, plain, named):
    assert odds(slasher, "Baseball Bat") == plain
    assert odds(slasher, "Knife" if slasher == "Freddy" else "Claws") == plain
    assert odds(slasher, NAMED[slasher]) == named


def test_the_mean_number_of_attacks_to_kill_all_five():
    assert sum(Fraction(36, odds(s, "Baseball Bat")[0]) for s in NAMED) == Fraction(156, 5)
    assert sum(Fraction(36, odds(s, NAMED[s])[0]) for s in NAMED) == 18


def test_a_bigger_weapon_bonus():
    assert odds("Freddy", "Claws", weapon_bonus=2)[:3] == (10, 16, 10)


@pytest.mark.parametrize("seed", range(5))
def test_setup_deals_three_cards_that_can_be_held(seed):
    t = Table("slasher", players=5, seed=seed)
    assert [len(player.hand) for player in t.players] == [3] * 5
    assert not any(card.at_once for player in t.players for card in player.hand)
    assert (len(t.game.table), len(t.game.slashers), len(t.game.deck)) == (1, 4, 54 - 15)


def test_a_turn_may_be_only_a_draw_and_play_goes_clockwise():
    t = table("Axe", players=3)
    assert [t.turn("draw").seat, t.turn().seat, t.turn().seat] == [0, 1, 2]
    assert [len(player.hand) for player in t.players] == [2, 1, 1]


def test_one_turn_holds_many_attacks_and_goes_on_after_a_death():
    t = table("Baseball Bat", "Fire Poker", "Prom Trophy")
    t.turn("Baseball Bat", "scream", "Fire Poker", "Prom Trophy", dice=[1, 1, 3, 4, 6, 6])
    lead = t.players[0]
    assert (lead.deaths, lead.escapes, lead.kills, lead.score) == (1, 1, 1, -2 + 1 + 2 + 1)
    assert (names(lead.slain), len(t.game.table), len(t.game.discard)) == (["Jason"], 1, 3)


def test_killing_all_five_ends_the_game_with_nineteen_points():
    weapons = list(NAMED.values())
    t = table(*weapons)
    t.turn(*weapons, dice=[6] * 10)
    assert (t.result.winners, t.result.scores) == ((0,), (19, 0))


@pytest.mark.parametrize(("slasher", "item"), list(zip(NAMED, ITEMS, strict=True)))
def test_only_the_matching_item_cancels_a_death(slasher, item):
    t = table("Baseball Bat", *ITEMS, slasher=slasher)
    t.turn("Baseball Bat", item, "draw", dice=[1, 1])
    assert list(map(str, t.asked[1].options)) == [item, "scream"]
    assert (t.players[0].score, item in names(t.game.discard)) == (0, True)


def test_permanent_items_work_again():
    t = table("Baseball Bat", "Fire Poker", "Jason's Glove", items_permanent=True)
    t.turn("Baseball Bat", "Jason's Glove", "Fire Poker", "Jason's Glove", dice=[1] * 4)
    assert (t.players[0].deaths, names(t.players[0].equipped)) == (0, ["Jason's Glove"])


@pytest.mark.parametrize(
    ("way", "dice", "score"),
    [("bare hands", [4, 4], 1), ("Axe", [4, 4], 3), ("Jason's Glove", [], 0)],
)
def test_an_attack_card_opens_the_drawers_next_turn(way, dice, score):
    t = table("Axe", "Jason's Glove", draws=["Right Behind You"])
    t.turn("draw")
    assert names(t.players[0].next_turn) == ["Right Behind You"]
    t.turn()
    t.turn(way, "draw", dice=dice)
    assert (t.players[0].score, len(t.players[0].next_turn)) == (score, 0)


@pytest.mark.parametrize("once", [False, True])
def test_a_sequel_returns_only_the_drawers_kills_to_the_table(once):
    t = table("Axe", draws=["Sequel"], sequel_once=once)
    t.put(t.players[1].slain, "Chucky")
    t.put(t.game.slashers, "Freddy")
    t.turn("Axe", dice=[6, 6])
    assert (names(t.game.table), t.players[0].score) == (["Freddy", "Jason"], 2)
    assert names(t.players[1].slain) == ["Chucky"]
    assert ("Sequel" in names(t.game.discard)) is not once
    t.put(t.players[1].hand, "Claws")
    t.turn("Claws", "Freddy", dice=[5, 5])
    assert names(t.game.table) == ["Jason"]


@pytest.mark.parametrize("later", [False, True])
def test_when_a_play_at_once_scenario_is_played(later):
    t = table(draws=["Dawn Breaks"], immediate_next_turn=later)
    t.turn()
    assert [player.score for player in t.players] == ([0, 0] if later else [1, 1])
    t.turn(player=t.players[0])
    assert [player.score for player in t.players] == [1, 1]


def test_equipped_scenarios_change_rolls_until_they_wear_off():
    t = table("Final Girl", "Know the Rules", "Baseball Bat", "Baseball Bat", "Baseball Bat")
    t.turn("Final Girl", "Know the Rules", "Baseball Bat", "draw", dice=[2, 3])
    lead = t.players[0]
    assert (lead.escapes, names(lead.equipped)) == (1, ["Final Girl"])
    t.turn("Baseball Bat", "scream", "draw", dice=[2, 3], player=lead)
    assert (lead.deaths, names(lead.equipped)) == (1, [])


def test_a_twisted_ankle_lasts_until_an_escape():
    t = table("Baseball Bat", draws=["Twisted Ankle"])
    t.turn("draw")
    t.turn("Baseball Bat", dice=[4, 5], player=t.players[0])
    assert (t.players[0].escapes, len(t.players[0].equipped)) == (1, 0)


@pytest.mark.parametrize(
    ("card", "answers", "sizes"),
    [
        ("Search the Shed", [], [4, 1]),
        ("You Won't Be Needing That", [lambda backs: backs[0]], [3, 0]),
        ("Raid the Hardware Store", [], [3, 2]),
        ("Let's Split Up", ["Axe", "Knife"], [2, 1]),
    ],
)
def test_held_scenarios(card, answers, sizes):
    t = table(card, "Axe")
    t.put(t.players[1].hand, "Knife")
    t.turn(card, *answers, "draw")
    assert [len(player.hand) for player in t.players] == sizes
    assert ("Knife" in names(t.players[0].hand)) == bool(answers)


def test_immediate_scenarios():
    t = table("Axe", draws=["No Signal", "Crossover Event", "I'll Be Right Back"])
    t.put(t.players[1].hand, "Knife")
    t.turn("draw", "Axe", "Knife")
    t.turn()
    assert (len(t.game.table), [len(player.hand) for player in t.players]) == (2, [0, 0])
    assert [t.turn().seat, t.turn().seat, t.turn("draw").seat] == [0, 1, 1]


def test_the_discards_become_the_deck_and_with_neither_nothing_is_drawn():
    t = table()
    t.game.deck.move_all(t.game.box)
    t.put(t.game.discard, "Axe")
    t.turn()
    t.turn()
    assert [names(player.hand) for player in t.players] == [["Axe"], []]


def test_the_survivor_beats_random_play():
    assert share_won("slasher", "survivor", 80, players=3) > 1 / 3 + margin(1 / 3, 80) / 2
