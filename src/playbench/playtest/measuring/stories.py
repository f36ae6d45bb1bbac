"""One game with its log, as far as it got."""

from dataclasses import dataclass
from typing import NoReturn

from playbench.bots.lineup import Lineup
from playbench.engine.api.loop import run
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.variant import Variant
from playbench.engine.model.state import Result
from playbench.engine.observation.log import Log
from playbench.engine.play.checkpoint import Script
from playbench.engine.play.deciders import play_out
from playbench.engine.play.record import Record
from playbench.playtest.measuring.runs import Run, attempt


@dataclass(frozen=True)
class Story:
    log: Log
    record: Record
    result: Result | None
    failure: Failure | None


def tell(
    variant: Variant, lineup: Lineup, seed: int, number: int, training: int | None = None
) -> Story:
    """Game `number` of the run that has this seed."""
    games = Run(variant, lineup, seed, training)
    log = Log(state := games.start(number))
    failure = games.attempt(number, play_out, state, lineup.bots(), log)
    return Story(log, Record.of(variant, state.seed, state.answers), state.result, failure)


def retell(variant: Variant, record: Record) -> Story:
    """A recorded game, which may stop before its end."""
    state = variant.start(record.seed, record.names)

    def stop(_: object) -> NoReturn:
        state.stop()

    state.decider = script = Script(record.answers, stop)
    state.watcher = log = Log(state)
    failure = attempt(variant, lambda: run(state))
    if not failure and script.used < len(record.answers):
        raise InputError("The record is damaged: it has answers that the game never asks for.")
    return Story(log, record, state.result, failure)
