"""The short summaries that `compare`, `sweep` and `tune` print."""

from collections.abc import Callable
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from playbench.engine.words import counted
from playbench.playtest.comparing.model import Comparison
from playbench.playtest.stats.measure import Measure
from playbench.playtest.tuning.axes import spelt, words
from playbench.playtest.tuning.model import Candidate, Point, Sweep, Target, Tuning
from playbench.report import figures, moves, settings
from playbench.report.terminal import indented, plain

SHOWN_EDITS, SHOWN_LINES, SHOWN_FINDINGS, SHOWN_CHANGES = 8, 8, 8, 12
SHOWN_EFFECTS, SHOWN_COLUMNS, SHOWN_FAILURES = 4, 3, 3
_COLOURS = {
    "met": "green",
    "fixed": "green",
    "eased": "green",
    "introduced": "red",
    "worsened": "red",
}


def _heading(out: Console, text: str, style: str = "") -> None:
    out.print()
    out.print(plain(text, f"bold {style}"))


def _lines(out: Console, *lines: str, style: str = "") -> None:
    for line in lines:
        out.print(indented(out, plain(line, style)))


def _rest(out: Console, items: list[Any], shown: int) -> None:
    if more := len(items[shown:]):
        _lines(out, f"The page has {more:,} more.", style="dim")


def _edits(out: Console, result: Comparison) -> None:
    if result.options or result.files:
        _heading(out, "What changed")
    for change in result.options[:SHOWN_EDITS]:
        _lines(out, f"{change.name} {moves.option(change)}")
    _rest(out, result.options, SHOWN_EDITS)
    for file in result.files[:SHOWN_EDITS]:
        _lines(out, f"{file.file}: {moves.edit(file)}")
        if file.added + file.removed <= SHOWN_LINES:
            for line in file.diff:
                if colour := {"+": "green", "-": "red"}.get(line[:1]):
                    _lines(out, f"{line[0]} {line[1:].strip()}", style=colour)


def _comparison(result: Comparison, out: Console) -> None:
    out.print(plain(f"{moves.heading(result)}: {moves.VERDICTS[result.verdict].lower()}", "bold"))
    _lines(out, result.summary, *result.cautions)
    _edits(out, result)
    several = len(result.after.tables) > 1
    for finding in result.findings[:SHOWN_FINDINGS]:
        size = f" ({counted(finding.players, 'player')})" * several
        title = f"{moves.STATUSES[finding.status]}: {finding.title.lower()}{size}"
        _heading(out, title, _COLOURS.get(finding.status, ""))
        if finding.status == "remains":
            _lines(out, finding.after)
        else:
            _lines(out, f"Before: {finding.before}", f"After: {finding.after}")
        if finding.figure and finding.status != "remains":
            _lines(out, moves.figure(finding.figure), style="dim")
        _lines(out, f"Why: {finding.cause}")
        if finding.where:
            _lines(out, finding.where)
        if finding.hint:
            _lines(out, f"Usual cause: {finding.hint}")
        if finding.example and finding.status == "introduced":
            out.print(plain(f"   See it: {finding.example}", "dim"), soft_wrap=True)
    _rest(out, result.findings, SHOWN_FINDINGS)
    for table in result.after.tables:
        count = table.players
        if moved := moves.grouped(result, count).moved:
            _heading(out, f"What moved, with {counted(count, 'player')}")
            rows = Table(box=None, padding=(0, 0, 0, 3), header_style="dim")
            rows.add_column()
            for name in ("Before", "After", "Change"):
                rows.add_column(name, justify="right")
            rows.add_column("95% interval", style="dim")
            for change in moved[:SHOWN_CHANGES]:
                sides = map(figures.estimate, moves.sides(change))
                rows.add_row(plain(change.label), *sides, *moves.difference(change))
            out.print(rows)
            _rest(out, moved, SHOWN_CHANGES)
    _heading(out, "What to do next")
    for number, step in enumerate(result.next_steps, 1):
        _lines(out, f"{number}. {step}")


def _figure(measure: Measure | None) -> Text:
    if not measure:
        return Text("-")
    within = figures.interval(measure).replace("\N{EN DASH}", "-")
    within = within.replace(" to ", "-") if measure.low >= 0 else within
    return Text.assemble(figures.estimate(measure), (f" ({within})", "dim"))


def _failures(out: Console, points: list[Point]) -> None:
    found = settings.failures(points)
    for failure, (first, *rest) in found[:SHOWN_FAILURES]:
        others = f" and {counted(len(rest), 'other setting')}" if rest else ""
        _heading(out, f"The rules fail with {first}{others}", "red")
        _lines(out, f"{failure.where}: {failure.message}")
        if failure.replay:
            out.print(plain(f"   See it: {failure.replay}", "dim"), soft_wrap=True)
    _rest(out, found, SHOWN_FAILURES)


def _sweep(result: Sweep, out: Console) -> None:
    points, measures = result.points, settings.shown_measures(result)[:SHOWN_COLUMNS]
    out.print(plain(f"{figures.heading(result.game)}: {settings.who_played(points)}", "bold"))
    for answer in result.answers:
        _heading(out, settings.question(answer))
        _lines(out, answer.message, *settings.effects(answer)[:SHOWN_EFFECTS])
    _failures(out, points)
    rows = Table(box=None, padding=(0, 0, 0, 3), header_style="bold")
    for option in result.options:
        rows.add_column(plain(option.name))
    for _, label in measures:
        rows.add_column(plain(label), max_width=20)
    for point in points:
        values = [spelt(value) for value in point.setting.values()]
        values[-1] += " (now)" * settings.is_current(result, point.setting)
        rows.add_row(
            *map(plain, values), *(_figure(point.measures.get(key)) for key, _ in measures)
        )
    out.print()
    out.print(rows)


def _setting(out: Console, name: str, played: Candidate, goals: list[Target]) -> None:
    verdict = settings.CANDIDATES[played.verdict].lower()
    _heading(out, f"{name} {words(played.setting)}: {verdict}", _COLOURS.get(played.verdict, ""))
    rows = Table(box=None, show_header=False, padding=(0, 0, 0, 3))
    for goal, met in zip(goals, played.goals, strict=True):
        told = f"{met} ({settings.wanted(goal)})"
        rows.add_row(plain(goal.label), _figure(played.measures.get(goal.measure)), told)
    for measure in settings.troubles(played):
        rows.add_row(measure.label, _figure(measure), "")
    out.print(rows)


def _tuning(result: Tuning, out: Console) -> None:
    candidates, current = result.candidates, result.current
    verdict = settings.TUNINGS[candidates[0].verdict].lower()
    out.print(plain(f"{figures.heading(result.game)}: {verdict}", "bold"))
    _lines(out, result.summary)
    for number, candidate in enumerate(candidates, 1):
        _setting(out, f"{number}.", candidate, result.goals)
    _setting(out, "Now,", current, result.goals)
    _failures(out, result.points)
    out.print("\nThe choice is yours, and your rules have not been changed. To look closer:")
    out.print(plain(f"   playbench report {candidates[0].arguments}"), soft_wrap=True)


SUMMARIES: dict[str, Callable[[Any, Console], None]] = {
    "comparison": _comparison,
    "sweep": _sweep,
    "tuning": _tuning,
}
