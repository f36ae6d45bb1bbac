from collections import Counter

import pytest
from support.odds import share_won

from playbench.testing import Table


def names(pile):
    return sorted(card.name for card in pile)


def table(*hand, rival=("Penny",) * 5, game="harbourmaster"):
    """Each seat holds these cards from the supply, above a deck of its ten first ones."""
    t = Table(game, players=2)
    for player, cards in zip(t.players, (hand, rival), strict=True):
        player.hand.move_all(player.deck)
        for name in cards:
            t.game.supply[name].draw(player.hand)
    return t


def dearest(t):
    """The highest cost on offer at the turn's last question."""
    return max(card.cost for card in t.asked[-1].options if card != "pass")


def leave(t, name, count):
    stack = t.game.supply[name]
    stack.deal(t.game.sunk, len(stack) - count)


@pytest.mark.parametrize(("players", "ships", "barnacles"), [(2, 8, 10), (3, 12, 20), (4, 12, 30)])
def test_the_supply_and_the_first_decks(players, ships, barnacles):
    t = Table("harbourmaster", players=players)
    sizes = [len(t.game.supply[name]) for name in ("Skiff", "Schooner", "Galleon", "Barnacle")]
    assert sizes == [ships, ships, ships, barnacles]
    for player in t.players:
        assert Counter(names(player.owned())) == {"Penny": 7, "Skiff": 3}
        assert len(player.hand) == 5


def test_treasures_buy_one_card_and_then_all_is_discarded_for_five_new_cards():
    t = table("Penny", "Shilling", "Shilling", "Skiff")
    t.turn("Schooner")
    me = t.players[0]
    assert dearest(t) == 5
    assert names(me.discard) == ["Penny", "Schooner", "Shilling", "Shilling", "Skiff"]
    assert (len(me.hand), me.score) == (5, 3 + 1 + 3)


def test_a_turn_has_one_action_unless_a_card_gives_more():
    t = table("Shipwright", "Shipwright")
    t.turn("Shipwright", "pass")
    assert len(t.players[0].discard) == 2 + 3
    t = table("Wharf Town", "Sea Wall", "Sea Wall", "Sea Wall")
    t.turn("Wharf Town", "Sea Wall", "Sea Wall", "pass")
    assert len(t.players[0].discard) == 4 + 1 + 2 + 2


def test_two_buys_share_the_coins():
    t = table("Fish Market", "Sovereign", "Shilling")
    t.game.supply["Skiff"].draw(t.players[0].deck)
    t.turn("Fish Market", "Press Gang", "Skiff")
    assert dearest(t) == 2


def test_scuttle_sinks_four_cards_at_most():
    t = table("Scuttle", "Barnacle", *["Penny"] * 4)
    t.turn("Scuttle", "Barnacle", "Penny", "Penny", "Penny", "pass")
    assert names(t.game.sunk) == ["Barnacle", "Penny", "Penny", "Penny"]
    assert t.players[0].score == 3


def test_the_chandler_gains_a_card_of_up_to_four():
    t = table("Chandler")
    t.turn("Chandler", "Shipwright", "pass")
    assert max(card.cost for card in t.asked[1].options) == 4
    assert names(t.players[0].discard) == ["Chandler", "Shipwright"]


def test_an_echo_cave_plays_a_card_twice():
    t = table("Echo Cave", "Sea Hag")
    t.turn("Echo Cave", "Sea Hag", "take the hit", "take the hit", "pass")
    assert names(t.players[1].discard) == ["Barnacle", "Barnacle"]
    assert t.players[1].score == 1


@pytest.mark.parametrize(
    ("game", "drawn"), [("harbourmaster", 0), ("harbourmaster@first-draft", 2)]
)
def test_only_the_first_drafts_sea_hag_draws_cards(game, drawn):
    t = table("Sea Hag", game=game)
    leave(t, "Barnacle", 0)
    t.turn("Sea Hag", "take the hit", "pass")
    assert [len(player.discard) for player in t.players] == [1 + drawn, 0]


def test_a_press_gang_leaves_a_rival_three_cards():
    t = table("Press Gang")
    t.turn("Press Gang", "take the hit", "Penny", "Penny", "pass")
    assert (len(t.players[1].hand), dearest(t)) == (3, 2)


def test_a_sea_wall_is_shown_and_kept_and_stops_the_attack():
    t = table("Press Gang", rival=["Sea Wall", *["Penny"] * 4])
    t.turn("Press Gang", "Sea Wall", "pass")
    assert len(t.players[1].hand) == 5
    assert any("Sea Wall" in line for line in t.log(0))


def test_three_empty_stacks_end_the_game():
    t = table("Shilling")
    for name, count in {"Scuttle": 0, "Chandler": 0, "Skiff": 1}.items():
        leave(t, name, count)
    t.turn("Skiff")
    assert (t.result.reason, t.result.winners) == ("three stacks ran out", (0,))


@pytest.mark.parametrize(("buyer", "winners"), [(0, (1,)), (1, (0, 1))])
def test_the_last_galleon_ends_the_game_and_fewer_turns_win_a_tie(buyer, winners):
    t = table(*["Sovereign"] * 3, rival=["Sovereign"] * 3)
    t.game.supply["Galleon"].draw(t.players[1 - buyer].deck)
    leave(t, "Galleon", 1)
    t.turn("Galleon", player=t.players[buyer])
    assert (t.result.reason, t.result.scores) == ("the Galleons ran out", (9, 9))
    assert t.result.winners == winners


def test_shrewd_beats_random_play():
    assert share_won("harbourmaster", "shrewd", 8) == 1
