"""What a tournament's figures have earned: who beats whom, and the sentences that say so."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist
from typing import Literal, NamedTuple

from playbench.engine.words import series
from playbench.playtest.reporting.pairings import Pairing
from playbench.playtest.stats.intervals import FEWEST_GAMES
from playbench.playtest.stats.ratio import Ratio

FALSE_ALARMS = 0.05  # for the whole grid
CLOSE = 0.05  # a lead that is surely smaller than this is an even match
SELDOM, ENOUGH_TO_SEE = 0.05, 100  # so few games of so many had a winner that more would not help

Lead = Literal["ahead", "behind", "level", "winnerless", "open"]
Pair = tuple[str, str]


class Score(NamedTuple):
    won: Ratio
    played: int
    even: float | None = None  # None where there are no rivals
    even_error: float = 0


def _lead(low: float, high: float, games: int) -> Lead:
    if games < FEWEST_GAMES:
        return "open"
    if low > 0 or high < 0:
        return "ahead" if low > 0 else "behind"
    return "level" if max(-low, high) < CLOSE else "open"


def _over_even(score: Score, z: float) -> Lead:
    share, (low, high) = score.won.value, score.won.share_interval(z)
    lead, slack = share - (score.even or 0), z * score.even_error
    below, above = math.hypot(share - low, slack), math.hypot(high - share, slack)
    found = _lead(lead - below, lead + above, score.won.games)
    seldom = score.played >= ENOUGH_TO_SEE and score.won.games < SELDOM * score.played
    return "winnerless" if found == "open" and seldom else found


def _over_other(own: Ratio, other: Ratio, z: float) -> Lead:
    """By Newcombe's interval for the difference of two shares."""
    (low, high), (other_low, other_high) = own.share_interval(z), other.share_interval(z)
    lead = own.value - other.value
    below = math.hypot(own.value - low, other_high - other.value)
    above = math.hypot(high - own.value, other.value - other_low)
    return _lead(lead - below, lead + above, min(own.games, other.games))


def _pairs(pairs: Sequence[Pair]) -> str:
    return "; ".join(f"{one} and {other}" for one, other in pairs)


