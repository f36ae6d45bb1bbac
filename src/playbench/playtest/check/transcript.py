"""A game as one viewer saw it, cut at each question, for comparing with another telling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playbench.engine.inspect import face_of, is_open
from playbench.engine.loading.failure import own_line
from playbench.engine.model.cards import Card
from playbench.engine.model.question import Decider, Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import EVERYONE, Viewer, eye
from playbench.engine.observation import view
from playbench.engine.observation.log import Log

Where = tuple[str, int | None]


def designer_line(rules_file: Path) -> Where:
    """The line of the rules that is running now."""
    return own_line() or (str(rules_file), None)


@dataclass
class Point:
    """An open question or the end, and what happened since the last one."""

    events: list[tuple[str, int | None, Any]]  # all that the engine shows, or the rules announce
    said: list[tuple[Any, Where]]  # the rules' own log lines
    asked: list[tuple[int, int]]  # by seat and line
    faces: list[list[view.View]]  # the piles that the viewer sees into, in order
    question: Any  # as the viewer sees it
    table: view.View | None
    where: Where
    turn: int
    current: int | None
    answers: int  # how many came before
    peeks: dict[int, Where]  # by their place among the events


class Transcript(Log):
    """It is the game's watcher, and stands between the game and its decider."""

    def __init__(
        self,
        state: State,
        viewer: Viewer,
        decider: Decider,
        limit: int,
        looks: Callable[[int], bool] = lambda point: True,
    ) -> None:
        # A number that differs between twins is a leak to find, and not an honest parting.
        super().__init__(state, [viewer], numbers=False)
        self.viewer, self.decider, self.limit, self.looks = viewer, decider, limit, looks
        self.file, self.points = state.variant.rules.file, list[Point]()
        self._said: list[tuple[Any, Where]] = []
        self._peeks: dict[int, Where] = {}
        state.decider = self

    def said(self, parts: Sequence[object], audience: int, on_purpose: bool) -> None:
        if on_purpose:
            super().said(parts, audience, on_purpose)
        elif audience & (eyes := eye(self.viewer)):
            self._said.append(([view.show(part, eyes) for part in parts], designer_line(self.file)))

    def shown(self, things: Sequence[Card | Secret[Any]], audience: int) -> None:
        if audience != EVERYONE:
            self._peeks[len(self.entries)] = designer_line(self.file)
        super().shown(things, audience)

    def hinted(self, secret: Secret[Any], hint: object) -> None:
        self._note("hint", None, lambda eyes: {"hint": view.show(hint, eyes)})

    def mark(self, questions: Sequence[Decision] = ()) -> None:
        state, eyes = self.state, eye(self.viewer)
        events = [(entry.kind, entry.seat, entry.facts[eyes]) for entry in self.entries]
        mine = [q for q in questions if self.viewer in (q.seat, "all")]
        asked = [(question.seat, question.site.asked_at) for question in questions]
        if questions and questions[0].kind == "race":  # who has a move in it is not public
            asked = [(seat, questions[0].site.asked_at) for seat in questions[0].waiting]
        last = not questions or len(self.points) + 1 >= self.limit
        table = view.view(state, self.viewer) if last or self.looks(len(self.points)) else None
        shown = [view.show_question(question) for question in mine]
        when = (designer_line(self.file), state.turn, state.current, len(state.answers))
        faces = [[*map(face_of, pile)] for pile in state.piles if is_open(pile, eyes)]
        self.points.append(
            Point(events, self._said, asked, faces, shown, table, *when, self._peeks)
        )
        self.entries, self._said, self._peeks = [], [], {}
        if questions and last:
            state.stop()

    def close(self) -> list[Point]:
        if self.state.result:
            self.mark()
        return self.points

    def one(self, question: Decision) -> int:
        self.mark([question])
        return self.decider.one(question)

    def each(self, questions: list[Decision]) -> list[int]:
        self.mark(questions)
        return self.decider.each(questions)

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        self.mark(questions)
        return self.decider.first(questions)
