"""Which measures moved between two reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from playbench.playtest.comparing import noise
from playbench.playtest.comparing.noise import Measures, Shift

Table = dict[str, Any]

# A report pits only one trained bot against others, so what another would win is a guess.
DUEL_WOBBLE = 0.03
UNMEASURED = 0.1  # of a measure's spread: a usual wobble, for reports that trained only once
HIDDEN = 0.5  # of a measure's error: a wobble so small is lost in the luck of the twins' games
WITNESSED = 0.002  # the chance under which bots that need no training confirm a move


def has_decisions(table: Table) -> bool:
    return bool(table["measures"].get("mean_decisions", {}).get("estimate"))


@dataclass
class Pair:
    """Two reports' tables for the same number of players."""

    before: Table
    after: Table

    @cached_property
    def measures(self) -> tuple[Measures, Measures]:
        old, new = (
            noise.with_failures(table["measures"], table["games"], table["failed"])
            for table in (self.before, self.after)
        )
        return noise.completed(old, new), noise.completed(new, old)

    @cached_property
    def twins(self) -> list[tuple[Measures, Measures]]:
        """Each side's measures, with those of bots that learnt it from another seed."""
        return [
            (table["measures"], other["measures"])
            for table in (self.before, self.after)
            for other in table["other_bots"]
            if other["bots"] == "trained"
        ]

    @cached_property
    def wobbles(self) -> dict[str, float]:
        return noise.wobbles(self.twins)

    @cached_property
    def with_fixed_bots(self) -> list["Pair"]:
        """The games of random players and of named strategies, where both reports have them."""
        old, new = (
            {
                each["bots"]: {**each, "bots": [each["bots"]], "failed": 0, "other_bots": []}
                for each in table["other_bots"]
                if each["bots"] != "trained"
            }
            for table in (self.before, self.after)
        )
        return [Pair(old[name], new[name]) for name in old if name in new]

    def wobble(self, key: str) -> float:
        """How much of a difference in this measure could be the luck of training."""
        if not any("trained" in t["bots"] and has_decisions(t) for t in (self.before, self.after)):
            return 0
        if key.startswith(("skill.", "strategy.")):
            return 0 if key == "skill.random" else DUEL_WOBBLE
        sides = [measures[key] for measures in self.measures if key in measures]
        wobble = self.wobbles.get(key, 0) if self.twins else UNMEASURED * noise.spread_of(*sides)
        size = sides[-1]["estimate"] - sides[0]["estimate"]
        witnesses = (each.shift(key) for each in self.with_fixed_bots if key in each.shared)
        if any(each.size * size > 0 and each.chance < WITNESSED for each in witnesses):
            return wobble  # the rules do move this measure, so no bot's habit made it up
        return max(noise.cautious(wobble, len(self.twins)), *(HIDDEN * m["error"] for m in sides))

    @cached_property
    def shared(self) -> list[str]:
        old, new = self.measures
        return [key for key in new if key in old and old[key]["unit"] == new[key]["unit"]]

    def shift(self, key: str) -> Shift:
        old, new = self.measures
        return noise.shift(old[key], new[key], self.wobble(key))


def changes(pairs: Sequence[Pair]) -> list[dict[str, Any]]:
    """An entry for each measure that both reports have."""
    found, tested = [], []
    for pair in pairs:
        for key in pair.shared:
            old, new = (measures[key] for measures in pair.measures)
            moved = pair.shift(key)
            change = {
                "measure": key,
                "label": new["label"],
                "unit": new["unit"],
                "players": pair.after["players"],
                "before": old["estimate"],
                "after": new["estimate"],
                "significant": False,
                "difference": round(moved.size, 6),
                "interval": [round(end, 6) for end in moved.interval],
                "p": 1.0,
                "before_interval": [old["low"], old["high"]],
                "after_interval": [new["low"], new["high"]],
                "samples": [old["sample"], new["sample"]],
            }
            found.append(change)
            if noise.varies(old, new):
                tested.append((change, moved.chance))
    for (change, _), p in zip(tested, noise.holm([chance for _, chance in tested]), strict=True):
        change.update(p=round(p, 6), significant=p < noise.FALSE_ALARMS)
    return found


def unmatched(pairs: Sequence[Pair]) -> list[dict[str, Any]]:
    """The measures that only one report has, such as the wins of a new role."""
    return [
        {"measure": key, "players": pair.after["players"], "only": side, **measure}
        for pair in pairs
        for side, measures in zip(("before", "after"), pair.measures, strict=True)
        for key, measure in measures.items()
        if key not in pair.shared
    ]
