"""Real time: held controls become each tick's answers."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from playbench.engine.model.question import Decision
from playbench.engine.observation.view import View, show_question
from playbench.engine.play.match import Match
from playbench.engine.words import option_words
from playbench.table.protocol import Press

REWIND_TICKS = 10  # how late a key press may arrive and still count from when it was made


def in_real_time(match: Match) -> bool:
    return any(question.is_tick for question in match.questions.values())


def labels(question: Decision) -> list[str]:
    names = [player.name for player in question.state.players]
    return [option_words(option, names) for option in show_question(question)["options"]]


def controls(question: Decision) -> list[View]:
    """What a seat can hold down, and with which keys."""
    keys = question.keys or {}
    return [
        {"name": label, "keys": [key for key, bound in keys.items() if bound == index]}
        for index, label in enumerate(labels(question))
        if index != question.default
    ]


@dataclass(frozen=True)
class _Tick:
    before: int  # answers
    go_back: Callable[[], None]
    answers: dict[int, int]
    held: dict[int, str | None]


class Ticker:
    def __init__(self, match: Match) -> None:
        self.match = match
        self._held: dict[int, str | None] = {}
        self._held_from: dict[int, int] = {}
        self._past: deque[_Tick] = deque(maxlen=REWIND_TICKS)

    def settle(self) -> None:
        """What has been played is about to be committed, so it can no longer be rewound."""
        self._past.clear()

    def tick(self, bot_answer: Callable[[Decision], int | None]) -> None:
        chosen = {seat: bot_answer(question) for seat, question in self.match.questions.items()}
        self._play({seat: index for seat, index in chosen.items() if index is not None}, self._held)

    def _play(self, bots: dict[int, int], held: dict[int, str | None]) -> None:
        match, answers = self.match, []
        for seat, question in match.questions.items():
            index = bots.get(seat, question.default or 0)
            if (control := held.get(seat)) and control in (names := labels(question)):
                index = names.index(control)
            answers.append(index if index < len(question.options) else question.default or 0)
        self._past.append(_Tick(len(match.answers), match.bookmark(), bots, dict(held)))
        match.extend(answers)

    def press(self, press: Press) -> None:
        """Judge a press by the tick that the player saw, by playing the ticks since again."""
        seat, match = press.seat, self.match
        start = max(press.question, self._held_from.get(seat, -1) + 1)  # a tap lasts a tick
        again = [tick for tick in self._past if tick.before >= start]
        self._held[seat] = press.control
        self._held_from[seat] = again[0].before if again else len(match.answers)
        if not again:
            return
        for _ in again:
            self._past.pop()
        again[0].go_back()
        for tick in again:
            if in_real_time(match):
                self._play(tick.answers, {**tick.held, seat: press.control})