@dataclass
class Standings:
    bots: list[str]
    leads: dict[Pair, Lead]  # of the first over the second, both ways round
    rivals: bool
    anyone_won: bool

    @classmethod
    def of(cls, bots: list[str], scores: Mapping[Pairing, Score], players: int) -> "Standings":
        rivals = (bots[0], None) not in scores
        pairs = [(one, other) for one in bots for other in bots if one != other]
        tests = len(pairs) if rivals and players > 2 else len(pairs) // 2
        z = NormalDist().inv_cdf(1 - FALSE_ALARMS / (2 * tests))  # Bonferroni's correction
        leads = {
            (one, other): _over_even(scores[one, other], z)
            if rivals
            else _over_other(scores[one, None].won, scores[other, None].won, z)
            for one, other in pairs
        }
        won = any(each.won.games if rivals else each.won.numerator for each in scores.values())
        return cls(bots, leads, rivals, won)

    def beats(self, one: str, other: str) -> bool:
        """Both ways round, since at a big table it may simply pay to be the odd one out."""
        return (self.leads.get((one, other)), self.leads.get((other, one))) == ("ahead", "behind")

    def beaten_by(self, bot: str) -> list[str]:
        return [other for other in self.bots if self.beats(other, bot)]

    def _with(self, *leads: Lead) -> list[Pair]:
        """The pairs whose two leads are these, in either order."""
        pairs = combinations(self.bots, 2)
        return [(a, b) for a, b in pairs if {self.leads[a, b], self.leads[b, a]} == set(leads)]

    def _either(self, lead: Lead) -> list[Pair]:
        pairs = combinations(self.bots, 2)
        return [(a, b) for a, b in pairs if lead in (self.leads[a, b], self.leads[b, a])]

    @property
    def unsettled(self) -> list[Pair]:
        """The pairs that more games would help with."""
        return [pair for pair in self._either("open") if pair not in self._either("winnerless")]

    @property
    def best(self) -> str | None:
        wins = {bot: sum(self.beats(bot, other) for other in self.bots) for bot in self.bots}
        return next((bot for bot in self.bots if wins[bot] == len(self.bots) - 1), None)

    @property
    def viable(self) -> list[str]:
        """Those that no bot clearly beats. A bot of which nothing is known has not earned it."""
        unknown = {*self._either("open"), *self._either("winnerless")}
        judged = {bot for pair in combinations(self.bots, 2) if pair not in unknown for bot in pair}
        return [b for b in self.bots if self.anyone_won and b in judged and not self.beaten_by(b)]

    def _circle(self, start: str) -> list[str]:
        """The shortest one through this bot, if there is any."""
        paths, seen = deque([[start]]), {start}
        while paths:
            path = paths.popleft()
            if self.beats(path[-1], start):
                return path
            onward = [bot for bot in self.bots if bot not in seen and self.beats(path[-1], bot)]
            seen.update(onward)
            paths.extend([*path, bot] for bot in onward)
        return []

    @property
    def circles(self) -> list[list[str]]:
        """Enough of them to name every bot that is in one."""
        found: list[list[str]] = []
        for bot in self.bots:
            if not any(bot in circle for circle in found) and (circle := self._circle(bot)):
                found.append(circle)
        return found

    def _leaders(self) -> list[str]:
        if best := self.best:
            others = [bot for bot in self.bots if bot != best]
            whom = "every other bot here" if len(others) > 1 else others[0]
            return [f"The {best} bot {'beats' if self.rivals else 'wins more often than'} {whom}."]
        if viable := self.viable:
            unsure = any(bot in pair for pair in self.unsettled for bot in viable)
            test = "clearly beaten by any bot" if self.rivals else "clearly behind any bot"
            return [f"Viable{' so far' * unsure}, as not {test} here: {series(viable)}."]
        if all(map(self.beaten_by, self.bots)):
            return ["Every bot is beaten by another, so none is a safe choice."]
        return []

    def _losers(self) -> list[str]:
        told, circles = [], self.circles
        for circle in circles:
            steps = [f"{a} beats {b}" for a, b in zip(circle, circle[1:] + circle[:1], strict=True)]
            told.append(f"These go round in a circle, so each has a counter: {series(steps)}.")
        for bot in self.bots:
            over = self.beaten_by(bot)
            said = {self.best, *(c[c.index(bot) - 1] for c in circles if bot in c)}
            if set(over) - said:
                verb = "is beaten by" if self.rivals else "wins less often than"
                told.append(f"The {bot} bot {verb} {series(over)}.")
        return told

    def _close(self) -> list[str]:
        kinds = {
            f"Evenly matched, to within {CLOSE * 100:.0f} points": self._with("level"),
            "Each does well as the odd one out at a table of the other": self._with("ahead"),
            "Each does badly as the odd one out at a table of the other": self._with("behind"),
            "Too seldom won by anyone to judge": self._either("winnerless"),
        }
        told = [f"{start}: {_pairs(pairs)}." for start, pairs in kinds.items() if pairs]
        for (bot, rival), lead in self.leads.items():
            if lead in ("ahead", "behind") and self.leads[rival, bot] == "level":
                told.append(
                    f"The {bot} bot comes out {lead} at a table of {rival} bots, "
                    "but the other way round it is about even."
                )
        return told

    @property
    def sentences(self) -> list[str]:
        if not self.anyone_won:
            return ["Nobody won a game, so the bots cannot be ranked."]
        told = [*self._leaders(), *self._losers(), *self._close()]
        if unsettled := self.unsettled:
            which = f"these pairs: {_pairs(unsettled)}" if told else "which bot is better"
            verb = "settle" if told else "tell"
            told.append(f"There are too few games to {verb} {which}. Raise --games.")
        return told
