"""Improves the network with each batch. Its features grow as they are met."""

from typing import Any

import numpy as np

from playbench.bots.core import ROW_WIDTH, Adam, Batch, Encoder, Features, PolicyNetwork
from playbench.bots.policy.advantages import Floats, Step, surprises
from playbench.bots.training.survey import Survey

HIDDEN = ROW_WIDTH // 2
MAX_FEATURES = 24_000  # later ones are ignored
EPOCHS, MINIBATCH = 3, 128
FIRST_WEIGHTS, FIRST_BIASES = 0.03, 0.5
NAMING_PACE = 0.15
OPTION_PACES = (0.3, 0.4)  # for an option's shift, and its readout
CROWD = 50  # with more features than this in a state, each learns more slowly
SLOWEST_CRITIC = 0.15
CRITIC_PACE, CRITIC_MEMORY = 0.3, 0.99

# Each schedule gives values at shares of the budget, with straight lines between.
Schedule = dict[float, float]
RATE: Schedule = {0: 0.017, 1: 0.0015}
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
RATE_BY_LENGTH: Schedule = {20: 1, 40: 0.55, 200: 0.2}
LONG_TURN_WEIGHT = 2  # which never fades, since the end of a long game is mostly noise
FEW_BATCHES = 20  # in a whole training, which then cannot afford a lower rate
UNIT = 4  # of the critic, beside the spread of the returns
TOLL = 0.4  # for a wasted step, beside the spread of the rewards


def at(schedule: Schedule, done: float) -> float:
    return float(np.interp(done, list(schedule), list(schedule.values())))


