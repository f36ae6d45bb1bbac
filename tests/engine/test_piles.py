from collections import Counter

import pytest

from playbench import Card
from playbench.engine.errors import EmptyPileError, RulesError
from playbench.engine.loading.loader import load
from playbench.engine.model.chance import derive
from playbench.engine.play.deciders import play_random
from playbench.testing import Table


def names(pile):
    return "".join(card.name for card in pile)


def after(file):
    table = Table(file)
    table.turn()
    return table.game


def test_iteration_is_over_a_snapshot(cards):
    game = after(cards("for card in self.deck: card.move_to(self.table)"))
    assert (names(game.deck), names(game.table)) == ("", "HGFEDCBA")


def test_cards_compare_by_identity():
    first, second = Card("X", value=1), Card("X", value=1)
    assert first != second
    assert len({first, second}) == 2


def test_fields_never_change_and_win_over_helpers():
    card = Card("X", move_to="the harbour", costs=[1, 2])
    assert card.move_to == "the harbour"
    with pytest.raises(RulesError, match="never changes"):
        card.costs.append(3)
    with pytest.raises(AttributeError):
        card.costs = []
    with pytest.raises(AttributeError):
        card.name = "Y"


def test_true_and_one_are_different_faces():
    assert Card("X", wild=1).wild is not True
    assert Card("X", wild=True).wild is True
    assert repr([Card("X", pips=pips).pips for pips in [(1,), (True,)]]) == "[(1,), (True,)]"


@pytest.mark.parametrize(
    ("setup", "turn", "message"),
    [
        ("pass", 'self.deck.add(Card("X"), changing=["hp"])', "its start"),
        ('self.deck.add([Card("X")] * 2)', "pass", "added before"),
        ("self.table.add([self.deck.top])", "pass", "added before"),
        ('self.table.add(["X"])', "pass", "holds cards"),
        ('Card("X").move_to(self.table)', "pass", "in no pile"),
        ("pass", "self.deck = self.table", "cannot be replaced"),
        ("pass", "player.hand = []", "cannot be replaced"),
        ("self.spare = Pile()", "self.spare = self.table", "cannot be replaced"),
        ("pass", "self.deck.draw(player)", "move to a pile"),
        ("pass", "self.deck.deal(self.table, -1)", "Cannot deal"),
    ],
)
def test_mistakes_with_piles_are_named(cards, setup, turn, message):
    with pytest.raises(RulesError, match=message):
        after(cards(turn, setup))


@pytest.mark.parametrize(
    "turn", ["self.deck.deal(self.table, 9)", "self.table.draw(self.deck)", "player.hand.top"]
)
def test_taking_more_than_a_pile_holds_moves_nothing(cards, turn):
    table = Table(cards(turn))
    with pytest.raises(EmptyPileError):
        table.turn()
    assert len(table.game.deck) == 8


def test_swap_move_all_and_bottom(cards):
    turn = """
    self.deck.deal(player.hand, 2)
    player.hand.swap(self.deck)
    self.deck.move_all(self.table)
    player.hand.top.move_to(self.table, bottom=True)
    """
    game = after(cards(turn))
    assert (names(game.table), names(game.players[0].hand)) == ("CAB", "HGFED")


def test_a_deck_refills_and_keeps_the_top_discard(cards):
    turn = """
    self.deck.deal(self.table, 4)
    self.stock.deal(player.hand, 3)
    """
    game = after(cards(turn, attributes="stock = Deck(refill=table, keep=1)"))
    assert (names(game.table), sorted(names(game.players[0].hand))) == ("D", list("ABC"))
    with pytest.raises(EmptyPileError):
        game.stock.draw(game.table)


def test_dealing_up_to_a_count_stops_when_the_refill_is_used_up(cards):
    turn = "self.deck.deal(self.table, 3); self.got = len(self.stock.deal_up_to(player.hand, 5))"
    assert after(cards(turn, attributes="stock = Deck(refill=table, keep=1)")).got == 2


def test_every_order_of_a_shuffle_is_equally_likely(cards):
    turn = """
    self.deck.deal(self.table, 3)
    self.table.shuffle()
    self.end(reason="".join(card.name for card in self.table))
    """
    variant = load(cards(turn))
    orders = Counter(play_random(variant, derive(0, n)).reason for n in range(3000))
    assert len(orders) == 6
    assert sum((count - 500) ** 2 / 500 for count in orders.values()) < 20.5  # p = 0.001
