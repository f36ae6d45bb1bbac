"""How long to train, by a count of work rather than a clock, so that a seed repeats.

A unit of work is about a microsecond on the machine that docs/bots.md names.
"""

import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from playbench.bots.trained.reader import Reading
from playbench.engine.chance import derive
from playbench.engine.playing import Bots, RandomBot
from playbench.engine.questions import Question
from playbench.engine.running import run
from playbench.engine.state import State
from playbench.engine.variant import Variant

WORK = 8_000_000
MOST_DECISIONS = 200_000
BATCH = 400
QUIET_GAMES = 100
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


class Budget:
    """Counts what training has spent. With no number of decisions given, it goes by work."""

    def __init__(self, variant: Variant, seed: int, wanted: int | None) -> None:
        self.wanted, self.event_cost = wanted, event_cost(variant, seed)
        self.decisions = 0
        self.playing = self.learning = 0.0
        self.batch = BATCH
        self.counts = [0] * 9

    @property
    def done(self) -> float:
        if self.wanted is not None:
            return min(1, self.decisions / self.wanted)
        return min(1, max((self.playing + self.learning) / WORK, self.decisions / MOST_DECISIONS))

    def quiet(self, games: int) -> bool:
        """Whether this many games without a decision show that there is nothing to learn."""
        return games >= QUIET_GAMES or self.playing > WORK / 20

    def event(self) -> None:
        self.playing += self.event_cost
        self.counts[0] += 1

    def read(self, reading: Reading) -> None:
        kinds, tokens = len(reading.kinds), sum(map(len, reading.kinds))
        self.playing += 60 + 0.5 * len(reading.table) + tokens + 0.3 * reading.looked + 3 * kinds
        self.decisions += kinds > 1
        for i, n in enumerate((1, len(reading.table), tokens, reading.looked, kinds), 1):
            self.counts[i] += n

    def learnt(self, entries: int, rows: int, tokens: int) -> None:
        self.counts[6] += entries
        self.counts[7] += rows
        self.counts[8] = tokens
