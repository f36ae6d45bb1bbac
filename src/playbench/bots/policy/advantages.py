"""The decisions of a batch, and how much better each turned out than was expected.

There are two returns. One runs to the end of the game. The other stops at the end of the turn:
it is short-sighted but has little luck in it, so it teaches the basics in few games.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

TRACES = (0.5, 0.8)  # how far a surprise is credited back, at the start and end of training
TURN_TRACE = 0.7
DISCOUNT = 0.98  # for each turn


@dataclass(slots=True)
class Step:
    """One decision, and what followed it for that seat."""

    table: int  # equal for equal states
    site: str
    reward: float = 0
    at_once: float = 0  # the gain in lead that came within the turn
    following: int | None = None  # the seat's next step, by its place in the batch
    same_turn: bool = False
    wasted: bool = False  # it led back to the same question, with nothing changed
    settled: bool = False  # an unsettled step only serves to value the one before it


def surprises(steps: list[Step], values: Floats, done: float, toll: float) -> Floats:
    """Generalised advantages. Like `values`, a row a step: for the game, and for the turn.

    `toll` is charged for each wasted step.
    """
    game, turn = values.T.tolist()
    in_game, in_turn = [0.0] * len(steps), [0.0] * len(steps)
    trace = TRACES[0] + (TRACES[1] - TRACES[0]) * done
    for number, step in reversed(list(enumerate(steps))):
        if not step.settled:
            continue
        in_game[number], in_turn[number] = step.reward - game[number], step.at_once - turn[number]
        if (after := step.following) is None:
            continue
        if step.same_turn:
            in_game[number] += game[after] + max(trace, TURN_TRACE) * in_game[after]
            in_turn[number] += turn[after] + TURN_TRACE * in_turn[after] - toll * step.wasted
        else:
            in_game[number] += DISCOUNT * (game[after] + trace * in_game[after])
    return np.array([in_game, in_turn], np.float32).T.copy()
