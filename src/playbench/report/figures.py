"""Measures and findings in words, for the page and the terminal alike."""

from dataclasses import dataclass, field, replace

from playbench.engine.words import counted, series
from playbench.playtest.findings.verdicts import Finding, percent, percent_within, span
from playbench.playtest.reporting.measures import CHALLENGERS
from playbench.playtest.reporting.model import Edition, Learnt, People, Played, Table
from playbench.playtest.stats.measure import Measure, Measures

VERDICTS = {
    "flawed": "Flawed",
    "fine": "Fine",
    "too-few-games": "Too few games",
    "not-tested": "Not tested",
}
WORTH = {
    "too-good": "Too good",
    "worth-it": "Bots like it",
    "overrated": "Bots like it, but do better without",
    "harmless": "Seldom taken, but does little harm",
    "not-worth-it": "Not worth it",
    "open": "Seldom taken, and still open",
    "not-judged": "Seldom taken, and not judged",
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
    if measure.unit == "share" and 0 <= measure.low <= measure.high <= 1:
        return percent_within(measure.estimate, (measure.low, measure.high))
    return in_unit(measure.estimate, measure.unit)


def interval(measure: Measure) -> str:
    if measure.unit != "share" and measure.sample < 2:
        return "one sample"
    if measure.unit == "share":
        return span((measure.low, measure.high)).strip("()").replace("-", "\N{EN DASH}")
    low, high = (in_unit(end, measure.unit) for end in (measure.low, measure.high))
    if not measure.error and measure.low == measure.high:
        return "\N{PLUS-MINUS SIGN}0"
    # A narrow interval needs more digits than its figure has, or its ends would read alike.
    for digits in range(1, 7) if low == high and measure.unit == "number" else ():
        if (low := f"{measure.low:,.{digits}f}") != (high := f"{measure.high:,.{digits}f}"):
            break
    return f"{low} to {high}"


def then(before: Measure, after: Measure, told: str = "{}, then {}.") -> str:
    old, new = (
        f"{estimate(each)} ({interval(each)}) in {counted(each.sample, 'game')}"
        for each in (before, after)
    )
    return told.format(old, new).replace("\N{EN DASH}", "-")


def bots(names: list[str]) -> str:
    return f"{names[0]} bots" if len(set(names)) == 1 else f"{series(names)}, by seat"


def who_played(table: Played) -> str:
    return f"{counted(table.games, 'game')} by {bots(table.bots)}"


def _within(measure: Measure) -> str:
    return f"{estimate(measure)} {span((measure.low, measure.high))}"


def how_well(table: Table) -> str:
    """What the bots' matches showed, in a few sentences."""
    name, measures, rivals = table.bots[0], table.measures, table.contest == "competitive"
    if set(table.bots) == {"random"}:
        return "Random play misses most flaws that need skill." * table.has_decisions
    told = ["They solved the game."] * bool(table.learnt and table.learnt.learner == "solved")
    if len(set(table.bots)) == 1 and (own := measures.get(f"skill.{name}")):
        usual = percent(own.fair or 0)
        told.append(
            f"They win {_within(own)} against random players, where luck alone gives {usual}."
            if rivals
            else f"They win {_within(own)}, and random players win {usual}."
        )
    families = ("strategy.", "challenge.") if rivals else ("skill.", "challenge.")
    others = {
        key: each
        for key, each in measures.items()
        if key.startswith(families) and key not in (f"skill.{name}", "skill.random")
    }
    if others:
        family, _, best = (key := max(others, key=lambda key: others[key].lead)).partition(".")
        label = CHALLENGERS[best] if family == "challenge" else f"the {best} strategy"
        against = f" against them, where an even match is {percent(others[key].fair or 0)}" * rivals
        which = "Their best challenger" if len(others) > 1 else "Their one challenger"
        told.append(f"{which}, {label}, wins {_within(others[key])}{against}.")
    elif name == "trained" and not (table.learnt and table.learnt.learner == "solved"):
        told.append("No better player was tried against them. You can write one, as a @strategy.")
    if table.judge:
        told.append(f"The {table.judge} strategy is stronger, so it judges seats and roles.")
    return " ".join(told)


def judged(table: Table) -> Measures:
    """The table's measures, with the wins of seats and sides from whoever judged them."""
    own = next((each.measures for each in table.other_bots if each.bots == table.judge), {})
    families = (
        "win_share.",
        "order_share.",
        *["team_share.", "role_share."] * (not table.roles_dealt),
    )
    kept = {
        key: each for key, each in table.measures.items() if not (own and key.startswith(families))
    }
    return {key: each for key, each in own.items() if key.startswith(families)} | kept


def outcome(findings: int, tables: list[Table]) -> str:
    """A report's headline. It never says that there is no flaw while questions are open."""
    unsure = sum(check.verdict == "too-few-games" for table in tables for check in table.checks)
    unsure += sum(len(table.doubted) for table in tables)
    if findings:
        return counted(findings, "finding")
    return (
        f"no flaw found so far, with {counted(unsure, 'question')} open"
        if unsure
        else "no flaw found"
    )


def duration(table: Table, people: list[People]) -> str:
    for played in people:
        if played.current and (minutes := played.measures.get("minutes")):
            matches = f"{minutes.sample} match{'es' * (minutes.sample > 1)}"
            within = f" ({interval(minutes)})" * (minutes.sample > 1)
            return f"People took {estimate(minutes)} minutes{within}, in {matches} at the table."
    if not (waits := table.measures.get("mean_waits")):
        return ""
    timed = table.measures.get("mean_timed_seconds")
    if timed and not waits.estimate:
        return f"Its timed questions take {number(round(timed.estimate / 60, 1))} minutes."
    fixed = timed.estimate if timed else HANDLING * table.measures["mean_turns"].estimate
    also = "its timed questions" if timed else f"{HANDLING} seconds a turn for dice and pieces"
    quick, usual, slow = (max(1, round((fixed + each * waits.estimate) / 60)) for each in THINKING)
    told = (
        f"The table waits for {estimate(waits)} decisions ({interval(waits)}). With {THINKING[1]} "
        f"seconds for each, and {also}, a game takes about {counted(usual, 'minute')}."
    )
    paces = f" Quick players ({THINKING[0]} seconds each) take {counted(quick, 'minute')}, "
    paces += f"and slow ones ({THINKING[2]} seconds) take {slow}."
    return told + paces * (slow > 1.2 * quick + 1)


THINKING, HANDLING = (5, 15, 30), 5  # seconds for a decision, and for a turn
_LEARNERS = {
    "policy": " It scores each option with a small network.",
    "priorities": " It plays by priorities, and takes the first of these that it can:",
    "value": " It looks ahead, and judges the positions that it finds.",
}


def learning(table: Table) -> str:
    learnt = table.learnt
    if learnt and learnt.learner == "solved":
        return "The trained bot solved the game: it worked out every position."
    how = _LEARNERS.get(learnt.learner, "") if learnt else ""
    if learnt and learnt.learner == "priorities" and not learnt.habits:
        how = " It plays by a list of priorities."
    return f"The trained bot learnt from {table.trained_on:,} decisions.{how}"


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
            entries[key].also.append(" ".join([message, *finding.rulings]))
        else:
            entries[key] = Flaw(**vars(replace(finding, message=message)))
    return list(entries.values())
