"""Finds rules that give away what a seat has not seen, by comparing a game with its twins.

Twins may part honestly: a card is turned up, something is announced, a player has no legal card.
It is a leak when all of that is the same, and yet the table, a question or a log line differs.
"""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from types import FrameType
from typing import Any

from playbench.engine import view
from playbench.engine.chance import derive
from playbench.engine.evidence import Evidence
from playbench.engine.playing import Bots
from playbench.engine.questions import Decider
from playbench.engine.running import run
from playbench.engine.sight import eye
from playbench.engine.state import State
from playbench.engine.variant import Variant
from playbench.engine.watcher import Watcher, Watchers
from playbench.engine.words import sentence, words
from playbench.playtest.check.bench import Bench, Task, bench_for
from playbench.playtest.check.holes import Example, Part, Trouble, at
from playbench.playtest.check.transcript import Point, Transcript, Where
from playbench.playtest.check.twins import Change, Twin

QUESTIONS = 400  # the furthest into a game that twins are compared
LOOKS = 6  # the last points of a comparison, at which the whole table is compared too
UNSEEN = "depends on cards or secrets that they have not seen"
HINTS = {
    "attribute": "Every attribute is public. Keep the card itself there, or use self.hide. If the "
    "rules mean to tell, use self.reveal or self.announce first.",
    "question": "Offer the cards themselves, and they are shown as backs. To let a player look, "
    "use self.reveal(card, to=player) first.",
    "log": 'Give a card as a part, as in self.log("draws", card), and it stays hidden. If the '
    "rules mean to tell, use self.announce.",
    "asking": 'Ask every time, even when "pass" is the only option.',
}


@dataclass(frozen=True)
class Leak:
    way: str
    message: str
    where: Where
    attribute: tuple[int | None, str] | None = None  # its owner and its name


def _short(value: Any, names: list[str]) -> str:
    text = value if isinstance(value, str) else words(value, names)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _attributes(table: view.View) -> dict[tuple[int | None, str], Any]:
    found: dict[tuple[int | None, str], Any] = {(None, k): v for k, v in table["game"].items()}
    for player in table["players"]:
        own = {"name": player["name"], "score": player["score"], **player["has"]}
        found |= {(player["seat"], name): value for name, value in own.items()}
    return found


def _differences(a: Point, b: Point, seat: int, names: list[str]) -> Iterator[Leak]:
    def versus(first: Any, second: Any) -> str:
        one, other = _short(first, names), _short(second, names)
        return "" if one == other else f': "{one}" in one deal, and "{other}" in another'

    who = names[seat]
    if a.table and b.table and a.table != b.table:
        first, second = _attributes(a.table), _attributes(b.table)
        for owner, name in first | second:
            if (one := first.get((owner, name))) != (other := second.get((owner, name))):
                what = f"self.{name}" if owner is None else f"{names[owner]}'s {name}"
                message = f"{who} can see {what}, which {UNSEEN}{versus(one, other)}."
                is_pile = all(isinstance(v, dict) and v.get("type") == "pile" for v in (one, other))
                yield Leak("pile" if is_pile else "attribute", message, a.where, (owner, name))
    if a.question != b.question:
        mine, theirs = (p.question[0] if p.question else view.View() for p in (a, b))
        part = next(
            k for k in ("prompt", "options", *mine, *theirs) if mine.get(k) != theirs.get(k)
        )
        what = "prompt" if part == "prompt" else "choice"
        told = versus(mine.get(part), theirs.get(part))
        yield Leak("question", f"The {what} that {who} is given {UNSEEN}{told}.", a.where)
    if a.said != b.said:
        extra = [line for line in a.said if line not in b.said]
        others = [line for line in b.said if line not in a.said]
        told = versus(*(sentence(ls[0][0], names) if ls else "" for ls in (extra, others)))
        where = (extra or others or a.said or b.said)[0][1]
        yield Leak("log", f"{who} reads a line in the log that {UNSEEN}{told}.", where)


def _tell_by_asking(real: list[Point], twin: Point, seat: int, names: list[str]) -> Leak | None:
    """Someone was asked out of turn in only one game, and nothing came of it."""
    asking = real[0]
    if len(real) < 2 or len(asking.asked) != 1 or asking.asked[0][0] in (seat, asking.current):
        return None
    after = real[1]
    if (
        asking.events + after.events[1:] != twin.events
        or after.asked != twin.asked
        or not twin.asked
    ):
        return None
    message = (
        f"{names[asking.asked[0][0]]} is asked this only when their hidden cards or secrets allow "
        f"it, so {names[seat]} learns about them from the wait."
    )
    return Leak("asking", message, asking.where)


def compare(
    real: list[Point], twin: list[Point], seat: int, names: list[str]
) -> tuple[int, list[Leak]]:
    """The first point at which the seat can tell two games apart, and any leaks that it shows."""
    for index, (a, b) in enumerate(zip(real, twin, strict=False)):
        if (a.events, a.asked, a.faces) != (b.events, b.asked, b.faces):
            leak = _tell_by_asking(real[index:], b, seat, names)
            return index, [leak] if leak else []
        if a.asked and (leaks := list(_differences(a, b, seat, names))):
            return index, leaks
    return min(len(real), len(twin)), []


