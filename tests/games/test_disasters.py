from collections import Counter

import numpy as np
import pytest
from support.odds import rigged_turn, share_won

from playbench.testing import Table

JUNK = ["Batteries", "Matches", "Radio", "Fuel"]
DRAW = ("roll", "the deck")


def names(pile):
    return sorted(card.name for card in pile)


def table(*hands, sick=False, players=2, **options):
    """The first seat has to find Planks and Rope."""
    first = ["Lash a Raft", "Patch the Roof", "Rig a Zip Line"]
    t = Table("disasters", players=players, options=options, decks={"objectives": first})
    for player in t.players:
        player.hand.move_all(t.game.deck)
    for player, hand in zip(t.players, hands, strict=False):
        t.put(player.hand, *hand)
    if sick:
        t.game.sick_cards.draw(t.players[0].sick)
    return t


@pytest.mark.parametrize("seed", range(5))
def test_setup_is_open_and_deals_no_starred_card(seed):
    t = Table("disasters", players=4, seed=seed)
    assert names(t.game.disaster) == ["The Great Flood"]
    for seat in t.view(0)["players"]:
        [item], [objective] = (seat["has"][pile]["cards"] for pile in ("hand", "objective"))
        assert item["fields"]["type"] != "action*"
        assert 2 <= len(objective["fields"]["needs"]) <= 4


def test_values_show_rarity_and_every_objective_can_be_met():
    t = table()
    copies = Counter(names(t.game.deck))
    assert copies.total() == 48
    assert all(card.value == 5 - copies[card.name] for card in t.game.deck)
    assert all(copies[name] >= 2 for card in t.game.objectives for name in card.needs)


def test_the_hand_of_a_player_who_only_rolls_and_draws():
    moves = np.zeros((5, 5))
    for size in range(5):
        for die in range(1, 7):
            t = table(JUNK[:size])
            t.put(t.game.deck, "Tarp")
            answers = ["the deck"] * (die <= 4) + ["Batteries"] * (
                size == 4 or (die > 4 and size > 1)
            )
            t.turn("roll", *answers, dice=[die])
            moves[size, len(t.players[0].hand)] += 1 / 6
    assert moves[2] == pytest.approx([0, 1 / 3, 0, 2 / 3, 0])
    to_fill = np.linalg.solve(np.eye(4) - moves[:4, :4], np.ones(4))
    assert to_fill[:2] == pytest.approx([147 / 16, 123 / 16])
    assert np.linalg.matrix_power(moves, 500)[0] * 31 == pytest.approx([1, 2, 4, 8, 16])


def test_a_draw_may_be_the_latest_discard_unless_it_is_starred():
    t = table()
    t.put(t.game.discard, "Tarp", "Rats")
    t.turn("roll", "Tarp", dice=[4])
    t.turn("roll", "not to draw", dice=[1])
    assert t.asked[-1].options == ["the deck", "not to draw"]
    assert [names(player.hand) for player in t.players] == [["Tarp"], []]


def test_an_empty_deck_is_made_from_the_discards():
    t = table(["Tarp"])
    t.game.deck.move_all(t.game.discard)
    t.turn(*DRAW, dice=[1], decks={"deck": ["Fuel"]})
    assert (names(t.players[0].hand), len(t.game.deck)) == (["Fuel", "Tarp"], 46)


def test_an_accepted_trade_is_the_whole_turn():
    t = table(["Tarp", "Fuel"], ["Rope"])
    t.turn("trade", "Rope", "Tarp", "Fuel", "accept")
    assert [names(player.hand) for player in t.players] == [["Rope"], ["Fuel", "Tarp"]]


def test_a_refused_trade_leaves_the_turn_but_no_second_offer():
    t = table(["Tarp"], ["Rope"])
    t.turn("trade", "Rope", "done", "decline", "roll", "not to draw", dice=[1])
    assert t.asked[-2].options == ["roll", "new objective"]
    assert names(t.players[1].hand) == ["Rope"]


def test_a_trade_cannot_overfill_either_hand():
    t = table(JUNK, ["Rope", "Rope", "Tarp", "Tarp"])
    t.turn("trade", "Rope", "Tarp", "done", "Fuel", "Radio", "accept")
    assert ["done" in map(str, q.options) or len(q.options) for q in t.asked[-3:-1]] == [4, 3]
    assert [len(player.hand) for player in t.players] == [4, 4]


@pytest.mark.parametrize("everyone", [False, True])
def test_a_new_objective_costs_the_hand_and_recycles_the_discards(everyone):
    t = table(["Tarp", "Fuel"], ["Rope"], reset_all_hands=everyone)
    t.put(t.game.discard, "Radio")
    t.turn("new objective", "roll", "not to draw", dice=[1])
    assert "new objective" not in t.asked[1].options
    assert (names(t.players[0].objective), t.game.objectives[0].name) == (
        ["Rig a Zip Line"],
        "Lash a Raft",
    )
    assert (len(t.players[1].hand), len(t.game.deck)) == ((0, 48) if everyone else (1, 47))


