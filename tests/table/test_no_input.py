"""The button that starts a turn with no question says what the turn does first."""

import pytest
from support.written import card_game

from playbench.engine.loading.loader import load
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.match import Match
from playbench.table.worker.no_input import next_pause


@pytest.mark.parametrize(
    ("first", "button"),
    [
        ("self.roll(6)", "roll"),
        ('self.roll(6, reason="to move"); self.roll(6, reason="to fight")', "roll to move"),
        ('self.pick(["a", "b"], reason="with the wind")', "try your luck with the wind"),
        ("self.deck.draw(player.hand)", "draw"),
        ("self.deck.draw(self.table); self.roll(6)", "draw"),
        ("player.score += 1", "go on"),
    ],
)
def test_the_button_names_the_first_roll_or_draw(tmp_path, first, button):
    variant = load(card_game(tmp_path, f"{first}; self.end(player)"))
    pause = next_pause(Match(variant, 0), Moment(variant.start(0), ()), 0)
    assert pause.view(0)["question"]["options"] == [button]
