"""Running totals for a batch of games. Their size does not grow with the number of games."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from playbench.engine.loading.failure import Failure
from playbench.engine.loading.traits import Endings
from playbench.playtest.stats.ratio import Ratio

MAX_KEYS = 2_000  # in one group: a name that holds a score would otherwise grow with the run
MAX_FAILURES = 20
MAX_BOARDS = 4  # rules that build a new board for every game have no one map to draw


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
    simultaneous: bool = False  # whether each turn is everyone's
    endings: Endings | None = None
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
        self.simultaneous |= other.simultaneous
        self.endings = self.endings or other.endings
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
