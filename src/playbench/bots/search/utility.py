"""What a playout was worth to each seat, whether it ended or was cut short."""

import statistics
from collections.abc import Sequence

from playbench.engine.inspect import side_of, standings, teams
from playbench.engine.model.state import State

PATIENCE = 0.9995  # a turn's discount: win soon and lose late, rather than dawdle
TIEBREAK = 0.05  # how much progress counts beside the result, so that a lost cause still tries


def leads_of(state: State, together: bool) -> list[float]:
    """How far each seat's side is ahead of the best other side, or of nothing."""
    values, sides = standings(state), teams(state)
    if together:
        return [statistics.fmean(values)] * len(values)
    means = []
    for side in sides:
        own = [value for value, other in zip(values, sides, strict=True) if other == side]
        means.append(sum(own) / len(own))
    rivals = [(means[seat], side) for seat, side in enumerate(sides) if seat not in state.out]
    return [
        mean - max((value for value, other in rivals if other != side), default=0)
        for mean, side in zip(means, sides, strict=True)
    ]


class Scales:
    """Weighs playouts from 0 to 1. A few trial ones tell it what counts as a big lead."""

    def __init__(self, trials: Sequence[State], turn: int) -> None:
        first = trials[0]
        self.turn, self.count = turn, len(first.players)
        self.teams = any(side_of(player) for player in first.players)
        has_progress = first.variant.rules.has_progress
        wins = {len(state.result.winners) for state in trials if state.result}
        split = bool(wins - {0, self.count})
        self.together = first.variant.endings.cooperative(split=split)
        self.tiebreak = has_progress or self.together
        leads = [leads_of(state, self.together) for state in trials]
        self.usual = [statistics.fmean(column) for column in zip(*leads, strict=True)]
        gaps = [abs(a - b) for row in leads for a, b in zip(row, self.usual, strict=True)]
        self.spread = 2 * statistics.fmean(gaps) or max(map(abs, self.usual)) / 10 or 1.0
        # No winner is worse than a shared win, and better than another's win.
        self.nobody = 0.0 if self.together else 0.5 / self.count

    def _leaning(self, state: State) -> list[float]:
        pairs = zip(leads_of(state, self.together), self.usual, strict=True)
        gaps = [lead - usual for lead, usual in pairs]
        return [0.5 + 0.5 * gap / (abs(gap) + self.spread) for gap in gaps]

    def weigh(self, state: State) -> list[float]:
        result = state.result
        if result is None or not result.finished:
            leaning = self._leaning(state)
            return [0.0 if s in state.out else 0.1 + 0.8 * v for s, v in enumerate(leaning)]
        winners = result.winners
        if not winners:
            values = [self.nobody] * self.count
        else:
            sharing = len(winners)
            if self.together:
                sharing = 1
            elif self.teams:
                sides = [side for seat, side in enumerate(teams(state)) if seat in winners]
                sharing = sum(side not in sides[:at] for at, side in enumerate(sides))
            values = [1 / sharing if seat in winners else 0.0 for seat in range(self.count)]
        keep = PATIENCE ** (result.turns - self.turn)
        middle = (1 - keep) * (0.5 if self.together else 0.75 / self.count)
        if self.tiebreak:
            pairs = zip(values, self._leaning(state), strict=True)
            return [middle + keep * value + TIEBREAK * leaning for value, leaning in pairs]
        return [middle + keep * value for value in values]
