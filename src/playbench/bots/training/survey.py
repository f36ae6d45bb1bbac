"""A first look at a game, from a few random ones."""

import math
import statistics
from collections import Counter, defaultdict
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any

from playbench.bots.encoding.charts import DIRECTIONS
from playbench.bots.training.payoffs import Payoffs
from playbench.bots.training.work import (
    PER_CARD,
    PER_GAME,
    PER_LINE,
    PER_OPTION,
    PER_PROBE,
    PER_THING,
)
from playbench.engine.api.loop import run
from playbench.engine.inspect import is_open_table, standings
from playbench.engine.loading.variant import Variant
from playbench.engine.meter import Meter
from playbench.engine.model.boards import Place
from playbench.engine.model.chance import derive
from playbench.engine.model.copying import Memo, copy_state
from playbench.engine.model.question import Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.play.deciders import Bots, RandomBot

METERED_EVENTS, METERED_LINES = 400, 300_000  # an event is a turn or a question
WORK, MOST_GAMES, LONGEST = 300_000, 60, 4_000
SURE = 0.9  # how often a word must move a piece one way, to be taken for that way


@dataclass(frozen=True)
class Survey:
    event_cost: float
    progress_cost: float  # of asking how each player stands
    copy_cost: float
    probe_cost: float  # of copying the game and playing a turn in it
    setup_cost: float
    copies: dict[str, int]  # of each card, by name
    ways: dict[str, int]  # the words that move a piece, as indexes into DIRECTIONS
    length: float  # decisions in a game
    branching: float
    open_share: float  # of the decisions, those that one seat makes with nothing hidden
    has_chance: bool
    payoffs: Payoffs

    def looking(self, question: Decision, probes: int) -> float:
        """The work of looking ahead: of finding where to start, and of so many probes."""
        probe = self.probe_cost + self.setup_cost * (not question.state.turn)
        return probe * (probes + 2 * self.has_chance) + PER_CARD * len(question.state.cards)


class _Random(Bots):
    """Random players who stop the game after so many events."""

    def __init__(self, state: State, left: int) -> None:
        super().__init__(state, [RandomBot() for _ in state.players])
        self.left, self.events, self.meter = left, 0, Meter()

    def count(self, state: State) -> None:
        if self.events >= self.left or self.meter.lines > METERED_LINES:
            state.stop()
        self.events += 1

    def one(self, question: Decision) -> int:
        self.count(self.state)
        return super().one(question)

    def play(self, metered: bool = False) -> None:
        self.state.decider = self
        # Training will meet any crash too, and tell of it.
        with suppress(Exception), self.meter if metered else nullcontext():
            run(self.state, self.count)


def _priced(lines: float) -> float:
    # In coarse steps, so that a few lines more or less, as in a search of a set, change nothing.
    return float(1.25 ** round(math.log(1 + PER_LINE * lines, 1.25)))


def _event_cost(variant: Variant, seed: int) -> float:
    events = lines = games = 0
    while events < METERED_EVENTS and lines <= METERED_LINES:
        # A first time through fills the caches, which may or may not have been full already.
        for metered in (False, True):
            players = _Random(variant.start(derive(seed, games)), METERED_EVENTS - events)
            players.play(metered)
        events, lines = events + max(1, players.events), lines + players.meter.lines
        games += 1
    return _priced(lines / events)


def _setup_cost(variant: Variant, seed: int) -> float:
    players = _Random(state := variant.start(derive(seed, 0)), METERED_EVENTS)
    state.decider = players
    with suppress(Exception), players.meter:
        run(state, lambda state: state.stop() if state.ready else None)
    return _priced(players.meter.lines)


def _progress_cost(state: State) -> float:
    with suppress(Exception):
        standings(state)
    with suppress(Exception), (meter := Meter()):
        standings(state)
    return _priced(meter.lines)


