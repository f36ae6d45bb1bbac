"""A sweep or a tuning in words and rows, for the page and the terminal alike."""

from playbench.engine.loading.failure import Failure
from playbench.engine.words import counted
from playbench.playtest.reporting.model import Setting
from playbench.playtest.stats.measure import Measure
from playbench.playtest.tuning.axes import PLAYERS, words
from playbench.playtest.tuning.model import Exploration, Point, Sensitivity, Sweep, Target
from playbench.playtest.tuning.sampling import GAPS
from playbench.playtest.tuning.search import BROKEN
from playbench.playtest.tuning.sensitivity import WINS
from playbench.report import figures

GOALS = {"met": "Met", "unsure": "Too close to call", "missed": "Missed"}
CANDIDATES = {"met": "Meets every goal", "unsure": "May meet every goal", "missed": "Falls short"}
TUNINGS = {
    "met": "The goals can be met",
    "unsure": "Close, but not sure",
    "missed": "Nothing meets every goal",
}
MOST_MEASURES = 12
_ALWAYS = ("success_rate", "win_share.0", "team_share.", "mean_turns", "tie_rate")


def who_played(points: list[Point]) -> str:
    counts, who = [p.games + p.failed for p in points], figures.bots(points[0].bots)
    fewest = f"{min(counts):,} to " if min(counts) < max(counts) else ""
    return f"{fewest}{counted(max(counts), 'game')} at each setting, by {who}"


def is_current(result: Exploration, setting: Setting) -> bool:
    return all(setting[option.name] == option.current for option in result.options)


def shown_measures(sweep: Sweep) -> list[tuple[str, str]]:
    """Ids and labels: wins and length, then whatever moved, with outcomes before details."""
    every = {key: m for point in sweep.points for key, m in point.measures.items()}
    happen = {k for point in sweep.points for k, m in point.measures.items() if m.estimate}
    keys = [key for start in _ALWAYS for key in every if key.startswith(start) and key in happen]
    effects = [effect for answer in sweep.answers for effect in answer.effects]
    keys += [effect.measure for effect in sorted(effects, key=lambda e: not e.outcome)]
    sizes = {point.players for point in sweep.points}
    if len(sizes) > 1:
        keys = [key for key in GAPS if key in every] + [k for k in keys if not k.startswith(WINS)]
    elif sizes == {2}:  # the second seat only mirrors the first
        keys = [key for key in keys if key != "win_share.1"]
    curves: dict[tuple[object, ...], str] = {}
    for key in keys:  # two measures with the same figures need one chart
        found = (point.measures.get(key) for point in sweep.points)
        curves.setdefault(tuple(each and each.estimate for each in found), key)
    shown = list(curves.values())[:MOST_MEASURES]
    return [(key, every[key].label) for key in shown]


def columns(goals: list[Target]) -> list[tuple[str, str]]:
    return [(goal.measure, goal.label) for goal in goals]


def question(answer: Sensitivity) -> str:
    name = "the number of players" if answer.option == PLAYERS else answer.option
    return f"Does {name} matter?"


def effects(answer: Sensitivity) -> list[str]:
    """What an option moves. Its details are told only if it moves nothing else."""
    outcomes = [effect for effect in answer.effects if effect.outcome]
    seats = [effect for effect in outcomes if effect.measure.startswith("win_share.")]
    told = [effect for effect in outcomes if effect not in seats[1:]] or answer.effects
    return [effect.message for effect in told]


def failures(points: list[Point]) -> list[tuple[Failure, list[str]]]:
    """Each line on which the rules failed, with the settings that led there."""
    found: dict[tuple[object, ...], tuple[Failure, list[str]]] = {}
    for point in points:
        for each in point.failures:
            _, settings = found.setdefault((each.kind, each.file, each.line), (each, []))
            if words(point.setting) not in settings:
                settings.append(words(point.setting))
    return list(found.values())


def wanted(goal: Target) -> str:
    low, high = (
        None if end is None else figures.in_unit(end, goal.unit) for end in (goal.low, goal.high)
    )
    if low and high:
        return f"{low} to {high}"
    return f"at least {low}" if low else f"at most {high}"


def troubles(played: Point) -> list[Measure]:
    """How often games crashed or did not end, if any did."""
    found = (played.measures.get(key) for key in BROKEN)
    return [measure for measure in found if measure and measure.estimate]
