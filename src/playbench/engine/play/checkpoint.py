"""Any point in a game is a checkpoint and the answers given since."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from playbench.engine.errors import NotReproducibleError
from playbench.engine.model.copying import Memo, copy_state, copy_value
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State


@dataclass(frozen=True)
class Moment:
    checkpoint: State  # never run: run a copy
    answers: tuple[int, ...]


def copy_question(question: Decision, memo: Memo) -> Decision:
    """The same question, in the copy of its game that filled `memo`."""
    made = Decision()
    vars(made).update(vars(question), state=memo[id(question.state)], offered=())
    made.options = [copy_value(each, memo) for each in question.options]
    made.picked, made.terms = copy_value((question.picked, tuple(question.terms)), memo)
    made.explained = copy_value(question.explained, memo)
    return made


def freeze(questions: list[Decision]) -> list[Decision]:
    """The questions in a copy of their game, which `finally` blocks cannot reach."""
    memo: Memo = {}
    copy_state(questions[0].state, memo, chance=False)
    return [copy_question(question, memo) for question in questions]


class Script:
    """A decider that repeats recorded answers, then hands the open questions to `then`."""

    def __init__(self, answers: Sequence[int], then: Callable[[list[Decision]], NoReturn]) -> None:
        self.answers, self.then = answers, then
        self.used = 0

    def _take(self, questions: list[Decision], count: int) -> Sequence[int]:
        if self.used + count > len(self.answers):
            self.then(questions)
        self.used += count
        return self.answers[self.used - count : self.used]

    def _misfit(self) -> NotReproducibleError:
        return NotReproducibleError(
            "The recorded answers no longer fit the questions. The rules have changed, or they "
            "use chance or state from outside the game."
        )

    def one(self, question: Decision) -> int:
        return self.each([question])[0]

    def each(self, questions: list[Decision]) -> list[int]:
        indexes = list(self._take(questions, len(questions)))
        for question, index in zip(questions, indexes, strict=True):
            if not 0 <= index < len(question.options):
                raise self._misfit()
        return indexes

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        seat, index = self._take(questions, 2)
        for which, question in enumerate(questions):
            if question.seat == seat and 0 <= index < len(question.options):
                return which, index
        raise self._misfit()
