"""Plays as many games as the budget allows, and notes each one that fails or does not end."""

import json
import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from playbench.bots.lineup import Lineup, line_up
from playbench.engine import view
from playbench.engine.playing import Bots, streams
from playbench.engine.running import run
from playbench.engine.state import MAX_QUESTIONS, State
from playbench.engine.variant import Variant
from playbench.playtest.check import repeats
from playbench.playtest.check.backs import has_marked_cards
from playbench.playtest.check.bench import HINTS, Bench, Task, bench_for
from playbench.playtest.check.endings import Stalls, long_turn
from playbench.playtest.check.holes import Example, Part, Trouble

QUESTION = 5  # the work of a random answer
DOUBTFUL = 2  # games kept for each suspect statement, to be played again


def seat_bots(bench: Bench, state: State, lineup: Lineup) -> Callable[[State], None]:
    """Seat the bots as `play_out` does, and return what to call between turns."""
    save = None
    if set(lineup.names) == {"random"}:
        state.quick, cost = streams(state.seed, len(state.players)), float(QUESTION)
    else:
        bots = lineup.bots()
        state.decider = decider = Bots(state, bots)
        save, cost = (
            decider.save if any(bot.imagines for bot in bots) else None,
            bench.task.thinking,
        )

    def between(state: State) -> None:
        bench.part.questions += state.asked
        bench.extra += cost * state.asked
        bench.between(state)
        if save:
            save(state)

    return between


def _play(bench: Bench, variant: Variant, number: int, stalls: Stalls | None = None) -> None:
    state = bench.start(variant, number)
    between = seat_bots(bench, state, bench.task.lineup)
    try:
        run(state, stalls.watching(between) if stalls else between)
    finally:
        bench.part.questions += state.asked
        bench.extra += (QUESTION if not state.answers else bench.task.thinking) * state.asked


def _table_size(state: State) -> float:
    """About the work of reading one seat's view, which is what a bot's thinking mostly is."""
    seen = view.view(state, 0)
    return 150 + math.pow(len(json.dumps([seen["game"], seen["players"]], default=str)), 0.75)


def _confirm(bench: Bench) -> None:
    """An example must fail when it is played alone, or else games affect each other."""
    for key, trouble in list(bench.part.troubles.items()):
        failure, example = trouble.failure, trouble.example
        if example is None or failure.kind in ("never-ends", "not-reproducible"):
            continue
        variant = bench.copy().variant
        random.seed(example.number)
        again = bench.failure_in(example.number, partial(_play, bench, variant, example.number))
        if again is None or (again.kind, again.line) != (failure.kind, failure.line):
            alone = replace(example, alone=False)
            hint = "It happens only after other games, so look for what outlives a game."
            bench.part.troubles[key] = replace(trouble, example=alone, hint=hint)
            repeats.blame(bench, "again", alone, (failure.file, failure.line))


def play(task: Task, usual_turns: float | None = None) -> Part:
    """With `usual_turns`, the length of a random game, it also watches for stalling."""
    with bench_for(task, "play") as bench:
        copy, part = bench.copy(), bench.part
        counts = copy.counts
        watched = [s for s in bench.suspects if s.statement.function and s.cause != "set"]
        last = {suspect: counts[suspect.statement.number] for suspect in watched}
        kept = dict.fromkeys(watched, 0)
        for number in bench.numbers():
            if watched:
                random.seed(number)
            stalls = None if usual_turns is None else Stalls(usual_turns)
            fine = bench.attempt(number, partial(_play, bench, copy.variant, number, stalls))
            state = bench.state
            if part.slow:
                break
            part.games += 1
            if len(counts) - counts.count(0) > len(part.firsts):
                part.firsts = {at: number for at, n in enumerate(counts) if n} | part.firsts
            part.hides = part.hides or bool(state and (state.cards or state.secrets))
            part.turns += state.turn if state else 0
            example = Example(state.turn if state else 0, number)
            for suspect in watched:
                if last[suspect] != (count := counts[suspect.statement.number]):
                    last[suspect], kept[suspect] = count, kept[suspect] + 1
                    if suspect.cause == "dice":
                        part.add(repeats.trouble_of(suspect, example))
                    elif kept[suspect] <= DOUBTFUL:
                        part.doubtful.append(number)
            if not fine or state is None:
                continue
            if part.games <= 3:
                part.thinking = max(part.thinking, _table_size(state))
                part.marked = part.marked or has_marked_cards(state)
            if stalls and stalls.stalled:
                part.add(stalls.trouble(bench, example), "stall")
            elif state.asked > MAX_QUESTIONS:
                long_turn(bench, copy.variant, example)
            elif state.result and not state.result.finished:
                part.unfinished.append(number)
        if not part.hung and not part.slow:
            _confirm(bench)
    return part


def train(task: Task, decisions: int) -> tuple[Part, Lineup | None]:
    """Bots that want to win, or None if the rules hang while they learn."""
    with bench_for(task, "train") as bench:
        variant, made = bench.copy().variant, list[Lineup]()

        def learn() -> None:
            made.append(
                line_up(variant, ["trained"], seed=task.seed, training=decisions, forgiving=True)
            )

        if failure := bench.failure_in(0, learn):
            bench.part.add(Trouble(failure, HINTS.get(failure.kind, ""), None))
    # What training reached is left out, since a cached bot reaches nothing.
    bench.part.reached.clear()
    bench.part.pauses.clear()
    return bench.part, made[0] if made else None
