"""Tries a game that has just been saved, so that its mistakes show before anyone sits down."""

import time
from dataclasses import replace
from pathlib import Path

from playbench.engine.api.loop import run
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.loader import read_rules
from playbench.engine.loading.rules import Rules
from playbench.engine.loading.sandbox import sandbox
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.meter import Meter
from playbench.engine.model.chance import derive
from playbench.engine.model.state import State
from playbench.engine.play.deciders import streams
from playbench.sheets.display import assumed
from playbench.table.protocol import TRIAL_FAILED, Trial

GAMES = 20  # of each version at each player count
TURNS = 300  # of one game
SECONDS = 0.5  # of processor time, after which no more turns are played
MOST_NOTES = 6


def explained(error: Exception, rules: Rules, replay: str = "") -> str:
    """The line of the rules, and the odd rows of their sheets, which are the usual cause."""
    if isinstance(error, InputError):  # it names its own file and row
        return str(error)
    failure = replace(Failure.of(error, rules.file), replay=replay)
    return "\n".join([str(failure), *assumed(rules.files)[:MOST_NOTES]])


def _play(variant: Variant, number: int, turns: int, deadline: float) -> Exception | None:
    """The start of the game that `playbench replay --game number` tells."""

    def between(state: State) -> None:
        if state.ready and (state.turn >= turns or time.process_time() > deadline):
            state.stop()

    with sandbox(Meter(only=lambda file: False)):
        try:
            state = variant.start(derive(0, number))
            state.quick = streams(state.seed, variant.players)
            run(state, between)
        except Exception as error:
            return error
    return None


def try_out(file: Path) -> Trial:
    """Random games, on the private copy of the rules."""
    rules, deadline = read_rules(file), time.process_time() + SECONDS
    variants = [vary(rules.spare, each, count) for each in rules.versions for count in rules.seats]
    if (first := _play(variants[0], 0, 0, deadline)) and all(
        _play(variant, number, 0, deadline) for variant in variants for number in (1, 2)
    ):
        return Trial(mistake=explained(first, rules))
    for number in range(GAMES):
        for variant in variants:
            if error := _play(variant, number, TURNS, deadline):
                game = vary(rules, *variant.setting).arguments
                replay = f"playbench replay {game} --game {number}"
                return Trial(warning=f"{TRIAL_FAILED}\n{explained(error, rules, replay)}")
        if time.process_time() > deadline:
            break
    return Trial()
