"""A recorded game as still moments, to step through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from playbench.engine.api.loop import run
from playbench.engine.model.copying import copy_state
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.model.visibility import Viewer
from playbench.engine.observation import view
from playbench.engine.observation.log import Log
from playbench.engine.play.checkpoint import Script, freeze
from playbench.table.worker.story import excerpt, tail

REAL_TIME_STRIDE = 0.2  # seconds of play between the stills of a real-time game
MAX_STILLS = 20_000


@dataclass(frozen=True)
class Still:
    state: State
    questions: list[Decision]  # none after a turn that asked nothing, or at the end
    answers: int
    entries: int

    def view(self, viewer: Viewer) -> view.View:
        waiting = [seat for q in self.questions[:1] for seat in q.waiting or [q.seat]]
        seen = view.view(self.state, viewer)
        return {**seen, "waiting": waiting, "scenes": view.scenes(self.state, viewer)}


class Replay(Script):
    """Plays `answers` from a checkpoint. A failure of the rules ends it, and is kept.

    Turns that ask nothing need no answers, so only `last_turn` stops a match that was ended early.
    """

    def __init__(
        self, checkpoint: State, answers: Sequence[int], last_turn: int | None = None
    ) -> None:
        super().__init__(answers, self._run_out)
        self._last_turn = last_turn
        self.stills: list[Still] = []
        self.error: Exception | None = None
        self._skipped = REAL_TIME_STRIDE
        self._state = state = copy_state(checkpoint)
        self.log = state.watcher = Log(state)
        state.decider = self
        try:
            run(state, self._between)
        except Exception as error:
            self.error = error
        if state.result or self.error:
            self._still(state, [])

    def _still(self, state: State, questions: list[Decision]) -> None:
        if self.stills and not self.stills[-1].questions and state.turn == 1 and state.asked:
            self.stills.pop()  # the table after setup, which the first question shows too
        self.stills[MAX_STILLS:] = []  # the last one is always the latest
        self.stills.append(Still(state, questions, self.used, len(self.log.entries)))

    def _between(self, state: State) -> None:
        last = self._last_turn is not None and state.turn >= self._last_turn
        if state.ready and (last or not state.asked):
            self._still(copy_state(state, chance=False), [])
            if last:
                state.stop()

    def _run_out(self, questions: list[Decision]) -> NoReturn:
        self._state.stop()

    def _take(self, questions: list[Decision], count: int) -> Sequence[int]:
        self._skipped += questions[0].seconds or REAL_TIME_STRIDE
        last = self.used + count > len(self.answers)
        if last or self._skipped >= REAL_TIME_STRIDE:
            frozen, self._skipped = freeze(questions), 0
            self._still(frozen[0].state, frozen)
        return super()._take(questions, count)

    def lines(self, still: Still, viewer: Viewer) -> list[view.View]:
        """The end of the viewer's log, as it stood then."""
        reach = 200
        while True:
            lines = excerpt(self.log, max(0, still.entries - reach), still.entries).seen_by(viewer)
            if len(shown := tail(lines, viewer)) < len(lines) or reach >= still.entries:
                return shown
            reach *= 4
