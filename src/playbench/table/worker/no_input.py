"""Holds the table before each turn that would otherwise flash by without its players.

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

GO_ON = "go on"
_GO_AHEAD = {
    "kind": "ask",
    "line": 0,
    "about": [],
    "picked": [],
    "seconds": None,
    "default": None,
    "keys": None,
}


def _players_of_turn(state: State) -> tuple[int, ...]:
    if state.whose is not None:
        return (state.whose,)
    return tuple(seat for seat in range(len(state.players)) if seat not in state.out)


class Pause(Watcher):
    """The game just as turn number `turn` begins."""

    def __init__(self, earlier: Moment, turn: int) -> None:
        self.turn, self.moment = turn, earlier
        self.act = GO_ON  # the words on the button
        self.state = state = copy_state(earlier.checkpoint)

        def run_out(_: object) -> NoReturn:
            state.stop()

        def save(_: State) -> None:
            if state.turn == turn - 1 and state.ready:
                self.moment = Moment(copy_state(state), earlier.answers[script.used :])

        state.decider = script = Script(earlier.answers, run_out)
        state.watcher = self
        run(state, save)
        self.seats = _players_of_turn(state)  # any one of whom lets it go ahead

    def began(self, state: State) -> None:
        if state.turn == self.turn:
            state.stop()

    def view(self, viewer: Viewer) -> view.View:
        seen = {**view.view(self.state, viewer), "scenes": view.scenes(self.state, viewer)}
        prompt = "Everyone's turn" if self.state.whose is None else "Your turn"
        prompt += ", with nothing for you to choose yet" * (self.act == GO_ON)
        question = {**_GO_AHEAD, "prompt": prompt, "options": [self.act]}
        asked = viewer in self.seats
        return {**seen, "waiting": list(self.seats), "question": question if asked else None}

    def entries(self, match: Match) -> int:
        """How much of the log has happened: as far as this turn's heading."""
        return bisect_right(match.log.entries, self.turn - 1, key=_turn_of) + 1


def _turn_of(entry: Entry) -> int:
    return entry.turn


def _public_part(match: Match, pause: Pause) -> list[Entry]:
    """Judged as a spectator would, so that holding, and the button's words, give nothing away."""
    entries = match.log.entries
    end = bisect_right(entries, pause.turn, key=_turn_of)
    return [entry for entry in entries[pause.entries(match) : end] if SPECTATOR in entry.facts]


def _shows_nothing(match: Match, pause: Pause) -> bool:
    if _public_part(match, pause):
        return False
    before, after = pause.view(None), Pause(pause.moment, pause.turn + 1).view(None)
    return all(before[part] == after[part] for part in ("game", "players", "scenes"))


def _named(match: Match, pause: Pause) -> Pause:
    """The button says what the turn does first."""
    for entry in _public_part(match, pause):
        facts = entry.facts[SPECTATOR]
        if entry.kind in ("roll", "throw", "pick"):
            act = "try your luck" if entry.kind == "pick" else "roll"
            pause.act = f"{act} {facts.get('reason', '')}".rstrip()
        elif entry.kind == "move":
            drawn = facts["from"]["owner"] is None and facts["to"]["owner"] in pause.seats
            pause.act = "draw" if drawn or facts["manner"] == "flip" else pause.act
        else:
            continue
        break
    return pause


def _left_out(match: Match) -> tuple[int, ...]:
    """Those whose turn has just begun without them, as their last one went by without them."""
    first, turn = match.asked[0], match.state.turn
    seats = set(_players_of_turn(match.state)) - {first.seat, *first.waiting}
    if first.is_tick:
        return ()
    for entry in reversed(match.log.entries):
        if entry.kind == "answer":
            seats -= {entry.seat}
        if not (seats and entry.turn):
            break
        if entry.kind == "turn" and entry.turn < turn and entry.seat in (None, *seats):
            return tuple(sorted(seats))
    return ()


def next_pause(match: Match, earlier: Moment, shown: int) -> Pause | None:
    """Where to hold the table once turn `shown` has been played. `earlier` is not after it."""
    last_silent = match.state.turn - (match.result is None)
    for turn in range(shown + 1, last_silent + 1):
        pause = Pause(earlier, turn)
        if not _shows_nothing(match, pause):
            return _named(match, pause)
        earlier = pause.moment
    if match.asked and match.state.turn > shown and (seats := _left_out(match)):
        pause = Pause(earlier, match.state.turn)
        pause.seats = seats
        return _named(match, pause)
    return None
