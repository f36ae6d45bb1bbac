"""Holds the table before each turn that asks nothing, which would otherwise flash by.

The match runs on to its next question regardless. This decides how much of that has been shown.
"""

from bisect import bisect_right
from typing import NoReturn

from playbench.engine.api.loop import run
from playbench.engine.model.copying import copy_state
from playbench.engine.model.events import Watcher
from playbench.engine.model.state import State
from playbench.engine.model.visibility import SPECTATOR, Viewer
from playbench.engine.observation import view
from playbench.engine.observation.log import Entry
from playbench.engine.play.checkpoint import Moment, Script
from playbench.engine.play.match import Match

_GO_AHEAD = {
    "kind": "ask",
    "line": 0,
    "prompt": "Your turn",
    "options": ["play it"],
    "about": [],
    "picked": [],
    "seconds": None,
    "default": None,
    "keys": None,
}


class Pause(Watcher):
    """The game just as turn number `turn` begins."""

    def __init__(self, earlier: Moment, turn: int) -> None:
        self.turn, self.moment = turn, earlier
        self.state = state = copy_state(earlier.checkpoint)

        def run_out(_: object) -> NoReturn:
            state.stop()

        def save(_: State) -> None:
            if state.turn == turn - 1 and state.ready:
                self.moment = Moment(copy_state(state), earlier.answers[script.used :])

        state.decider = script = Script(earlier.answers, run_out)
        state.watcher = self
        run(state, save)

    def began(self, state: State) -> None:
        if state.turn == self.turn:
            state.stop()

    @property
    def seat(self) -> int | None:
        """Who plays the turn. Nobody does, in a game where all act at once."""
        return self.state.whose

    def view(self, viewer: Viewer) -> view.View:
        waiting = [] if self.seat is None else [self.seat]
        seen = {**view.view(self.state, viewer), "scenes": view.scenes(self.state, viewer)}
        return {**seen, "waiting": waiting, "question": _GO_AHEAD if viewer in waiting else None}

    def entries(self, match: Match) -> int:
        """How much of the log has happened: as far as this turn's heading."""
        return bisect_right(match.log.entries, self.turn - 1, key=_turn_of) + 1


def _turn_of(entry: Entry) -> int:
    return entry.turn


def _shows_nothing(match: Match, pause: Pause) -> bool:
    """Judged as a spectator would, so that holding or not gives nothing away."""
    entries, start = match.log.entries, pause.entries(match)
    end = bisect_right(entries, pause.turn, key=_turn_of)
    if any(SPECTATOR in entry.facts for entry in entries[start:end]):
        return False
    before, after = pause.view(None), Pause(pause.moment, pause.turn + 1).view(None)
    return all(before[part] == after[part] for part in ("game", "players", "scenes"))


def next_pause(match: Match, earlier: Moment, shown: int) -> Pause | None:
    """Where to hold the table once turn `shown` has been played. `earlier` is not after it."""
    last_silent = match.state.turn - (match.result is None)
    for turn in range(shown + 1, last_silent + 1):
        pause = Pause(earlier, turn)
        if not _shows_nothing(match, pause):
            return pause
        earlier = pause.moment
    return None
