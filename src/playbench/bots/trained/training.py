"""Trains a policy by self-play."""

from collections.abc import Callable
from random import Random

from playbench.bots.trained.bot import Key
from playbench.bots.trained.budget import Budget, card_list
from playbench.bots.trained.learner import Learner, Schedule, at
from playbench.bots.trained.policy import MAX_TOKENS, Policy, draw
from playbench.bots.trained.rewards import Rewards, Standings
from playbench.bots.trained.steps import Step
from playbench.engine.api.loop import run
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State

BATCH = 400  # decisions
PATIENCE = 400  # decisions with no new score, before a game is given up
MIXED: Schedule = {100: 0.5, 300: 0}  # by length, the share of games against random players
TRAINING = 2**40  # a branch of the seed that no run's games reach


class SelfPlay:
    """Plays every seat, and learns whenever it has a batch, even in the middle of a game."""

    def __init__(
        self, variant: Variant, seed: int, decisions: int | None, tell: Callable[[float], None]
    ) -> None:
        self.variant, self.seed, self.tell = variant, derive(seed, TRAINING), tell
        self.learner = Learner(self.seed, card_list(variant, self.seed))
        self.random = Random(self.seed).random
        self.rewards = Rewards(variant.rules.has_progress)
        self.budget = Budget(variant, self.seed, decisions)
        self.steps: list[Step] = []
        self.patience = PATIENCE
        self.fault: Exception | None = None

    def play(self) -> None:
        """One game. Whatever the rules raise passes through."""
        self.budget.game()
        self.state = state = self.variant.start(derive(self.seed, self.budget.games))
        # Some games seat random players, or it would learn to beat only its own habits.
        mixed = self.rewards.split > 0 and self.random() < at(MIXED, self.budget.length)
        self.alone = int(self.random() * len(state.players)) if mixed else None
        self.keys = [Key() for _ in state.players]
        self.open: dict[int, tuple[Step, Standings]] = {}  # each seat's last step, and before it
        self.acted: list[int] = []  # the seats with a step in this turn
        self.asked: dict[tuple[int, int], Step] = {}  # in this turn, by seat and line
        self.opening: Standings | None = None
        self.met: set[tuple[float, ...]] = set()  # the scores so far
        self.idle = 0
        state.decider = self
        run(state, self._between)
        if self.fault or not self.opening:
            return
        standings = self.rewards.standings(state)
        self.rewards.note(state, self.opening, standings)
        if state.result:
            self.patience = PATIENCE
            for seat, (step, before) in self.open.items():
                gain = self.rewards.gain(state, seat, before, standings)
                step.reward, step.settled = gain + self.rewards.outcome(state.result, seat), True
                if seat in self.acted:
                    step.at_once = gain

    def _between(self, state: State) -> None:
        self.budget.event()
        self.asked.clear()
        if state.ready and (self.acted or not state.turn):
            standings = self.rewards.standings(state, between_turns=True)
            for seat in self.acted:
                step, before = self.open[seat]
                step.at_once = self.rewards.gain(state, seat, before, standings)
            self.acted = []

    def one(self, question: Decision) -> int:
        self.budget.event()
        key, state = self.keys[question.seat], self.state
        if len(question.options) == 1:
            return 0
        if self.alone is not None and self.alone != question.seat:
            return int(self.random() * len(question.options))
        if (held := key.held(question)) is not None:
            return held
        standings = self.rewards.standings(state)
        if self._stalled(standings) or (self.budget.decisions and self.budget.done >= 1):
            state.stop()
        try:
            return key.press(question, self._decide(question, standings))
        except Exception as error:  # ours, so the rules must neither catch it nor be blamed
            self.fault = error
            state.stop()

    def each(self, questions: list[Decision]) -> list[int]:
        return [self.one(question) for question in questions]

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        which = int(self.random() * len(questions))
        return which, self.one(questions[which])

    def _stalled(self, standings: Standings) -> bool:
        """Whether to give up on this game. The next gets longer, in case the game is just long."""
        self.idle = self.idle + 1 if (scores := tuple(standings.scores)) in self.met else 0
        self.met.add(scores)
        if self.idle <= self.patience:
            return False
        self.patience += self.patience // 4
        return True

    def _decide(self, question: Decision, standings: Standings) -> int:
        if not self.opening or (standings.progress and not self.opening.progress):
            self.opening = standings
        if len(self.steps) >= 1.25 * BATCH:
            if not self.rewards.spreads[0].count:
                self.rewards.note(self.state, self.opening, standings)
            self.learn()
        seat, learner = question.seat, self.learner
        reading = learner.reader.read(question, question.options)
        odds = learner.odds(reading)
        kind, index = draw(odds, reading, self.random)
        self.budget.read(reading)
        if len(odds) > 1:
            if seat in self.open:
                last, before = self.open[seat]
                last.reward = self.rewards.gain(self.state, seat, before, standings)
                last.following, last.settled = len(self.steps), True
                if seat in self.acted:
                    last.at_once, last.same_turn = last.reward, True
            step = Step(
                reading.table, reading.kinds, kind, odds[kind] / sum(odds), question.site.asked_at
            )
            self.steps.append(step)
            if (earlier := self.asked.get((seat, step.line))) and earlier.table == step.table:
                earlier.wasted = True
            self.asked[seat, step.line] = step
            self.open[seat] = step, standings
            # What comes of a sealed answer at once is down to the others' guesses.
            if seat not in self.acted and question.kind != "sealed":
                self.acted.append(seat)
        return index

    def learn(self) -> None:
        budget, done = self.budget, self.budget.done
        self.learner.learn(self.steps, done, budget.length)
        budget.learnt(len(self.steps), len(self.learner.features), self.learner.tokens)
        if self.learner.tokens > MAX_TOKENS:
            self.learner.forget()
        self.rewards.settle(done)
        self.steps, self.open, self.acted = [], {}, []
        self.tell(done)


def train(
    variant: Variant,
    seed: int = 0,
    decisions: int | None = None,
    tell: Callable[[float], None] = lambda done: None,
    forgiving: bool = False,
) -> tuple[Policy, Failure | None]:
    """A policy, and the first crash that it met. Unless `forgiving`, that crash is raised."""
    practice, failure = SelfPlay(variant, seed, decisions, tell), None
    budget, learner = practice.budget, practice.learner
    while budget.done < 1:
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
    names = list(learner.features)[: len(learner.weights)]
    cost = budget.playing / budget.games
    return Policy(names, learner.settled_weights(), learner.copies, budget.decisions, cost), failure
