"""A strategy must cope with a seat that someone else has been playing."""

from collections import Counter

import pytest
from support import library

from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.engine.play.strategies import StrategyBot

STRATEGIES = [(game, name) for game in library.versions() for name in load(game).rules.strategies]


class Relieved(RandomBot):
    """Plays at random, but hands single questions to a strategy that has just sat down."""

    def __init__(self, strategy):
        self.strategy, self.asked, self.relieved = strategy, Counter(), 0

    def choose(self, question, moment):
        self.asked[question.site.line] += 1
        if self.asked[question.site.line] not in (1, 2, 4, 8, 12, 16, 32, 64):
            return super().choose(question, moment)
        self.relieved += 1
        newcomer = StrategyBot(self.strategy, RandomBot())
        newcomer.start(0)
        return newcomer.choose(question, moment)


@pytest.mark.parametrize(("game", "strategy"), STRATEGIES)
def test_a_strategy_can_take_over_at_any_question(game, strategy):
    # Some questions, such as whom to trade with, need a third player.
    variant = load(game, players=min(3, load(game).rules.seats[-1]))
    bots = [Relieved(strategy) for _ in range(variant.players)]
    for seed in range(2):
        play_out(variant.start(seed), bots)
    assert sum(bot.relieved for bot in bots) > 0


@pytest.mark.parametrize(
    ("game", "strategy", "name"),
    [
        ("im-cookin", "sensible", "Cook"),
        ("disasters", "scavenger", "Take"),
        ("defcon-fun", "brinkman", "Give"),
    ],
)
def test_the_name_of_whoever_makes_an_offer_does_not_sway_a_strategy(game, strategy, name):
    def answers(seed, names):
        state = load(game).start(seed, names)
        play_out(state, [RandomBot(), StrategyBot(strategy, RandomBot())])
        return state.answers

    assert [answers(n, [name, "Bot"]) for n in range(3)] == [answers(n, []) for n in range(3)]
