"""The network that scores options, and all that training leaves behind.

Each feature has one row of weights in two halves. The table's rows add up to a hidden layer (and
to the critic's, in training). An option's rows add up to a shift of that layer, and to the weights
that read it out.
"""

import math
import threading
from collections import deque
from collections.abc import Callable, Sequence
from itertools import accumulate, chain, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playbench.bots.trained.reader import Reader, Reading
from playbench.bots.trained.tokens import Features
from playbench.engine.model.question import Decision

Floats = NDArray[np.float32]

HIDDEN = 32
MAX_TOKENS = 100_000  # then they are forgotten and numbered afresh


class Network:
    """Reads questions and scores their options, by weights that training may replace."""

    def __init__(self, features: dict[str, int], weights: Floats, copies: dict[str, int]) -> None:
        self.features, self.weights, self.copies = features, weights, copies
        self.forget()

    def forget(self) -> None:
        self.reader = Reader(self.mint, self.copies)
        self.tokens = 1  # token 0 stands for nothing, and pads short options
        self.rows: Floats = np.zeros((256, 2 * HIDDEN), np.float32)

    def mint(self, features: Features) -> int:
        known = self.features
        return self._add([(known[name], amount) for name, amount in features if name in known])

    def _add(self, features: list[tuple[int, float]]) -> int:
        token, self.tokens = self.tokens, self.tokens + 1
        if token == len(self.rows):
            self.rows = np.concatenate([self.rows, np.zeros_like(self.rows)])
        row, weights = self.rows[token], self.weights
        for feature, amount in features:
            if feature < len(weights):
                row += weights[feature] if amount == 1 else weights[feature] * amount
        return token

    def odds(self, reading: Reading) -> list[float]:
        """For each kind of option, a number in proportion to its chance."""
        rows, count = self.rows, len(reading.kinds)
        table = np.add.reduce(rows.take(reading.table, 0))
        padded = list(chain.from_iterable(zip_longest(*reading.kinds, fillvalue=0)))
        options = np.add.reduce(rows.take(padded, 0).reshape(-1, count, 2 * HIDDEN))
        hidden = np.maximum(options[:, :HIDDEN] + table[:HIDDEN], 0)
        scores = np.add.reduce(hidden * options[:, HIDDEN:], 1).tolist()
        best = max(scores)
        return [math.exp(score - best) for score in scores]


def draw(odds: list[float], reading: Reading, random: Callable[[], float]) -> tuple[int, int]:
    """A kind by its odds, and any option of that kind."""
    totals = list(accumulate(odds))
    point = random() * totals[-1]
    kind = next((kind for kind, total in enumerate(totals) if point < total), 0)
    index = reading.kind_of.index(kind)
    if len(reading.kind_of) > len(odds):
        for _ in range(int(random() * reading.kind_of.count(kind))):
            index = reading.kind_of.index(kind, index + 1)
    return kind, index


class Policy:
    """A trained way to play one variant. It pickles, and threads may share it."""

    def __init__(
        self,
        features: Sequence[str],
        weights: Floats,
        copies: dict[str, int],
        decisions: int = 0,
        cost: float = 0,
    ) -> None:
        self.features, self.weights = list(features), weights
        self.copies = copies  # of each card in a game that it trained on, by name
        self.decisions = decisions  # that it was trained on
        self.cost = cost  # of one game against itself, in the budget's units of work
        self._network: Network | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrived, (self.features, self.weights, self.copies, self.decisions, self.cost)

    def weigh(self, question: Decision, options: Sequence[Any]) -> tuple[list[float], Reading]:
        """The odds of each kind among these options of the question."""
        with self._lock:
            network = self._network
            if network is None or network.tokens > MAX_TOKENS:
                numbers = {name: number for number, name in enumerate(self.features)}
                network = self._network = Network(numbers, self.weights, self.copies)
            reading = network.reader.read(question, options)
            return network.odds(reading), reading


_recent: deque[Policy] = deque(maxlen=4)


def _arrived(
    features: list[str], weights: Floats, copies: dict[str, int], decisions: int, cost: float
) -> Policy:
    """A worker is sent the same policy with every batch, and keeps the tokens that it has met."""
    for policy in list(_recent):
        alike = (policy.decisions, policy.cost, policy.features) == (decisions, cost, features)
        if alike and policy.copies == copies and np.array_equal(policy.weights, weights):
            return policy
    _recent.append(policy := Policy(features, weights, copies, decisions, cost))
    return policy
