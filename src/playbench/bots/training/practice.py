"""Practice games, which count their work and outlast whatever the rules do."""

from collections.abc import Callable
from dataclasses import dataclass

from playbench.bots.core import Stream
from playbench.bots.training.keys import Key
from playbench.bots.training.model import Arrays
from playbench.bots.training.survey import Survey
from playbench.bots.training.work import PER_DICE, PER_GAME, PER_OPTION
from playbench.engine.api.loop import run
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.copying import copy_state
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.play.checkpoint import Moment


@dataclass
class Gym:
    """What all the practice of one training shares."""

    variant: Variant
    survey: Survey
    forgiving: bool
    tell: Callable[[float], None]  # of the work done so far
    work: float = 0
    failure: Failure | None = None  # the first crash


class Practice:
    """Decides for every seat. Forced answers, held keys and races are dealt with here."""

    looks_ahead = False

    def __init__(self, gym: Gym, seed: int) -> None:
        self.gym, self.survey, self.seed = gym, gym.survey, seed
        self.stream = Stream(seed)
        self.games = self.decisions = 0
        self.began = gym.work
        self.fault: Exception | None = None

    def play(self, deal: int) -> State | None:
        """One game, as it ended or was stopped. None if the rules crashed."""
        gym = self.gym
        gym.work += PER_GAME
        self.games, self.opened = self.games + 1, self.decisions
        try:
            self.state = state = gym.variant.start(derive(self.seed, deal))
            self.keys = [Key() for _ in state.players]
            state.decider = self
            run(state, self.between)
        except Exception as error:
            gym.failure = gym.failure or Failure.of(error, gym.variant.rules.file)
            if not gym.forgiving:
                raise GameFailedError(gym.failure) from error
            return None
        if self.fault:
            raise self.fault
        gym.tell(gym.work)
        return state

    def between(self, state: State) -> None:
        self.gym.work += self.survey.event_cost
        if self.looks_ahead:
            self.gym.work += self.survey.copy_cost + PER_DICE * self.survey.has_chance
            self.saved = copy_state(state), len(state.answers)

    @property
    def moment(self) -> Moment | None:
        if not self.looks_ahead:
            return None
        return Moment(self.saved[0], tuple(self.state.answers[self.saved[1] :]))

    def decide(self, question: Decision) -> int:
        raise NotImplementedError

    def one(self, question: Decision) -> int:
        self.gym.work += self.survey.event_cost + PER_OPTION * len(question.options)
        if len(question.options) == 1:
            return 0
        key = self.keys[question.seat]
        if key.ticks and (held := key.held(question)) is not None:
            return held
        try:
            return key.press(question, self.decide(question))
        except Exception as error:  # ours, so the rules must neither catch it nor be blamed
            self.fault = error
            self.state.stop()

    def each(self, questions: list[Decision]) -> list[int]:
        return [self.one(question) for question in questions]

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        which = self.any_of(len(questions))
        return which, self.one(questions[which])

    def any_of(self, count: int) -> int:
        return int(self.stream.random() * count)


class Learner(Practice):
    """It trains in stretches, so that a league can give it more time or none."""

    _span = (0.0, 1.0)
    _work = 1.0

    def train(self, work: float, start: float, end: float) -> None:
        """Spend so much work on the stretch of its schedules from `start` to `end`."""
        self.began, self._work, self._span = self.gym.work, work, (start, end)
        while self.spent < 1:
            self.practise()

    @property
    def spent(self) -> float:
        """The share of this stretch."""
        return (self.gym.work - self.began) / self._work

    @property
    def done(self) -> float:
        """The share of its schedules."""
        start, end = self._span
        return start + (end - start) * min(1, self.spent)

    def practise(self) -> None:
        """Play a game, and learn from it."""
        raise NotImplementedError

    def arrays(self) -> Arrays:
        """A copy of what it has learnt."""
        raise NotImplementedError
