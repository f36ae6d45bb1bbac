"""How long to train, by a count of work rather than a clock, so that a seed repeats.

A unit of work is about a microsecond on the machine that docs/bots.md names.
"""

import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from playbench.engine.chance import derive
from playbench.engine.playing import Bots, RandomBot
from playbench.engine.questions import Question
from playbench.engine.running import run
from playbench.engine.state import State
from playbench.engine.variant import Variant

WORK = 8_000_000
MOST_DECISIONS = 200_000
PER_LINE = 0.06
PER_EVENT = 2
PROBED_EVENTS = 400
PROBED_LINES = 400_000


class _Probe(Bots):
    """Random players who stop the game once enough of it has been seen."""

    def __init__(self, state: State, left: int) -> None:
        super().__init__(state, [RandomBot() for _ in state.players])
        self.left, self.events, self.lines = left, 0, 0

    def count(self, state: State) -> None:
        self.events += 1
        if self.events >= self.left or self.lines > PROBED_LINES:
            state.stop()

    def one(self, question: Question) -> int:
        self.count(self.state)
        return super().one(question)

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.lines += 1
        return self.trace


def _probe(variant: Variant, seed: int, left: int) -> _Probe:
    state, tracer = variant.start(seed), sys.gettrace()
    state.decider = probe = _Probe(state, left)
    sys.settrace(probe.trace)
    try:
        with suppress(Exception):  # training will meet the crash too, and tell of it
            run(state, probe.count)
    finally:
        sys.settrace(tracer)
    return probe


def event_cost(variant: Variant, seed: int) -> float:
    """The work that the rules do for each turn or question, from the lines that they run."""
    events = lines = 0
    for number in range(PROBED_EVENTS):
        game = derive(seed, number)
        # The first time through fills caches, which may or may not have been full already.
        state = variant.start(game)
        state.decider = warm = _Probe(state, PROBED_EVENTS - events)
        with suppress(Exception):
            run(state, warm.count)
        probe = _probe(variant, game, PROBED_EVENTS - events)
        events, lines = events + probe.events, lines + probe.lines
        if events >= PROBED_EVENTS or lines > PROBED_LINES:
            break
    return PER_EVENT + PER_LINE * lines / events
