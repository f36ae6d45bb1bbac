"""Where a look ahead may start from. It holds nothing that the seat has not seen."""

from random import Random
from typing import NamedTuple, NoReturn

from playbench.bots.core import Stream
from playbench.engine.api.loop import run
from playbench.engine.determinize.resample import redeal
from playbench.engine.inspect import eye, is_open_table, sees, token_of
from playbench.engine.model.copying import copy_state
from playbench.engine.model.events import Watcher
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.play.checkpoint import Moment, Script


class Start(NamedTuple):
    checkpoint: State
    answers: tuple[int, ...]
    dice: tuple[float, ...]  # that were rolled since the checkpoint


class _Dice(Watcher):
    """Notes the chance that a turn has used, and how much of it everyone saw."""

    def __init__(self, state: State) -> None:
        self.state, self.draws, self.seen = state, list[float](), 0
        self.source = (state.generator or Random(state.seed)).random
        state.random, state.watcher = self.draw, self

    def draw(self) -> float:
        self.draws.append(self.source())
        return self.draws[-1]

    def rolled(self, sides: int, value: int, by: int | None, reason: str) -> None:
        self.seen += 1

    def picked(self, value: object, reason: str) -> None:
        self.seen += 1

    def arrive(self, questions: list[Decision]) -> NoReturn:
        self.state.stop()


def _dice_since(moment: Moment) -> tuple[float, ...] | None:
    dice = _Dice(state := copy_state(moment.checkpoint))
    state.decider = Script(moment.answers, dice.arrive)
    run(state)
    state.clear_away()
    return tuple(dice.draws) if dice.seen == len(dice.draws) else None


def start_of(
    question: Decision, moment: Moment | None, stream: Stream, has_chance: bool
) -> Start | None:
    """None where a seat has secrets, or where this turn has used chance that nobody saw."""
    state, eyes = question.state, eye(question.seat)
    if moment is None or question.kind != "ask" or not is_open_table(state):
        return None
    dice = _dice_since(moment) if has_chance else ()
    if dice is None:
        return None
    checkpoint = moment.checkpoint
    if not all(sees(card, eyes) for card in state.cards):
        known = {token_of(card) for card in (*state.cards, *checkpoint.cards) if sees(card, eyes)}
        redeal(checkpoint := copy_state(checkpoint, chance=False), known, stream.random)
    return Start(checkpoint, moment.answers, dice)
