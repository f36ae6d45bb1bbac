"""How many games fit in a report. It counts work, not time, so that a seed repeats."""

from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from playbench.engine.loading.failure import Failure
from playbench.engine.meter import SECOND, Meter
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.play.deciders import Bot, play_out
from playbench.playtest.measuring.observer import CloseObserver
from playbench.playtest.measuring.runs import Run

PER_LINE = 0.11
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


UNKNOWN = Price(SECOND / 100, TRACED_STEPS)  # of rules that hang, whose batch stops by itself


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

    def answered(self, question: Decision, index: int) -> None:
        super().answered(question, index)
        self._step()


def _taste(
    state: State, bots: list[Bot], taster: _Taster, meter: AbstractContextManager[object]
) -> None:
    with meter:
        play_out(state, bots, taster)


def _hangs(failure: Failure | None) -> bool:
    """A crash is no matter here: the batch will meet it too, and tell of it."""
    return failure is not None and failure.kind == "never-ends"


def price(run: Run) -> Price:
    bots, meter = run.lineup.bots(), Meter()
    wanted = SEARCHED_STEPS if any(bot.determinizes for bot in bots) else TRACED_STEPS
    steps = games = 0
    while steps < wanted:
        # The first time through fills caches, which another process may have filled already.
        for counting in (nullcontext(), meter):
            taster = _Taster(state := run.start(games), wanted - steps)
            if _hangs(run.attempt(games, _taste, state, bots, taster, counting)):
                return UNKNOWN
        steps, games = steps + max(1, taster.steps), games + 1
    step_work, names = PER_LINE * meter.lines / steps, run.lineup.names
    if policy := run.lineup.policy:  # its compiled part runs no lines
        step_work = step_work + policy.thinking * names.count("trained") / len(names)
    work, steps, games = 0.0, 0, 0
    while games < PILOT_GAMES and work < PILOT_WORK:
        if _hangs(run.attempt(games, play_out, state := run.start(games), bots)):
            break
        length = 1 + state.turn + len(state.answers)
        work += PER_GAME + PER_CARD * len(state.cards) + length * step_work
        steps, games = steps + length, games + 1
    return Price(work / games, steps / games) if games else UNKNOWN
