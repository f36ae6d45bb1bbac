"""A game that waits for its answers, for the table, replays and adapters."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from playbench.engine.api.loop import run
from playbench.engine.errors import InputError, NotReproducibleError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.copying import copy_state
from playbench.engine.model.question import Decision
from playbench.engine.model.state import Result, State
from playbench.engine.model.visibility import Viewer
from playbench.engine.observation import view
from playbench.engine.observation.log import Log
from playbench.engine.play.checkpoint import Moment, Script, freeze


class Match:
    """Runs the turn until a question has no answer, and runs it again when one comes.

    Whatever the rules raise passes through, and leaves the match as it was before.
    """

    state: State  # as it stands at the open questions, or at the end

    def __init__(
        self, variant: Variant, seed: int, answers: Sequence[int] = (), names: Sequence[str] = ()
    ) -> None:
        self.variant, self.seed = variant, seed
        self.answers: list[int] = []
        self.sealed: dict[int, int] = {}  # by seat, until everyone has answered
        self.asked: list[Decision] = []  # the open questions, with those that have a sealed answer
        self._checkpoint = variant.start(seed, names)
        self._answers_before = self._entries_before = 0
        self.log = Log(self._checkpoint)
        self.extend(answers)

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def questions(self) -> dict[int, Decision]:
        """What each seat has yet to answer. `len(answers)` tells one asking from the next."""
        return {q.seat: q for q in self.asked if q.seat not in self.sealed}

    @property
    def moment(self) -> Moment:
        return Moment(self._checkpoint, tuple(self.answers[self._answers_before :]))

    def answer(self, seat: int, index: int) -> None:
        question = self.questions.get(seat)
        if question is None:
            raise InputError(
                "The game is over." if self.result else "That seat is not being asked."
            )
        if type(index) is not int or not 0 <= index < len(question.options):
            raise InputError("That is not one of the options.")
        if question.kind == "race":
            self.extend([seat, index])
        elif len(self.sealed) + 1 < len(self.asked):
            self.sealed[seat] = index
        else:
            self.extend([self.sealed.get(q.seat, index) for q in self.asked])

    def view(self, viewer: Viewer) -> view.View:
        """The viewer's view, with the scenes and with the seats that the game waits for."""
        question = self.questions.get(viewer) if isinstance(viewer, int) else None
        waiting = list(self.questions)
        if self.asked and self.asked[0].kind == "race":
            waiting = list(self.asked[0].waiting)  # who has a move in it is not public
        seen = view.view(self.state, viewer, question)
        return {**seen, "waiting": waiting, "scenes": view.scenes(self.state, viewer)}

    def bookmark(self) -> Callable[[], None]:
        """A way back to this point, after more answers."""
        fields, start = dict(vars(self)), self._entries_before
        tail = self.log.entries[start:]  # the next answer writes these again

        def go_back() -> None:
            vars(self).update(fields)
            self.log.entries[start:] = tail

        return go_back

    def extend(self, answers: Sequence[int]) -> None:
        """Play on through these recorded answers."""
        every, first = [*self.answers, *answers], self._answers_before
        saved = (self._checkpoint, first, self._entries_before)
        before, entries = self.log.state, self.log.entries
        undone = entries[saved[2] :]
        opened: list[Decision] = []

        def wait(questions: list[Decision]) -> NoReturn:
            opened.extend(freeze(questions))
            state.stop()

        def save(state: State) -> None:
            nonlocal saved
            # Long records skip the early checkpoints, which nobody will return to.
            later = state.turn > self._checkpoint.turn or state.ready != self._checkpoint.ready
            if later and len(script.answers) - script.used < 64:
                saved = (copy_state(state), first + script.used, len(entries))

        state = self.log.state = copy_state(self._checkpoint)
        state.decider = script = Script(every[first:], wait)
        state.watcher = self.log
        del entries[saved[2] :]
        try:
            run(state, save)
            if script.used < len(script.answers):
                raise NotReproducibleError("The game ended before its recorded answers did.")
        except BaseException:
            entries[self._entries_before :] = undone
            self.log.state = before
            raise
        self._checkpoint, self._answers_before, self._entries_before = saved
        self.answers, self.sealed, self.asked = every, {}, opened
        self.state = opened[0].state if opened else state
