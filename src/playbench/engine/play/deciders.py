"""Plays whole games with bots."""

from collections.abc import Sequence

from playbench.engine.api.asking import at_random
from playbench.engine.api.loop import run
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import branches
from playbench.engine.model.copying import copy_state
from playbench.engine.model.events import Watcher
from playbench.engine.model.question import Decision
from playbench.engine.model.state import Result, State
from playbench.engine.play.checkpoint import Moment


class Bot:
    """Answers one seat's questions. It may read `view.asked(question)` and nothing else.

    One that sets `determinizes` also gets the moment, to build worlds with a `Determinizer`.
    """

    determinizes = False

    def start(self, seed: int) -> None:
        """A new game begins. Take all randomness from `seed`."""

    def choose(self, question: Decision, moment: Moment | None) -> int:
        """An index into the question's options."""
        raise NotImplementedError


class RandomBot(Bot):
    def start(self, seed: int) -> None:
        self.stream = [seed]

    def choose(self, question: Decision, moment: Moment | None) -> int:
        return at_random(self.stream, 0, len(question.options))


def streams(seed: int, players: int) -> list[int]:
    """A seed for each seat's bot, and a last one that settles races."""
    return branches(seed, players + 1)


class Bots:
    """A decider with one bot in each seat."""

    def __init__(self, state: State, bots: Sequence[Bot]) -> None:
        self.state, self.bots = state, bots
        self.streams = streams(state.seed, len(bots))
        self.saved: tuple[State, int] | None = None
        for bot, seed in zip(bots, self.streams, strict=False):
            bot.start(seed)

    def save(self, state: State) -> None:
        self.saved = copy_state(state), len(state.answers)

    def one(self, question: Decision) -> int:
        bot, moment = self.bots[question.seat], None
        if bot.determinizes and self.saved:
            moment = Moment(self.saved[0], tuple(self.state.answers[self.saved[1] :]))
        return bot.choose(question, moment)

    def each(self, questions: list[Decision]) -> list[int]:
        return [self.one(question) for question in questions]

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        which = at_random(self.streams, -1, len(questions))
        return which, self.one(questions[which])


def play_out(state: State, bots: Sequence[Bot], watcher: Watcher | None = None) -> Result:
    """Play a game from `variant.start(seed)`. If it fails, `state.answers` leads to the failure."""
    state.watcher = watcher
    state.decider = decider = Bots(state, bots)
    run(state, decider.save if any(bot.determinizes for bot in bots) else None)
    assert state.result
    return state.result


def play_quickly(state: State) -> None:
    """Play the game that random bots would, with no question built or logged."""
    state.quick = streams(state.seed, len(state.players))
    run(state)


def play_random(variant: Variant, seed: int) -> Result:
    """The result alone of a game of random bots."""
    state = variant.start(seed)
    play_quickly(state)
    state.clear_away()
    assert state.result
    return state.result
