"""The gradient of proximal policy optimisation, for the network that `policy` describes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playbench.bots.trained.policy import HIDDEN, Floats

CLIP = 0.2


@dataclass
class Batch:
    tables: Any  # sparse features, a row for each step
    options: Any  # and a row for each kind of option in each step
    sizes: NDArray[np.intp]  # how many of those a step has
    chosen: NDArray[np.intp]
    chances: Floats  # of the chosen kind, when it was chosen
    gains: Floats
    returns: Floats

    @property
    def starts(self) -> NDArray[np.intp]:
        return np.cumsum(self.sizes) - self.sizes

    def part(self, steps: NDArray[np.intp]) -> "Batch":
        sizes = self.sizes[steps]
        shifts = self.starts[steps] - (np.cumsum(sizes) - sizes)
        rows = np.repeat(shifts, sizes) + np.arange(sizes.sum())
        rest = (self.chosen[steps], self.chances[steps], self.gains[steps], self.returns[steps])
        return Batch(self.tables[steps], self.options[rows], sizes, *rest)


def slopes(
    weights: Floats, critic: Floats, batch: Batch, entropy: float, barrier: float
) -> tuple[Floats, Floats]:
    """Which way the weights and the critic's readout should move.

    `barrier` pulls towards even odds. Unlike entropy, it still pulls on an option that is almost
    never tried, so an early mistake can be undone.
    """
    tables, options = batch.tables @ weights, batch.options @ weights
    sizes, starts = batch.sizes, batch.starts
    picks = starts + batch.chosen
    hidden = np.maximum(np.repeat(tables[:, :HIDDEN], sizes, 0) + options[:, :HIDDEN], 0)
    scores = np.einsum("ij,ij->i", hidden, options[:, HIDDEN:])
    scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
    scores = np.maximum(scores, -30)  # tiny floats are very slow
    scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes)
    chances = np.exp(scores)

    ratios = chances[picks] / batch.chances
    free = np.where(batch.gains > 0, ratios < 1 + CLIP, ratios > 1 - CLIP)
    pushes = batch.gains * np.minimum(ratios, 3) * free
    rarity = np.repeat(np.add.reduceat(chances * scores, starts), sizes) - scores
    by_score = chances * (entropy * rarity - np.repeat(pushes, sizes) - barrier)
    by_score += np.repeat((barrier / sizes).astype(np.float32), sizes)
    by_score[picks] += pushes

    # Each array now takes its own slope, which saves making two more.
    by_hidden = by_score[:, None] * options[:, HIDDEN:] * (hidden > 0)
    options[:, :HIDDEN], options[:, HIDDEN:] = by_hidden, by_score[:, None] * hidden
    judged = np.maximum(tables[:, HIDDEN:], 0)
    errors = batch.returns - judged @ critic
    tables[:, :HIDDEN] = np.add.reduceat(by_hidden, starts)
    tables[:, HIDDEN:] = errors @ critic.T * (judged > 0)
    return batch.tables.T @ tables + batch.options.T @ options, judged.T @ errors
