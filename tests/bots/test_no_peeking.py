"""With the same seed, a bot chooses alike in two worlds that its seat cannot tell apart."""

import zlib
from functools import cache
from types import SimpleNamespace

import pytest
from support.lookalikes import World, moments, truth
from support.written import EXAMPLES

from playbench.bots.lineup import line_up
from playbench.bots.search import SearchBot
from playbench.engine.determinize.worlds import Determinizer
from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.model.visibility import eye
from playbench.engine.observation import view
from playbench.engine.play.deciders import Bot
from playbench.engine.play.strategies import StrategyBot

BLUFF = str(EXAMPLES / "bluff.py")
GAMES = [*library(), BLUFF]


@cache
def pairs(game):
    variant, found = load(game), []
    for seed in range(3):
        for moment, seat in moments(variant, seed, 2):
            world = World(moment, seat)
            if other := world.lookalike(seed):
                found.append((world, other))
    return variant, found


def choices(bot, world, seeds):
    made = []
    for seed in range(seeds):
        bot.start(seed)
        try:
            made.append(bot.choose(world.question, world.moment))
        except Exception as error:
            if not isinstance(bot, StrategyBot):
                raise
            made.append(type(error))  # it may count on having played the game so far
    return made


def peeks(bot, worlds, seeds):
    return any(choices(bot, one, seeds) != choices(bot, other, seeds) for one, other in worlds)


def imagined(world, count):
    """The whole truth and the next die in each imagined world, and what the seat sees there."""
    imagination, found = Determinizer(world.question, world.moment, 5), []
    assert imagination.possible()

    def look(questions):
        mine = next(question for question in questions if question.seat == world.seat)
        state = mine.state
        found.append((truth(state), state.random(), view.asked(mine)))
        state.stop()

    looker = SimpleNamespace(one=lambda question: look([question]), each=look, first=look)
    for number in range(count):
        imagination.visit(number, looker)
    return found


def unseen_faces(world):
    groups = {}
    for card in world.question.state.cards:
        if not card._seen & eye(world.seat):
            groups.setdefault((card._back.name, card._back.owner), set()).add(type(card))
    return max(map(len, groups.values()), default=0)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_with_a_choice_has_lookalike_worlds(game):
    variant, worlds = pairs(game)
    assert len(worlds) >= 3 or not moments(variant, 0, 1)
    if any(unseen_faces(one) > 4 for one, _ in worlds):
        assert any(truth(a.question.state) != truth(b.question.state) for a, b in worlds)


@pytest.mark.parametrize("game", GAMES)
def test_search_imagines_the_same_worlds_in_both_and_they_vary(game):
    for one, other in pairs(game)[1]:
        worlds = imagined(one, 6)
        assert worlds == imagined(other, 6)
        assert [seen for _, _, seen in worlds] == [view.asked(one.question)] * 6
        assert len({die for _, die, _ in worlds}) == 6
        if unseen_faces(one) > 4:
            assert len({repr(whole) for whole, _, _ in worlds}) > 2


@pytest.mark.parametrize("game", GAMES)
def test_search_does_not_peek(game):
    bot = SearchBot(6)
    assert not peeks(bot, pairs(game)[1][-2:], seeds=1)
    assert bot.fallbacks == 0


@pytest.mark.parametrize("game", GAMES)
def test_the_trained_bot_does_not_peek(game):
    variant, worlds = pairs(game)
    bot = line_up(variant, ["trained"], training=200).bots()[0]
    assert not peeks(bot, worlds, seeds=3)
    assert all(bot.chances(a.question) == bot.chances(b.question) for a, b in worlds)


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in library() for name in load(game).rules.strategies]
)
def test_a_strategy_does_not_peek(game, name):
    variant, worlds = pairs(game)
    bot = line_up(variant, [name]).bots()[0]
    assert not peeks(bot, worlds, seeds=2)
    assert any(isinstance(choices(bot, one, 1)[0], int) for one, _ in worlds)


class ReadsCards(Bot):
    def start(self, seed):
        self.seed = seed

    def choose(self, question, moment):
        letters = "".join(card.name for card in question.state.cards)
        return zlib.crc32(letters.encode(), self.seed) % len(question.options)


class ReadsDice(ReadsCards):
    def choose(self, question, moment):
        return moment.checkpoint.seed % 2


def test_a_bot_that_peeks_is_caught():
    assert peeks(ReadsCards(), pairs(BLUFF)[1], seeds=3)
    assert peeks(ReadsDice(), pairs(BLUFF)[1], seeds=1)


def test_a_search_that_forgets_to_redeal_is_caught(monkeypatch):
    monkeypatch.setattr("playbench.engine.determinize.worlds.redeal", lambda *_: None)
    assert any(imagined(one, 6) != imagined(other, 6) for one, other in pairs(BLUFF)[1])
