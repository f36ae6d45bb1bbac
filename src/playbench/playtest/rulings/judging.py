"""Whether switching a ruling changes a verdict. Two verdicts that merely differ do not show it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from playbench.engine.words import counted
from playbench.playtest.comparing.changes import Pair, changes
from playbench.playtest.comparing.comparison import judged
from playbench.playtest.comparing.model import Change
from playbench.playtest.comparing.status import Case, check_of, is_hole
from playbench.playtest.comparing.steps import ENOUGH
from playbench.playtest.findings.assessing import BY_TRIALS, NEED_SKILL
from playbench.playtest.findings.verdicts import Finding, few
from playbench.playtest.kinds import HOLES, NOTICES
from playbench.playtest.measuring.runs import bots_label
from playbench.playtest.reporting.model import Effect, Report, Switch, Table
from playbench.playtest.stats.measure import Measure

# Trials of choices, challengers and the rules check are too dear to run again for each ruling.
NOT_RETESTED = (*BY_TRIALS, *NOTICES, "weak-bots", "leak", "not-reproducible")
SETTLED = ("flawed", "fine")
UPSET = 0.1  # of the games: if so many more do not end, every other rate moves with that
NOT_TRAINED = "There was no time to train bots for this ruling, and they might play it otherwise."
AT_RANDOM = "Random players miss most flaws that need skill, so they cannot clear a ruling."
NO_SKILL = f"There was no time to train bots for this ruling. {AT_RANDOM}"


@dataclass
class Look:
    """The game as it is and with a ruling switched, both played by the same kind of bots."""

    usual: Report
    switched: Report
    rivals: int  # the switches that are tested, each of which is a chance of a false alarm
    same_games: int = 0  # how many were played on both sides, if every one went alike

    @property
    def tables(self) -> tuple[Table, Table]:
        after = self.switched.tables[0]
        return self.usual.table(after.players), after

    @property
    def is_upset(self) -> bool:
        """A game that never ends has no ties and no unfair seat, which is no cure for them."""
        before, after = map(_without_an_end, self.tables)
        return abs(after - before) > UPSET

    @property
    def lacks_skill(self) -> bool:
        """Where there is nothing to decide, random players are as good as any."""
        made = (table.measures.get("mean_decisions") for table in self.tables)
        return set(self.tables[1].bots) == {"random"} and any(m and m.estimate for m in made)

    @cached_property
    def moved(self) -> list[Change]:
        """The measures that differ by more than luck, as `compare` would have it."""
        return [each for each in changes([Pair(*self.tables)]) if each.significant]

    @cached_property
    def cases(self) -> list[Case]:
        found = filter(_is_retested, judged(self.usual, self.switched, [self.tables[1].players])[1])
        return [case for case in found if not self.is_upset or case.finding.kind in HOLES]

    def is_clear(self, case: Case) -> bool:
        """Whether the games themselves differ, by more than luck."""
        if case.status not in ("introduced", "fixed", "worsened", "eased"):
            return False
        if effect := case.effect:
            return bool(effect._replace(tests=effect.tests * self.rivals).direction)
        # With no figure to test, a question that was answered both ways may only be noise.
        gone = check_of(case.tables[1], case.finding.kind).verdict == "not-tested"
        return is_hole(case.finding) or gone

    @property
    def effects(self) -> list[Effect]:
        return [_effect(case) for case in self.cases if self.is_clear(case)]


def _without_an_end(table: Table) -> float:
    stopped = table.measures.get("unfinished_rate")
    lost = table.failed + (stopped.estimate * table.games if stopped else 0)
    return lost / max(1, table.games + table.failed)


def _is_retested(case: Case) -> bool:
    if case.finding.kind in NOT_RETESTED:
        return False
    if is_hole(case.finding):  # one that only the check met would be missed on the other side
        return bool(case.tables[0].failed)
    own = check_of(case.pair.before, case.finding.kind).verdict
    return bool(case.old) or case.finding.kind == "never-won" or own != "not-tested"


def _figures(case: Case) -> tuple[Measure | None, Measure | None]:
    if is_hole(case.finding):
        old, new = (side.get("failure_rate") for side in case.pair.measures)
        return old, new
    if not (effect := case.effect):
        return None, None
    if effect.old.label == effect.new.label:
        return effect.old, effect.new
    # The lead has passed to another seat. One seat's figures are easier to follow.
    label = (effect.new if case.new else effect.old).label
    sides = case.pair.shown_by(effect.bots[0] if effect.bots else None).measures
    old, new = (next((m for m in side.values() if m.label == label), None) for side in sides)
    return old or effect.old, new or effect.new


def _effect(case: Case) -> Effect:
    finding, (before, after) = case.finding, _figures(case)
    # A report has no "fine" for this kind: one win is enough to clear it.
    status: Any = "fixed" if finding.kind == "never-won" and not case.new else case.status
    return Effect(
        kind=finding.kind,
        subject=(case.old or finding).subject,
        title=finding.title,
        status=status,
        message=finding.message,
        where=finding.where if is_hole(finding) else None,
        example=case.new.example if case.new else None,
        bots=case.effect.bots if case.effect else case.pair.after.bots,
        before=before,
        after=after,
    )


def is_about(effect: Effect, finding: Finding) -> bool:
    if effect.kind != finding.kind:
        return False
    if is_hole(finding):
        return effect.where == finding.where
    return (
        finding.subject is None
        or finding.subject.type != "card"
        or (effect.subject == finding.subject)
    )


def _verdicts(table: Table, look: Look) -> dict[str, tuple[str, str]]:
    """For each question that the report settled: its verdict, and that with the switch."""
    return {
        check.kind: (check.verdict, check_of(look.tables[1], check.kind).verdict)
        for check in table.checks
        if check.verdict in SETTLED and check.kind not in NOT_RETESTED
    }


def _doubt(look: Look, verdicts: dict[str, tuple[str, str]], held: list[str]) -> str:
    """Why these games cannot show that no verdict changes, if they cannot."""
    games = min(table.games for table in look.tables)
    if look.is_upset:
        return "Far more games reach their end one way than the other, which hides all else."
    if games < ENOUGH or 2 * len(held) <= len(verdicts):
        return f"{counted(games, 'game')} on a side were too few to settle the questions again."
    unsure = [
        case.finding.title.lower()
        for case in look.cases
        if not (case.old and case.new)
        if case.new or case.status == "eased" or verdicts.get(case.finding.kind) == SETTLED
    ]
    if unsure:
        told = "; ".join(dict.fromkeys(unsure))
        return f"The two sides disagree, but these games do not settle it: {told}."
    return ""


def _sameness(look: Look) -> str:
    if not look.same_games:
        return ""
    return (
        f"With {bots_label(look.tables[1].bots)} bots, all {look.same_games:,} games went exactly "
        "as before, so they do not test the ruling. The case may be rare, these bots may "
        "avoid it, or the rules may not read the option."
    )


def _moves(look: Look) -> str:
    """That no verdict changes does not make it the same game."""
    if not look.moved or look.is_upset:
        return ""
    ways = [f"\u201c{c.label}\u201d {'rose' if c.difference > 0 else 'fell'}" for c in look.moved]
    return f"{counted(len(ways), 'measure')} moved by more than luck: {few(ways)}."


def bearing(report: Report, look: Look) -> list[Effect]:
    """What other bots show can change the report's verdict only if they started from it."""
    table = report.table(look.tables[1].players)
    findings = [each for each in report.findings if each.players == table.players]
    untested = {check.kind for check in table.checks if check.verdict == "not-tested"}

    def bears(effect: Effect) -> bool:
        found = any(is_about(effect, finding) for finding in findings)
        return found if effect.status != "introduced" else not (found or effect.kind in untested)

    return list(filter(bears, look.effects))


