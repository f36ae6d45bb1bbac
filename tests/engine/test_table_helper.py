from pathlib import Path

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
    with pytest.raises(AssertionError, match="Did you mean 'prizes'"):
        Table(EXAMPLES / "goofspiel.py", decks={"prize": ["9"]})


def test_a_wrong_answer_is_told_the_names_of_the_options_and_the_line_that_asks():
    file = EXAMPLES / "goofspiel.py"
    lines = enumerate(file.read_text("utf-8").splitlines(), 1)
    [asks] = [number for number, line in lines if "ask_all" in line]
    with pytest.raises(AssertionError, match=rf"line {asks} .* options are \['1', '2', ") as failed:
        Table(file).turn(1, 2)
    assert [entry.path.name for entry in failed.traceback.filter(failed)] == [Path(__file__).name]
    with pytest.raises(AssertionError, match=r"'K2'\] and 331 more"):
        Table("dots-maze", answers=["Z99"])


@pytest.mark.parametrize("slip", [{"dice": 3}, {"answers": "roll"}, {"decks": {"prizes": "12"}}])
def test_one_value_in_place_of_a_list_is_refused(slip):
    with pytest.raises(AssertionError, match="as a list"):
        Table(EXAMPLES / "goofspiel.py", **slip)


def test_a_class_in_place_of_its_file_is_refused():
    with pytest.raises(AssertionError, match="not the class"):
        Table(type(Table(EXAMPLES / "pig.py").game))


def test_a_viewer_is_a_player_or_a_seat_at_the_table():
    table = Table(EXAMPLES / "goofspiel.py")
    assert table.view(table.players[1]) == table.view(1) != table.view(0)
    with pytest.raises(AssertionError, match="no seat 2"):
        table.log(2)
