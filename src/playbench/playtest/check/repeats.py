"""Plays the same game again: after others, one answer at a time, and in other processes."""

import random
from contextlib import closing
from functools import partial
from typing import Any

from playbench.engine.api.loop import run
from playbench.engine.errors import NotReproducibleError
from playbench.engine.inspect import standings
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.observation import view
from playbench.engine.play.deciders import Bots
from playbench.engine.play.match import Match
from playbench.playtest.check.parts import Part
from playbench.playtest.check.probe import Probe, Task, probe_for
from playbench.playtest.check.suspects import Cause, Suspect
from playbench.playtest.check.transcript import Point, Transcript, Where
from playbench.playtest.measuring.holes import Example, Hole
from playbench.workers.worker import Worker, pack, unpack

QUESTIONS = 300  # that are compared in one game
STEPS = 25  # answers that are given one at a time in one game
HASH_SEEDS = 6  # a set of two things comes out the same way in all of them once in 64 checks

_STATE = "Keep it in an attribute of the game or a player, and change it through self."
_ORDER = "Use a list, or sorted(), wherever the order matters."
_WHY: dict[Cause, tuple[str, str]] = {
    "dice": (
        "takes chance from outside the game",
        "Use self.roll, self.pick or a pile's shuffle(), so that a seed gives the same game.",
    ),
    "outside": (
        "reads the clock or other chance from outside the game",
        "Use self.roll or self.pick for chance, and self.round or self.ask_timed for time.",
    ),
    "shared": ("changes something that outlives the game", _STATE),
    "cache": ("changes something that outlives the game", _STATE),
    "alias": ("shares a value with every other game", "Take a copy, as with list(...)."),
    "closure": (
        "keeps running code between turns, which a saved game cannot hold",
        "Keep plain data, such as a name or a list, and act on it in turn().",
    ),
    "set-order": ("depends on the order of a set, which varies from run to run", _ORDER),
    "set": ("makes a set, whose order varies from run to run", _ORDER),
}
_TESTS: dict[str, tuple[str, tuple[Cause, ...]]] = {
    "again": (
        "The same seed and answers give a different game",
        ("dice", "outside", "shared", "alias", "set-order", "cache", "set", "closure"),
    ),
    "resumed": (
        "A game goes differently at the table, where it waits for answers beside other games",
        ("dice", "outside", "shared", "closure", "alias", "set-order", "cache", "set"),
    ),
    "elsewhere": (
        "The same seed and answers give a different game each time that Python starts",
        ("set-order", "outside", "set"),
    ),
}


def hole_of(suspect: Suspect, example: Example, test: str = "again") -> Hole:
    reason, hint = _WHY[suspect.cause]
    message = f"{_TESTS[test][0]}. This line {reason}."
    statement = suspect.statement
    return Hole(
        Failure.at("not-reproducible", message, statement.file, statement.line), hint, example
    )


def _in_setup(suspect: Suspect) -> bool:
    return getattr(suspect.statement.function, "name", "") == "setup"


def blame(probe: Probe, test: str, example: Example, where: Where) -> None:
    """Note a game that did not repeat, at the likeliest line that ran."""
    symptom, causes = _TESTS[test]
    ran = [
        suspect
        for suspect in probe.suspects
        if suspect.cause in causes
        and (
            suspect.statement.function is None
            or any(copy.counts[suspect.statement.number] for copy in probe.copies)
        )
    ]
    if ran:
        # A line in setup that touches a global is more likely an attempt to reset it.
        likeliest = min(ran, key=lambda s: (causes.index(s.cause), _in_setup(s)))
        probe.part.add(hole_of(likeliest, example, test))
        return
    message = f"{symptom}. The difference first shows here."
    failure = Failure.at("not-reproducible", message, *where)
    hint = "Look for global variables, files, the clock, or chance that is not the game's own."
    if where[1] is None:
        failure = probe.in_hook("not-reproducible", f"{symptom}.")
    probe.part.add(Hole(failure, hint, example))


def _settled(value: Any) -> Any:
    """A view in which the order of a dict does not count."""
    if isinstance(value, list):
        return [_settled(each) for each in value]
    if not isinstance(value, dict) or value.get("type") in ("card", "pile", "place"):
        return value
    if value.get("type") == "map":
        return sorted(_settled(value["items"]), key=repr)
    return {key: each if key == "plan" else _settled(each) for key, each in value.items()}


def _same(a: Any, b: Any) -> bool:
    return bool(a == b or _settled(a) == _settled(b))


