"""Which lines a phone's news leaves for a tap."""

from pathlib import Path

import pytest

from playbench.drawing.asides import asides
from playbench.drawing.story import news_start
from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match

ERRANDS = Path(__file__).parents[1] / "fixtures" / "tables" / "errands.py"


@pytest.mark.parametrize(
    ("answers", "kept"),
    [
        ([0], ["Ada chooses event.", "Rain: get wet."]),
        ([1], ["Ada chooses clear.", "Rain goes from the deck to the table."]),
        ([2, 0, 0], ["Ada chooses gift.", "Bo gets Key from Ada."]),
        ([3, 0], ["Ada marches north."]),
        ([4], ["Ada chooses rest."]),
    ],
)
def test_the_news_keeps_what_no_other_line_tells(answers, kept):
    lines = Match(load(ERRANDS), 0, answers, ["Ada", "Bo"]).log.seen_by(1)
    news = [line for line in lines if line["turn"] == 1][1:]
    assert [line["text"] for at, line in enumerate(news) if at not in asides(news, 1)] == kept


@pytest.mark.parametrize(("seats", "left_out"), [([0, 1], []), ([0, 1, 2], [1, 3])])
def test_when_many_numbers_change_the_news_keeps_the_viewers(seats, left_out):
    news = [{"kind": "say"}, *({"kind": "numbers", "seat": seat} for seat in seats)]
    assert asides(news, 1) == left_out


def test_a_card_that_is_shown_and_then_told_of_takes_one_line():
    card, other = ({"type": "card", "name": name} for name in ("Key", "Map"))
    shown = {"kind": "show", "seat": None, "things": [card]}
    assert asides([shown, {"kind": "say", "parts": ["uses", card]}], 1) == [0]
    assert asides([shown, {"kind": "say", "parts": ["uses", other]}], 1) == []


@pytest.mark.parametrize(("said", "left_out"), [(2, []), (6, [0, 2])])
def test_long_news_leaves_out_phases_and_a_rivals_new_hand(said, left_out):
    mine, theirs = (
        {"kind": "move", "manner": "draw", "to": {"owner": seat}, "cards": [{}] * 5}
        for seat in (1, 0)
    )
    assert asides([{"kind": "phase"}, mine, theirs, *[{"kind": "say"}] * said], 1) == left_out


def test_the_news_is_never_all_left_out():
    assert asides([{"kind": "turn"}, {"kind": "shuffle"}], 1) == []


@pytest.mark.parametrize(
    ("story", "start"),
    [
        ("T me T other End", 1),  # nothing held the table before the second turn
        ("T me T other T other End", 4),
        ("T me T roll End", 2),
    ],
)
def test_the_news_goes_back_to_the_last_tap(story, start):
    kinds = {"T": ("turn", None), "me": ("answer", 0), "other": ("answer", 1)}
    kinds |= {"roll": ("roll", 1), "End": ("end", None)}
    lines = [dict(zip(("kind", "seat"), kinds[each], strict=True)) for each in story.split()]
    assert news_start(lines, 0) == start
