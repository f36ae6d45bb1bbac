"""`--changed` and the print history."""

import shutil
from pathlib import Path

import pytest
from PIL import Image
from support.cli import run

HISTORY = Path(".playbench-prints.json")
STORED = Path(__file__).parents[1] / "fixtures" / "formats" / "print-history-1.json"
FIRST = "name,cost,qty\nWolf,1,2\nSheep,2,3\nDog,3,2\nFox,4,1"


def removed(pdf):
    return [(card["name"], card["count"]) for card in pdf.json["remove"]]


def test_only_new_and_altered_copies_are_printed(printed, deck):
    first = printed(deck(FIRST), "--changed")
    assert first.json["cards"] == 8
    second = printed(deck("qty,name,cost\n1,Dog,3\n4,Sheep,2\n2,Wolf,9\n1,Owl,1"), "--changed")
    assert second.json["cards"] == 4 and "Dog" not in second.text()
    assert removed(second) == [("Wolf", 2), ("Dog", 1), ("Fox", 1)]
    old_stamp = second.json["remove"][0]["stamp"]
    assert first.text().count(old_stamp) == 2 and old_stamp not in second.text()
    assert printed("deck.csv", "--changed").json["file"] is None


def test_a_new_empty_column_changes_no_card(printed, deck):
    printed(deck("name,cost\nWolf,1\nSheep,2"))
    assert printed(deck("name,cost,text\nWolf,1,\nSheep,2,Baa"), "--changed").json["cards"] == 1


def test_a_redrawn_picture_is_a_change(printed, deck):
    for color, cards in (("red", 2), ("blue", 1), ("blue", 0)):
        Image.new("RGB", (9, 9), color).save("wolf.png")
        assert printed(deck("name,art\nWolf,wolf.png\nSheep,"), "--changed").json["cards"] == cards


def test_another_size_or_template_changes_every_card(printed, deck):
    printed(deck(FIRST))
    assert printed("deck.csv", "--changed", "--size", "mini").json["cards"] == 8
    Path("card.typ").write_text("#let front(card) = card.name")
    assert printed("deck.csv", "--changed", "--size", "mini").json["cards"] == 8


def test_a_print_that_fails_is_not_remembered(printed, deck):
    Path("taken").write_text("a file, not a folder")
    assert run("print", deck(FIRST), "--out", "taken/deck.pdf").code == 2
    assert printed("deck.csv", "--changed").json["cards"] == 8


def test_a_history_of_format_1_still_knows_its_cards(printed, deck):
    shutil.copy(STORED, HISTORY)
    pdf = printed(deck(FIRST.replace("Fox,4", "Fox,5")), "--changed")
    assert (pdf.json["cards"], removed(pdf)) == (1, [("Fox", 1)])


@pytest.mark.parametrize(("stored", "says"), [('{"format": 2}', "newer"), ("[1", "damaged")])
def test_a_history_that_cannot_be_read_is_left_alone(deck, stored, says):
    HISTORY.write_text(stored)
    ran = run("print", deck(FIRST))
    assert ran.code == 2 and says in ran.err and HISTORY.read_text() == stored
