"""How many games fit in a report. It counts work, not time, so that a seed repeats.

A unit of work is about a microsecond on an ordinary laptop.
"""

import sys
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from playbench.bots.lineup import Lineup
from playbench.engine.api.asking import Question
from playbench.engine.loading.failure import GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.state import State
from playbench.engine.play.deciders import Bot, play_out
from playbench.playtest.measuring.observer import CloseObserver
from playbench.workers import isolation
from playbench.workers.watchdog import guard

SECOND = 1_000_000
PER_LINE = 0.11
WITH_ARRAYS = 1.5  # the trained bot does more in each line
PER_GAME, PER_CARD = 80, 4  # for adding a game to the totals
TRACED_STEPS = 300
SEARCHED_STEPS = 6  # for a bot that plays whole games in its head at each one
PILOT_GAMES, PILOT_WORK = 40, SECOND // 2
FEWEST_GAMES = 2
# Counts of games are round, which also hides a few lines' difference in the measure of work.
ROUND = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)


class Price(NamedTuple):
    work: float  # of one game
    steps: float  # its turns and answers

    def games(self, seconds: float, most: int) -> int:
        """How many games this much work buys."""
        affordable = seconds * SECOND / self.work
        counts = (count * 10**power // 10 for power in range(7) for count in ROUND)
        return min(most, max(n for n in counts if n <= max(affordable, FEWEST_GAMES)))

    def against(self, other: "Price") -> "Price":
        """A guess for a mixed table: as short as the better bot's games, at the dearer rate."""
        steps = min(self.steps, other.steps)
        return Price(steps * max(self.work / self.steps, other.work / other.steps), steps)


class _Taster(CloseObserver):
    """Stops the game after so many steps."""

    def __init__(self, state: State, left: int) -> None:
        super().__init__(state, at_random=False)
        self.left, self.steps = left, 0

    def _step(self) -> None:
        self.steps += 1
        if self.steps >= self.left:
            self.state.stop()

    def began(self, state: State) -> None:
        super().began(state)
        self._step()

    def answered(self, question: Question, index: int) -> None:
        super().answered(question, index)
        self._step()


def _taste(variant: Variant, bots: list[Bot], seed: int, left: int) -> tuple[int, int]:
    """The steps of the start of one game, and the lines of Python that they run."""
    lines = 0

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal lines
        lines += 1
        return trace

    # The first time through fills caches, which another process may have filled already.
    for traced in (False, True):
        state, before = variant.start(seed), sys.gettrace()
        taster = _Taster(state, left)
        with guard(variant.rules.file):
            try:
                if traced:
                    sys.settrace(trace)
                with suppress(Exception):  # the batch will meet the crash too, and tell of it
                    play_out(state, bots, taster)
            finally:
                sys.settrace(before)
    return max(1, taster.steps), lines


def price(variant: Variant, lineup: Lineup, seed: int) -> Price:
    bots = lineup.bots()
    wanted = SEARCHED_STEPS if any(bot.determinizes for bot in bots) else TRACED_STEPS
    steps = lines = games = 0
    work, step_work = 0.0, 1.0
    try:
        while steps < wanted:
            isolation.note(variant, lineup.names, seed, games)
            tasted, ran = _taste(variant, bots, derive(seed, games), wanted - steps)
            steps, lines, games = steps + tasted, lines + ran, games + 1
        step_work = PER_LINE * lines / steps * (WITH_ARRAYS if lineup.policy else 1)
        steps = games = 0
        while games < PILOT_GAMES and work < PILOT_WORK:
            isolation.note(variant, lineup.names, seed, games)
            state = variant.start(derive(seed, games))
            with guard(variant.rules.file), suppress(Exception):
                play_out(state, bots)
            length = 1 + state.turn + len(state.answers)
            work += PER_GAME + PER_CARD * len(state.cards) + length * step_work
            steps, games = steps + length, games + 1
    except GameFailedError:
        pass  # the batch stops by itself at its first hangs
    return Price(work / games, steps / games) if work else Price(SECOND / 100, TRACED_STEPS)
