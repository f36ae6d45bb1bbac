"""Worlds that a seat cannot tell from the real one.

A world is the turn's checkpoint with the unseen cards and secrets drawn afresh, played up to the
open question. So the rules' local variables come from that world too. One in which the seat would
have seen anything different is thrown away.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NoReturn

from playbench.engine.api.loop import run
from playbench.engine.determinize.history import Recalled, recall, secrets_in
from playbench.engine.determinize.replay import Arrival, ConstrainedReplay
from playbench.engine.determinize.resample import mixed, redeal
from playbench.engine.model.chance import derive
from playbench.engine.model.copying import Memo, Prototype, copy_state
from playbench.engine.model.events import Watchers
from playbench.engine.model.question import Decider, Decision
from playbench.engine.model.state import State
from playbench.engine.model.visibility import is_closed_hand
from playbench.engine.observation import view
from playbench.engine.observation.log import Log
from playbench.engine.play.checkpoint import Moment, Script

MAX_WORLDS = 256  # later playouts reuse them, with new dice
MAX_MISSES = 200  # worlds thrown away for one question, besides those that each find earns
EARNED_MISSES = 8
# A number from `uniform` or `gauss` is not logged, but it often shows on the table. After so many
# misses it is taken to have been seen.
UNLOGGED_MISSES = 6


@dataclass(frozen=True)
class _World:
    checkpoint: State
    seed: int
    unlogged: bool


class Determinizer:
    """Imagines worlds for the seat that faces `question`. Equal seeds give equal worlds."""

    def __init__(self, question: Decision, moment: Moment, seed: int) -> None:
        self.seat, self.seed, self.moment = question.seat, seed, moment
        self.tried = 0
        self._dice = derive(seed, -1)
        self._prototype = Prototype(moment.checkpoint)
        self._worlds: list[_World] = []
        try:
            self._recalled = recall(moment, self.seat)
        except Exception:  # the rules do not repeat themselves, which `check` explains
            self._recalled = None
        if self._recalled and len(self._recalled.view["question"]["options"]) != len(
            question.options
        ):
            self._recalled = None
        state = question.state
        self._draws = self._recalled.history.draws if self._recalled else []
        self._unlogged = any(draw.use == "unlogged" for draw in self._draws)
        self.hides = bool(state.cards or state.secrets or self._unlogged)
        self._fresh = not (self.hides or self._draws or moment.answers)  # nothing to retell

    def possible(self, in_time: Callable[[], bool] = lambda: True) -> bool:
        """Whether any world was found. If not, the seat must choose from its view alone."""
        if self._recalled is None:
            return False
        while self.hides and not self._worlds and self._may_try() and in_time():
            self._try(self._recalled)
        return bool(self._worlds) or not self.hides

    def visit(
        self, number: int, decider: Decider, between: Callable[[State], None] | None = None
    ) -> State:
        """Play world `number` to the open questions, and on from there with `decider`.

        Ask `possible` first. Whatever the rules raise in that world passes through.
        """
        if self._fresh:
            state = self._prototype.fill(self.moment.checkpoint.paused())
            state.seed, state.decider = self._dice + number, decider
        else:
            state = self._replayed(number, decider)
        run(state, between)
        return state

    def _replayed(self, number: int, decider: Decider) -> State:
        recalled = self._recalled
        assert recalled is not None

        def hand_over(questions: "list[Decision]") -> Decider:
            # The dice to come are imagined too.
            state.seed, state.generator = self._dice + number, None
            state.random, state.watcher = state._first_random, None
            state.decider = decider
            return decider

        if not self.hides:
            state = self._prototype.fill(self.moment.checkpoint.paused())
            if self._draws:
                state.random = iter([draw.value for draw in self._draws]).__next__
            state.decider = _Repeat(self.moment, hand_over)
        else:
            for _ in range(EARNED_MISSES):
                if len(self._worlds) <= min(number, MAX_WORLDS - 1) and self._may_try():
                    self._try(recalled)
            world = self._worlds[number % len(self._worlds)]
            state = copy_state(world.checkpoint, chance=False)
            random = Random(world.seed).random
            state.watcher = ConstrainedReplay(
                state, recalled.history, random, hand_over, world.unlogged
            )
        return state

    def _may_try(self) -> bool:
        return self.tried < MAX_MISSES + EARNED_MISSES * len(self._worlds)

    def _try(self, recalled: Recalled) -> None:
        seed = derive(self.seed, self.tried)
        unlogged = self._worlds[0].unlogged if self._worlds else self.tried >= UNLOGGED_MISSES
        self.tried += 1
        world = _World(self._redealt(recalled, Random(derive(seed, 0))), seed, unlogged)
        state = copy_state(world.checkpoint, chance=False)
        log = Log(state, [self.seat], numbers=False)

        def compare(questions: list[Decision]) -> NoReturn:
            mine = [question for question in questions if question.seat == self.seat]
            alike = mine and log.entries == recalled.log.entries
            if alike and view.asked(mine[0]) == recalled.view:
                self._worlds.append(world)
            state.stop()

        replay = ConstrainedReplay(state, recalled.history, Random(seed).random, compare, unlogged)
        state.watcher = Watchers(replay, log)
        try:
            run(state)
        except Exception:  # a deal that the rules would never make can break them
            return

    def _redealt(self, recalled: Recalled, generator: Random) -> State:
        history, eyes, random = recalled.history, recalled.history.eyes, generator.random
        memo: Memo = {}
        state = copy_state(self.moment.checkpoint, memo, chance=False)
        state.seed = 0
        sighted = history.sighted
        redeal(state, sighted | {card._id for card in state.cards if card._seen & eyes}, random)
        for pile in state.piles:
            if is_closed_hand(pile, eyes):
                rest = iter(mixed([c for c in pile._cards if c._id not in sighted], eyes, random))
                pile._cards[:] = [c if c._id in sighted else next(rest) for c in pile._cards]
        for secret in secrets_in(memo) if state.secrets else ():
            kept = history.secrets[secret._id]
            left = kept.possible(eyes) or range(len(secret._pool))
            if left and not kept.secret._seen & eyes:
                secret._value = secret._pool[left[int(random() * len(left))]]
        return state


class _Repeat(Script):
    """With nothing hidden, the turn's answers are repeated as they were."""

    def __init__(self, moment: Moment, arrive: Arrival) -> None:
        self.answers, self.used, self.arrive = moment.answers, 0, arrive

    def one(self, question: Decision) -> int:
        if self.used == len(self.answers):
            return self.arrive([question]).one(question)
        self.used += 1
        return self.answers[self.used - 1]

    def each(self, questions: list[Decision]) -> list[int]:
        if self.used == len(self.answers):
            return self.arrive(questions).each(questions)
        return super().each(questions)

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        if self.used == len(self.answers):
            return self.arrive(questions).first(questions)
        return super().first(questions)
