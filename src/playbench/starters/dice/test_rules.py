"""Each test sets up a position, plays a turn and checks one rule. Run them with pytest."""

from pathlib import Path

from playbench.testing import Table

GAME = Path(__file__).parent
ORDERS = {"deck": ["Toast", "Omelette", "Pancake Stack", "Double Date"]}  # the top of the deck


def test_serving_an_order_scores_it_and_turns_up_another():
    table = Table(GAME, decks=ORDERS)
    player = table.turn("done", "Omelette", dice=[1, 2, 3, 5, 6])  # answers, then dice
    assert player.score == 3
    assert len(table.game.orders) == 4


def test_only_the_chosen_dice_are_rolled_again():
    table = Table(GAME, decks=ORDERS)
    table.turn(6, "done", "done", "Pancake Stack", dice=[3, 3, 4, 5, 6, 3])
    assert sorted(table.game.dice) == [3, 3, 3, 4, 5]


def test_one_die_cannot_count_twice():
    table = Table(GAME, decks=ORDERS)
    player = table.turn("done", dice=[1, 2, 4, 4, 6])
    assert player.score == 0
    assert table.events == {"burnt": 1}


def test_everyone_gets_the_same_number_of_turns():
    table = Table(GAME, players=3)
    assert table.finish().turns == 3 * table.game.rounds
