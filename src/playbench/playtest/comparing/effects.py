"""The figure behind each kind of finding, and whether it got better or worse.

A finding can come and go when its figure sits near the limit, so that alone proves nothing.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from playbench.playtest.comparing import noise
from playbench.playtest.comparing.changes import Pair, Table
from playbench.playtest.comparing.noise import Measures, Shift
from playbench.playtest.reporting.measures import Measure
from playbench.playtest.stats.intervals import Z

SURE = 0.01  # each flaw is one planned question, so it is not corrected with all the measures
HABIT_WOBBLE = 0.1  # how much more or less often a bot trained again may take an option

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


class Gauge(NamedTuple):
    before: Measure
    after: Measure
    worse: Shift  # above zero if the flaw grew
    from_nothing: bool = False  # whether it clearly happens on one side only

    @property
    def direction(self) -> int:
        if self.worse.chance >= SURE and not self.from_nothing:
            return 0
        return 1 if self.worse.size > 0 else -1


def _gauge(old: Measure, new: Measure, sign: int, moved: Shift) -> Gauge:
    return Gauge(old, new, moved._replace(size=sign * moved.size))


def _from_nothing(old: Measure, new: Measure, wobble: float) -> bool:
    """Fisher's test, for a thing that one side never met. So few cases have no useful error."""
    never, some = sorted((old, new), key=lambda measure: measure["estimate"])
    if never["estimate"] or some["estimate"] <= Z * wobble:
        return False
    cases, games = round(some["estimate"] * some["sample"]), some["sample"] + never["sample"]
    return bool(2 * (some["sample"] / games) ** cases < SURE)


def _gap(measure: Measure) -> float:
    return float(abs(measure["estimate"] - measure.get("fair", 0)))


def furthest(measures: Measures, starts: tuple[str, ...]) -> str | None:
    """The seat or side that is furthest from its fair share. Of two as far, the one ahead."""
    keys = [key for key in measures if key.startswith(starts)]
    return max(
        keys, key=lambda k: (round(_gap(measures[k]), 5), measures[k]["estimate"]), default=None
    )


def _of_measures(kind: str, pair: Pair) -> Iterator[Gauge]:
    old, new = pair.measures
    if kind in BALANCE:
        was, now = furthest(old, BALANCE[kind]), furthest(new, BALANCE[kind])
        if was and now:
            wobble = max(pair.wobble(key) for key in (was, now))
            moved = noise.shift(old[was], new[now], wobble)
            yield Gauge(old[was], new[now], moved._replace(size=_gap(new[now]) - _gap(old[was])))
    elif kind in _MEASURES:
        starts, sign = _MEASURES[kind]
        for key in pair.shared:
            if key.startswith(starts) and key != "skill.random":
                moved = pair.shift(key)
                if kind == "luck-decides":  # skill is the lead over random play, which moves too
                    usual = new[key].get("fair", 0) - old[key].get("fair", 0)
                    moved = moved._replace(size=moved.size - usual)
                found = _gauge(old[key], new[key], sign, moved)
                alone = sign > 0 and _from_nothing(old[key], new[key], pair.wobble(key))
                yield found._replace(from_nothing=alone)


def rows_about(table: Table, subject: dict[str, Any]) -> list[dict[str, Any]]:
    rows, key = ("cards", "card") if subject["type"] == "card" else ("choices", "choice")
    return [row for row in table[rows] if row[key] == subject["id"]]


def _of_subject(kind: str, subject: dict[str, Any], pair: Pair) -> Iterator[Gauge]:
    for old in rows_about(pair.before, subject):
        for new in rows_about(pair.after, subject):
            if kind in _CARDS and subject["type"] == "card":
                (ways, sign), wobble = _CARDS[kind], 0.0
            elif kind in _CHOICES and old.get("question") == new.get("question"):
                ways, sign, wobble = ("taken",), _CHOICES[kind], HABIT_WOBBLE
            else:
                continue
            for way in ways:
                if old.get(way) and new.get(way):
                    was, now = (
                        {**row[way], "label": f"{subject['id']}, {way}"} for row in (old, new)
                    )
                    yield _gauge(was, now, sign, noise.shift(was, now, wobble))


def gauge(finding: dict[str, Any], pair: Pair, *, any_bots: bool) -> Gauge | None:
    """The figure that moved most clearly. With `any_bots`, other bots' games may speak too."""
    kind, subject = finding["kind"], finding["subject"]
    if kind in _CARDS | _CHOICES:
        found = list(_of_subject(kind, subject, pair)) if subject else []
    else:
        found = list(_of_measures(kind, pair))
        if any_bots and not any(each.direction for each in found):
            others = (each for other in pair.with_fixed_bots for each in _of_measures(kind, other))
            found += [each for each in others if each.direction]
    return min(found, key=lambda each: (not each.direction, each.worse.chance), default=None)
