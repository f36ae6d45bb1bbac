"""A network whose features grow as they are met, and which improves with each batch."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from playbench.bots.trained.climber import Climber, grown
from playbench.bots.trained.policy import HIDDEN, Floats, Network
from playbench.bots.trained.reader import ANY_OPTION, ANY_TABLE
from playbench.bots.trained.slopes import Batch, slopes
from playbench.bots.trained.steps import Step, surprises
from playbench.bots.trained.tokens import NAMING, Features

MAX_FEATURES = 12_000  # later ones are ignored
EPOCHS, MINIBATCH = 3, 128
NAMING_PACE = 0.15
FIRST_WEIGHTS, FIRST_BIASES = 0.03, 0.5

# Each schedule gives values at shares of the budget, with straight lines between.
Schedule = dict[float, float]
RATE: Schedule = {0: 0.015, 1: 0.0015}
ENTROPY: Schedule = {0: 0.02, 1: 0.004}
BARRIER: Schedule = {0: 0.03, 0.8: 0}
TURN_WEIGHT: Schedule = {0: 2, 0.9: 0}
# Exploring leaves doubt that play has no use for. Where a game needs mixed play, as bluffing
# does, the batches that remain push back.
SHARPNESS: Schedule = {0.5: 1, 0.75: 1.6, 1: 2.5}
AVERAGING: Schedule = {0.4: 0, 1: 1}
PULL: Schedule = {0.2: 0, 0.5: 0.3}
DRAG, FREE_BATCHES = 0.1, 10
# These go by the decisions in a game. Long games are few, so they cannot afford to be held back,
# nor to dither over offers that come to nothing. A batch of them is mostly one game's luck.
PULL_BY_LENGTH: Schedule = {10: 1, 35: 0}
HASTE: Schedule = {100: 0, 300: 1}
RATE_BY_LENGTH: Schedule = {20: 1, 40: 0.55, 200: 0.35}
FEW_BATCHES = 20  # in a whole training, which then cannot afford a lower rate
UNIT = 4  # of the critic, beside the spread of the returns
TOLL = 0.4  # for a wasted step, beside the spread of the rewards


def at(schedule: Schedule, done: float) -> float:
    return float(np.interp(done, list(schedule), list(schedule.values())))


def _sparse(rows: Sequence[Sequence[int]], width: int) -> Any:
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    tokens = np.fromiter(chain.from_iterable(rows), np.int32, ends[-1])
    return csr_array((np.ones(len(tokens), np.float32), tokens, ends), (len(rows), width))


class Learner(Network):
    def __init__(self, seed: int, copies: dict[str, int]) -> None:
        nothing = np.zeros((0, 2 * HIDDEN), np.float32)
        super().__init__({ANY_TABLE: 0, ANY_OPTION: 1}, nothing, copies)
        self.generator = np.random.default_rng(seed)
        self.critic = self._normal(HIDDEN, 2) * 0.05
        self.climber = Climber()
        self.eagerness: Floats = np.zeros(0, np.float32)
        self.average, self.averaged = self.weights, 0.0
        self.anchor = self.weights
        self.sharpness, self.batches = 1.0, 0
        self.squares: Floats = np.zeros(2, np.float32)  # the mean, of each kind of return

    def _normal(self, *shape: int) -> Floats:
        return self.generator.standard_normal(shape, np.float32)

    def forget(self) -> None:
        super().forget()
        self.meanings = csr_array((1, 1), dtype=np.float32)  # each token's features
        self.minted: list[list[tuple[int, float]]] = []  # and those of the tokens since

    def mint(self, features: Features) -> int:
        known, found = self.features, []
        for name, amount in features:
            if name in known or len(known) < MAX_FEATURES:
                found.append((known.setdefault(name, len(known)), amount))
        self.minted.append(found)
        return self._add(found)

    def _take_in_tokens(self) -> None:
        old, new = self.meanings, list(chain.from_iterable(self.minted))
        ends = old.indptr[-1] + np.cumsum(list(map(len, self.minted)), dtype=np.int32)
        parts = (
            np.append(old.data, np.array([amount for _, amount in new], np.float32)),
            np.append(old.indices, np.array([feature for feature, _ in new], np.int32)),
            np.append(old.indptr, ends).astype(np.int32),
        )
        self.meanings, self.minted = csr_array(parts, (self.tokens, len(self.features))), []
        names = islice(self.features, len(self.eagerness), None)
        paces = [NAMING_PACE if name.startswith(NAMING) else 1 for name in names]
        self.eagerness = np.append(self.eagerness, np.array(paces, np.float32))

    def _grow(self) -> None:
        """Later features start at zero, so that meeting one changes nothing."""
        count, climber = len(self.features), self.climber
        if len(self.weights):
            self.weights = grown(self.weights, count)
            return
        self.weights = self._normal(count, 2 * HIDDEN) * climber.scale[:, None] * FIRST_WEIGHTS
        self.weights[climber.of_options, HIDDEN:] = 0
        self.weights[0] = (self._normal(2 * HIDDEN) + 0.5) * FIRST_BIASES
        self.weights[0] -= np.einsum("i,ij->j", climber.mean, self.weights)

    def _judge(
        self, steps: list[Step], tables: Any, done: float, haste: float
    ) -> tuple[Floats, Floats]:
        """How much to favour each choice, and what the critic should have said."""
        hidden = np.maximum(tables @ self.weights[:, HIDDEN:], 0)
        toll = TOLL * haste * float(np.std([step.reward for step in steps]))
        # The critic works in units of the rewards, or its own jitter would drown small ones.
        bare = surprises(steps, np.zeros((len(steps), 2), np.float32), 1, toll)
        self.batches += 1
        self.squares += ((bare**2).mean(0) - self.squares) / min(self.batches, 20)
        units = UNIT * np.sqrt(self.squares) + 1e-9
        values = np.einsum("ij,jk->ik", hidden, self.critic) * units
        found = surprises(steps, values, done, toll)
        gains = found[:, 0] + at(TURN_WEIGHT, done) * found[:, 1]
        _, sites = np.unique([step.line for step in steps], return_inverse=True)
        gains -= (np.bincount(sites, gains) / (np.bincount(sites) + 1))[sites]
        return gains / (gains.std() + 1e-6), (found + values) / units

    def learn(self, steps: list[Step], done: float, length: float) -> None:
        """`done` is the share of the budget spent. `length` is the decisions in a game."""
        self._take_in_tokens()
        tables = _sparse([step.table for step in steps], self.tokens) @ self.meanings
        options = _sparse([kind for s in steps for kind in s.kinds], self.tokens) @ self.meanings
        self.climber.measure(tables, options, self.eagerness)
        self._grow()
        batch = Batch(
            tables,
            options,
            np.array([len(step.kinds) for step in steps]),
            np.array([step.chosen for step in steps]),
            np.array([max(step.chance, 1e-9) for step in steps], np.float32),
            *self._judge(steps, tables, done, at(HASTE, length)),
        )
        settled = np.flatnonzero([step.settled for step in steps])
        hurry = min(1, FEW_BATCHES * done / self.batches)
        rate = at(RATE, done) * max(hurry, at(RATE_BY_LENGTH, length))
        pulls = at(ENTROPY, done), at(BARRIER, done)
        for _ in range(EPOCHS if len(settled) else 0):
            order = self.generator.permutation(settled)
            for part in np.array_split(order, max(1, len(order) // MINIBATCH)):
                of_weights, of_critic = slopes(self.weights, self.critic, batch.part(part), *pulls)
                self.climber.climb(self.weights, of_weights, rate)
                self.climber.climb_critic(self.critic, of_critic, rate)
        self.weights[self.climber.of_options, HIDDEN:] *= at(SHARPNESS, done) / self.sharpness
        self.sharpness = at(SHARPNESS, done)
        self._steady(done, length)
        self.rows[: self.tokens] = self.meanings @ self.weights

    def _steady(self, done: float, length: float) -> None:
        """Self-play goes round in circles. A pull towards the recent past winds them in."""
        self.anchor = np.concatenate([self.anchor, self.weights[len(self.anchor) :]])
        gap = self.weights - self.anchor
        if self.batches > FREE_BATCHES:
            self.weights -= at(PULL, done) * at(PULL_BY_LENGTH, length) * gap
        self.anchor += gap * (DRAG if self.batches > FREE_BATCHES else 1)
        if share := at(AVERAGING, done):
            self.averaged += share
            self.average = grown(self.average, len(self.weights))
            gap = self.weights / self._sharpened() - self.average
            self.average += share / self.averaged * gap

    def _sharpened(self) -> Floats:
        factors = np.ones_like(self.weights)
        factors[self.climber.of_options, HIDDEN:] = self.sharpness
        return factors

    def settled_weights(self) -> Floats:
        """A mean of the later weights, which has less noise in it than the last."""
        return self.average * self._sharpened() if self.averaged else self.weights
