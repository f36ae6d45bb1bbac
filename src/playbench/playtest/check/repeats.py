"""Plays the same game again: after others, one answer at a time, and in other processes."""

import os
import pickle
import random
import subprocess
import sys
from functools import partial
from typing import Any

from playbench.engine import view
from playbench.engine.chance import derive
from playbench.engine.errors import NotReproducibleError
from playbench.engine.failure import Failure, GameFailedError
from playbench.engine.match import Match
from playbench.engine.playing import Bots
from playbench.engine.running import run
from playbench.engine.variant import Variant
from playbench.playtest.check import hangs
from playbench.playtest.check.bench import Bench, Task, bench_for
from playbench.playtest.check.holes import Example, Part, Trouble, at
from playbench.playtest.check.suspects import Cause, Suspect
from playbench.playtest.check.transcript import Point, Transcript, Where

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


def trouble_of(suspect: Suspect, example: Example, test: str = "again") -> Trouble:
    reason, hint = _WHY[suspect.cause]
    message = f"{_TESTS[test][0]}. This line {reason}."
    statement = suspect.statement
    return Trouble(at("not-reproducible", message, statement.file, statement.line), hint, example)


def _in_setup(suspect: Suspect) -> bool:
    return getattr(suspect.statement.function, "name", "") == "setup"


def blame(bench: Bench, test: str, example: Example, where: Where) -> None:
    """Note a game that did not repeat, at the likeliest line that ran."""
    symptom, causes = _TESTS[test]
    ran = [
        suspect
        for suspect in bench.suspects
        if suspect.cause in causes
        and (
            suspect.statement.function is None
            or any(copy.counts[suspect.statement.number] for copy in bench.copies)
        )
    ]
    if ran:
        # A line in setup that touches a global is more likely an attempt to reset it.
        likeliest = min(ran, key=lambda s: (causes.index(s.cause), _in_setup(s)))
        bench.part.add(trouble_of(likeliest, example, test))
        return
    message = f"{symptom}. The difference first shows here."
    failure = at("not-reproducible", message, *where)
    hint = "Look for global variables, files, the clock, or chance that is not the game's own."
    if where[1] is None:
        failure = bench.in_hook("not-reproducible", f"{symptom}.")
    bench.part.add(Trouble(failure, hint, example))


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


def _tell(bench: Bench, variant: Variant, number: int, told: dict[int, Any]) -> None:
    state = bench.start(variant, number)
    bots = Bots(state, bench.task.lineup.bots())
    state.watcher = transcript = Transcript(state, "all", bots, QUESTIONS, lambda p: not p % 16)
    run(state, bench.between)
    told[number] = transcript.close(), state.answers
    bench.extra += len(transcript.points) * (60 + bench.task.thinking / 8)


def _step_through(bench: Bench, variant: Variant, number: int, told: Any, ends: list[Any]) -> None:
    points, answers = told
    first = derive(number, 0) % max(1, len(points) - STEPS) if number % 2 else 0
    stops = [point.answers for point in points[first : first + STEPS]] + [points[-1].answers]
    # Two tables side by side, as on a server, trip over whatever they share.
    ends += [Match(variant, derive(bench.task.seed, number), answers[: stops[0]]) for _ in "ab"]
    for stop in stops[1:]:
        for match in ends:
            if stop > len(match.answers):
                match.extend(answers[len(match.answers) : stop])
        if not _same(*(view.view(match.state, "all") for match in ends)):
            raise NotReproducibleError("Two tables with the same answers differ.")


def _look(match: Match) -> None:
    """Run the hooks that only the table and the bots call."""
    state = match.state
    for seat, player in enumerate(state.players):
        view.scenes(state, seat)
        if match.variant.rules.has_progress and state.ready:
            float(type(state.game).progress(state.game, player))  # type: ignore[attr-defined]


def _resume(bench: Bench, variant: Variant, number: int, told: Any) -> None:
    ends: list[Match] = []
    last: Point = told[0][-1]
    example = Example(last.turn, number)
    failure = bench.failure_in(number, partial(_step_through, bench, variant, number, told, ends))
    if failure:
        blame(bench, "resumed", example, (failure.file, failure.line))
    elif not all(_same(view.view(match.state, "all"), last.table) for match in ends):
        blame(bench, "resumed", example, last.where)
    else:
        bench.attempt(number, partial(_look, ends[0]))


def repeat(task: Task) -> Part:
    with bench_for(task, "repeat") as bench:
        variant, other, part = bench.copy().variant, bench.copy().variant, bench.part
        first: dict[int, Any] = {}
        for number in bench.numbers(least=3 if bench.suspects else 1):
            part.games += 1
            if bench.attempt(number, partial(_tell, bench, variant, number, first)):
                # Playing it again, below, costs several times as much.
                bench.extra += STEPS * 2 * task.thinking + 300 * len(first[number][0])
        for number, told in reversed(first.items()):
            if part.hung or bench.late() or not told[0]:
                break
            second: dict[int, Any] = {}
            failure = bench.failure_in(number, partial(_tell, bench, variant, number, second))
            parting = told[0][-1] if failure else _parting(told[0], second[number][0])
            if part.slow:
                break
            if parting:
                where = (failure.file, failure.line) if failure else parting.where
                blame(bench, "again", Example(parting.turn, number), where)
            else:
                _resume(bench, other, number, told)
    return part


def _tellings(task: Task) -> dict[int, Any]:
    with bench_for(task, "elsewhere") as bench:
        variant, told = bench.copy().variant, dict[int, Any]()
        for number in bench.numbers():
            random.seed(number)
            bench.failure_in(number, partial(_tell, bench, variant, number, told))
    return told


def _in_new_process(task: Task, hash_seed: int) -> dict[int, Any]:
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as m; m.serve()"],
        input=pickle.dumps(task),
        capture_output=True,
        env=environment,
        check=False,
    )
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        failure = f"The rules could not be played in a second process. {last_line}"
        raise GameFailedError(Failure("crash", failure, str(task.variant.rules.file)))
    told: dict[int, Any] = pickle.loads(done.stdout)
    return told


def serve() -> None:
    """The other end of `_in_new_process`."""
    # Even `print` as the rules load, or a library that writes to the descriptor, must stay out.
    with os.fdopen(os.dup(1), "wb") as out:
        os.dup2(2, 1)
        hangs.end_process_if_stuck(sys.stderr.buffer)
        out.write(pickle.dumps(_tellings(pickle.loads(sys.stdin.buffer.read()))))


def elsewhere(task: Task, processes: int = HASH_SEEDS) -> Part:
    """Python orders a set of text anew in each process, so only another process can show it."""
    with bench_for(task, "elsewhere") as bench:
        if not any(suspect.cause.startswith("set") for suspect in bench.suspects):
            return bench.part
        first = _in_new_process(task, 1)
        for hash_seed in range(2, processes + 2):
            second = _in_new_process(task, hash_seed)
            both = [number for number in first if number in second]
            partings = {number: _parting(first[number][0], second[number][0]) for number in both}
            bench.part.games = len(both)
            if any(partings.values()):
                variant = bench.copy().variant
                for number, parting in partings.items():
                    if parting:  # playing it here shows which suspects it runs
                        bench.failure_in(number, partial(_tell, bench, variant, number, {}))
                        blame(bench, "elsewhere", Example(parting.turn, number), parting.where)
                break
    return bench.part
