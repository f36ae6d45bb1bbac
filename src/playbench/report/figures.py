"""Measures and findings in words, for the page and the terminal alike."""

from typing import Any

from playbench.engine.words import counted, series
from playbench.playtest.findings.verdicts import percent, span

Measure = dict[str, Any]

VERDICTS = {
    "flawed": "Flawed",
    "fine": "Fine",
    "too-few-games": "Too few games",
    "not-tested": "Not tested",
}


def number(value: float) -> str:
    digits = 0 if abs(value) >= 100 or value == round(value) else 1 if abs(value) >= 2 else 2
    return f"{value:,.{digits}f}" if digits == 0 or abs(value) >= 0.05 else f"{value:.2g}"


def _in_unit(value: float, unit: str) -> str:
    if unit == "gap":
        return f"{100 * value:.1f}"
    if unit == "points":
        return f"{round(100 * value, 1) + 0.0:+.1f}"
    return percent(value) if unit == "share" else number(value)


def estimate(measure: Measure) -> str:
    return _in_unit(measure["estimate"], measure["unit"])


def interval(measure: Measure) -> str:
    if measure["unit"] != "share" and measure["sample"] < 2:
        return "one sample"
    if measure["unit"] == "share":
        return span((measure["low"], measure["high"])).strip("()").replace("-", "\N{EN DASH}")
    low, high = (_in_unit(measure[end], measure["unit"]) for end in ("low", "high"))
    return f"{low} to {high}"


def who_played(table: dict[str, Any]) -> str:
    bots = table["bots"]
    who = f"{bots[0]} bots" if len(set(bots)) == 1 else f"{series(bots)}, by seat"
    return f"{counted(table['games'], 'game')} by {who}"


def heading(game: dict[str, Any]) -> str:
    """The game's title, with its version if it has several."""
    return str(game["title"]) + (f" ({game['version']})" if len(game["versions"]) > 1 else "")


def gathered(findings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One entry for each flaw. Its other table sizes, cards or choices are listed in `also`."""
    entries: dict[tuple[str, ...], dict[str, Any]] = {}
    sizes = len({finding["players"] for finding in findings})
    for finding in findings:
        # One kind on different lines makes different flaws.
        key = (finding["kind"], finding["where"] or "")
        if key[0] == "dead-choice" and key[1] and ("dominant-choice", key[1]) in entries:
            key = ("dominant-choice", key[1])  # the other side of the same flaw
        message = finding["message"]
        if sizes > 1 and "-player games" not in message and "solo games" not in message:
            message = f"With {counted(finding['players'], 'player')}: {message}"
        if key in entries:
            entries[key]["also"].append(message)
        else:
            entries[key] = {**finding, "message": message, "also": []}
    return list(entries.values())
