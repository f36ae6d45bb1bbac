"""Trains a policy by self-play."""

from playbench.bots.policy.advantages import Step
from playbench.bots.policy.optimiser import Optimiser, Schedule, at
from playbench.bots.policy.rewards import Rewards, Standings
from playbench.bots.training import work
from playbench.bots.training.model import Arrays
from playbench.bots.training.practice import Gym, Learner
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State

BATCH = 400  # decisions
PATIENCE = 400  # decisions with no new score, before a game is given up
MIXED: Schedule = {
    10: 0.5,
    50: 0.15,
    150: 0,
}  # by length, the share of games against random players
QUIET_WORK = 1_000_000  # with no real decision in so much play, there is nothing to learn
LONGEST_WAIT = 20_000_000  # for the next one, once there have been some


class PolicyLearner(Learner):
    """Plays every seat, and learns whenever it has a batch, even in the middle of a game.

    With `wanted`, it goes by that count of decisions and not by work.
    """

    def __init__(self, gym: Gym, seed: int, wanted: int | None = None) -> None:
        super().__init__(gym, seed)
        self.wanted, self.optimiser = wanted, Optimiser(gym.survey, seed)
        self.rewards = Rewards(gym.variant.rules.has_progress)
        self.steps: list[Step] = []
        self.patience, self.written, self.updated = PATIENCE, 0, 0
        self.mixed, self.last_decided = 0.0, gym.work

    def train(self, work: float, start: float, end: float) -> None:
        self.last_decided = self.gym.work
        super().train(work, start, end)
        if self.steps:
            self.learn()

    @property
    def spent(self) -> float:
        if self.gym.work - self.last_decided > (LONGEST_WAIT if self.decisions else QUIET_WORK):
            return 1
        if self.wanted is None:
            return super().spent
        start, end = self._span
        return (self.decisions / self.wanted - start) / (end - start)

    def arrays(self) -> Arrays:
        optimiser = self.optimiser
        return {"policy keys": optimiser.features.keys(), "policy": optimiser.settled_weights()}

    def practise(self) -> None:
        # Some games seat random players, or it would learn to beat only its own habits.
        mixed = self.rewards.split > 0 and self.stream.random() < self.mixed
        self.alone = self.any_of(self.gym.variant.players) if mixed else None
        self.open: dict[int, tuple[Step, Standings]] = {}  # each seat's last step, and before it
        self.acted: list[int] = []  # the seats with a step in this turn
        self.asked: dict[tuple[int, str], Step] = {}  # in this turn, by seat and site
        self.opening: Standings | None = None
        self.met: set[tuple[float, ...]] = set()  # the scores so far
        self.idle = 0
        if (state := self.play(self.games)) and self.opening:
            self._settle(state, self.opening)
            state.clear_away()
        if len(self.steps) >= BATCH:
            self.learn()

    def _settle(self, state: State, opening: Standings) -> None:
        standings = self.rewards.standings(state)
        self.rewards.note(state, opening, standings)
        if state.result:
            self.patience = PATIENCE
            for seat, (step, before) in self.open.items():
                gain = self.rewards.gain(state, seat, before, standings)
                step.reward, step.settled = gain + self.rewards.outcome(state.result, seat), True
                if seat in self.acted:
                    step.at_once = gain

    def between(self, state: State) -> None:
        self.gym.work += self.survey.event_cost
        self.asked.clear()
        if state.ready and (self.acted or not state.turn):
            standings = self.rewards.standings(state, between_turns=True)
            for seat in self.acted:
                step, before = self.open[seat]
                step.at_once = self.rewards.gain(state, seat, before, standings)
            self.acted = []

    def _stalled(self, standings: Standings) -> bool:
        """Whether to give up on this game. The next gets longer, in case the game is just long."""
        self.idle = self.idle + 1 if (scores := tuple(standings.scores)) in self.met else 0
        self.met.add(scores)
        if self.idle <= self.patience:
            return False
        self.patience += self.patience // 4
        return True

    def decide(self, question: Decision) -> int:
        seat, optimiser = question.seat, self.optimiser
        if self.alone is not None and self.alone != seat:
            return self.any_of(len(question.options))
        standings = self.rewards.standings(self.state)
        if self._stalled(standings) or self.spent >= 1:
            self.state.stop()
        if not self.opening or (standings.progress and not self.opening.progress):
            self.opening = standings
        if len(self.steps) >= 1.25 * BATCH:
            if not self.rewards.spreads[0].count:
                self.rewards.note(self.state, self.opening, standings)
            self.learn()
        index = optimiser.network.choose(question, question.options, self.stream)
        before, self.written = self.written, optimiser.features.written
        self.gym.work += work.PER_READING + work.PER_FEATURE * (self.written - before)
        self.gym.work += work.PER_STEP * self.survey.progress_cost
        if table := optimiser.batch.keep():
            self._note(question, Step(table, question.site.calls), standings)
        return index

    def _note(self, question: Decision, step: Step, standings: Standings) -> None:
        seat = question.seat
        self.decisions, self.last_decided = self.decisions + 1, self.gym.work
        if seat in self.open:
            last, before = self.open[seat]
            last.reward = self.rewards.gain(self.state, seat, before, standings)
            last.following, last.settled = len(self.steps), True
            if seat in self.acted:
                last.at_once, last.same_turn = last.reward, True
        self.steps.append(step)
        if (earlier := self.asked.get((seat, step.site))) and earlier.table == step.table:
            earlier.wasted = True
        self.asked[seat, step.site] = step
        self.open[seat] = step, standings
        # What comes of a sealed answer at once is down to the others' guesses.
        if seat not in self.acted and question.kind != "sealed":
            self.acted.append(seat)

    def learn(self) -> None:
        optimiser, done, length = self.optimiser, self.done, self.decisions / self.games
        self.gym.work += work.PER_BATCH + work.PER_BATCH_FEATURE * optimiser.batch.features
        optimiser.learn(self.steps, done, length)
        before, self.updated = self.updated, optimiser.adam.updated
        self.gym.work += work.PER_UPDATE * (self.updated - before)
        self.gym.work += work.PER_BATCH_ROW * optimiser.features.size
        self.rewards.settle(done)
        self.steps, self.open, self.acted, self.mixed = [], {}, [], at(MIXED, length)
