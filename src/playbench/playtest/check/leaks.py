"""Finds rules that give away what a seat has not seen, by comparing a game with its twins."""

import contextlib
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from types import FrameType
from typing import Any, TypeVar

from playbench.engine.api.loop import run
from playbench.engine.determinize.counterfactual import Change, Counterfactual
from playbench.engine.determinize.history import History
from playbench.engine.inspect import sees, token_of
from playbench.engine.loading.failure import OWN_CODE, Failure
from playbench.engine.loading.variant import Variant
from playbench.engine.model.cards import Card
from playbench.engine.model.chance import derive, shuffle
from playbench.engine.model.events import Watcher, Watchers
from playbench.engine.model.piles import Pile
from playbench.engine.model.question import Decider
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import eye
from playbench.engine.observation import view
from playbench.engine.play.deciders import Bots
from playbench.playtest.check.coverage import Covered
from playbench.playtest.check.differences import HINTS, Leak, compare
from playbench.playtest.check.parts import Part
from playbench.playtest.check.probe import Probe, Task, probe_for
from playbench.playtest.check.transcript import Point, Transcript, Where
from playbench.playtest.measuring.holes import Example, Hole

T = TypeVar("T")

QUESTIONS = 400  # the furthest into a game that twins are compared
LOOKS = 6  # the last points of a comparison, at which the whole table is compared too
AIMS = 5  # the most moments of one game that are tested
SINGLE_CARDS = 3  # twins that differ in one card, at each moment


def _any(items: list[T], generator: Random) -> T:
    return items[int(generator.random() * len(items))]


def _roles(state: State) -> Iterator[Card | Secret[Any]]:
    for player in state.players:
        for value in (vars(player).get("role"), vars(player).get("team")):
            if isinstance(value, Pile):
                yield from value
            elif isinstance(value, Card | Secret):
                yield value


class Pair:
    """A game up to some question, as one seat saw it, and any number of twins."""

    def __init__(
        self, probe: Probe, variant: Variant, number: int, seat: int | None, limit: int
    ) -> None:
        self.probe, self.variant, self.number = probe, variant, number
        self.seat, self.limit, self.first_look = seat, limit, limit - LOOKS

    def _play(self, state: State, watcher: Watcher, decider: Decider) -> list[Point]:
        told = Transcript(state, self.seat, decider, self.limit, lambda p: p >= self.first_look)
        state.watcher = Watchers(watcher, told)
        self.state, self.told = state, told
        try:
            run(state, self.probe.between)
        finally:
            looks = sum(point.table is not None for point in told.points)
            self.probe.extra += (
                300
                + (120 + len(state.cards)) * len(told.points)
                + looks * self.probe.task.thinking / 4
            )
        return told.close()

    def real(self) -> list[Point]:
        state = self.probe.start(self.variant, self.number)
        self.history = History(state, self.seat)
        points = self._play(state, self.history, Bots(state, self.probe.task.lineup.bots()))
        if "trained" in self.probe.task.lineup.names:
            self.probe.extra += len(points) * self.probe.task.thinking
        return points

    def twin(self, change: Change) -> list[Point]:
        state = self.variant.start(derive(self.probe.task.seed, self.number))
        twin = Counterfactual(state, self.history, change)
        # A twin's own failure is no leak, and real games that fail so are reported elsewhere.
        with contextlib.suppress(Exception):
            self._play(state, twin, twin)
        self.changed = twin.changed
        return self.told.points

    def changes(self, generator: Random) -> list[Change]:
        """Everything unseen, one pile, single cards that are in play or on top, and roles."""
        eyes = eye(self.seat)
        piles = [[token_of(c) for c in pile if not sees(c, eyes)] for pile in self.state.piles]
        piles = [pile for pile in piles if pile]
        seed = int(generator.random() * 2**32)
        changes = [Change(seed, None, 1)]
        if piles:
            changes.append(Change(seed + 1, set(_any(piles, generator)), 0))
            near = [token for each in piles for token in (each if len(each) < 9 else each[-1:])]
            shuffle(near, generator.random)
            changes += [Change(seed + 4 + token, {token}, 0) for token in near[:SINGLE_CARDS]]
        changes.append(Change(seed + 3, (), min(0.5, 4 / self.limit)))
        if roles := [each for each in _roles(self.state) if not sees(each, eyes)]:
            cards = {token_of(each) for each in roles if isinstance(each, Card)}
            secrets = {token_of(each) for each in roles if isinstance(each, Secret)}
            changes.append(Change(seed + 2, cards, 0, secrets))
        return changes

    def writes(self, attribute: tuple[int | None, str], change: Change | None) -> list[Any]:
        """Each value that the attribute takes before the last point, and the line that set it."""
        owner, name = attribute
        found: list[Any] = []
        running: list[Where] = []

        def look(frame: FrameType, event: str, _: object) -> Any:
            if len(self.told.points) < self.limit - 1:
                return look
            holder = self.state.game if owner is None else self.state.players[owner]
            value = view.show(vars(holder).get(name), eye(self.seat))
            if not found or found[-1][0] != value:
                found.append((value, running[-1] if running else None))
            if running and event in ("line", "return"):
                running.pop()
            if event == "line" or (event == "call" and not running):
                running.append((frame.f_code.co_filename, frame.f_lineno))
            elif event == "return" and (back := frame.f_back):
                running.append((back.f_code.co_filename, back.f_lineno))
            return look

        before = sys.gettrace()
        sys.settrace(lambda f, *_: look if f.f_code.co_filename in OWN_CODE else None)
        try:
            self.twin(change) if change else self.real()
        finally:
            sys.settrace(before)
        return found

    def locate(self, leak: Leak, change: Change, index: int) -> Where:
        """The line that last wrote to a leaking attribute."""
        if leak.attribute is None:
            return leak.where
        limit, history, self.limit = self.limit, self.history, index + 1
        writes = [self.writes(leak.attribute, change), self.writes(leak.attribute, None)]
        self.limit, self.history = limit, history
        for longer, other in (writes, writes[::-1]):
            for position, write in enumerate(longer):
                if write[1] and write not in other[position : position + 1]:
                    where: Where = write[1]
                    return where
        return leak.where


