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
    def wobbles(self) -> dict[str, float]:
        return noise.wobbles(
            (table["measures"], other["measures"])
            for table in (self.before, self.after)
            for other in table["other_bots"]
            if other["bots"] == "trained"
        )

    @property
    def shared(self) -> list[str]:
        old, new = self.measures
        return [key for key in new if key in old and old[key]["unit"] == new[key]["unit"]]

    def shift(self, key: str) -> Shift:
        old, new = self.measures
        duel = key.startswith(("skill.", "strategy.")) and "trained" in self.after["bots"]
        duel &= key != "skill.random"
        return noise.shift(old[key], new[key], DUEL_WOBBLE if duel else self.wobbles.get(key, 0))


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
