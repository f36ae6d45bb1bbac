"""Adam, fitted to thousands of raw features of which few matter, and to very little data.

Steps are taken as if each feature were standardised, so a fortune and a flag learn alike, and the
weights still apply to raw values. Row 0 is the table's bias, which takes up the centring.
"""

from typing import Any

import numpy as np

from playbench.bots.trained.policy import HIDDEN, Floats

MOMENTUM, MEMORY = 0.8, 0.99
DECAY = 0.1
OPTION_PACES = (0.3, 0.4)  # for an option's shift, and its readout
CROWD = 50  # with more features than this on the table, each learns more slowly
SLOWEST_CRITIC = 0.15
# A feature starts slowly and speeds up as its weights grow, which keeps idle ones near zero.
UNPROVEN, PROVEN_AT = 0.3, 0.2


def grown(array: Floats, rows: int) -> Floats:
    more = np.zeros((rows - len(array), *array.shape[1:]), np.float32)
    return np.concatenate([array, more]) if len(more) else array


def _sizes(rows: Floats) -> Floats:
    """The mean square of each half of each row."""
    halves = rows.reshape(-1, 2, HIDDEN)
    sizes: Floats = np.einsum("ijk,ijk->ij", halves, halves) / HIDDEN
    return sizes


class Climber:
    mean: Floats  # by feature, and 0 for an option's
    scale: Floats
    of_options: Any  # which features describe options
    paces: Floats  # by feature and half

    def __init__(self) -> None:
        self.steps = 0
        self.velocity: Floats = np.zeros((0, 2 * HIDDEN), np.float32)
        self.squares: Floats = np.zeros((0, 2), np.float32)
        self.critic_velocity: Floats = np.zeros((HIDDEN, 2), np.float32)
        self.critic_squares: Floats = np.zeros((HIDDEN, 2), np.float32)
        # Fading sums: of each feature on the table, of its square, of its presence, and of 1.
        self.moments = np.zeros((0, 4))
        self.of_options = np.zeros(0, bool)

    def measure(self, tables: Any, options: Any, eagerness: Floats) -> None:
        """Take in a batch's features. `eagerness` is each one's own share of the usual pace."""
        count = len(eagerness)
        batch = np.ones((count, 4))
        batch[:, 0] = np.bincount(tables.indices, tables.data, count) / tables.shape[0]
        batch[:, 1:3] = 0
        for matrix in (tables, options):
            where, rows = matrix.indices, matrix.shape[0]
            batch[:, 1] += np.bincount(where, matrix.data.astype(float) ** 2, count) / rows
            batch[:, 2] += np.bincount(where, minlength=count) / rows
        batch[: len(self.moments)] += 0.9 * self.moments
        self.moments = batch
        self.of_options = np.append(self.of_options, np.zeros(count - len(self.of_options), bool))
        self.of_options[options.indices] = True

        mean, square, present = (batch[:, :3] / batch[:, 3:]).T
        spread = np.maximum(square - mean**2, 0.1 * square) / np.maximum(present, 1e-200)
        self.scale = (eagerness / np.sqrt(np.where(spread > 1e-12, spread, 1))).astype(np.float32)
        self.mean = np.where(present > 1e-9, mean, 0).astype(np.float32)
        self.mean[0], self.scale[:2] = 0, 1
        pace = min(1, CROWD / (present * eagerness)[~self.of_options].sum())
        table_paces = (pace, max(pace / 2, SLOWEST_CRITIC))
        self.paces = np.where(self.of_options[:, None], OPTION_PACES, table_paces).astype(
            np.float32
        )
        self.paces[0] = 1, SLOWEST_CRITIC
        self.velocity, self.squares = grown(self.velocity, count), grown(self.squares, count)
        self.velocity[np.abs(self.velocity) < 1e-15] = 0  # tiny floats are very slow

    def climb(self, weights: Floats, slope: Floats, rate: float) -> None:
        self.steps += 1
        slope -= self.mean[:, None] * slope[0]
        self.squares += (1 - MEMORY) * (_sizes(slope) - self.squares)
        sizes = np.sqrt(self.squares / (1 - MEMORY**self.steps)) + 1e-6
        paces = self.scale[:, None] * self.paces
        proof = np.sqrt(_sizes(weights)) / paces / PROVEN_AT
        rate *= 1 - MOMENTUM
        halves = slope.reshape(-1, 2, HIDDEN)
        halves *= (rate * paces * np.minimum(1, UNPROVEN + proof) / sizes)[:, :, None]
        slope[2:] -= rate * DECAY * weights[2:]
        self.velocity *= MOMENTUM
        self.velocity += slope
        weights += self.velocity
        weights[0] -= np.einsum("i,ij->j", self.mean, self.velocity)

    def climb_critic(self, critic: Floats, slope: Floats, rate: float) -> None:
        self.critic_velocity += (1 - MOMENTUM) * (slope - self.critic_velocity)
        self.critic_squares += (1 - MEMORY) * (slope * slope - self.critic_squares)
        sizes = np.sqrt(self.critic_squares / (1 - MEMORY**self.steps)) + 1e-8
        critic += 0.3 * rate * self.critic_velocity / sizes
