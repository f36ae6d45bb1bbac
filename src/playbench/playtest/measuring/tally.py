"""Running totals for a batch of games. Their size does not grow with the number of games."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from playbench.engine.loading.failure import Failure
from playbench.playtest.stats.intervals import Z, student, wilson

MAX_KEYS = 2_000  # in one group: a name that holds a score would otherwise grow with the run
MAX_FAILURES = 20
MAX_BOARDS = 4  # rules that build a new board for every game have no one map to draw


@dataclass(slots=True)
class Ratio:
    """One sum over another, such as times taken over times offered.

    Each game adds one pair, so the error allows for things in one game being alike.
    """

    games: int = 0
    top: float = 0
    bottom: float = 0
    tops: float = 0  # the sums of squares and products
    both: float = 0
    bottoms: float = 0
    example: int | None = None  # the first game that added to the top
    signed: bool = False  # whether any game took from it

    def add(self, top: float, bottom: float, number: int) -> None:
        self.games += 1
        self.bottom += bottom
        self.bottoms += bottom * bottom
        if top:
            self.top += top
            self.tops += top * top
            self.both += top * bottom
            self.signed |= top < 0
            if self.example is None:
                self.example = number

    def merge(self, other: "Ratio") -> None:
        self.games += other.games
        self.top += other.top
        self.bottom += other.bottom
        self.tops += other.tops
        self.both += other.both
        self.bottoms += other.bottoms
        self.signed |= other.signed
        if self.example is None:
            self.example = other.example

    @classmethod
    def pooled(cls, parts: Iterable["Ratio"]) -> "Ratio":
        whole = cls()
        for part in parts:
            whole.merge(part)
        return whole

    def over(self, games: int) -> "Ratio":
        """The top for each of so many games, where those that added nothing count as 0."""
        return Ratio(games, self.top, games, self.tops, self.top, games, self.example, self.signed)

    @property
    def value(self) -> float:
        return self.top / self.bottom if self.bottom else 0.0

    @property
    def error(self) -> float:
        if self.games < 2 or not self.bottom:
            return 0.0
        value = self.value
        spread = max(0.0, self.tops - 2 * value * self.both + value * value * self.bottoms)
        return math.sqrt(spread * self.games / (self.games - 1)) / self.bottom

    def interval(self) -> tuple[float, float]:
        half = student(self.games - 1) * self.error if self.error else 0.0
        low = self.value - half
        return low if self.signed else max(0, low), self.value + half

    def share_interval(self, z: float = Z) -> tuple[float, float]:
        """Wilson's interval, for a ratio that lies between 0 and 1."""
        share, sample = self.value, self.games
        if self.bottom > self.games and self.error > 1e-7:
            # Several trials in each game are worth this many independent ones.
            sample = max(sample, int(min(self.bottom, share * (1 - share) / self.error**2)))
        return wilson(share * sample, sample, z)


@dataclass
class Broken:
    """One way in which the rules failed."""

    failure: Failure
    count: int
    number: int  # the shortest game that shows it
    length: int


@dataclass
class Tally:
    games: int = 0  # played to an end or a limit, so not those that failed
    groups: dict[str, dict[Any, Ratio]] = field(default_factory=dict)
    counts: dict[str, Counter[Any]] = field(default_factory=dict)
    notes: dict[Any, Any] = field(default_factory=dict)  # what the keys stand for
    broken: dict[tuple[str, str, int | None], Broken] = field(default_factory=dict)
    boards: dict[str, tuple[dict[str, Any], Counter[Any]]] = field(default_factory=dict)
    hangs: int = 0
    steps: int = 0  # turns and answers, which is what the games cost
    number: int = 0  # of the game that is being counted, in its run

    def _ratio(self, group: str, key: Any) -> Ratio:
        ratios = self.groups.setdefault(group, {})
        ratio = ratios.get(key)
        if ratio is None:
            ratio = Ratio()
            if len(ratios) < MAX_KEYS:
                ratios[key] = ratio
        return ratio

    def add(self, group: str, key: Any, top: float, bottom: float = 1) -> None:
        self._ratio(group, key).add(top, bottom, self.number)

    def count(self, group: str) -> Counter[Any]:
        """A plain count, for keys that are few by nature."""
        if group not in self.counts:
            self.counts[group] = Counter()
        return self.counts[group]

    def note(self, key: Any, value: Any) -> None:
        if len(self.notes) < 8 * MAX_KEYS:
            self.notes.setdefault(key, value)

    def board(self, plan: dict[str, Any]) -> Counter[Any]:
        """The counts for a board's places."""
        if plan["key"] not in self.boards:
            if len(self.boards) >= MAX_BOARDS:
                return Counter()
            self.boards[plan["key"]] = plan, Counter()
        return self.boards[plan["key"]][1]

    def fail(self, broken: Broken) -> None:
        key = (broken.failure.kind, broken.failure.file, broken.failure.line)
        if known := self.broken.get(key):
            shorter = broken if broken.length < known.length else known
            count = known.count + broken.count
            self.broken[key] = Broken(shorter.failure, count, shorter.number, shorter.length)
        elif len(self.broken) < MAX_FAILURES:
            self.broken[key] = broken

    def merge(self, other: "Tally") -> None:
        self.games += other.games
        self.hangs += other.hangs
        self.steps += other.steps
        for group, ratios in other.groups.items():
            for key, ratio in ratios.items():
                self._ratio(group, key).merge(ratio)
        for group, counter in other.counts.items():
            self.count(group).update(counter)
        for key, value in other.notes.items():
            self.note(key, value)
        for plan, counter in other.boards.values():
            self.board(plan).update(counter)
        for broken in other.broken.values():
            self.fail(broken)

    def get(self, group: str, key: Any) -> Ratio:
        return self.group(group).get(key) or Ratio()

    def group(self, group: str) -> dict[Any, Ratio]:
        return self.groups.get(group, {})

    def game(self, key: str) -> Ratio:
        """A measure of whole games, such as "tie"."""
        return self.get("game", key)

    @property
    def failed(self) -> int:
        return sum(broken.count for broken in self.broken.values())
