"""The figure behind each kind of finding, and whether it got better or worse.

A finding can come and go when its figure sits near the limit, so that alone proves nothing.
"""

import math
from collections.abc import Iterator
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

from playbench.playtest.comparing import rates
from playbench.playtest.comparing.changes import Pair
from playbench.playtest.findings.causes import SEVERAL
from playbench.playtest.findings.verdicts import Finding, Subject
from playbench.playtest.reporting.model import Table, Ware
from playbench.playtest.stats.intervals import FEWEST_GAMES, Z
from playbench.playtest.stats.measure import Measure, Measures
from playbench.playtest.stats.shifts import Shift, shift

SURE = 0.01  # each flaw is one planned question, so it is not corrected with all the measures
HABIT_DEVIATION = 0.1  # how much more or less often a bot trained again may take an option
WORTH_DEVIATION = 0.03  # and how much more or less it may make of a card that it draws
TRIAL_DEVIATION = 0.04  # and how much more or less it may win, without a thing or made to take it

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
_BUYS = {"good-buy": "without", "bad-buy": "once"}
_LABELS = {
    "without": "Wins of a bot that may not take it",
    "once": "Wins of a bot that must take it once",
    "swing": "Points of winning chance that the deck's three biggest cards move",
    "drawn": "Points of winning chance from drawing it",
    "picked": "Points of winning chance from choosing it",
    "received": "Points of winning chance from receiving it",
    "seen": "Games where it comes into play",
    "played": "Games where it is played, if it turns up",
    "taken": "Times that it is taken, if offered",
}


class EffectSize(NamedTuple):
    worse: Shift  # above zero if the flaw grew
    old: Measure
    new: Measure
    bots: list[str]  # whose games these are
    key: str = ""  # the id of a measure
    tests: int = 1  # the cards or roles among which it was picked for standing out
    habit: bool = False  # whether another training could move it by any amount
    from_nothing: bool = False  # whether it clearly happens on one side only
    pooled: bool = False  # whether it is clear only with every kind of bot taken together

    @property
    def direction(self) -> int:
        clear = self.worse.chance < SURE / self.tests or self.from_nothing or self.pooled
        if self.habit or not clear:
            return 0
        return 1 if self.worse.size > 0 else -1

    @property
    def errors_needed(self) -> float:
        return NormalDist().inv_cdf(1 - SURE / self.tests / 2)


def _signed(moved: Shift, sign: int) -> Shift:
    return moved._replace(size=sign * moved.size)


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


def _of_measures(kind: str, pair: Pair, unedited: bool) -> Iterator[EffectSize]:
    (old, new), bots = pair.measures, pair.after.bots
    if kind in BALANCE:
        was, now = furthest(old, BALANCE[kind]), furthest(new, BALANCE[kind])
        if was and now:
            deviation = max(pair.deviation(key) for key in (was, now))
            moved = shift(old[was], new[now], deviation)
            moved = moved._replace(size=abs(new[now].lead) - abs(old[was].lead))
            tests = sum(key.startswith(BALANCE[kind]) for key in new) if unedited else 1
            yield EffectSize(moved, old[was], new[now], bots, now, tests)
    elif kind == "luck-decides":
        for key in pair.shared:
            if key.startswith("skill.") and key != "skill.random":
                # Skill is the lead over random play, which moves too.
                moved = pair.shift(key)._replace(size=old[key].lead - new[key].lead)
                yield EffectSize(moved, old[key], new[key], [], key)
    elif kind in rates.RATES:
        keys, sign = rates.RATES[kind]
        for key in (key for key in keys if key in pair.shared):
            tests_of_it = filter(None, [pair.shift(key), rates.over_trainings(pair, key)])
            moved = _signed(min(tests_of_it, key=lambda each: each.error), sign)
            alone = sign > 0 and _from_nothing(old[key], new[key], pair.deviation(key))
            yield EffectSize(moved, old[key], new[key], bots, key, from_nothing=alone)


def appearances(table: Table, subject: Subject) -> int | None:
    """The games in which a card or choice came up, or None if the report does not list it."""
    if subject.type == "card":
        seen = [row.seen for row in table.cards if row.card == subject.id]
        return max((round(each.estimate * each.sample) for each in seen), default=None)
    return max((r.taken.sample for r in table.choices if r.choice == subject.id), default=None)


