"""A comparison in words, for the page and the terminal alike."""

from typing import Any

from playbench.engine.words import counted
from playbench.playtest.tuning.axes import spelt
from playbench.report import figures

VERDICTS = {
    "better": "Better",
    "worse": "Worse",
    "mixed": "Better in some ways, worse in others",
    "different": "Different, with no flaw fixed or introduced",
    "no-clear-change": "No clear change",
    "too-few-games": "Too few games to tell",
}
STATUSES = {
    "introduced": "Introduced",
    "worsened": "Worsened",
    "fixed": "Fixed",
    "eased": "Eased",
    "uncovered": "Now stands out",
    "remains": "Still there",
    "unsettled": "Unsettled",
}
_KINDS_OF_TIE = ("shared_rate", "no_winner_rate")  # not shown if they only repeat the ties


def names(comparison: dict[str, Any]) -> list[str]:
    """The shortest names that tell the two sides apart, or else none."""
    old, new = comparison["before"], comparison["after"]
    if old["id"] != new["id"]:
        return [old["id"], new["id"]]
    return [old["version"], new["version"]] if old["version"] != new["version"] else []


def heading(comparison: dict[str, Any]) -> str:
    sides = " to ".join(names(comparison))
    return str(comparison["after"]["title"]) + (f", from {sides}" if sides else "")


def option(change: dict[str, Any]) -> str:
    if "before" not in change:
        return f"is new, set to {spelt(change['after'])}"
    if "after" not in change:
        return f"is gone; it was {spelt(change['before'])}"
    return f"from {spelt(change['before'])} to {spelt(change['after'])}"


def edit(file: dict[str, Any]) -> str:
    if file["status"] == "unknown":
        return "may have changed; reports keep no copy of so large a file"
    if file["status"] != "edited":
        return f"was {file['status']}"
    return f"{counted(file['added'], 'line')} added, {file['removed']:,} removed"


def grouped(comparison: dict[str, Any], players: int) -> dict[str, list[dict[str, Any]]]:
    """One table's changes: those that moved, those within noise, and those that are the same."""
    own = {c["measure"]: c for c in comparison["changes"] if c["players"] == players}
    groups: dict[str, list[dict[str, Any]]] = {"moved": [], "noise": [], "same": []}
    for key, change in own.items():
        whole = own.get("tie_rate", {}) if key in _KINDS_OF_TIE else {}
        if all(change[end] == whole.get(end) for end in ("before", "after")):
            continue
        same = change["before"] == change["after"]
        groups["moved" if change["significant"] else "same" if same else "noise"].append(change)
    return groups


def side(change: dict[str, Any], which: str) -> figures.Measure:
    """One side of a change, as a measure."""
    low, high = change[f"{which}_interval"]
    ends = {"estimate": change[which], "low": low, "high": high}
    return {"unit": change["unit"], **ends, "sample": change["samples"][which == "after"]}


def difference(change: dict[str, Any]) -> tuple[str, str]:
    """Its size and its interval, each with a sign."""
    share = change["unit"] == "share"

    def signed(size: float) -> str:
        text = f"{abs(100 * size):.1f}" if share else figures.number(abs(size))
        return text if not float(text.replace(",", "")) else f"{'+' if size > 0 else '-'}{text}"

    low, high = map(signed, change["interval"])
    return signed(change["difference"]) + " points" * share, f"{low} to {high}"
