"""A game as a tree, in which every roll and every step of a shuffle is a node of its own."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NoReturn

from playbench.adapters.survey import explained
from playbench.engine.api.loop import run
from playbench.engine.loading.variant import Variant
from playbench.engine.model.copying import copy_state
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.model.visibility import Viewer
from playbench.engine.observation.log import Log
from playbench.engine.observation.view import View, asked, view
from playbench.engine.play.checkpoint import freeze

STEPS = 1_024  # equally likely values, which stand for a draw from `uniform` or `gauss`


class _Draw:
    """Stands in for a random number until the engine's sum shows how many outcomes it needs.

    Dice, picks and shuffles compute `random() * count`. Other sums want the number itself.
    """

    def __init__(self, walk: "_Walk") -> None:
        self.walk = walk

    def __mul__(self, count: int) -> int:
        return self.walk.outcome(count)

    def __rmul__(self, factor: float) -> float:
        return factor * (self.walk.outcome(STEPS) + 0.5) / STEPS

    def __rsub__(self, number: float) -> float:
        return number - 1.0 * self


class _Walk:
    """Runs the rules along a path, and stops them at whatever they need next."""

    def __init__(self, state: State, path: Sequence[int], used: int) -> None:
        self.state, self.path, self.used = state, path, used
        self.outcomes = 0
        self.question: Decision | None = None
        draw: Any = _Draw(self)
        state.decider, state.random = self, lambda: draw

    def _next(self) -> int:
        self.used += 1
        return self.path[self.used - 1]

    def _stop(self, outcomes: int = 0, question: Decision | None = None) -> NoReturn:
        if not self.state.stopped:
            self.outcomes, self.question = outcomes, question and freeze([question])[0]
        self.state.stop()

    def outcome(self, count: int) -> int:
        if count > 1 and self.used == len(self.path):
            self._stop(outcomes=count)
        return self._next() if count > 1 else 0

    def one(self, question: Decision) -> int:
        if self.used == len(self.path):
            self._stop(question=question)
        return self._next()

    def each(self, questions: list[Decision]) -> list[int]:
        return [self.one(question) for question in questions]

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        which = self.outcome(len(questions))
        return which, self.one(questions[which])


class Node:
    """Never changes, so copies are free. `path` is each outcome and answer so far."""

    def __init__(
        self, variant: Variant, path: tuple[int, ...] = (), parent: "Node | None" = None
    ) -> None:
        self.variant, self.path = variant, path
        with explained(variant):
            if parent is None:
                self.checkpoint, self.used = variant.start(0), 0
                viewers: list[Viewer] = ["all", *range(variant.players)]
                self.stories = dict.fromkeys(viewers, "")  # up to the checkpoint
            else:
                self.checkpoint, self.used = parent.checkpoint, parent.used
                self.stories = parent.stories
            state = copy_state(self.checkpoint)
            state.watcher = self._log = Log(state)
            self._walk = walk = _Walk(state, path, self.used)
            run(state, self._save)
        self.result, self.outcomes = state.result, walk.outcomes
        self.question = walk.question
        # Chance may strike in the middle of a shuffle, so its nodes show the start of the turn.
        self.state: State = state if state.result else self.checkpoint
        if walk.question:
            self.state = walk.question.state

    def _save(self, state: State) -> None:
        if (state.turn, state.ready) != (self.checkpoint.turn, self.checkpoint.ready):
            self.checkpoint, self.used = copy_state(state), self._walk.used
            self.stories = {viewer: self.story(viewer) for viewer in self.stories}
            self._log.entries.clear()

    @cached_property
    def asked(self) -> View:
        assert self.question
        return asked(self.question)

    def seen_by(self, seat: int) -> View:
        return (
            self.asked if self.question and self.question.seat == seat else view(self.state, seat)
        )

    def then(self, step: int) -> "Node":
        return Node(self.variant, (*self.path, step), self)

    def story(self, viewer: Viewer) -> str:
        """All that the viewer has seen happen."""
        lines = self._log.seen_by(viewer)
        return self.stories[viewer] + "".join(f"{line['text']}\n" for line in lines)

    def __deepcopy__(self, memo: object) -> "Node":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.variant, self.path)
