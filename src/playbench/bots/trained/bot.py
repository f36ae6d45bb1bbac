"""Plays by a trained policy."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from playbench.bots.trained.policy import Policy, draw
from playbench.engine.model.chance import PLUS, TIMES, WORD
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.deciders import Bot

REACTION = 2 / 15  # seconds: about as fast as people can tap


class Key:
    """In real time an answer is held down for a moment, since one tick changes too little."""

    def __init__(self) -> None:
        self.ticks = self.line = self.index = 0
        self.options: list[Any] = []

    def held(self, question: Decision) -> int | None:
        if (
            self.ticks > 0
            and question.site.asked_at == self.line
            and question.options == self.options
        ):
            self.ticks -= 1
            return self.index
        return None

    def press(self, question: Decision, index: int) -> int:
        self.ticks = round(REACTION / question.seconds) - 1 if question.seconds else 0
        self.line, self.options, self.index = question.site.asked_at, question.options, index
        return index


class TrainedBot(Bot):
    """It draws each answer by its odds, since a bot that bluffs must not be predictable."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.start(0)

    def start(self, seed: int) -> None:
        self.stream, self.key = seed, Key()

    def _random(self) -> float:
        self.stream = (self.stream * TIMES + PLUS) & WORD
        return (self.stream >> 11) / 2**53

    def choose(self, question: Decision, moment: Moment | None = None) -> int:
        if len(question.options) == 1:
            return 0
        if (held := self.key.held(question)) is not None:
            return held
        _, index = draw(*self.policy.weigh(question, question.options), self._random)
        return self.key.press(question, index)

    def choose_among(self, question: Decision, allowed: Sequence[int]) -> int:
        """One of these indexes into the options, as if no others were offered."""
        if not allowed:
            raise ValueError("At least one option must be allowed.")
        if len(allowed) == 1:
            return allowed[0]
        options = [question.options[index] for index in allowed]
        return allowed[draw(*self.policy.weigh(question, options), self._random)[1]]

    def chances(self, question: Decision) -> list[float]:
        """How likely it is to choose each option."""
        odds, reading = self.policy.weigh(question, question.options)
        alike, total = Counter(reading.kind_of), sum(odds)
        return [odds[kind] / total / alike[kind] for kind in reading.kind_of]
