"""Tells a game that cannot end, or that good players will not end, from one that is only long."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from playbench.bots.lineup import Lineup
from playbench.engine.api.loop import run
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.variant import Variant
from playbench.engine.model.events import Watcher
from playbench.engine.model.question import Decision
from playbench.engine.model.state import MAX_QUESTIONS, State
from playbench.engine.observation import view
from playbench.engine.play.deciders import Bots, RandomBot, streams
from playbench.playtest.check.parts import Part
from playbench.playtest.check.probe import Probe, Task, probe_for
from playbench.playtest.check.transcript import designer_line
from playbench.playtest.measuring.holes import Example, Hole

LONGER = 10  # times the turn limit, for which an unfinished game is played on
WINDOW = 40  # turns, in which a stalled game keeps coming back to the same positions
UNUSUAL = 5  # times the length of a random game, before stalling is looked for
FROZEN = 200  # turns, in which a stuck game shows no more than a few positions

STALL_HINT = (
    "Waiting is safer than moving, so nobody moves. Make waiting cost something, or end the game "
    "after a round of passes."
)


def position(state: State) -> int:
    seen = view.view(state, "all")
    return hash(repr((seen["game"], seen["players"], seen["current"])))


class Stalls:
    """Stops a game whose players go round in circles."""

    def __init__(self, usual_turns: float) -> None:
        self.start = int(UNUSUAL * usual_turns)
        self.positions: list[int] = []
        self.stalled = False

    def watching(self, between: Callable[[State], None]) -> Callable[[State], None]:
        def watch(state: State) -> None:
            between(state)
            if state.turn > self.start:
                self.positions.append(position(state))
                if len(self.positions) == WINDOW:
                    if len(set(self.positions)) <= min(2 * len(state.players), WINDOW // 4):
                        self.stalled = True
                        state.stop()
                    self.start, self.positions = state.turn + WINDOW, []

        return watch

    def hole(self, probe: Probe, example: Example) -> Hole:
        message = (
            f"Bots that play to win stall: they repeat the same positions for {WINDOW} turns or "
            "more, and no rule makes them move on."
        )
        return Hole(probe.in_hook("never-ends", message), STALL_HINT, example)


class _Asking(Watcher):
    def __init__(self, variant: Variant) -> None:
        self.file = variant.rules.file
        self.lines: Counter[tuple[str, int | None]] = Counter()

    def answered(self, question: Decision, index: int) -> None:
        if question.state.asked > MAX_QUESTIONS - 100:
            self.lines[designer_line(self.file)] += 1


def long_turn(probe: Probe, variant: Variant, example: Example) -> None:
    """Note a turn that never stops asking, at the question that it asks most."""
    state = probe.start(variant, example.number)
    state.watcher = asking = _Asking(variant)
    state.decider = Bots(state, probe.task.lineup.bots())
    probe.failure_in(example.number, partial(run, state))
    probe.extra += len(state.answers) * max(10, probe.task.thinking)
    message = f"One turn never ends: it was stopped after {MAX_QUESTIONS:,} questions."
    failure = probe.in_hook("never-ends", message)
    if asking.lines:
        failure = Failure.at(
            "never-ends", message, *min(asking.lines, key=lambda w: (-asking.lines[w], w))
        )
    hint = "Make sure that some answer always leads out of the loop around this question."
    probe.part.add(Hole(failure, hint, example))


def _play_on(
    probe: Probe, variant: Variant, number: int, limit: int, helpers: Sequence[Lineup]
) -> str:
    """Play a random game on past its limit: at random, and then with each of the better bots."""
    state = probe.start(variant, number)
    state.quick = streams(state.seed, variant.players)
    stages = {limit + 1 + at * (limit // 4): each for at, each in enumerate(helpers)}
    random_again = limit + 1 + len(helpers) * (limit // 4)
    last = variant.max_turns = variant.own_limit = max(LONGER * limit, random_again + FROZEN)
    positions: set[int] = set()

    def between(state: State) -> None:
        probe.between(state)
        if state.turn in stages:
            state.quick, state.decider = None, Bots(state, stages[state.turn].bots())
        if state.turn == random_again:
            state.quick = streams(state.seed + 1, variant.players)
            state.decider = Bots(state, [RandomBot() for _ in state.players])
        if state.turn >= last - FROZEN:
            positions.add(position(state))
        if state.turn > limit and not state.quick:
            probe.extra += probe.task.thinking * state.asked

    if probe.failure_in(number, partial(run, state, between)) or probe.part.slow:
        return "unknown"
    if state.result and state.result.finished:
        return "ended"
    return "frozen" if len(positions) <= FROZEN // 4 else "wandering"


def play_on(task: Task, limit: int, helpers: Sequence[Lineup]) -> tuple[Part, dict[int, str]]:
    """What becomes of unfinished random games: ended, frozen, wandering or unknown."""
    with probe_for(task, "play on") as probe:
        variant = probe.copy().variant
        outcomes = {
            number: _play_on(probe, variant, number, limit, helpers) for number in probe.numbers()
        }
    return probe.part, outcomes