class _Hunt:
    """Aims at the statements that have been tested least, so that a rare rule gets its turn."""

    def __init__(self, probe: Probe, copy: Covered) -> None:
        self.probe, self.copy = probe, copy
        self.tested: Counter[int] = Counter()
        self.lines: dict[object, Where] = {}

    def _survey(self, number: int) -> tuple[list[Point], list[list[int]]]:
        """A game's questions, and the statements that ran before each."""
        probe, counts = self.probe, self.copy.counts
        before, ran = counts.copy(), list[list[int]]()

        def note(point: int) -> bool:
            ran.append([at for at, count in enumerate(counts) if count != before[at]])
            before[:] = counts
            return False

        state = probe.start(self.copy.variant, number)
        told = Transcript(state, None, Bots(state, probe.task.lineup.bots()), QUESTIONS, note)
        with contextlib.suppress(Exception):  # the game is still good up to there
            run(state, probe.between)
        thinking = probe.task.thinking if "trained" in probe.task.lineup.names else 0
        probe.extra += len(ran) * (40 + thinking)
        return told.points, ran if state.cards or state.secrets else []

    def _aims(self, ran: list[list[int]], generator: Random) -> Iterator[int]:
        when: dict[int, list[int]] = {}
        for point, statements in enumerate(ran):
            for statement in statements:
                when.setdefault(statement, []).append(point)
        for aim in range(AIMS if when else 0):
            rarest = min(when, key=lambda at: (self.tested[at], len(when[at]), generator.random()))
            if (aim >= 2 and self.tested[rarest]) or (aim and self.probe.spent):
                return
            # An early moment costs less, and its twins have had less time to part.
            point = min(_any(when[rarest], generator) for _ in "ab")
            self.tested.update(ran[point])
            yield point

    def _test(self, pair: Pair, generator: Random) -> Iterator[Hole]:
        real, seat = pair.real(), pair.seat
        names = [player.name for player in pair.state.players]
        for change in pair.changes(generator):
            by_role = change.roles is not None
            index, leaks = compare(real, pair.twin(change), seat, names, by_role)
            if leaks and pair.first_look > 0:  # the table may have given it away sooner
                pair.first_look = 0
                real = pair.real()
                index, leaks = compare(real, pair.twin(change), seat, names, by_role)
            if any(leak.way == "pile" for leak in leaks):
                continue  # what a pile shows is the engine's doing, and not the rules'
            for leak in leaks:
                key = (leak.where, leak.attribute and leak.attribute[1])
                if key not in self.lines:
                    self.lines[key] = pair.locate(leak, change, index)
                failure = Failure.at("leak", leak.message, *self.lines[key])
                yield Hole(failure, HINTS[leak.way], Example(real[index].turn, pair.number, seat))

    def search(self, number: int) -> None:
        variant, generator = self.copy.variant, Random(derive(self.probe.task.seed, ~number))
        points, ran = self._survey(number)
        found: dict[Where, Hole] = {}
        everyone = list(range(variant.players))
        for point in self._aims(ran, generator):
            asked = [seat for seat, _ in points[point].asked]
            # Being asked out of turn shows as a leak only from the question after it.
            limit = point + 1 + (asked != [points[point].current] and generator.random() < 0.5)
            pair_for = partial(Pair, self.probe, variant, number, limit=limit)
            # An onlooker knows least, so one test for them stands in for most tests of the seats.
            if any(self._test(pair_for(None), generator)):
                seats = everyone
            else:
                seats = [_any(asked if generator.random() < 0.7 else everyone, generator)]
            for hole in (t for seat in seats for t in self._test(pair_for(seat), generator)):
                where = hole.failure.file, hole.failure.line
                found[where] = min(found.get(where, hole), hole, key=lambda t: t.length)
        for hole in found.values():
            self.probe.part.add(hole)


def find_leaks(task: Task) -> Part:
    with probe_for(task, "leaks") as probe:
        hunt = _Hunt(probe, probe.copy())
        for number in probe.numbers():
            probe.failure_in(number, partial(hunt.search, number))
            probe.part.games += 1
    return probe.part
