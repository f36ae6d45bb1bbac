"""A sweep or a tuning in words and rows, for the page and the terminal alike."""

from typing import Any

from playbench.engine.loading.failure import Failure
from playbench.engine.words import counted, series
from playbench.playtest.tuning.axes import PLAYERS, words
from playbench.playtest.tuning.sampling import GAPS
from playbench.playtest.tuning.search import BROKEN
from playbench.playtest.tuning.sensitivity import WINS
from playbench.report import figures

Result = dict[str, Any]

GOALS = {"met": "Met", "unsure": "Too close to call", "missed": "Missed"}
CANDIDATES = {"met": "Meets every goal", "unsure": "May meet every goal", "missed": "Falls short"}
TUNINGS = {
    "met": "The goals can be met",
    "unsure": "Close, but not sure",
    "missed": "Nothing meets every goal",
}
MOST_MEASURES = 12
_ALWAYS = ("success_rate", "win_share.0", "team_share.", "mean_turns", "tie_rate")


def who_played(points: list[Result]) -> str:
    counts, bots = [p["games"] + p["failed"] for p in points], points[0]["bots"]
    who = f"{bots[0]} bots" if len(set(bots)) == 1 else f"{series(bots)}, by seat"
    fewest = f"{min(counts):,} to " if min(counts) < max(counts) else ""
    return f"{fewest}{counted(max(counts), 'game')} at each setting, by {who}"


def is_current(result: Result, setting: Result) -> bool:
    return all(setting[option["name"]] == option["current"] for option in result["options"])


def shown_measures(sweep: Result) -> list[dict[str, Any]]:
    """Wins and length, then whatever moved, with the outcomes before the details."""
    every = {key: m for point in sweep["points"] for key, m in point["measures"].items()}
    happen = {k for point in sweep["points"] for k, m in point["measures"].items() if m["estimate"]}
    keys = [key for start in _ALWAYS for key in every if key.startswith(start) and key in happen]
    effects = [effect for answer in sweep["answers"] for effect in answer["effects"]]
    keys += [effect["measure"] for effect in sorted(effects, key=lambda e: not e["outcome"])]
    sizes = {point["players"] for point in sweep["points"]}
    if len(sizes) > 1:
        keys = [key for key in GAPS if key in every] + [k for k in keys if not k.startswith(WINS)]
    elif sizes == {2}:  # the second seat only mirrors the first
        keys = [key for key in keys if key != "win_share.1"]
    curves: dict[tuple[object, ...], str] = {}
    for key in keys:  # two measures with the same figures need one chart
        found = (point["measures"].get(key, {}) for point in sweep["points"])
        curves.setdefault(tuple(each.get("estimate") for each in found), key)
    shown = list(curves.values())[:MOST_MEASURES]
    return [{"id": key, "label": every[key]["label"], "unit": every[key]["unit"]} for key in shown]


def question(answer: Result) -> str:
    name = "the number of players" if answer["option"] == PLAYERS else answer["option"]
    return f"Does {name} matter?"


def effects(answer: Result) -> list[str]:
    """What an option moves. Its details are told only if it moves nothing else."""
    outcomes = [effect for effect in answer["effects"] if effect["outcome"]]
    seats = [effect for effect in outcomes if effect["measure"].startswith("win_share.")]
    told = [effect for effect in outcomes if effect not in seats[1:]] or answer["effects"]
    return [effect["message"] for effect in told]


def failures(points: list[Result]) -> list[dict[str, Any]]:
    """Each line on which the rules failed, with the settings that led there."""
    found: dict[tuple[object, ...], dict[str, Any]] = {}
    for point in points:
        for each in point["failures"]:
            first = {"failure": Failure(**each), "settings": []}
            entry = found.setdefault((each["kind"], each["file"], each["line"]), first)
            if words(point["setting"]) not in entry["settings"]:
                entry["settings"].append(words(point["setting"]))
    return list(found.values())


def wanted(goal: Result) -> str:
    low, high = (
        None if end is None else figures.estimate({"estimate": end, "unit": goal["unit"]})
        for end in (goal["low"], goal["high"])
    )
    if low and high:
        return f"{low} to {high}"
    return f"at least {low}" if low else f"at most {high}"


def troubles(played: Result) -> list[Result]:
    """How often games crashed or did not end, if any did."""
    found = (played["measures"].get(key) for key in BROKEN)
    return [measure for measure in found if measure and measure["estimate"]]