class Pair:
    """A game up to some question, as one seat saw it, and any number of twins."""

    def __init__(self, bench: Bench, variant: Variant, number: int, seat: int, limit: int) -> None:
        self.bench, self.variant, self.number = bench, variant, number
        self.seat, self.limit, self.first_look = seat, limit, limit - LOOKS

    def _play(self, state: State, watcher: Watcher, decider: Decider) -> list[Point]:
        told = Transcript(state, self.seat, decider, self.limit, lambda p: p >= self.first_look)
        state.watcher = Watchers(watcher, told)
        self.state, self.told = state, told
        try:
            run(state, self.bench.between)
        finally:
            looks = sum(point.table is not None for point in told.points)
            self.bench.extra += 300 + 120 * len(told.points) + looks * self.bench.task.thinking / 4
        return told.close()

    def real(self) -> list[Point]:
        state = self.bench.start(self.variant, self.number)
        self.evidence = Evidence(state, self.seat)
        points = self._play(state, self.evidence, Bots(state, self.bench.task.lineup.bots()))
        if "trained" in self.bench.task.lineup.names:
            self.bench.extra += len(points) * self.bench.task.thinking
        return points

    def twin(self, change: Change) -> list[Point]:
        state = self.variant.start(derive(self.bench.task.seed, self.number))
        twin = Twin(state, self.evidence, change)
        # A twin's own failure is no leak, and real games that fail so are reported elsewhere.
        with contextlib.suppress(Exception):
            self._play(state, twin, twin)
        self.changed = twin.changed
        return self.told.points

    def changes(self, generator: Random) -> list[Change]:
        """Everything unseen, then one pile, then one card that is in play or on top."""
        eyes = eye(self.seat)
        piles = [[c._id for c in pile._cards if not c._seen & eyes] for pile in self.state.piles]
        piles = [pile for pile in piles if pile]
        seed = int(generator.random() * 2**32)
        changes = [Change(seed, None, 1)]
        if piles:
            pile = piles[int(generator.random() * len(piles))]
            near = [token for each in piles for token in (each if len(each) < 9 else each[-1:])]
            token = near[int(generator.random() * len(near))]
            changes += [Change(seed + 1, set(pile), 0), Change(seed + 2, {token}, 0)]
        return [*changes, Change(seed + 3, (), min(0.5, 4 / self.limit))]

    def writes(self, attribute: tuple[int | None, str], change: Change | None) -> list[Any]:
        """Each value that the attribute takes before the last point, and the line that set it."""
        owner, name = attribute
        folder, found = self.variant.rules.file.parent, list[Any]()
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
        sys.settrace(lambda f, *_: look if Path(f.f_code.co_filename).parent == folder else None)
        try:
            self.twin(change) if change else self.real()
        finally:
            sys.settrace(before)
        return found

    def locate(self, leak: Leak, change: Change, index: int) -> Where:
        """The line that last wrote to a leaking attribute."""
        if leak.attribute is None:
            return leak.where
        limit, evidence, self.limit = self.limit, self.evidence, index + 1
        writes = [self.writes(leak.attribute, change), self.writes(leak.attribute, None)]
        self.limit, self.evidence = limit, evidence
        for longer, other in (writes, writes[::-1]):
            for position, write in enumerate(longer):
                if write[1] and write not in other[position : position + 1]:
                    where: Where = write[1]
                    return where
        return leak.where


def _length(bench: Bench, variant: Variant, number: int) -> int:
    state = bench.start(variant, number)
    told = Transcript(
        state, None, Bots(state, bench.task.lineup.bots()), QUESTIONS, lambda _: False
    )
    with contextlib.suppress(Exception):  # the game is still good up to there
        run(state, bench.between)
    bench.extra += 30 * len(told.points)
    if "trained" in bench.task.lineup.names:
        bench.extra += len(told.points) * bench.task.thinking
    return len(told.points) if state.cards or state.secrets else 0


def _probe(bench: Bench, variant: Variant, number: int, lines: dict[Any, Where]) -> None:
    length, generator = _length(bench, variant, number), Random(derive(bench.task.seed, ~number))
    if not length:
        return
    found: dict[Where, Trouble] = {}
    # One look early in the game, and one anywhere in it.
    for limit in (round(length ** generator.random()), 1 + int(length * generator.random())):
        seat = int(generator.random() * variant.players)
        pair = Pair(bench, variant, number, seat, min(limit + 1, length))
        real = pair.real()
        names = [player.name for player in pair.state.players]
        for change in pair.changes(generator):
            index, leaks = compare(real, pair.twin(change), seat, names)
            if leaks and pair.first_look > 0:  # the table may have given it away sooner
                pair.first_look = 0
                real = pair.real()
                index, leaks = compare(real, pair.twin(change), seat, names)
            if any(leak.way == "pile" for leak in leaks):
                continue  # what a pile shows is the engine's doing, and not the rules'
            for leak in leaks:
                key = (leak.where, leak.attribute and leak.attribute[1])
                if key not in lines:
                    lines[key] = pair.locate(leak, change, index)
                example = Example(real[index].turn, number, seat)
                trouble = Trouble(at("leak", leak.message, *lines[key]), HINTS[leak.way], example)
                found.setdefault(lines[key], trouble)
    for trouble in found.values():
        bench.part.add(trouble)


def find_leaks(task: Task) -> Part:
    with bench_for(task, "leaks") as bench:
        variant, lines = bench.copy().variant, dict[Any, Where]()
        for number in bench.numbers():
            bench.failure_in(number, partial(_probe, bench, variant, number, lines))
            bench.part.games += 1
    return bench.part