def _stands(effect: Effect, better: Look | None) -> bool:
    """Whether what cheaper bots showed counts. The report's own overrule them, if they played."""
    if effect.where:  # a crash is one whoever meets it
        return True
    said = check_of(better.tables[1], effect.kind).verdict if better else "too-few-games"
    if better and ((better.is_upset and effect.kind != "never-ends") or not effect.changes_verdict):
        return False
    if said == "too-few-games":
        return set(effect.bots) != {"random"} or effect.kind not in (*NEED_SKILL, "never-won")
    return said == ("flawed" if effect.status == "introduced" else "fine")


def verdict(report: Report, own: Look | None, cheap: Look | None = None) -> Switch:
    """From a look by the report's `own` kind of bots, one by `cheap` bots, or both."""
    look = own or cheap
    assert look
    before, after = look.tables
    verdicts = _verdicts(report.table(after.players), look)
    effects = bearing(report, own) if own else []
    told = {each.kind for each in effects}
    hints = [each for each in bearing(report, cheap) if each.kind not in told] if cheap else []
    effects += [each for each in hints if _stands(each, own)]
    hints = [each for each in hints if each.changes_verdict and each not in effects]
    changed = {each.kind for each in effects if each.changes_verdict}
    same = [kind for kind, (was, now) in verdicts.items() if was == now and kind not in changed]
    held = [] if look.is_upset else same
    doubt = _doubt(look, verdicts, held)
    if not own and after.bots[0] == "random":
        doubt = NO_SKILL
    elif look.lacks_skill:
        doubt = f"{doubt} {AT_RANDOM}".strip()
    unmet = _sameness(cheap or look)
    notes = [] if changed else [doubt, unmet, _moves(look)]
    notes += [NOT_TRAINED] * (not own and NO_SKILL not in notes)
    if cheap and hints:
        titles = "; ".join(dict.fromkeys(each.title.lower() for each in hints))
        notes.append(
            f"With {bots_label(cheap.tables[1].bots)} bots a verdict did change ({titles}), "
            f"{'which trained bots did not bear out' if own else 'so it is worth the whole test'}."
        )
    return Switch(
        players=after.players,
        verdict="changes" if changed else "not-tested" if doubt or unmet else "changes-none",
        message=" ".join(filter(None, notes)),
        bots=after.bots,
        games=[before.games + before.failed, after.games + after.failed],
        effects=effects,
        held=held,
        open=[kind for kind in verdicts if kind not in held and kind not in changed],
        commands=[],
    )