def _parting(first: list[Point], second: list[Point]) -> Point | None:
    for a, b in zip(first, second, strict=False):
        told = [[p.events, p.said, p.asked, p.question] for p in (a, b)]
        if told[0] != told[1] or not _same(a.table, b.table):
            return a
    return None


def _tell(probe: Probe, variant: Variant, number: int, told: dict[int, Any]) -> None:
    state = probe.start(variant, number)
    bots = Bots(state, probe.task.lineup.bots())
    state.watcher = transcript = Transcript(state, "all", bots, QUESTIONS, lambda p: not p % 16)
    run(state, probe.between)
    told[number] = transcript.close(), state.answers
    probe.extra += len(transcript.points) * (60 + probe.task.thinking / 8)


def _step_through(probe: Probe, variant: Variant, number: int, told: Any, ends: list[Any]) -> None:
    points, answers = told
    first = derive(number, 0) % max(1, len(points) - STEPS) if number % 2 else 0
    stops = [point.answers for point in points[first : first + STEPS]] + [points[-1].answers]
    # Two tables side by side, as on a server, trip over whatever they share.
    ends += [Match(variant, derive(probe.task.seed, number), answers[: stops[0]]) for _ in "ab"]
    for stop in stops[1:]:
        for match in ends:
            if stop > len(match.answers):
                match.extend(answers[len(match.answers) : stop])
        if not _same(*(view.view(match.state, "all") for match in ends)):
            raise NotReproducibleError("Two tables with the same answers differ.")


def _look(match: Match) -> None:
    """Run the hooks that only the table and the bots call."""
    state = match.state
    for player in state.players:
        view.scenes(state, player.seat)
    if state.ready:
        standings(state)


def _resume(probe: Probe, variant: Variant, number: int, told: Any) -> None:
    ends: list[Match] = []
    last: Point = told[0][-1]
    example = Example(last.turn, number)
    failure = probe.failure_in(number, partial(_step_through, probe, variant, number, told, ends))
    if failure:
        blame(probe, "resumed", example, (failure.file, failure.line))
    elif not all(_same(view.view(match.state, "all"), last.table) for match in ends):
        blame(probe, "resumed", example, last.where)
    else:
        probe.attempt(number, partial(_look, ends[0]))


def repeat(task: Task) -> Part:
    with probe_for(task, "repeat") as probe:
        variant, other, part = probe.copy().variant, probe.copy().variant, probe.part
        first: dict[int, Any] = {}
        for number in probe.numbers(least=3 if probe.suspects else 1):
            part.games += 1
            if probe.attempt(number, partial(_tell, probe, variant, number, first)):
                # Playing it again, below, costs several times as much.
                probe.extra += STEPS * 2 * task.thinking + 300 * len(first[number][0])
        for number, told in reversed(first.items()):
            if part.hung or probe.late() or not told[0]:
                break
            second: dict[int, Any] = {}
            failure = probe.failure_in(number, partial(_tell, probe, variant, number, second))
            parting = told[0][-1] if failure else _parting(told[0], second[number][0])
            if part.slow:
                break
            if parting:
                where = (failure.file, failure.line) if failure else parting.where
                blame(probe, "again", Example(parting.turn, number), where)
            else:
                _resume(probe, other, number, told)
    return part


def _tellings(task: Task) -> dict[int, Any]:
    with probe_for(task, "elsewhere") as probe:
        variant, told = probe.copy().variant, dict[int, Any]()
        for number in probe.numbers():
            random.seed(number)
            probe.failure_in(number, partial(_tell, probe, variant, number, told))
    return told


def _in_new_process(task: Task, hash_seed: int) -> dict[int, Any]:
    with closing(Worker(hash_seed=hash_seed)) as worker:
        told: dict[int, Any] = unpack(worker.call(pack(_tellings, (task,))))
    return told


def elsewhere(task: Task, processes: int = HASH_SEEDS) -> Part:
    """Python orders a set of text anew in each process, so only another process can show it."""
    with probe_for(task, "elsewhere") as probe:
        if not any(suspect.cause.startswith("set") for suspect in probe.suspects):
            return probe.part
        first = _in_new_process(task, 1)
        for hash_seed in range(2, processes + 2):
            second = _in_new_process(task, hash_seed)
            both = [number for number in first if number in second]
            partings = {number: _parting(first[number][0], second[number][0]) for number in both}
            probe.part.games = len(both)
            if any(partings.values()):
                variant = probe.copy().variant
                for number, parting in partings.items():
                    if parting:  # playing it here shows which suspects it runs
                        probe.failure_in(number, partial(_tell, probe, variant, number, {}))
                        blame(probe, "elsewhere", Example(parting.turn, number), parting.where)
                break
    return probe.part