class Optimiser:
    def __init__(self, survey: Survey, seed: int) -> None:
        self.features = Features(MAX_FEATURES)
        # Later features start at zero, so that meeting one changes nothing.
        self.weights, self.anchor, self.average = np.zeros((3, MAX_FEATURES, ROW_WIDTH), np.float32)
        self.network = PolicyNetwork(
            Encoder(self.features, survey.copies, survey.ways), self.weights
        )
        self.batch, self.adam = Batch(self.network), Adam(self.weights)
        self.generator = np.random.default_rng(seed)
        self.critic = self._normal(2, HIDDEN) * 0.05
        self.critic_squares = np.zeros_like(self.critic)
        # Fading sums: of each feature in states, of its square, of its presence, and of 1.
        self.moments = np.zeros((MAX_FEATURES, 4))
        self.of_options = np.zeros(MAX_FEATURES, bool)
        self.squares: Floats = np.zeros(2, np.float32)  # the mean, of each kind of return
        self.sharpness, self.averaged, self.batches, self.steps = 1.0, 0.0, 0, 0

    def _normal(self, *shape: int) -> Floats:
        return self.generator.standard_normal(shape, np.float32)

    def _standardise(self) -> Any:
        """Tell Adam each feature's mean and pace. Returns their scales."""
        found, count = self.batch.moments(), self.features.size
        moments, of_options = self.moments[:count], self.of_options[:count]
        of_options |= found[:, 3] > 0
        found[:, 3] = 1
        moments *= 0.9
        moments += found
        mean, square, present = (moments[:, :3] / moments[:, 3:]).T
        spread = np.maximum(square - mean**2, 0.1 * square) / np.maximum(present, 1e-200)
        eagerness = np.where(self.features.keys() & np.uint64(1), NAMING_PACE, 1)
        scale = eagerness / np.sqrt(np.where(spread > 1e-12, spread, 1))
        scale[:2] = 1
        pace = min(1, CROWD / (present * eagerness)[~of_options].sum())
        paces = np.where(of_options[:, None], OPTION_PACES, (pace, max(pace / 2, SLOWEST_CRITIC)))
        paces[0] = 1, SLOWEST_CRITIC
        self.adam.paces[:count] = scale[:, None] * paces
        self.adam.means[1:count] = np.where(present > 1e-9, mean, 0)[1:]
        return scale

    def _begin(self, scale: Any) -> None:
        weights = self.weights[: len(scale)]
        weights[:] = self._normal(*weights.shape) * scale[:, None] * FIRST_WEIGHTS
        weights[self.of_options[: len(scale)], HIDDEN:] = 0
        weights[0] = (self._normal(ROW_WIDTH) + 0.5) * FIRST_BIASES
        weights[0] -= np.einsum("i,ij->j", self.adam.means[: len(scale)], weights)

    def _judge(self, steps: list[Step], done: float, haste: float) -> tuple[Floats, Floats]:
        """How much to favour each choice, and what the critic should have said."""
        toll = TOLL * haste * float(np.std([step.reward for step in steps])) if haste else 0
        # The critic works in units of the rewards, or its own jitter would drown small ones.
        if self.batches < 20 or not self.batches % 4:
            bare = surprises(steps, np.zeros((len(steps), 2), np.float32), 1, toll)
            self.squares += ((bare**2).mean(0) - self.squares) / min(self.batches, 8)
        units = UNIT * np.sqrt(self.squares) + 1e-9
        values = np.einsum("ij,kj->ik", self.batch.critic_layer(), self.critic) * units
        found = surprises(steps, values, done, toll)
        gains = found[:, 0] + max(at(TURN_WEIGHT, done), LONG_TURN_WEIGHT * haste) * found[:, 1]
        numbers: dict[str, int] = {}
        sites = np.array([numbers.setdefault(step.site, len(numbers)) for step in steps])
        gains -= (np.bincount(sites, gains) / (np.bincount(sites) + 1))[sites]
        return gains / (gains.std() + np.float32(1e-6)), (found + values) / units

    def learn(self, steps: list[Step], done: float, length: float) -> None:
        """`done` is the share of the budget spent. `length` is the decisions in a game."""
        scale = self._standardise()
        if not self.batches:
            self._begin(scale)
        self.batches += 1
        gains, returns = self._judge(steps, done, at(HASTE, length))
        settled = np.flatnonzero([step.settled for step in steps]).astype(np.intc)
        hurry = min(1, FEW_BATCHES * done / self.batches)
        rate = at(RATE, done) * max(hurry, at(RATE_BY_LENGTH, length))
        pulls = at(ENTROPY, done), at(BARRIER, done)
        for _ in range(EPOCHS if len(settled) else 0):
            order = self.generator.permutation(settled)
            for part in np.array_split(order, max(1, len(order) // MINIBATCH)):
                slope = self.batch.step(part, gains, returns, self.critic, self.adam, rate, *pulls)
                self.steps += 1
                self.critic_squares += (1 - CRITIC_MEMORY) * (slope * slope - self.critic_squares)
                sizes = np.sqrt(self.critic_squares / (1 - CRITIC_MEMORY**self.steps)) + 1e-8
                self.critic += CRITIC_PACE * rate * slope / sizes
        self.batch.clear()
        self._steady(done, length)

    def _sharpened(self, weights: Floats, factor: float) -> Floats:
        if factor != 1:
            weights[:, HIDDEN:] *= np.where(
                self.of_options[: len(weights), None], np.float32(factor), 1
            )
        return weights

    def _steady(self, done: float, length: float) -> None:
        """Self-play goes round in circles. A pull towards the recent past winds them in."""
        count = self.features.size
        weights, anchor, average = self.weights[:count], self.anchor[:count], self.average[:count]
        if at(PULL_BY_LENGTH, length):
            gap = weights - anchor
            if self.batches > FREE_BATCHES:
                weights -= at(PULL, done) * at(PULL_BY_LENGTH, length) * gap
            anchor += gap * (DRAG if self.batches > FREE_BATCHES else 1)
        if self.batches > 40 and self.batches % 4:  # these touch every row, which takes time
            return
        self._sharpened(weights, at(SHARPNESS, done) / self.sharpness)
        self.sharpness = at(SHARPNESS, done)
        if share := at(AVERAGING, done):
            self.averaged += share
            average += (
                share
                / self.averaged
                * (self._sharpened(weights.copy(), 1 / self.sharpness) - average)
            )

    def settled_weights(self) -> Floats:
        """A mean of the later weights, which has less noise in it than the last."""
        count, sharpest = self.features.size, at(SHARPNESS, 1)
        if self.averaged:
            return self._sharpened(self.average[:count].copy(), sharpest)
        return self._sharpened(self.weights[:count].copy(), sharpest / self.sharpness)