@pytest.mark.parametrize(
    ("card", "answers", "mine", "theirs"),
    [
        ("Bottled Water", [], ["Fuel", "Tarp"], ["Rope"]),
        ("Canned Beans", ["Radio"], ["Radio"], ["Rope"]),
        ("Crowbar", ["Rope"], ["Rope"], []),
    ],
)
def test_an_action_card_is_used_up(card, answers, mine, theirs):
    t = table([card], ["Rope"])
    t.put(t.game.deck, "Fuel", "Tarp")
    t.put(t.game.discard, "Matches", "Radio")
    t.turn(card, *answers)
    assert [names(player.hand) for player in t.players] == [mine, theirs]
    assert t.game.discard.top.name == card


@pytest.mark.parametrize(("card", "sizes"), [("Rats", [0, 1]), ("Second Wave", [0, 0])])
def test_a_starred_card_plays_when_drawn(card, sizes):
    t = table(["Tarp"], ["Rope"])
    t.put(t.game.deck, card)
    t.turn(*DRAW, dice=[1])
    assert [len(player.hand) for player in t.players] == sizes


@pytest.mark.parametrize("die", range(1, 7))
def test_tainted_water_food_and_medicine(die):
    for card, sick_on in [("Murky Water", 4), ("Dented Can", 4), ("Expired Pills", 5)]:
        drawn = card == "Murky Water"
        t = table([] if drawn else [card])
        t.put(t.game.deck, *[card] * drawn, "Tarp", "Fuel")
        t.turn(*(DRAW if drawn else [card]), dice=[1] * drawn + [die])
        assert len(t.players[0].sick) == (die >= sick_on)


@pytest.mark.parametrize("die", range(1, 7))
def test_the_sick_roll_every_second_turn_and_die_on_a_six(die):
    t = table(["Tarp"], sick=True)
    patient = t.players[0]
    for survival in ([], [1], []):
        t.turn("roll", "not to draw", dice=[*survival, 1], player=patient)
    t.turn(*["roll", "not to draw"] * (die < 6), dice=[die] + [1] * (die < 6), player=patient)
    assert (patient in t.game.remaining, len(patient.hand)) == (die < 6, die < 6)
    assert t.result is None


def test_exact_odds_of_surviving_a_sickness():
    alive, chances = 1, []
    for own_turn in range(8):
        lived = 0
        for die in range(1, 7):
            t = table(sick=True)
            t.players[0].turns_sick = own_turn
            rigged_turn(t, 0, roll=lambda _, die=die: die, act=lambda _: None)
            lived += t.players[0] in t.game.remaining
        chances.append(alive := alive * lived / 6)
    assert [round(each, 4) for each in chances[1::2]] == [0.8333, 0.6944, 0.5787, 0.4823]
    assert (1 + chances[0]) / (1 - chances[1]) == pytest.approx(12)  # own turns, as a series


def test_a_defibrillator_revives():
    t = table(["Defibrillator"], sick=True)
    t.players[0].turns_sick = 1
    t.turn("roll", "not to draw", dice=[6, 1])
    assert (len(t.game.remaining), len(t.players[0].sick), len(t.players[0].hand)) == (2, 0, 0)


@pytest.mark.parametrize("last_alive_wins", [False, True])
def test_how_deaths_end_the_game(last_alive_wins):
    t = table(last_alive_wins=last_alive_wins)
    for player in t.players:
        t.game.sick_cards.draw(player.sick)
        player.turns_sick = 1
    while not t.result:
        t.turn(dice=[6])
    assert t.result.winners == ((1,) if last_alive_wins else ())


def test_only_the_healthy_complete_objectives_and_two_win():
    t = table(["Planks", "Rope", "Medicine", "Duct Tape"], sick=True)
    player = t.players[0]
    t.turn("roll", "not to draw", dice=[1])
    assert player.score == 0
    t.turn("Medicine", dice=[5], player=player)
    assert (names(player.completed), names(player.hand)) == (["Lash a Raft"], ["Duct Tape"])
    t.turn("roll", "Rope", dice=[1], player=player)
    assert t.result.winners == (0,)


def test_the_target_can_be_one_objective():
    t = table(["Planks", "Rope"], target=1)
    t.turn("roll", "not to draw", dice=[1])
    assert t.result.winners == (0,)


def test_roll_every_turn_leaves_room_for_an_action():
    t = table(["Crowbar"], ["Rope"], roll_every_turn=True)
    t.put(t.game.deck, "Tarp")
    t.turn("the deck", "Crowbar", "Rope", dice=[2])
    assert names(t.players[0].hand) == ["Rope", "Tarp"]


def test_the_scavenger_beats_random_play():
    assert share_won("disasters", "scavenger", 30) > 0.6
