"""How long to train, by a count of work rather than a clock, so that a seed repeats.

A unit of work is about a microsecond. The prices below were fitted to the library's games.
"""

import math
from collections import Counter
from contextlib import nullcontext, suppress

from playbench.bots.trained.reader import Reading
from playbench.engine.api.loop import run
from playbench.engine.loading.variant import Variant
from playbench.engine.meter import Meter
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.play.deciders import Bots, RandomBot

WORK = 17_000_000
MOST_DECISIONS = 80_000
QUIET_GAMES = 1_000  # with no decision in any, there is nothing to learn
QUIET_WORK = 300_000
PROBED_EVENTS, PROBED_LINES = 400, 300_000

PER_GAME, PER_LINE, PER_READING = 60, 0.07, 85
PER_TABLE_TOKEN, PER_OPTION_TOKEN, PER_KIND, PER_PLACE = 1.8, 0.8, 6.5, 0.6
PER_NEW_TOKEN, PER_FEATURE_AND_STEP = 16, 0.015


class _Probe(Bots):
    """Random players who stop the game once enough of it has been seen."""

    def __init__(self, state: State, left: int) -> None:
        super().__init__(state, [RandomBot() for _ in state.players])
        self.left, self.events, self.meter = left, 0, Meter()

    def count(self, state: State) -> None:
        if self.events >= self.left or self.meter.lines > PROBED_LINES:
            state.stop()
        self.events += 1

    def one(self, question: Decision) -> int:
        self.count(self.state)
        return super().one(question)


def _probe(variant: Variant, seed: int, left: int, counting: bool) -> _Probe:
    state = variant.start(seed)
    state.decider = probe = _Probe(state, left)
    # Training will meet any crash too, and tell of it.
    with suppress(Exception), probe.meter if counting else nullcontext():
        run(state, probe.count)
    return probe


def event_cost(variant: Variant, seed: int) -> float:
    """The work that the rules do for each turn or question, from the lines that they run."""
    events = lines = games = 0
    while events < PROBED_EVENTS and lines <= PROBED_LINES:
        game, games = derive(seed, games), games + 1
        # A first time through fills the caches, which may or may not have been full already.
        _probe(variant, game, PROBED_EVENTS - events, counting=False)
        probe = _probe(variant, game, PROBED_EVENTS - events, counting=True)
        events, lines = events + max(1, probe.events), lines + probe.meter.lines
    # In coarse steps, so that a few lines more or less, as in a search of a set, change nothing.
    return float(1.25 ** round(math.log(1 + PER_LINE * lines / events, 1.25)))


def card_list(variant: Variant, seed: int) -> dict[str, int]:
    """The copies of each card in a practice game, unless all are as common as each other."""
    state = _probe(variant, seed, PROBED_EVENTS, counting=False).state
    copies = Counter(card.name for pile in state.piles for card in pile._cards)
    return dict(sorted(copies.items())) if len(set(copies.values())) > 1 else {}


class Budget:
    """Counts what training has spent. With no number of decisions given, it goes by work."""

    def __init__(self, variant: Variant, seed: int, wanted: int | None) -> None:
        self.wanted, self.event_cost = wanted, event_cost(variant, seed)
        self.games = self.decisions = self.tokens = 0
        self.playing = self.learning = self.last_decided = 0.0

    @property
    def done(self) -> float:
        """The share that is spent."""
        if not self.decisions:
            return float(self.games >= QUIET_GAMES or self.playing >= QUIET_WORK)
        if self.playing - self.last_decided > WORK:  # too rare ever to reach the number
            return 1
        if self.wanted is not None:
            return min(1, self.decisions / self.wanted)
        return min(1, max((self.playing + self.learning) / WORK, self.decisions / MOST_DECISIONS))

    @property
    def length(self) -> float:
        """Decisions in a game, so far."""
        return self.decisions / self.games

    def game(self) -> None:
        self.games += 1
        self.playing += PER_GAME

    def event(self) -> None:
        self.playing += self.event_cost

    def read(self, reading: Reading) -> None:
        kinds, tokens = len(reading.kinds), sum(map(len, reading.kinds))
        self.playing += PER_READING + PER_TABLE_TOKEN * len(reading.table) + PER_KIND * kinds
        self.playing += PER_OPTION_TOKEN * tokens + PER_PLACE * reading.looked
        if kinds > 1:
            self.decisions, self.last_decided = self.decisions + 1, self.playing

    def learnt(self, steps: int, features: int, tokens: int) -> None:
        self.learning += PER_FEATURE_AND_STEP * features * steps
        self.learning += PER_NEW_TOKEN * max(0, tokens - self.tokens)
        self.tokens = tokens
