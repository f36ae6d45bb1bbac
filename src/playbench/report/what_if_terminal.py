"""The short summaries that `compare`, `sweep` and `tune` print."""

from typing import Any

from rich.console import Console
from rich.table import Table

from playbench.engine.words import counted
from playbench.report import figures, moves
from playbench.report.terminal import indented, plain

SHOWN_EDITS, SHOWN_LINES, SHOWN_FINDINGS, SHOWN_CHANGES = 8, 8, 8, 12
_COLOURS = {"fixed": "green", "eased": "green", "introduced": "red", "worsened": "red"}


def _heading(out: Console, text: str, style: str = "") -> None:
    out.print()
    out.print(plain(text, f"bold {style}"))


def _lines(out: Console, *lines: str, style: str = "") -> None:
    for line in lines:
        out.print(indented(out, plain(line, style)))


def _rest(out: Console, items: list[Any], shown: int) -> None:
    if more := len(items[shown:]):
        _lines(out, f"The page has {more:,} more.", style="dim")


def _edits(out: Console, result: dict[str, Any]) -> None:
    if result["options"] or result["files"]:
        _heading(out, "What changed")
    for change in result["options"][:SHOWN_EDITS]:
        _lines(out, f"{change['name']} {moves.option(change)}")
    _rest(out, result["options"], SHOWN_EDITS)
    for file in result["files"][:SHOWN_EDITS]:
        _lines(out, f"{file['file']}: {moves.edit(file)}")
        if file["added"] + file["removed"] <= SHOWN_LINES:
            for line in file["diff"]:
                if colour := {"+": "green", "-": "red"}.get(line[:1]):
                    _lines(out, f"{line[0]} {line[1:].strip()}", style=colour)


def _comparison(result: dict[str, Any], out: Console) -> None:
    out.print(
        plain(f"{moves.heading(result)}: {moves.VERDICTS[result['verdict']].lower()}", "bold")
    )
    _lines(out, result["summary"], *result["cautions"])
    _edits(out, result)
    several = len(result["after"]["tables"]) > 1
    for fate in result["findings"][:SHOWN_FINDINGS]:
        size = f" ({counted(fate['players'], 'player')})" * several
        title = f"{moves.STATUSES[fate['status']]}: {fate['title'].lower()}{size}"
        _heading(out, title, _COLOURS.get(fate["status"], ""))
        if fate["status"] == "remains":
            _lines(out, fate["after"])
        else:
            _lines(out, f"Before: {fate['before']}", f"After: {fate['after']}")
        if fate["where"]:
            _lines(out, fate["where"])
        if fate["example"] and fate["status"] == "introduced":
            out.print(plain(f"   See it: {fate['example']}", "dim"), soft_wrap=True)
    _rest(out, result["findings"], SHOWN_FINDINGS)
    for table in result["after"]["tables"]:
        count = table["players"]
        if moved := [c for c in result["changes"] if c["significant"] and c["players"] == count]:
            _heading(out, f"What moved, with {counted(count, 'player')}")
            rows = Table(box=None, padding=(0, 0, 0, 3), header_style="dim")
            rows.add_column()
            for name in ("Before", "After", "Change"):
                rows.add_column(name, justify="right")
            rows.add_column("95% interval", style="dim")
            for change in moved[:SHOWN_CHANGES]:
                sides = (figures.estimate(moves.side(change, s)) for s in ("before", "after"))
                rows.add_row(plain(change["label"]), *sides, *moves.difference(change))
            out.print(rows)
            _rest(out, moved, SHOWN_CHANGES)


SUMMARIES = {"comparison": _comparison}