def _piece(state: State, seat: int) -> Any:
    for value in vars(state.players[seat]).values():
        place = value.value if type(value) is Secret else value
        if type(place) is Place and place.kind == "cell":
            return place
    return None


class _Surveyor(_Random):
    def __init__(self, state: State, steps: dict[str, Counter[int]]) -> None:
        super().__init__(state, LONGEST)
        self.steps, self.widths, self.open = steps, list[int](), 0
        self.said: tuple[int, Place, str] | None = None

    def note_step(self) -> None:
        """See whether the last answer moved its seat's piece."""
        if self.said:
            (seat, before, words), self.said = self.said, None
            after = _piece(self.state, seat) or before
            if (step := (after.row - before.row, after.column - before.column)) in DIRECTIONS:
                for word in words.split():
                    self.steps[word][DIRECTIONS.index(step)] += 1

    def count(self, state: State) -> None:
        self.note_step()
        super().count(state)

    def one(self, question: Decision) -> int:
        index, seat = super().one(question), question.seat
        if len(question.options) > 1:
            self.widths.append(len(question.options))
            self.open += question.kind == "ask" and is_open_table(self.state)
        words = getattr(answer := question.options[index], "name", answer)
        if (
            type(words) is str
            and not isinstance(answer, Place)
            and (at := _piece(self.state, seat))
        ):
            self.said = seat, at, words
        return index


def _payoffs(variant: Variant, states: list[State], split: bool) -> Payoffs:
    wins = [len(state.result.winners) for state in states if state.result]
    split |= any(0 < count < variant.players for count in wins)
    plain = Payoffs(variant.endings.cooperative(split=split), 1)
    leads = [plain.leads(state) for state in states]
    every = [lead for row in leads for lead in row]
    if not (spread := statistics.pstdev(every)) and not variant.rules.has_progress:
        return Payoffs(plain.cooperative)
    votes = [
        math.copysign(1, gap)
        for state, row in zip(states, leads, strict=True)
        for seat in (state.result.winners if state.result else ())
        if not plain.cooperative and (gap := row[seat] - statistics.fmean(row))
    ]
    agreement = statistics.fmean(votes) if len(votes) >= 5 else 1
    sign = 0 if abs(agreement) < 0.4 else int(math.copysign(1, agreement))
    return Payoffs(plain.cooperative, sign, statistics.fmean(every), 2 * spread or 1)


def survey(variant: Variant, seed: int, split: bool = False) -> Survey:
    """`split` tells that better play than this has had both winners and losers."""
    event_cost, steps = _event_cost(variant, seed), defaultdict[str, Counter[int]](Counter)
    games, work = list[_Surveyor](), 0.0
    while len(games) < 2 or (len(games) < MOST_GAMES and work < WORK):
        games.append(_Surveyor(variant.start(derive(seed, len(games))), steps))
        games[-1].play()
        games[-1].note_step()
        work += PER_GAME + 2 * event_cost * games[-1].events
    states, widths = [game.state for game in games], [n for game in games for n in game.widths]
    things: Memo = {}
    with suppress(Exception):
        copy_state(states[0], things, chance=False)
    turn = sum(game.events for game in games) / sum(state.turn + 1 for state in states)
    branching = statistics.fmean(widths or [1])
    copy_cost = PER_PROBE + PER_THING * len(things)
    likeliest = {word: counts.most_common(1)[0] for word, counts in steps.items()}
    return Survey(
        event_cost,
        _progress_cost(states[0]),
        copy_cost,
        copy_cost + (event_cost + PER_OPTION * branching) * (1 + turn / 2),
        _setup_cost(variant, seed),
        dict(sorted(Counter(card.name for card in states[0].cards).items())),
        {w: way for w, (way, n) in likeliest.items() if n >= max(3, SURE * steps[w].total())},
        len(widths) / len(games),
        branching,
        sum(game.open for game in games) / max(1, len(widths)),
        any(state.generator for state in states),
        _payoffs(variant, states, split),
    )
