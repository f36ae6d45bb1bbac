"""The figure behind each kind of finding, and whether it got better or worse.

A finding can come and go when its figure sits near the limit, so that alone proves nothing.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from playbench.playtest.comparing.changes import Pair
from playbench.playtest.findings.verdicts import Finding, Subject
from playbench.playtest.reporting.model import Table
from playbench.playtest.stats.intervals import Z
from playbench.playtest.stats.measure import Measure, Measures
from playbench.playtest.stats.shifts import Shift, shift

SURE = 0.01  # each flaw is one planned question, so it is not corrected with all the measures
HABIT_DEVIATION = 0.1  # how much more or less often a bot trained again may take an option

# The starts of the measures' ids, and 1 if more is worse.
_MEASURES = {
    "instant-win": (("no_choice_win_rate", "early_win_rate"), 1),
    "frequent-ties": (("tie_rate",), 1),
    "no-decisions": (("choice_rate",), -1),
    "luck-decides": (("skill.",), -1),
    "runaway-leader": (("halfway_leader_wins",), 1),
    "early-elimination": (("early_out_rate",), 1),
    "never-ends": (("unfinished_rate",), 1),
}
BALANCE = {
    "seat-advantage": ("win_share.", "order_share."),
    "role-advantage": ("team_share.", "role_share."),
}
_WORTH = ("drawn", "picked", "received")
_CARDS = {
    "strong-card": (_WORTH, 1),
    "weak-card": (_WORTH, -1),
    "dead-card": (("seen", "played"), -1),
}
_CHOICES = {"dominant-choice": 1, "dead-choice": -1}


class EffectSize(NamedTuple):
    worse: Shift  # above zero if the flaw grew
    from_nothing: bool = False  # whether it clearly happens on one side only

    @property
    def direction(self) -> int:
        if self.worse.chance >= SURE and not self.from_nothing:
            return 0
        return 1 if self.worse.size > 0 else -1


def _from_nothing(old: Measure, new: Measure, deviation: float) -> bool:
    """Fisher's test, for a thing that one side never met. So few cases have no useful error."""
    never, some = sorted((old, new), key=lambda measure: measure.estimate)
    if never.estimate or some.estimate <= Z * deviation:
        return False
    cases, games = round(some.estimate * some.sample), some.sample + never.sample
    return 2 * (some.sample / games) ** cases < SURE


def furthest(measures: Measures, starts: tuple[str, ...]) -> str | None:
    """The seat or side that is furthest from its fair share. Of two as far, the one ahead."""
    keys = [key for key in measures if key.startswith(starts)]
    ranks = {key: (round(abs(measures[key].lead), 5), measures[key].estimate) for key in keys}
    return max(keys, key=ranks.__getitem__, default=None)


def _of_measures(kind: str, pair: Pair) -> Iterator[EffectSize]:
    old, new = pair.measures
    if kind in BALANCE:
        was, now = furthest(old, BALANCE[kind]), furthest(new, BALANCE[kind])
        if was and now:
            deviation = max(pair.deviation(key) for key in (was, now))
            moved = shift(old[was], new[now], deviation)
            yield EffectSize(moved._replace(size=abs(new[now].lead) - abs(old[was].lead)))
    elif kind in _MEASURES:
        starts, sign = _MEASURES[kind]
        for key in pair.shared:
            if key.startswith(starts) and key != "skill.random":
                moved = pair.shift(key)
                if kind == "luck-decides":  # skill is the lead over random play, which moves too
                    usual = (new[key].fair or 0) - (old[key].fair or 0)
                    moved = moved._replace(size=moved.size - usual)
                alone = sign > 0 and _from_nothing(old[key], new[key], pair.deviation(key))
                yield EffectSize(moved._replace(size=sign * moved.size), alone)


def comes_up(table: Table, subject: Subject) -> bool:
    if subject.type == "card":
        return any(row.card == subject.id for row in table.cards)
    return any(row.choice == subject.id for row in table.choices)


def _of_subject(kind: str, subject: Subject, pair: Pair) -> Iterator[EffectSize]:
    tables = pair.before, pair.after
    if kind in _CARDS:
        (ways, sign), deviation = _CARDS[kind], 0.0
        cards = product(*([row for row in t.cards if row.card == subject.id] for t in tables))
        found = [(getattr(old, way), getattr(new, way)) for old, new in cards for way in ways]
    else:
        sign, deviation = _CHOICES[kind], HABIT_DEVIATION
        rows = product(*([row for row in t.choices if row.choice == subject.id] for t in tables))
        found = [(old.taken, new.taken) for old, new in rows if old.question == new.question]
    for moved in (shift(old, new, deviation) for old, new in found if old and new):
        yield EffectSize(moved._replace(size=sign * moved.size))


def effect_size(finding: Finding, pair: Pair, *, any_bots: bool) -> EffectSize | None:
    """The figure that moved most clearly. With `any_bots`, other bots' games may speak too."""
    kind, subject = finding.kind, finding.subject
    if kind in _CARDS | _CHOICES:
        found = list(_of_subject(kind, subject, pair)) if subject else []
    else:
        found = list(_of_measures(kind, pair))
        if any_bots and not any(each.direction for each in found):
            others = (each for other in pair.with_fixed_bots for each in _of_measures(kind, other))
            found += [each for each in others if each.direction]
    return min(found, key=lambda each: (not each.direction, each.worse.chance), default=None)
