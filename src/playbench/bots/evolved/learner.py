"""An evolution strategy in self-play.

Each seat plays its own mutant of the table for a whole game. The table then moves towards the
winners' mutations, and away from the losers'. Only whole games count, so it sees as far as they do.
"""

import math
import statistics

import numpy as np

from playbench.bots.core import PRIORITY_COLUMNS, PUBLIC_COLUMNS, Features, Mutant, Priorities
from playbench.bots.training.model import Arrays
from playbench.bots.training.practice import Gym, Learner
from playbench.bots.training.work import PER_MUTANT, PER_PRIORITY, PER_READING
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State

MAX_ROWS = 2_000
RATE, LAST_RATE = 0.1, 0.05  # the share of a mutation that one game's result adopts
ERA, DECAY = 50, 0.1  # every 50 games all weights shrink, so that shunned options get new tries
AVERAGED = 0.5  # the answer is the mean of the tables over this last share of a stretch
# Stubborn mutants drag on, so a game is cut at so many times the usual decisions.
LONGEST, SHORTEST = 1.5, 100
# Every seat loses a little by a slow game, or they would settle into habits that never end one.
HURRY = 0.25
WIN, SCALE = 1, 1.1  # a win's weight beside the margin, and the usual size of their sum


class EvolvedLearner(Learner):
    def __init__(self, gym: Gym, seed: int) -> None:
        super().__init__(gym, seed)
        self.weights, self.total = np.zeros((2, MAX_ROWS, PRIORITY_COLUMNS), np.float32)
        self.table = Priorities(Features(MAX_ROWS, ()), Features(PUBLIC_COLUMNS, ()), self.weights)
        self.mutants = [Mutant(self.table, True) for _ in range(gym.variant.players)]
        self.turns = 0.0
        self.length = gym.survey.length  # of a usual game, in decisions
        self.eras, self.square, self.usual_lead, self.usual_win = 0, 0.0, 0.0, 0.0

    def train(self, work: float, start: float, end: float) -> None:
        self.total[:], self.eras = 0, 0
        super().train(work, start, end)

    def arrays(self) -> Arrays:
        rows = self.table.features.keys()
        weights = self.total / self.eras if self.eras else self.weights
        columns = self.table.columns.keys()
        return {"rows": rows, "columns": columns, "priorities": weights[: len(rows)].copy()}

    def decide(self, question: Decision) -> int:
        self.decisions += 1
        if self.decisions - self.opened > max(SHORTEST, LONGEST * self.length):
            self.state.stop()
        return self.mutants[question.seat].choose(question, question.options)

    def _rewards(self, state: State) -> list[float]:
        payoffs, pace = self.survey.payoffs, 1 / min(self.games, 200)
        wins, leads = payoffs.wins(state), payoffs.leads(state)
        if payoffs.cooperative:  # with no rival to beat, a mutant must beat the usual result
            self.usual_lead += (leads[0] - self.usual_lead) / min(self.games, 30)
            self.usual_win += (wins[0] - self.usual_win) / min(self.games, 30)
        else:
            self.usual_lead, self.usual_win = statistics.fmean(leads), statistics.fmean(wins)
        leads = [lead - self.usual_lead for lead in leads]
        self.square += pace * (statistics.fmean([lead * lead for lead in leads]) - self.square)
        spread = math.sqrt(self.square + 1e-9)
        self.turns += (state.turn - self.turns) / min(self.games, 30)
        slow = HURRY * math.tanh(4 * (state.turn / max(1, self.turns) - 1))
        return [
            (WIN * (win - self.usual_win) + math.tanh(lead / spread)) / SCALE - slow
            for win, lead in zip(wins, leads, strict=True)
        ]

    def practise(self) -> None:
        for seat, mutant in enumerate(self.mutants):
            mutant.start(derive(self.seed + self.games, seat))
        rows = self.table.features
        before = rows.written
        if state := self.play(self.games):
            rate = RATE + (LAST_RATE - RATE) * self.done
            for mutant, reward in zip(self.mutants, self._rewards(state), strict=True):
                mutant.pass_on(rate * reward)
            state.clear_away()
        self.length += (self.decisions - self.opened - self.length) / ERA
        self.gym.work += PER_MUTANT * len(self.mutants) + PER_PRIORITY * (rows.written - before)
        self.gym.work += PER_READING / 2 * (self.decisions - self.opened)
        if not self.games % ERA:
            self.weights[: rows.size] *= 1 - DECAY
            if self.spent > 1 - AVERAGED:
                self.total[: rows.size] += self.weights[: rows.size]
                self.eras += 1
