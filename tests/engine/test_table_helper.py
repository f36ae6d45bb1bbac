import pytest
from support.written import EXAMPLES

from playbench.testing import Table


def test_scripted_dice_and_answers():
    table = Table(EXAMPLES / "pig.py", options={"target": 20})
    assert table.turn("roll", "roll", "hold", dice=[3, 4]) is table.players[0]
    assert table.players[0].score == 7
    table.players[1].score = 19
    table.turn("roll", dice=[2])
    assert (table.result.winners, table.result.scores) == ((1,), (7, 21))


def test_scripted_decks_and_placed_cards():
    table = Table(EXAMPLES / "goofspiel.py", decks={"prizes": ["9", "2"]})
    table.turn("1", "13")
    table.turn("5", lambda options: options[0])
    assert [player.score for player in table.players] == [2, 9]
    table.put(table.game.table, "7", "8")
    assert [card.name for card in table.game.table][-2:] == ["8", "7"]
    assert len(table.game.prizes) == 9
    assert table.finish().turns == 11


@pytest.mark.parametrize(
    ("answers", "dice", "message"),
    [
        ([], [], "no answer left"),
        (["fold"], [], "is no answer to"),
        (["hold", "roll"], [], "never asked for"),
        (["hold"], [3], "never rolled"),
    ],
)
def test_a_script_that_does_not_fit_fails_the_test(answers, dice, message):
    with pytest.raises(AssertionError, match=message):
        Table(EXAMPLES / "pig.py").turn(*answers, dice=dice)


def test_a_deck_that_cannot_be_stacked_fails_the_test():
    with pytest.raises(AssertionError, match="No deck called 'deck'"):
        Table(EXAMPLES / "bluff.py", decks={"deck": ["green"]})
