"""Measures and findings in words, for the page and the terminal alike."""

from dataclasses import dataclass, field, replace

from playbench.engine.words import counted, series
from playbench.playtest.findings.verdicts import Finding, percent, span
from playbench.playtest.reporting.model import Edition, Learnt, Played, Table
from playbench.playtest.stats.measure import Measure

VERDICTS = {
    "flawed": "Flawed",
    "fine": "Fine",
    "too-few-games": "Too few games",
    "not-tested": "Not tested",
}


def number(value: float) -> str:
    digits = 0 if abs(value) >= 100 or value == round(value) else 1 if abs(value) >= 2 else 2
    return f"{value:,.{digits}f}" if digits == 0 or abs(value) >= 0.05 else f"{value:.2g}"


def in_unit(value: float, unit: str) -> str:
    if unit == "gap":
        return f"{100 * value:.1f}"
    if unit == "points":
        return f"{round(100 * value, 1) + 0.0:+.1f}"
    return percent(value) if unit == "share" else number(value)


def estimate(measure: Measure) -> str:
    return in_unit(measure.estimate, measure.unit)


def interval(measure: Measure) -> str:
    if measure.unit != "share" and measure.sample < 2:
        return "one sample"
    if measure.unit == "share":
        return span((measure.low, measure.high)).strip("()").replace("-", "\N{EN DASH}")
    low, high = (in_unit(end, measure.unit) for end in (measure.low, measure.high))
    return f"{low} to {high}"


def bots(names: list[str]) -> str:
    return f"{names[0]} bots" if len(set(names)) == 1 else f"{series(names)}, by seat"


def who_played(table: Played) -> str:
    return f"{counted(table.games, 'game')} by {bots(table.bots)}"


_LEARNERS = {
    "policy": " It scores each option with a small network.",
    "evolved": " It plays by priorities, and takes the first of these that it can:",
    "value": " It looks ahead, and judges the positions that it finds.",
}


def learning(table: Table) -> str:
    learnt = table.learnt
    if learnt and learnt.learner == "solved":
        return "The trained bot solved the game: it worked out every position."
    how = _LEARNERS.get(learnt.learner, "") if learnt else ""
    if learnt and learnt.learner == "evolved" and not learnt.habits:
        how = " It plays by a list of priorities."
    caution = "Beating random play does not make the trained bot a strong player."
    return f"{caution} It learnt from {table.trained_on:,} decisions.{how}"


def unread(learnt: Learnt) -> str:
    return f"The trained bot had to leave some of the table unread. {'. '.join(learnt.dropped)}."


def heading(game: Edition) -> str:
    """The game's title, with its version if it has several."""
    return game.title + (f" ({game.version})" if len(game.versions) > 1 else "")


@dataclass
class Flaw(Finding):
    also: list[str] = field(default_factory=list)  # its other table sizes, cards or choices


def gathered(findings: list[Finding]) -> list[Flaw]:
    entries: dict[tuple[str, ...], Flaw] = {}
    sizes = len({finding.players for finding in findings})
    for finding in findings:
        # One kind on different lines makes different flaws.
        key = (finding.kind, finding.where or "")
        if key[0] == "dead-choice" and key[1] and ("dominant-choice", key[1]) in entries:
            key = ("dominant-choice", key[1])  # the other side of the same flaw
        message = finding.message
        if sizes > 1 and "-player games" not in message and "solo games" not in message:
            message = f"With {counted(finding.players, 'player')}: {message}"
        if key in entries:
            entries[key].also.append(message)
        else:
            entries[key] = Flaw(**vars(replace(finding, message=message)))
    return list(entries.values())
