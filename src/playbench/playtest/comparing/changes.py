"""Which measures moved between two reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from playbench.playtest.comparing.model import Change, Difference, Unmatched
from playbench.playtest.reporting.measures import aligned, with_failures
from playbench.playtest.reporting.model import Table
from playbench.playtest.stats import shifts
from playbench.playtest.stats.measure import Measure, Measures
from playbench.playtest.stats.shifts import Shift

# A report pits only one trained bot against others, so what another would win is a guess.
DUEL_DEVIATION = 0.03
UNMEASURED = 0.1  # of a measure's spread: a usual deviation, for reports that trained only once
HIDDEN = 0.5  # of a measure's error: a deviation so small is lost in the twins' own luck
WITNESSED = 0.002  # the chance under which bots that need no training confirm a move


@dataclass
class Pair:
    """Two reports' tables for the same number of players."""

    before: Table
    after: Table

    @cached_property
    def measures(self) -> tuple[Measures, Measures]:
        old, new = (
            with_failures(table.measures, table.games, table.failed)
            for table in (self.before, self.after)
        )
        return aligned(old, new)

    @cached_property
    def twins(self) -> list[tuple[Measures, Measures]]:
        """Each side's measures, with those of bots that learnt it from another seed."""
        return [
            aligned(table.measures, other.measures)
            for table in (self.before, self.after)
            for other in table.other_bots
            if other.bots == "trained"
        ]

    @cached_property
    def deviations(self) -> dict[str, float]:
        return shifts.seed_deviations(self.twins)

    @cached_property
    def with_fixed_bots(self) -> list["Pair"]:
        """The games of random players and of named strategies, where both reports have them."""
        old, new = (
            {
                each.bots: table.but(
                    bots=[each.bots],
                    games=each.games,
                    failed=0,
                    measures=each.measures,
                    other_bots=[],
                )
                for each in table.other_bots
                if each.bots != "trained"
            }
            for table in (self.before, self.after)
        )
        return [Pair(old[name], new[name]) for name in old if name in new]

    def shown_by(self, witness: str | None) -> "Pair":
        """The games of the bots that showed a finding, if both reports have them."""
        return next((each for each in self.with_fixed_bots if each.after.bots == [witness]), self)

    @property
    def is_trained(self) -> bool:
        return any("trained" in t.bots and t.has_decisions for t in (self.before, self.after))

    def deviation(self, key: str) -> float:
        """How much of a difference in this measure could be the luck of training."""
        if not self.is_trained:
            return 0
        if key.startswith(("skill.", "strategy.")):
            return 0 if key == "skill.random" else DUEL_DEVIATION
        sides = [measures[key] for measures in self.measures if key in measures]
        usual = UNMEASURED * max(each.spread for each in sides)
        deviation = self.deviations.get(key, 0) if self.twins else usual
        size = sides[-1].estimate - sides[0].estimate
        witnesses = (each.shift(key) for each in self.with_fixed_bots if key in each.shared)
        if any(each.size * size > 0 and each.chance < WITNESSED for each in witnesses):
            return deviation  # the rules do move this measure, so no bot's habit made it up
        hidden = HIDDEN * max(each.error for each in sides)
        return max(shifts.cautious(deviation, len(self.twins)), hidden)

    @cached_property
    def shared(self) -> list[str]:
        old, new = self.measures
        return [key for key in new if key in old and old[key].unit == new[key].unit]

    def shift(self, key: str) -> Shift:
        old, new = self.measures
        return shifts.shift(old[key], new[key], self.deviation(key))


def difference(key: str, old: Measure, new: Measure, moved: Shift, p: float) -> Difference:
    ends = [max(-1.0, min(1.0, end)) if new.unit == "share" else end for end in moved.interval]
    return Difference(
        measure=key,
        label=new.label,
        unit=new.unit,
        difference=moved.size,
        interval=ends,
        p=p,
        samples=[old.sample, new.sample],
    )


def changes(pairs: Sequence[Pair]) -> list[Change]:
    """An entry for each measure that both reports have."""
    keys = [(pair, key) for pair in pairs for key in pair.shared]
    tests = [(pair.measures[0][key], pair.measures[1][key], pair.shift(key)) for pair, key in keys]
    return [
        Change(
            **vars(difference(key, old, new, moved, p)),
            players=pair.after.players,
            before=old.estimate,
            after=new.estimate,
            significant=p < shifts.FALSE_ALARMS,
            before_interval=[old.low, old.high],
            after_interval=[new.low, new.high],
        )
        for (pair, key), (old, new, moved), p in zip(
            keys, tests, shifts.corrected(tests), strict=True
        )
    ]


def unmatched(pairs: Sequence[Pair]) -> list[Unmatched]:
    """The measures that only one report has, such as the wins of a new role."""
    return [
        Unmatched(**measure.to_json(), measure=key, players=pair.after.players, only=side)
        for pair in pairs
        for side, measures in zip(("before", "after"), pair.measures, strict=True)
        for key, measure in measures.items()
        if key not in pair.shared
    ]
