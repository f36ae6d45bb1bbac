"""Two reports, set side by side, with a verdict."""

from collections.abc import Sequence

from playbench.engine.errors import InputError
from playbench.engine.version import VERSION
from playbench.engine.words import counted, series, span
from playbench.playtest.comparing import edits
from playbench.playtest.comparing.causes import Edited, explained
from playbench.playtest.comparing.changes import Pair, changes, unmatched
from playbench.playtest.comparing.model import Change, Comparison, Outcome, Side
from playbench.playtest.comparing.status import BAD, GOOD, Case, cases
from playbench.playtest.comparing.steps import ENOUGH, games_to_settle, named, next_steps
from playbench.playtest.findings.verdicts import points
from playbench.playtest.reporting.model import Game, Played, Report
from playbench.playtest.stats.intervals import FEWEST_GAMES

FORMAT = 1
MINOR = 0.4  # findings of less severity decide the verdict only if no others do
WINS = ("win_share.", "order_share.", "team_share.", "success_rate")  # a role may be rare
VAGUE = 0.5  # an interval that reaches so far rules out nothing


def _side(report: Report, counts: Sequence[int]) -> Side:
    tables: list[Played] = [report.table(count) for count in counts]
    return Side(**vars(report.game), seed=report.seed, training=report.training, tables=tables)


def _cautions(before: Report, after: Report, pairs: list[Pair], same_game: bool) -> list[str]:
    """What else differs, and could be taken for an effect of the rules."""
    found = ["The two games have the same rules and options."] * same_game
    for pair in pairs:
        old, new = (series(list(dict.fromkeys(t.bots))) for t in (pair.before, pair.after))
        if not (pair.before.has_decisions and pair.after.has_decisions):
            continue
        if pair.before.bots != pair.after.bots:
            found.append(f"The bots differ ({old}, then {new}), which alone can move any measure.")
        elif "trained" in pair.after.bots:
            if before.training != after.training:
                found.append("The bots trained for different lengths, which can move any measure.")
            if not pair.twins:
                found.append("The luck of training was not measured, and could explain a change.")
    if before.playbench != after.playbench:
        versions = f"{before.playbench} and {after.playbench}"
        found.append(f"The reports are from Playbench {versions}, whose bots may play differently.")
    return list(dict.fromkeys(found))


def _could_hide_flaws(pairs: list[Pair]) -> int | None:
    """The games of a second report that has too few to show that nothing else went wrong."""
    thin = (
        pair.after.games
        for pair in pairs
        if pair.after.games < ENOUGH
        and any(check.verdict == "too-few-games" for check in pair.after.checks)
    )
    return min(thin, default=None)


def _verdict(findings: list[Case], moved: int, pairs: list[Pair]) -> Outcome:
    news = [each for each in findings if each.status in GOOD + BAD]
    news = [each for each in news if each.severity >= MINOR] or news
    if news:
        good = {each.status in GOOD for each in news}
        mended = any(each.status == "fixed" for each in news)
        if good == {True} and not mended and _could_hide_flaws(pairs):
            return "too-few-games"
        return "mixed" if len(good) == 2 else "better" if True in good else "worse"
    if moved:
        return "different"
    fewest = min(table.games for pair in pairs for table in (pair.before, pair.after))
    return "too-few-games" if fewest < FEWEST_GAMES else "no-clear-change"


def _summary(findings: list[Case], measured: list[Change], pairs: list[Pair]) -> str:
    told = []
    for status in (*GOOD, *BAD):
        if titles := named([each for each in findings if each.status == status]):
            told.append(f"{status.capitalize()}: {titles}.")
    news = bool(told)
    if news and (games := _could_hide_flaws(pairs)):
        told.append(
            f"With only {counted(games, 'game')} after the change, a new flaw could go unseen."
        )
    told = told or ["No flaw was clearly fixed or introduced."]
    if still_open := named([each for each in findings if games_to_settle(each)]):
        told.append(f"Still open: {still_open}.")
    if moved := sum(change.significant for change in measured):
        return " ".join([*told, f"{moved} of {len(measured)} measures moved beyond noise."])
    # A finding has a test of its own, which its measure may pass alone and fail in the crowd.
    none = f"Of {counted(len(measured), 'measure')}, none moved beyond noise."
    told.append("Nothing else moved beyond noise." if news else none)
    ends = [abs(end) for c in measured if c.measure.startswith(WINS) for end in c.interval]
    if max(ends, default=0) >= VAGUE:
        told.append("These games cannot tell whether a share of wins moved.")
    elif any(ends):
        told.append(f"A share of wins could still have moved by {points(max(ends))}.")
    return " ".join(told)


def common(before: Sequence[int], after: Sequence[int]) -> list[int]:
    if shared := [count for count in before if count in after]:
        return shared
    raise InputError(
        f"The two have no number of players in common: the first is for {span(before)}, "
        f"and the second for {span(after)}."
    )


def _is_same(before: Game, after: Game) -> bool:
    return before.fingerprint == after.fingerprint and before.options == after.options


def judged(before: Report, after: Report, counts: Sequence[int]) -> tuple[list[Pair], list[Case]]:
    pairs = [Pair(before.table(count), after.table(count)) for count in counts]
    return pairs, cases(before, after, pairs, _is_same(before.game, after.game))


def compare_reports(before: Report, after: Report, counts: Sequence[int] = ()) -> Comparison:
    """For the given numbers of players, or all that both reports cover."""
    counts = counts or common(*([table.players for table in r.tables] for r in (before, after)))
    pairs, findings = judged(before, after, counts)
    same_game = _is_same(before.game, after.game)
    edited = Edited(
        edits.options(before.game.options, after.game.options),
        edits.files(before.game, after.game),
        other_bots=any(
            pair.before.bots != pair.after.bots
            or (pair.is_trained and before.training != after.training)
            for pair in pairs
            if pair.before.has_decisions and pair.after.has_decisions
        ),
    )
    measured = changes(pairs)
    verdict = _verdict(findings, sum(change.significant for change in measured), pairs)
    # More games are no remedy for rules that fail in every one.
    thin = verdict == "too-few-games" and all(p.before.games and p.after.games for p in pairs)
    return Comparison(
        format=FORMAT,
        playbench=VERSION,
        verdict=verdict,
        summary=_summary(findings, measured, pairs),
        cautions=_cautions(before, after, pairs, same_game),
        next_steps=next_steps(findings, after.seed, same_game=same_game, thin=thin),
        before=_side(before, counts),
        after=_side(after, counts),
        options=edited.options,
        files=edited.files,
        findings=[explained(case, edited) for case in findings],
        changes=measured,
        unmatched=unmatched(pairs),
    )
