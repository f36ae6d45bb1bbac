"""Plays as many games as the budget allows, and notes each one that fails or does not end."""

import json
import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from playbench.bots.lineup import Lineup, line_up
from playbench.drawing.choices import kind_of
from playbench.engine.api.loop import run
from playbench.engine.loading.variant import Variant
from playbench.engine.model.state import MAX_QUESTIONS, State
from playbench.engine.observation import view
from playbench.engine.play.deciders import Bots, streams
from playbench.playtest.check import repeats
from playbench.playtest.check.backs import has_marked_cards
from playbench.playtest.check.endings import Stalls, long_turn
from playbench.playtest.check.parts import Part
from playbench.playtest.check.probe import Probe, Task, hint_for, probe_for
from playbench.playtest.measuring.holes import Example, Hole

QUESTION = 5  # the work of a random answer
DOUBTFUL = 2  # games kept for each suspect statement, to be played again


def seat_bots(probe: Probe, state: State, lineup: Lineup) -> Callable[[State], None]:
    """Seat the bots as `play_out` does, and return what to call between turns."""
    save = None
    if set(lineup.names) == {"random"}:
        state.quick, cost = streams(state.seed, len(state.players)), float(QUESTION)
    else:
        bots = lineup.bots()
        state.decider = decider = Bots(state, bots)
        save, cost = (
            decider.save if any(bot.determinizes for bot in bots) else None,
            probe.task.thinking,
        )

    def between(state: State) -> None:
        probe.part.questions += state.asked
        probe.extra += cost * state.asked
        probe.between(state)
        if save:
            save(state)

    return between


def _play(probe: Probe, variant: Variant, number: int, stalls: Stalls | None = None) -> None:
    state = probe.start(variant, number)
    between = seat_bots(probe, state, probe.task.lineup)
    try:
        run(state, stalls.watching(between) if stalls else between)
    finally:
        probe.part.questions += state.asked
        probe.extra += (QUESTION if not state.answers else probe.task.thinking) * state.asked


def _table_size(state: State) -> float:
    """About the work of reading one seat's view, which is what a bot's thinking mostly is."""
    seen = view.view(state, 0)
    return 150 + math.pow(len(json.dumps([seen["game"], seen["players"]], default=str)), 0.75)


def _missing_pictures(state: State) -> list[str]:
    boards = [each for each in view.view(state, "all")["game"].values() if kind_of(each) == "board"]
    names = [board["plan"]["picture"] for board in boards if "picture" in board["plan"]]
    return [
        f"The picture {name} is not beside the rules, so its board is drawn without it."
        for name in names
        if not (state.variant.rules.file.parent / name).is_file()
    ]


def _confirm(probe: Probe) -> None:
    """An example must fail when it is played alone, or else games affect each other."""
    for key, hole in list(probe.part.holes.items()):
        failure, example = hole.failure, hole.example
        if example is None or failure.kind in ("never-ends", "not-reproducible"):
            continue
        variant = probe.copy().variant
        random.seed(example.number)
        again = probe.failure_in(example.number, partial(_play, probe, variant, example.number))
        if again is None or (again.kind, again.line) != (failure.kind, failure.line):
            alone = replace(example, alone=False)
            hint = "It happens only after other games, so look for what outlives a game."
            probe.part.holes[key] = replace(hole, example=alone, hint=hint)
            repeats.blame(probe, "again", alone, (failure.file, failure.line))


def play(task: Task, usual_turns: float | None = None) -> Part:
    """With `usual_turns`, the length of a random game, it also watches for stalling."""
    with probe_for(task, "play") as probe:
        copy, part = probe.copy(), probe.part
        counts = copy.counts
        watched = [s for s in probe.suspects if s.statement.function and s.cause != "set"]
        last = {suspect: counts[suspect.statement.number] for suspect in watched}
        kept = dict.fromkeys(watched, 0)
        for number in probe.numbers():
            if watched:
                random.seed(number)
            stalls = None if usual_turns is None else Stalls(usual_turns)
            fine = probe.attempt(number, partial(_play, probe, copy.variant, number, stalls))
            state = probe.state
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
                        part.add(repeats.hole_of(suspect, example))
                    elif kept[suspect] <= DOUBTFUL:
                        part.doubtful.append(number)
            if not fine or state is None:
                continue
            if part.games <= 3:
                part.thinking = max(part.thinking, _table_size(state))
                part.missing = _missing_pictures(state)
                part.marked = part.marked or has_marked_cards(state)
            if stalls and stalls.stalled:
                part.add(stalls.hole(probe, example), "stall")
            elif state.asked > MAX_QUESTIONS:
                long_turn(probe, copy.variant, example)
            elif state.result and not state.result.finished:
                part.unfinished.append(number)
                part.limit = max(part.limit, state.turn)
        if not part.hung and not part.slow:
            _confirm(probe)
    return part


def train(task: Task, decisions: int) -> tuple[Part, Lineup | None]:
    """Bots that want to win, or None if the rules hang while they learn."""
    with probe_for(task, "train") as probe:
        variant, made = probe.copy().variant, list[Lineup]()

        def learn() -> None:
            made.append(
                line_up(variant, ["trained"], seed=task.seed, training=decisions, forgiving=True)
            )

        if failure := probe.failure_in(0, learn):
            probe.part.add(Hole(failure, hint_for(failure)))
    # What training reached is left out, since a cached bot reaches nothing.
    probe.part.reached.clear()
    probe.part.pauses.clear()
    return probe.part, made[0] if made else None
