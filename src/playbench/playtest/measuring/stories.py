"""One game with its log, as far as it got."""

from dataclasses import dataclass
from typing import NoReturn

from playbench.bots.lineup import Lineup
from playbench.engine.api.loop import run
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.state import Result
from playbench.engine.observation.log import Log
from playbench.engine.play.checkpoint import Script
from playbench.engine.play.deciders import play_out
from playbench.engine.play.record import Record
from playbench.playtest.measuring.simulation import failed
from playbench.workers.watchdog import guard


@dataclass(frozen=True)
class Story:
    log: Log
    record: Record
    result: Result | None
    failure: GameFailedError | None


def tell(
    variant: Variant, lineup: Lineup, seed: int, number: int, training: int | None = None
) -> Story:
    """Game `number` of the run that has this seed."""
    state, failure = variant.start(derive(seed, number)), None
    log = Log(state)
    try:
        with guard(variant.rules.file):
            play_out(state, lineup.bots(), log)
    except InputError:
        raise
    except Exception as error:
        failure = failed(error, variant, lineup.names, seed, number, training)
    return Story(log, Record.of(variant, state.seed, state.answers), state.result, failure)


def retell(variant: Variant, record: Record) -> Story:
    """A recorded game, which may stop before its end."""
    state, failure = variant.start(record.seed, record.names), None

    def stop(_: object) -> NoReturn:
        state.stop()

    state.decider = script = Script(record.answers, stop)
    state.watcher = log = Log(state)
    try:
        with guard(variant.rules.file):
            run(state)
    except Exception as error:
        if isinstance(error, InputError):
            raise
        failure = GameFailedError(Failure.of(error, variant.rules.file))
    if not failure and script.used < len(record.answers):
        raise InputError("The record is damaged: it has answers that the game never asks for.")
    return Story(log, record, state.result, failure)
