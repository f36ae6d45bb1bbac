"""A quick search for priorities that beat one frozen bot. Finding none proves nothing."""

import math
from dataclasses import replace

from playbench.bots.evolved.learner import DECAY, ERA, RATE, EvolvedLearner
from playbench.bots.lineup import Lineup
from playbench.bots.trained.bot import TrainedBot
from playbench.bots.trained.matches import showing_of
from playbench.bots.training.model import Trained
from playbench.bots.training.practice import Gym
from playbench.bots.training.work import PER_MUTANT, PER_READING
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.playtest.measuring.runs import attempt

SHOWING = 0.05  # of the work, to see what it does
BRANCH = 2**41  # of the seed


class _Challenger(EvolvedLearner):
    """One mutant takes each seat in turn, and must beat the usual result of mutants."""

    def __init__(self, gym: Gym, seed: int, rival: Trained) -> None:
        super().__init__(gym, seed)
        self.rivals, self.usual = [TrainedBot(rival) for _ in self.mutants], 0.0

    def decide(self, question: Decision) -> int:
        if question.seat == self.seat:
            self.gym.work += PER_READING
            return super().decide(question)
        before = (rival := self.rivals[question.seat]).work
        index = rival.choose_among(question, range(len(question.options)))
        self.gym.work += rival.work - before
        return index

    def practise(self) -> None:
        self.seat, payoffs = self.games % len(self.mutants), self.survey.payoffs
        (mutant := self.mutants[self.seat]).start(derive(self.seed + self.games, -1))
        for seat, bot in enumerate(self.rivals):
            bot.start(derive(self.seed + self.games, seat))
        self.gym.work += PER_MUTANT
        if state := self.play(self.games):
            lead = payoffs.leads(state)[self.seat]
            self.usual_lead += (lead - self.usual_lead) / min(self.games, 30)
            self.square += ((lead - self.usual_lead) ** 2 - self.square) / min(self.games, 200)
            margin = math.tanh((lead - self.usual_lead) / math.sqrt(self.square + 1e-9))
            reward = payoffs.wins(state)[self.seat] + margin
            self.usual += (reward - self.usual) / min(self.games, 30)
            mutant.pass_on(2 * RATE * (1 - 0.7 * self.done) * (reward - self.usual))
        if not self.games % ERA:
            self.weights[: self.table.features.size] *= 1 - DECAY


def find_counter(variant: Variant, rival: Trained, seed: int, work: float) -> Lineup | None:
    """None if the rules hang, which the report's own games will tell of."""
    gym, found = Gym(variant, rival.survey, True, lambda work: None), list[Trained]()

    def search() -> None:
        learner = _Challenger(gym, derive(seed, BRANCH), rival)
        learner.train(work, 0, 1)
        made = Trained("evolved", rival.survey, learner.arrays())
        found.append(replace(made, habits=showing_of(gym, seed, SHOWING * work, made).habits))

    attempt(variant, search)
    return Lineup(("trained",) * variant.players, found[0]) if found else None
