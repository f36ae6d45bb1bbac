"""Two reports, set side by side, with a verdict."""

from collections.abc import Sequence

from playbench.engine.errors import InputError
from playbench.engine.version import VERSION
from playbench.engine.words import counted, series, span
from playbench.playtest.comparing import edits
from playbench.playtest.comparing.changes import Pair, changes, unmatched
from playbench.playtest.comparing.model import Change, Comparison, FindingStatus, Outcome, Side
from playbench.playtest.comparing.status import statuses
from playbench.playtest.findings.verdicts import points
from playbench.playtest.reporting.model import Played, Report
from playbench.playtest.stats.intervals import FEWEST_GAMES

FORMAT = 1
MINOR = 0.4  # findings of less severity decide the verdict only if no others do
WINS = ("win_share.", "order_share.", "team_share.", "success_rate")  # a role may be rare
ENOUGH = 100  # games: with fewer, a new flaw of some size can go unseen
_GOOD, _BAD = ("fixed", "eased"), ("introduced", "worsened")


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


def _verdict(findings: list[FindingStatus], moved: int, pairs: list[Pair]) -> Outcome:
    news = [each for each in findings if each.status in _GOOD + _BAD]
    news = [each for each in news if each.severity >= MINOR] or news
    if news:
        good = {each.status in _GOOD for each in news}
        mended = any(each.status == "fixed" for each in news)
        if good == {True} and not mended and _could_hide_flaws(pairs):
            return "too-few-games"
        return "mixed" if len(good) == 2 else "better" if True in good else "worse"
    if moved:
        return "different"
    fewest = min(table.games for pair in pairs for table in (pair.before, pair.after))
    return "too-few-games" if fewest < FEWEST_GAMES else "no-clear-change"


def _titles(findings: list[FindingStatus]) -> list[str]:
    """As in "a card is too strong (Dragon)"."""
    named: dict[str, dict[str, None]] = {}
    for finding in findings:
        names, subject = named.setdefault(finding.title.lower(), {}), finding.subject
        if subject and subject.type in ("card", "choice"):
            names[str(subject.id)] = None
    return [f"{title} ({', '.join(names)})" if names else title for title, names in named.items()]


def _summary(findings: list[FindingStatus], measured: list[Change], pairs: list[Pair]) -> str:
    told = []
    for status in (*_GOOD, *_BAD):
        if titles := _titles([each for each in findings if each.status == status]):
            told.append(f"{status.capitalize()}: {'; '.join(titles)}.")
    if told and (games := _could_hide_flaws(pairs)):
        told.append(
            f"With only {counted(games, 'game')} after the change, a new flaw could go unseen."
        )
    told = told or ["No flaw was clearly fixed or introduced."]
    if moved := sum(change.significant for change in measured):
        return " ".join([*told, f"{moved} of {len(measured)} measures moved beyond noise."])
    told.append(f"Of {counted(len(measured), 'measure')}, none moved beyond noise.")
    ends = [abs(end) for c in measured if c.measure.startswith(WINS) for end in c.interval]
    if any(ends):
        told.append(f"A share of wins could still have moved by {points(min(1, max(ends)))}.")
    return " ".join(told)


def common(before: Sequence[int], after: Sequence[int]) -> list[int]:
    if shared := [count for count in before if count in after]:
        return shared
    raise InputError(
        f"The two have no number of players in common: the first is for {span(before)}, "
        f"and the second for {span(after)}."
    )


def compare_reports(before: Report, after: Report, counts: Sequence[int] = ()) -> Comparison:
    """For the given numbers of players, or all that both reports cover."""
    counts = counts or common(*([table.players for table in r.tables] for r in (before, after)))
    pairs = [Pair(before.table(count), after.table(count)) for count in counts]
    options = edits.options(before.game.options, after.game.options)
    same_game = not options and before.game.fingerprint == after.game.fingerprint
    measured = changes(pairs)
    findings = statuses(before.findings, after.findings, pairs, same_game)
    return Comparison(
        format=FORMAT,
        playbench=VERSION,
        verdict=_verdict(findings, sum(change.significant for change in measured), pairs),
        summary=_summary(findings, measured, pairs),
        cautions=_cautions(before, after, pairs, same_game),
        before=_side(before, counts),
        after=_side(after, counts),
        options=options,
        files=edits.files(before.game, after.game),
        findings=findings,
        changes=measured,
        unmatched=unmatched(pairs),
    )
