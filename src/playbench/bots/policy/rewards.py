"""What a seat is rewarded for: the win, and steps towards it where the game shows them.

Only training reads this. It may know more than a seat does, as the result of a game may.
"""

import math
from functools import lru_cache
from operator import mul, sub
from typing import NamedTuple

from playbench.engine.inspect import standings, teams
from playbench.engine.model.state import Result, State

ENOUGH = 8  # games, to judge what kind of game this is
MEMORY = 50  # games, over which the judgements drift
TRUSTED = 0.6  # how much more often than not the score must agree with the result
LAST_SHAPING = 0.3  # steps count for less as training goes on
BESIDE_PROGRESS = 0.5  # the score's weight in a game that has a `progress` too


class Standings(NamedTuple):
    scores: list[float]
    progress: list[float]


class Drifting:
    """A mean that slowly forgets."""

    def __init__(self) -> None:
        self.count, self.mean = 0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.mean += (value - self.mean) / min(self.count, MEMORY)


class Rewards:
    """Learns from the endings whether the players are rivals, and whether the score matters."""

    def __init__(self, has_progress: bool) -> None:
        self.has_progress = has_progress
        self.finished = self.split = 0  # games, and those with both winners and losers
        self.agreement = Drifting()  # 1 when the winners have the higher score, -1 the lower
        self.spreads = (Drifting(), Drifting())  # the square of a game's change in lead
        self.weights = [0.0, 0.0]
        self.rivalry = True
        self.progress: list[float] = []  # the latest

    def standings(self, state: State, between_turns: bool = False) -> Standings:
        """`progress` need only work between turns. Where it fails elsewhere, nothing has moved."""
        scores: list[float] = [player.score for player in state.players]
        if not self.has_progress or not state.ready:
            self.progress = []
            return Standings(scores, [])
        try:
            self.progress = standings(state)
        except Exception:
            if between_turns:
                raise
        return Standings(scores, self.progress)

    def _shares(self, state: State, seat: int) -> tuple[float, ...]:
        """How much each seat's standing counts for this one."""
        if not self.rivalry:
            return _shares((0,) * len(state.players), 0)
        has_team = hasattr(state.players[seat], "team")
        return _shares(tuple(teams(state) if has_team else range(len(state.players))), seat)

    def gain(self, state: State, seat: int, before: Standings, after: Standings) -> float:
        """How far the seat's side has drawn ahead."""
        if before == after:
            return 0
        shares, (of_score, of_progress) = self._shares(state, seat), self.weights
        gain = of_score * _moved(shares, before.scores, after.scores)
        return gain + of_progress * _moved(shares, before.progress, after.progress)

    def outcome(self, result: Result, seat: int) -> float:
        winners, players = len(result.winners), len(result.scores)
        if not winners or (winners == players and self.split):
            return 0
        if winners == players:
            return 1
        return 1 / winners if seat in result.winners else -1 / (players - winners)

    def note(self, state: State, first: Standings, last: Standings) -> None:
        """A game is over, or has been going for long enough to measure."""
        shares = self._shares(state, self.spreads[0].count % len(state.players))
        for spread, before, after in zip(self.spreads, first, last, strict=True):
            spread.add(_moved(shares, before, after) ** 2)
        if (result := state.result) and result.finished:
            self.finished += 1
            scores, winners = result.scores, result.winners
            if 0 < len(winners) < len(scores):
                self.split += 1
                ours = sum(scores[seat] for seat in winners) / len(winners)
                if gap := ours - sum(scores) / len(scores):
                    self.agreement.add(math.copysign(1, gap))

    def settle(self, done: float) -> None:
        """Fix the weights for the next batch, so that a typical game's gain is worth a win."""
        self.rivalry = self.split > 0 or self.finished < ENOUGH
        trust = 1.0
        if self.agreement.count >= ENOUGH:
            # A score may be beside the point, or better low.
            agreement = self.agreement.mean
            trust = math.copysign(1, agreement) if abs(agreement) >= TRUSTED else 0
        fading = 1 - (1 - LAST_SHAPING) * done
        trusts = (trust * (BESIDE_PROGRESS if self.has_progress else 1), 1)
        # A score moves by whole points, so a smaller spread only means that it seldom moves.
        squares = (max(self.spreads[0].mean, 1), self.spreads[1].mean)
        self.weights = [
            fading * trust / math.sqrt(square) if square > 1e-18 else 0
            for trust, square in zip(trusts, squares, strict=True)
        ]


@lru_cache(maxsize=1_000)
def _shares(sides: tuple[str | int, ...], seat: int) -> tuple[float, ...]:
    count = sides.count(sides[seat])
    return tuple(1 / count if side == sides[seat] else -1 / (len(sides) - count) for side in sides)


def _moved(shares: tuple[float, ...], before: list[float], after: list[float]) -> float:
    moved: float = sum(map(mul, shares, map(sub, after, before)))
    return moved
