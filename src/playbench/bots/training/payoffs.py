"""What a game's ending was worth to each seat. Only training reads this, so it may know all."""

from dataclasses import dataclass

from playbench.bots.search.utility import leads_of
from playbench.engine.model.state import State

MARGIN = 0.3  # the weight of the final lead beside the win, in a game where leads tell


@dataclass(frozen=True)
class Payoffs:
    cooperative: bool = False
    sign: int = 0  # 1 if winners tend to lead, -1 if they trail, and 0 if leads tell nothing
    centre: float = 0  # of a lead in random play
    spread: float = 1

    def wins(self, state: State) -> list[float]:
        """1 for a win and 0 for a loss. A draw is an even share."""
        count, winners = len(state.players), state.result.winners if state.result else ()
        if self.cooperative or 0 < len(winners) < count:
            return [float(seat in winners) for seat in range(count)]
        return [1 / count] * count

    def leads(self, state: State) -> list[float]:
        try:
            return [self.sign * lead for lead in leads_of(state, self.cooperative)]
        except Exception:  # `progress` need only work between turns
            return [self.sign * self.centre] * len(state.players)

    def utilities(self, state: State) -> list[float]:
        """From 0 to 1. The margin teaches something in games that are all lost, or all won."""
        if not self.sign:
            return self.wins(state)
        gaps = [lead - self.sign * self.centre for lead in self.leads(state)]
        return [
            (1 - MARGIN) * win + MARGIN * (0.5 + 0.5 * gap / (abs(gap) + self.spread))
            for win, gap in zip(self.wins(state), gaps, strict=True)
        ]
