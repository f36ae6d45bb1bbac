"""A memo saves work, and changes no frame for any viewer."""

from pathlib import Path

import pytest
from support.stage import framed, random_play

from playbench.drawing import Memo, memo, piles
from playbench.engine.loading.files import LIBRARY
from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match

FIXTURES = Path(__file__).parents[1] / "fixtures"
BAZAAR = FIXTURES / "tables" / "bazaar.py"
GAMES = sorted(path.parent.name for path in LIBRARY.glob("*/rules.py"))


def assert_unchanged(match, kept):
    for viewer in ("all", *range(len(match.state.players)), None):
        assert framed(match, viewer, memo=kept) == framed(match, viewer)


@pytest.mark.parametrize("game", GAMES)
def test_no_frame_of_a_library_game_changes(game):
    kept = Memo()
    for match in random_play(Match(load(game), 2), 8):
        assert_unchanged(match, kept)


def test_no_kind_of_question_changes_a_frame_even_among_matches():
    kept, variant = Memo(), load(BAZAAR)
    for shape in range(len(Match(variant, 0).questions[0].options)):
        match = Match(variant, shape, names=["Ada", "Ben", f"Cleo {shape // 4}"])
        assert_unchanged(match, kept)
        match.answer(0, shape)
        assert_unchanged(match, kept)


def test_values_that_are_equal_but_read_differently_are_told_apart():
    kept, match, drawn = Memo(), Match(load(BAZAAR), 0), set()
    for value in ([1], [True], 1, True, 1.0, 0, False):
        match.state.game.odd = value
        drawn.add(html := framed(match, 0, memo=kept)["html"])
        assert html == framed(match, 0)["html"]
    assert len(drawn) == 7


def test_a_pile_is_drawn_once_for_all_who_see_it_alike(monkeypatch):
    drawn, draw = [], piles._pile
    monkeypatch.setattr(piles, "_pile", lambda *given: drawn.append(given[1]) or draw(*given))
    kept, match = Memo(), Match(load(BAZAAR), 0)
    for viewer in (0, 1, 2, None, 0):
        framed(match, viewer, memo=kept)
    assert drawn.count("deck") == 1
    assert drawn.count("hand") <= 3 * 2 + 1  # faces and backs, and the first seat's faces again


@pytest.mark.parametrize(("parts", "size"), [(memo.MAX_PARTS + 1, 1), (3, memo.MAX_LETTERS // 2)])
def test_a_memo_is_bounded(parts, size):
    kept = Memo()
    for part in range(parts):
        kept.recall(part, "key", lambda: "x" * size)
        assert part == parts - 1 or kept.recall(0, "key", str) == "x" * size
    assert kept.recall(0, "key", str) == ""