def _of_subject(kind: str, subject: Subject, pair: Pair, unedited: bool) -> Iterator[EffectSize]:
    tables = pair.before, pair.after
    if kind in _CARDS:
        (ways, sign), rivals = _CARDS[kind], max(len(table.cards) for table in tables)
        cards = product(*([row for row in t.cards if row.card == subject.id] for t in tables))
        found = [(way, getattr(old, way), getattr(new, way)) for old, new in cards for way in ways]
    else:
        sign, rivals = _CHOICES[kind], max(len(table.choices) for table in tables)
        was, now = ([row for row in t.choices if row.choice == subject.id] for t in tables)
        # A reworded prompt is the same question, so they are matched in the order of their lines.
        rows = [(a, b) for a, b in product(was, now) if a.question == b.question]
        rows = list(zip(was, now, strict=True)) if len(was) == len(now) else rows
        found = [("taken", old.taken, new.taken) for old, new in rows]
    for way, old, new in found:
        if not (old and new):
            continue
        at_random = way in ("picked", "received")
        doubted = unedited and pair.is_trained and not at_random
        deviation = HABIT_DEVIATION if way == "taken" else WORTH_DEVIATION * doubted
        yield EffectSize(
            _signed(shift(old, new, deviation), sign),
            old.but(label=_LABELS[way]),
            new.but(label=_LABELS[way]),
            ["random"] if at_random else pair.after.bots,
            tests=rivals if unedited else 1,
            # One training loves a card that the next never buys, and reports keep only one's use.
            habit=doubted and way != "drawn",
        )


def ware(table: Table, subject: Subject | None) -> Ware | None:
    return next((each for each in table.wares if subject and each.name == subject.id), None)


def _of_buy(kind: str, subject: Subject, pair: Pair, unedited: bool) -> Iterator[EffectSize]:
    trial, label = _BUYS[kind], _LABELS[_BUYS[kind]]
    old, new = (getattr(ware(table, subject), trial, None) for table in (pair.before, pair.after))
    if old and new:
        # The loss is against the usual wins, which move too where all play together.
        moved = shift(old, new, TRIAL_DEVIATION)._replace(size=old.lead - new.lead)
        yield EffectSize(
            moved, old.but(label=label), new.but(label=label), pair.after.bots, habit=unedited
        )


def _swing(table: Table, decks: set[str]) -> Measure | None:
    effects = [row.drawn for row in table.cards if row.drawn and row.deck in decks]
    biggest = sorted(effects, key=lambda each: -abs(each.estimate))[:SEVERAL]
    if len(biggest) < SEVERAL:
        return None
    size = sum(abs(each.estimate) for each in biggest) / SEVERAL
    error = math.hypot(*(each.error for each in biggest)) / SEVERAL
    low, high = max(0, size - Z * error), min(1, size + Z * error)
    sample = min(each.sample for each in biggest)
    return Measure(
        label=_LABELS["swing"],
        unit="gap",
        estimate=size,
        error=error,
        low=low,
        high=high,
        sample=sample,
    )


def _of_deck(subject: Subject, pair: Pair) -> Iterator[EffectSize]:
    tables = pair.before, pair.after
    decks = {row.deck for table in tables for row in table.cards if row.card == subject.id}
    old, new = (_swing(table, decks) for table in tables)
    if old and new:
        moved = shift(old, new, WORTH_DEVIATION * pair.is_trained)
        yield EffectSize(moved, old, new, pair.after.bots)


def _clearest(found: list[EffectSize]) -> EffectSize | None:
    return min(found, key=lambda each: (not each.direction, each.worse.chance), default=None)


def _pooled(own: EffectSize, found: list[EffectSize]) -> EffectSize:
    moves = [e.worse for e in found if e.key == own.key and e.worse.games >= FEWEST_GAMES]
    errors = rates.together(moves)
    agreed = len(moves) > 1 and abs(errors) > own.errors_needed and errors * own.worse.size > 0
    return own._replace(pooled=agreed)


def effect_size(
    finding: Finding, pair: Pair, *, any_bots: bool, unedited: bool = False
) -> EffectSize | None:
    """The figure that moved most clearly, for the bots that showed the flaw.

    With `any_bots`, other bots' games may speak too. An `unedited` subject was no planned question.
    """
    kind, subject = finding.kind, finding.subject
    if kind in _CARDS | _CHOICES:
        return _clearest(list(_of_subject(kind, subject, pair, unedited))) if subject else None
    if subject and kind in _BUYS:
        return next(_of_buy(kind, subject, pair, unedited), None)
    if subject and kind == "swingy-deck":
        return next(_of_deck(subject, pair), None)
    own = _clearest(list(_of_measures(kind, pair.shown_by(finding.witness), unedited)))
    if not any_bots or (own and own.direction):
        return own
    found = [
        e for each in (pair, *pair.with_fixed_bots) for e in _of_measures(kind, each, unedited)
    ]
    # Others can bear out what the flaw's own bots show, but cannot overrule them.
    agreeing = [e for e in found if e.direction and (not own or e.direction * own.worse.size > 0)]
    return _clearest(agreeing) or (_pooled(own, found) if own and kind in rates.RATES else own)
