"""Improves the network from a batch of decisions, by proximal policy optimisation."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from playbench.bots.trained.policy import HIDDEN, Floats, Network
from playbench.bots.trained.reader import ANY_OPTION, ANY_TABLE
from playbench.bots.trained.tokens import NAMING, Features

MAX_FEATURES = 12_000  # later ones are ignored
EPOCHS = 3
MINIBATCH = 128
CLIP = 0.2
RATE = 0.015
LAST_RATE = 0.1  # as a share of the first
ENTROPY = 0.02
LAST_ENTROPY = 0.2
LAMBDA = 0.5
NAMING_PACE = 0.3
READOUT_PACE = 0.2
CRITIC_PACE = 0.2
SPREAD = 0.03  # of the first weights
SHARED = 0.0
DECAY = 0.1
TABLE_PACE = 0.15
GATE_PACE = 0.3
WINNOW = 0
WIN_AT = 0.1
BIAS = 0.5
SHARPEN = 2.5
SHARPEN_FROM = 0.5
EAGER = 2
EAGER_UNTIL = 1.0
CROWD = 25
BARRIER = 0.03
TURN_LAMBDA = 0.7
LAST_LAMBDA = 0.8


@dataclass(slots=True)
class Step:
    """One decision, and what followed it for that seat."""

    table: list[int]
    kinds: list[tuple[int, ...]]
    chosen: int
    chance: float
    line: int
    at_once: float = 0  # the gain in lead that came within the turn
    same_turn: bool = False  # as the next step
    reward: float = 0
    discount: float = 0  # of the seat's next step, and 0 if the game ended
    following: int = -1  # that step's place in the batch
    settled: bool = False  # an unsettled step only serves to value the one before it


def _sparse(rows: list[Any], width: int) -> Any:
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    tokens = np.fromiter(chain.from_iterable(rows), np.int32, ends[-1])
    return csr_array((np.ones(len(tokens), np.float32), tokens, ends), (len(rows), width))


def _grown(array: Floats, rows: int) -> Floats:
    more = np.zeros((rows - len(array), *array.shape[1:]), np.float32)
    return np.concatenate([array, more]) if len(more) else array


class Adam:
    def __init__(self, *shape: int) -> None:
        self.mean: Floats = np.zeros(shape, np.float32)
        self.square: Floats = np.zeros(shape, np.float32)
        self.steps = 0

    def step(self, slope: Floats) -> Floats:
        self.steps += 1
        self.mean += 0.2 * (slope - self.mean)
        self.square += 0.01 * (slope * slope - self.square)
        size: Floats = np.sqrt(self.square / (1 - 0.99**self.steps)) + 1e-8
        return self.mean / size


class Learner(Network):
    """A network whose features grow as they are met."""

    def __init__(self, seed: int) -> None:
        super().__init__({ANY_TABLE: 0, ANY_OPTION: 1}, np.zeros((0, 2 * HIDDEN), np.float32))
        self.generator = np.random.default_rng(seed)
        self.critic = self._normal(HIDDEN, 2) * 0.05
        self.critic_adam = Adam(HIDDEN, 2)
        self.velocity: Floats = np.zeros((0, 2 * HIDDEN), np.float32)
        self.square: Floats = np.zeros((0, 2), np.float32)
        self.steps = 0
        self.pace: Floats = np.zeros(0, np.float32)
        # Running means of each feature: its value on the table, its square, whether it is there.
        self.moments: Floats = np.zeros((0, 4), np.float32)
        self.work = 0.0
        self.sharpness = 1.0

    def _normal(self, *shape: int) -> Floats:
        return self.generator.standard_normal(shape, np.float32)

    def forget(self) -> None:
        super().forget()
        self.meanings = csr_array((1, MAX_FEATURES), dtype=np.float32)  # tokens by features
        self.minted: list[list[tuple[int, float]]] = []

    def mint(self, features: Features) -> int:
        known, found = self.features, []
        for name, amount in features:
            if name in known or len(known) < MAX_FEATURES:
                found.append((known.setdefault(name, len(known)), amount))
        self.minted.append(found)
        return self._add(found)

    def _meanings(self) -> Any:
        old, new = self.meanings, list(chain.from_iterable(self.minted))
        ends = old.indptr[-1] + np.cumsum(list(map(len, self.minted)), dtype=np.int32)
        parts = (
            np.append(old.data, np.array([amount for _, amount in new], np.float32)),
            np.append(old.indices, np.array([feature for feature, _ in new], np.int32)),
            np.append(old.indptr, ends).astype(np.int32),
        )
        self.meanings, self.minted = csr_array(parts, (self.tokens, len(self.features))), []
        return self.meanings

    def _measure(self, tables: Any, options: Any) -> tuple[Floats, Floats]:
        """Each feature's mean and scale. Steps are taken as if features were standardised."""
        count, old = len(self.features), len(self.weights)
        batch = np.zeros((count, 4), np.float32)
        for matrix in (tables, options):
            where, rows = matrix.indices, matrix.shape[0]
            batch[:, 1] += np.bincount(where, matrix.data.astype(float) ** 2, count) / rows
            batch[:, 2] += np.bincount(where, minlength=count) / rows
        batch[:, 0] = np.bincount(tables.indices, tables.data, count) / tables.shape[0]
        batch[:, 3] = 1
        self.moments = 0.9 * _grown(self.moments, count) + batch
        mean, square, present = (self.moments[:, :3] / self.moments[:, 3:]).T
        spread = np.maximum(square - mean**2, 0.1 * square) / np.maximum(present, 1e-20)
        names = list(self.features)[old:]
        paces = [NAMING_PACE if name.startswith(NAMING) else 1 for name in names]
        self.pace = np.append(self.pace, np.array(paces, np.float32))
        scale = self.pace / np.sqrt(np.where(spread > 1e-12, spread, 1))
        mean[0], scale[:2] = 0, 1
        self.crowd = float((present * self.pace)[mean != 0].sum())
        self.weights = _grown(self.weights, count)
        self.velocity, self.square = _grown(self.velocity, count), _grown(self.square, count)
        if not old:
            self.weights = self._normal(count, 2 * HIDDEN) * scale[:, None] * SPREAD
            self.weights[batch[:, 0] == 0, HIDDEN:] = 0
            self.weights[0] = self._normal(2 * HIDDEN) * BIAS + BIAS / 2
            self.weights[0] -= mean @ self.weights
        return mean, scale

    def _advantages(self, steps: list[Step], tables: Any) -> tuple[Floats, Floats]:
        hidden = np.maximum(tables @ self.weights[:, HIDDEN:], 0)
        values = np.einsum("ij,jk->ki", hidden, self.critic)
        game, turn = values.tolist()
        in_game, in_turn = [0.0] * len(steps), [0.0] * len(steps)
        for number in reversed(range(len(steps))):
            step, after = steps[number], steps[number].following
            if step.settled:
                trace = max(self.trace, TURN_LAMBDA) if step.same_turn else self.trace
                later = game[after] + trace * in_game[after]
                in_game[number] = step.reward + step.discount * later - game[number]
                later = turn[after] + TURN_LAMBDA * in_turn[after] if step.same_turn else 0
                in_turn[number] = step.at_once + later - turn[number]
        found = np.array([in_game, in_turn], np.float32)
        return found.T, (found + values).T

    def learn(self, steps: list[Step], done: float) -> None:
        """`done` is the share of the budget that is spent."""
        meanings = self._meanings()
        self.barrier = BARRIER * max(0, 1 - done / 0.8)
        self.trace = LAMBDA + (LAST_LAMBDA - LAMBDA) * done
        tables = _sparse([step.table for step in steps], self.tokens) @ meanings
        options = _sparse([kind for s in steps for kind in s.kinds], self.tokens) @ meanings
        mean, scale = self._measure(tables, options)
        gains, returns = self._advantages(steps, tables)
        usable = np.flatnonzero([step.settled for step in steps])
        if len(usable) > 1:
            _, sites = np.unique([step.line for step in steps], return_inverse=True)
            gains = gains[:, 0] + EAGER * max(0, 1 - done / EAGER_UNTIL) * gains[:, 1]
            gains -= (np.bincount(sites, gains) / (np.bincount(sites) + 1))[sites]
            gains = (gains - gains[usable].mean()) / (gains[usable].std() + 1e-6)
            counts = np.array([len(step.kinds) for step in steps])
            firsts = np.cumsum(counts) - counts
            chosen = np.array([step.chosen for step in steps])
            chances = np.array([step.chance for step in steps], np.float32)
            rate = RATE * (1 - (1 - LAST_RATE) * done)
            entropy = ENTROPY * (1 - (1 - LAST_ENTROPY) * done)
            for _ in range(EPOCHS):
                order = self.generator.permutation(usable)
                for part in np.array_split(order, max(1, len(order) // MINIBATCH)):
                    sizes = counts[part]
                    starts = np.cumsum(sizes) - sizes
                    rows = np.repeat(firsts[part] - starts, sizes) + np.arange(sizes.sum())
                    batch = Minibatch(
                        tables[part], options[rows], sizes, starts, chosen[part], chances[part]
                    )
                    slopes = self.slopes(batch, gains[part], returns[part], entropy)
                    self._climb(*slopes, mean, scale, rate)
        sharpness = SHARPEN ** max(0, (done - SHARPEN_FROM) / (1 - SHARPEN_FROM))
        self.weights[mean == 0, HIDDEN:] *= sharpness / self.sharpness
        self.weights[0, HIDDEN:] /= sharpness / self.sharpness
        self.sharpness = sharpness
        self.rows[: self.tokens] = meanings @ self.weights
        return tables.nnz + options.nnz, self.steps * 0 + len(steps) * len(self.features)

    def slopes(
        self, batch: "Minibatch", gains: Floats, returns: Floats, entropy: float
    ) -> tuple[Floats, Floats]:
        """Which way the weights and the critic's readout should move."""
        tables, options = batch.tables @ self.weights, batch.options @ self.weights
        sizes, starts, picks = batch.sizes, batch.starts, batch.starts + batch.chosen
        hidden = np.maximum(np.repeat(tables[:, :HIDDEN], sizes, 0) + options[:, :HIDDEN], 0)
        scores = np.einsum("ij,ij->i", hidden, options[:, HIDDEN:])
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes)
        scores = np.maximum(scores, -30)  # tiny floats are very slow
        chances = np.exp(scores)

        ratios = chances[picks] / batch.chances
        free = np.where(gains > 0, ratios < 1 + CLIP, ratios > 1 - CLIP)
        pushes = gains * np.minimum(ratios, 3) * free
        surprise = np.repeat(np.add.reduceat(chances * scores, starts), sizes) - scores
        by_score = chances * (entropy * surprise - np.repeat(pushes, sizes))
        by_score[picks] += pushes
        by_score += self.barrier * (np.repeat((1 / sizes).astype(np.float32), sizes) - chances)

        by_hidden = by_score[:, None] * options[:, HIDDEN:] * (hidden > 0)
        options[:, :HIDDEN], options[:, HIDDEN:] = by_hidden, by_score[:, None] * hidden
        judged = np.maximum(tables[:, HIDDEN:], 0)
        errors = returns - judged @ self.critic
        tables[:, :HIDDEN] = np.add.reduceat(by_hidden, starts)
        tables[:, HIDDEN:] = errors @ self.critic.T * (judged > 0)
        return batch.tables.T @ tables + batch.options.T @ options, judged.T @ errors

    def _climb(
        self, slope: Floats, critic: Floats, mean: Floats, scale: Floats, rate: float
    ) -> None:
        """One step of Adam, with one size for each half of a feature's row."""
        self.steps += 1
        table = min(1, CROWD / self.crowd)
        slope -= mean[:, None] * slope[0]
        halves = slope.reshape(-1, 2, HIDDEN)
        self.square += 0.01 * (np.einsum("ijk,ijk->ij", halves, halves) / HIDDEN - self.square)
        size = np.sqrt(self.square / (1 - 0.99**self.steps))
        size += SHARED * np.where(mean[:, None] == 0, size[1], size[0]) + 1e-6
        paces = np.where(
            mean[:, None] == 0, (GATE_PACE, READOUT_PACE), (table, max(table / 2, CRITIC_PACE))
        )
        paces[0] = 1, CRITIC_PACE
        if WINNOW:
            w = self.weights.reshape(-1, 2, HIDDEN)
            norm = np.sqrt(np.einsum("ijk,ijk->ij", w, w) / HIDDEN) / scale[:, None] / paces
            paces = paces * np.minimum(1, WINNOW + norm / WIN_AT)
        halves *= (0.2 * rate * scale[:, None] * paces / size).astype(np.float32)[:, :, None]
        if DECAY:
            slope[2:] -= (0.2 * rate * DECAY) * self.weights[2:]
        self.velocity *= 0.8
        self.velocity += slope
        if self.steps % 100 == 0:
            self.velocity[np.abs(self.velocity) < 1e-12] = 0
        self.weights += self.velocity
        self.weights[0] -= np.einsum("i,ij->j", mean, self.velocity)
        self.critic += 0.3 * rate * self.critic_adam.step(critic)


@dataclass
class Minibatch:
    tables: Any
    options: Any
    sizes: NDArray[np.intp]
    starts: NDArray[np.intp]
    chosen: NDArray[np.intp]
    chances: Floats
