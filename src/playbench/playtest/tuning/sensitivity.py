"""Does this option matter? The answer is yes, no within a margin, or too few games."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from playbench.playtest.comparing.changes import difference
from playbench.playtest.findings.verdicts import percent, points
from playbench.playtest.reporting.measures import aligned
from playbench.playtest.reporting.model import Setting
from playbench.playtest.stats import shifts
from playbench.playtest.stats.intervals import FEWEST_GAMES
from playbench.playtest.stats.measure import Measure
from playbench.playtest.stats.shifts import Shift
from playbench.playtest.tuning.axes import PLAYERS, Axis, words
from playbench.playtest.tuning.model import Effect, Point, Sensitivity
from playbench.playtest.tuning.sampling import GAPS, RETRAINED

# What players would notice, in the order in which it is told. The other measures are details.
WINS = ("win_share.", "order_share.", "team_share.", "role_share.")
OUTCOMES = (
    "failure_rate",
    "unfinished_rate",
    "success_rate",
    *WINS,
    *GAPS,
    "mean_turns",
    "tie_rate",
    "no_choice_win_rate",
    "early_win_rate",
    "early_out_rate",
    "choice_rate",
)
# A change matters from the first size, and is ruled out below the second.
SHARES = (0.03, 0.06)
NUMBERS = (0.05, 0.10)  # as parts of the larger of the two
SAME_GAMES = 50  # unchanged, before a change to 6% of all games is ruled out


class Contrast(NamedTuple):
    """One measure at two settings that differ in one option."""

    option: str
    key: str
    settings: tuple[Setting, Setting]
    measures: tuple[Measure, Measure]
    shift: Shift

    def _limits(self) -> tuple[float, float]:
        if self.key == "failure_rate":
            return 0, SHARES[1]
        if self.measures[0].unit != "number":
            return SHARES
        scale = max(abs(measure.estimate) for measure in self.measures)
        return NUMBERS[0] * scale, NUMBERS[1] * scale

    @property
    def is_large(self) -> bool:
        return abs(self.shift.size) >= self._limits()[0]

    @property
    def reach(self) -> float:
        return max(map(abs, self.shift.interval))

    @property
    def is_ruled_out(self) -> bool:
        return self.shift.games >= FEWEST_GAMES and self.reach <= self._limits()[1]


def _contrasts(axis: Axis, played: list[Point], deviations: dict[str, float]) -> Iterator[Contrast]:
    for one, other in combinations(played, 2):
        here, there = one.setting, other.setting
        if [name for name in here if here[name] != there[name]] != [axis.name]:
            continue
        old, new = aligned(one.measures, other.measures)
        # A share of the wins means something else at another table size, but its gap does not.
        skipped = (*WINS, "halfway_leader_wins") if axis.name == PLAYERS else tuple(GAPS)
        for key in old:
            if key in new and not key.startswith(skipped):
                deviation = shifts.cautious(deviations.get(key, 0), RETRAINED)
                moved = shifts.shift(old[key], new[key], deviation)
                yield Contrast(axis.name, key, (here, there), (old[key], new[key]), moved)


def _figure(measure: Measure) -> str:
    value = measure.estimate
    if measure.unit == "number":
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return percent(value) if measure.unit == "share" else f"{100 * value:.1f}"


def _effect(contrast: Contrast, p: float) -> Effect:
    old, new = contrast.measures
    here, there = (words({contrast.option: each[contrast.option]}) for each in contrast.settings)
    rest = words({k: v for k, v in contrast.settings[0].items() if k != contrast.option})
    told = f"{_figure(old)} with {here}, and {_figure(new)} with {there}"
    return Effect(
        **vars(difference(contrast.key, old, new, contrast.shift, p)),
        outcome=contrast.key.startswith(OUTCOMES),
        settings=list(contrast.settings),
        estimates=[old.estimate, new.estimate],
        message=f"{new.label}: {told}{f' (at {rest})' if rest else ''}.",
    )


def _rank(key: str) -> int:
    return next((n for n, start in enumerate(OUTCOMES) if key.startswith(start)), len(OUTCOMES))


def _margins(outcomes: list[Contrast]) -> str:
    shares = [each.reach for each in outcomes if each.measures[0].unit != "number"]
    turns = [each.reach for each in outcomes if each.key == "mean_turns"]
    return f"wins and ties by {points(min(1, max(shares)))}, and length by {max(turns):.1f} turns"


def _answer(name: str, tested: list[tuple[Contrast, float]]) -> Sensitivity:
    clear = [(each, p) for each, p in tested if p < shifts.FALSE_ALARMS and each.is_large]
    largest: dict[str, Effect] = {}
    for each, p in sorted(clear, key=lambda c: (_rank(c[0].key), -abs(c[0].shift.size), c[0].key)):
        largest.setdefault(each.key, _effect(each, p))
    effects = list(largest.values())
    outcomes = [each for each, _ in tested if each.key.startswith(OUTCOMES)]
    crashes = [each for each in outcomes if each.key == "failure_rate"]
    games = min(each.shift.games for each in crashes)
    if any(effect.outcome for effect in effects):
        verdict, message = "matters", "Yes, it matters."
    elif any(m.estimate == 1 for each in crashes for m in each.measures):
        verdict, message = "too-few-games", "No game could be played to its end at some settings."
    elif games >= SAME_GAMES and not any(each.shift.size for each, _ in tested):
        # Each setting has the same deals and rolls, so the option changed none of the games.
        verdict = "does-not-matter"
        message = f"No. It changed nothing in {games:,} games, so any effect is rare."
    elif not all(each.is_ruled_out for each in outcomes):
        verdict = "too-few-games"
        message = f"Too few games to tell. It could still move {_margins(outcomes)}. Raise --games."
    else:
        verdict = "does-not-matter"
        message = f"No, not to how games turn out. At most it moves {_margins(outcomes)}."
    return Sensitivity(option=name, verdict=verdict, message=message, effects=effects)


def sensitivities(
    axes: Sequence[Axis], played: list[Point], deviations: dict[str, float]
) -> list[Sensitivity]:
    """One for each option, from every pair of its values at each value of the other."""
    contrasts = [each for axis in axes for each in _contrasts(axis, played, deviations)]
    chances = shifts.corrected([(*each.measures, each.shift) for each in contrasts])
    tested = list(zip(contrasts, chances, strict=True))
    return [_answer(a.name, [pair for pair in tested if pair[0].option == a.name]) for a in axes]
