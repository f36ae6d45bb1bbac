"""Each test sets up a position, plays a turn and checks one rule. Run them with pytest."""

from pathlib import Path

from playbench.testing import Table

GAME = Path(__file__).parent


def holding(*cards):
    """A new game in which the first player holds just these cards."""
    table = Table(GAME)
    player = table.players[0]
    player.hand.move_all(table.game.deck)
    table.put(player.hand, *cards)
    return table, player


def test_a_building_is_paid_for_with_other_cards():
    table, player = holding("Bakery", "Garden", "Castle")
    table.turn("Bakery", "Garden", "Castle")  # the answers to the turn's questions
    assert [card.name for card in player.town] == ["Bakery"]
    assert [card.name for card in table.game.discards] == ["Garden", "Castle"]
    assert player.score == 5


def test_a_card_cannot_pay_for_itself():
    table, player = holding("Castle", "Garden")
    table.turn("save up")
    assert "Castle" not in map(str, table.asked[0].options)
    assert len(player.hand) == 2 + 2 + 1


def test_cottages_are_worth_more_side_by_side():
    table, player = holding("Cottage", "Garden")
    table.put(player.town, "Cottage", "Cottage")
    table.turn("Cottage", "Garden")
    assert player.score == 3 + 2


def test_everyone_gets_the_same_number_of_turns():
    table = Table(GAME, players=3)
    assert table.finish().turns == 3 * table.game.rounds
