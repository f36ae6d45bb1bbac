"""Trains a policy by self-play."""

from collections.abc import Callable
from random import Random

import numpy as np

from playbench.bots.trained import budget
from playbench.bots.trained.bot import Key
from playbench.bots.trained.learner import Learner, Step
from playbench.bots.trained.policy import MAX_TOKENS, Policy, draw
from playbench.bots.trained.rewards import Rewards
from playbench.engine.chance import derive
from playbench.engine.failure import Failure, GameFailedError
from playbench.engine.questions import Question
from playbench.engine.running import run
from playbench.engine.state import State
from playbench.engine.variant import Variant

BATCH = 400
DISCOUNT = 0.99
PATIENCE = 1_000  # decisions with no change in the standings, before a game is given up
QUIET_GAMES = 100  # with no decision in any, there is nothing to learn
TRAINING = 2**40  # a branch of the seed that no run's games reach


class SelfPlay:
    """Plays every seat, and learns whenever it has a batch, even in the middle of a game."""

    def __init__(self, variant: Variant, seed: int, decisions: int | None) -> None:
        self.variant, self.seed, self.wanted = variant, derive(seed, TRAINING), decisions
        self.learner = Learner(self.seed)
        self.random = Random(self.seed).random
        self.rewards = Rewards(variant.rules.has_progress)
        self.event_cost = budget.event_cost(variant, self.seed)
        self.steps: list[Step] = []
        self.gains: list[float] = []  # in lead, by step
        self.games = self.decisions = 0
        self.work = 0.0
        self.marks = []
        self.counts = [0] * 8
        self.tell: Callable[[float], None] = lambda done: None
        self.fault: Exception | None = None

    @property
    def done(self) -> float:
        if self.wanted is not None:
            return min(1, self.decisions / self.wanted)
        return min(1, max(self.work / budget.WORK, self.decisions / budget.MOST_DECISIONS))

    def play(self) -> None:
        """One game. Whatever the rules raise passes through."""
        self.state = state = self.variant.start(derive(self.seed, self.games))
        self.games += 1
        self.marks.append(self.decisions)
        self.open: dict[int, tuple[int, float]] = {}  # each seat's last step, and its lead then
        self.first_leads: dict[int, float] = {}
        self.standings: list[float] = []
        self.idle = 0
        self.latest = None
        self.keys = [Key() for _ in state.players]
        state.decider = self
        run(state, self._between)
        if self.fault or not self.first_leads:
            return
        standings, result = self.rewards.standings(state), state.result
        leads = {seat: self.rewards.lead(state, standings, seat) for seat in self.first_leads}
        self.rewards.note(result, [leads[seat] - lead for seat, lead in self.first_leads.items()])
        if result:
            for seat, (number, lead) in self.open.items():
                step = self.steps[number]
                step.reward, step.settled = self.rewards.outcome(result, seat), True
                self.gains[number] = leads[seat] - lead
                if seat == self.latest:
                    step.at_once = self.gains[number]

    def _between(self, state: State) -> None:
        self.work += self.event_cost
        self.counts[0] += 1

    def one(self, question: Question) -> int:
        self.work += self.event_cost
        self.counts[0] += 1
        if len(question.options) == 1:
            return 0
        if (held := self.keys[question._seat].held(question)) is not None:
            return held
        state = self.state
        standings = self.rewards.standings(state)
        self.idle = self.idle + 1 if standings == self.standings else 0
        self.standings = standings
        if self.latest in self.open and not self.idle:
            number, before = self.open[self.latest]
            self.steps[number].at_once = self.rewards.lead(state, standings, self.latest) - before
        self.latest = None
        if self.idle > PATIENCE or self.done >= 1:
            state.stop()
        try:
            index = self._decide(question, self.rewards.lead(state, standings, question._seat))
        except Exception as error:  # ours, so the rules must neither catch it nor be blamed
            self.fault = error
            state.stop()
        return self.keys[question._seat].press(question, index)

    def each(self, questions: list[Question]) -> list[int]:
        return [self.one(question) for question in questions]

    def first(self, questions: list[Question]) -> tuple[int, int]:
        which = int(self.random() * len(questions))
        return which, self.one(questions[which])

    def _decide(self, question: Question, lead: float) -> int:
        if len(self.steps) >= 1.25 * BATCH:
            self.learn()
        seat, learner = question._seat, self.learner
        reading = learner.reader.read(question, question.options)
        odds = learner.odds(reading)
        kind, index = draw(odds, reading, self.random)
        tokens = sum(map(len, reading.kinds))
        self.work += 60 + 0.5 * len(reading.table) + tokens + 0.3 * reading.looked + 3 * len(odds)
        for i, n in enumerate((1, len(reading.table), tokens, reading.looked, len(odds)), 1):
            self.counts[i] += n
        if len(odds) > 1:
            if seat in self.open:
                number, before = self.open[seat]
                last = self.steps[number]
                last.following, last.discount, last.settled = len(self.steps), DISCOUNT, True
                self.gains[number] = lead - before
            self.first_leads.setdefault(seat, lead)
            self.open[seat] = len(self.steps), lead
            self.steps.append(
                Step(reading.table, reading.kinds, kind, odds[kind] / sum(odds), question._line)
            )
            self.latest = seat
            self.gains.append(0)
            self.decisions += 1
        return index

    def learn(self) -> None:
        self.rewards.settle(self.done)
        for step, gain in zip(self.steps, self.gains, strict=True):
            step.reward += self.rewards.weight * gain
            step.at_once *= self.rewards.weight
        self.learner.learn(self.steps, self.done)
        self.counts[6] += self.learner.work
        self.counts[7] += len(self.steps) * len(self.learner.features)
        if self.learner.tokens > MAX_TOKENS:
            self.learner.forget()
        self.steps, self.gains, self.open = [], [], {}
        self.tell(self.done)


def train(
    variant: Variant,
    seed: int = 0,
    decisions: int | None = None,
    tell: Callable[[float], None] | None = None,
    forgiving: bool = False,
) -> tuple[Policy, Failure | None]:
    """A policy, and the first crash that it met. Unless `forgiving`, that crash is raised."""
    practice = SelfPlay(variant, seed, decisions)
    failure = None
    if tell:
        practice.tell = tell
    while practice.done < 1 and (practice.decisions or practice.games < QUIET_GAMES):
        try:
            practice.play()
        except Exception as error:
            failure = failure or Failure.of(error, variant.rules.file)
            if not forgiving:
                raise GameFailedError(failure) from error
        if practice.fault:
            raise practice.fault
        if len(practice.steps) >= BATCH:
            practice.learn()
    if practice.steps:
        practice.learn()
    learner = practice.learner
    train.last = practice
    names = list(learner.features)[: len(learner.weights)]
    cost = practice.work / practice.games
    return Policy(names, np.array(learner.weights), practice.decisions, cost), failure
