"""Two worlds that a seat cannot tell apart give it the same view and log, in every game."""

from random import Random

import pytest
from support.library import tables
from support.lookalikes import World, moments, scramble, truth
from support.planted import card_game, plant

from playbench.bots.lineup import Lineup
from playbench.engine.loading.loader import load
from playbench.engine.model.copying import copy_state
from playbench.engine.observation import view
from playbench.playtest.check.differences import compare
from playbench.playtest.check.leaks import Pair
from playbench.playtest.check.probe import Task, probe_for


def leaks(variant):
    """What each seat learns from whole games that differ only in what it has not seen."""
    task = Task(variant, Lineup(("random",) * variant.players), 0, (), 1e9)
    names, found = [f"Seat {seat + 1}" for seat in range(variant.players)], []
    with probe_for(task, "leaks") as bench:
        for seat in range(variant.players):
            pair = Pair(bench, variant, seat, seat, limit=(8, 25, 60)[seat % 3])
            real = pair.real()
            if pair.state.cards or pair.state.secrets:
                for change in pair.changes(Random(seat))[::3]:
                    by_role = change.roles is not None
                    found += compare(real, pair.twin(change), seat, names, by_role)[1]
    return [(leak.message, leak.where) for leak in found]


@pytest.mark.parametrize(("game", "players"), tables())
def test_the_rules_give_nothing_away(game, players):
    assert leaks(load(game, players=players)) == []


@pytest.mark.parametrize(("game", "players"), tables())
def test_no_view_or_scene_depends_on_an_unseen_face_or_secret(game, players):
    for moment, seat in moments(load(game, players=players), 0, 2, most=30):
        state = World(moment, seat).question.state
        for viewer in (seat, (seat + 1) % players, None):
            memo = {}
            other = copy_state(state, memo)
            if scramble(other, memo, viewer, Random(0)):
                assert truth(other) != truth(state) or other.secrets
            assert view.view(other, viewer) == view.view(state, viewer)
            assert view.scenes(other, viewer) == view.scenes(state, viewer)


@pytest.mark.parametrize(
    "line", ["self.memo = self.deck.top.value", "self.log(self.deck.top.name)"]
)
def test_rules_that_leak_would_fail(tmp_path, line):
    assert leaks(load(plant(tmp_path, card_game(line))[0]))
