"""In real time an answer is held down for a moment, since one tick changes too little."""

from typing import Any

from playbench.engine.model.question import Decision

REACTION = 2 / 15  # seconds: about as fast as people can tap


class Key:
    def __init__(self) -> None:
        self.ticks = self.line = self.index = 0
        self.options: list[Any] = []

    def held(self, question: Decision) -> int | None:
        if self.ticks > 0 and (question.site.asked_at, question.options) == (
            self.line,
            self.options,
        ):
            self.ticks -= 1
            return self.index
        return None

    def press(self, question: Decision, index: int) -> int:
        if question.seconds or self.ticks:
            self.ticks = round(REACTION / question.seconds) - 1 if question.seconds else 0
            self.line, self.options, self.index = question.site.asked_at, question.options, index
        return index
