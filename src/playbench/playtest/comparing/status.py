"""What became of each finding: fixed, introduced, or something between."""

from dataclasses import dataclass
from typing import get_args

from playbench.engine.words import counted
from playbench.playtest.comparing import rates, subjects
from playbench.playtest.comparing.changes import Pair
from playbench.playtest.comparing.effects import (
    BALANCE,
    SURE,
    EffectSize,
    appearances,
    effect_size,
    ware,
)
from playbench.playtest.comparing.model import Status
from playbench.playtest.findings.failures import FAILED
from playbench.playtest.findings.verdicts import Check, Finding, Subject
from playbench.playtest.kinds import HOLES
from playbench.playtest.reporting.model import Report, Table

FELT = 0.02  # a flaw that moves by less is much the same, however sure the move is
RARE = 5  # failures: with fewer, a run of the same rules could well meet none
MOST_FIXED = 0.5  # of the flawed side's games that the other must play, to say a hole is gone
OF_THE_BOTS = ("weak-bots",)  # these say nothing for or against the rules
# What the other report may say of a thing on offer, for its flaw to be gone.
SOUND = {
    "good-buy": ("overrated", "harmless", "not-worth-it", "open", "not-judged"),
    "bad-buy": ("too-good", "worth-it", "harmless"),
}
GOOD, BAD = ("fixed", "eased"), ("introduced", "worsened")


@dataclass
class Case:
    """One flaw in one or both reports, and what was made of it."""

    old: Finding | None
    new: Finding | None
    pair: Pair
    edited_in: list[str] | None = None  # None unless it is about a card, role or choice
    status: Status = "unsettled"
    effect: EffectSize | None = None
    instead: str = ""  # what the report without it says
    same_game: bool = False  # then no number of games will show a difference

    @property
    def finding(self) -> Finding:
        finding = self.new or self.old
        assert finding
        return finding

    @property
    def severity(self) -> float:
        return max(each.severity for each in (self.old, self.new) if each)

    @property
    def unedited(self) -> bool:
        return self.edited_in == []

    @property
    def tables(self) -> tuple[Table, Table]:
        """The one that has the flaw, and the other."""
        before, after = self.pair.before, self.pair.after
        return (after, before) if self.new else (before, after)

    @property
    def rests_on_training(self) -> bool:
        """Whether its figure is from trained bots. A duel names no one kind of bot."""
        if self.effect is None or not self.pair.is_trained:
            return False
        return self.effect.bots in ([], self.pair.after.bots)

    @property
    def apparent(self) -> int:
        """The way in which the figure must move, to explain that only one report names it."""
        return 1 if self.new else -1


def _identity(finding: Finding) -> tuple[object, ...]:
    """A lead that passes to another seat or card is the same flaw, and lines move with edits."""
    subject = None if finding.kind in (*BALANCE, *OF_THE_BOTS, "swingy-deck") else finding.subject
    source = (finding.where or "").partition(": ")[2] if is_hole(finding) else ""
    return finding.kind, subject and subject.id, source


def is_hole(finding: Finding) -> bool:
    """Games that reach the turn limit are measured, like any other flaw. A hang is a hole."""
    return finding.severity == FAILED or (finding.kind in HOLES and finding.kind != "never-ends")


def _by_identity(findings: list[Finding], players: int) -> dict[tuple[object, ...], Finding]:
    found: dict[tuple[object, ...], Finding] = {}
    for finding in findings:
        # Every version leaves the other versions' lines unreached.
        if finding.players == players and finding.kind != "unreached-rule":
            found.setdefault(_identity(finding), finding)
    return found


def check_of(table: Table, kind: str) -> Check:
    kind = "strong-card" if kind == "swingy-deck" else kind  # whose cards it gathers
    untested = Check(kind, "not-tested", "This report did not test it.")
    if not table.games:
        untested = Check(kind, "too-few-games", "No game could be played to its end.")
    return next((check for check in table.checks if check.kind == kind), untested)


def _hole_is_absent(flawed: Table, other: Table) -> bool:
    enough = other.games >= max(1, MOST_FIXED * flawed.games)
    # A hang ends its run, so a few failures can stand for many.
    failed = flawed.failed
    due = failed * max(1, other.games / max(1, flawed.games + failed))
    return enough and not 0 < due < RARE


def _has_gone(case: Case, subject: Subject) -> bool:
    """What no edit names may be missing only because these bots, or these deals, never met it."""
    flawed, other = case.tables
    if not case.unedited:
        return True
    chance = (flawed.games / max(1, flawed.games + other.games)) ** (
        appearances(flawed, subject) or 0
    )
    return not case.pair.is_trained and 2 * chance < SURE


def _is_sound_buy(case: Case) -> bool:
    """Its own verdict counts, since that on all the buys may be held up by another."""
    found = ware(case.tables[1], case.finding.subject)
    return found is not None and found.worth in SOUND.get(case.finding.kind, ())


def _is_cleared(case: Case, check: Check) -> bool:
    """Whether the second report shows that a flaw which shrank is no longer one."""
    kind, pair = case.finding.kind, case.pair.shown_by(case.finding.witness)
    if kind not in rates.RATES:
        return check.verdict in ("fine", "flawed") or _is_sound_buy(case)
    # The check may be of other bots than those that showed the flaw.
    fine = check.verdict == "fine" and pair is case.pair
    return fine or rates.is_harmless(kind, pair.measures[1])


def _one_sided(case: Case) -> Status:
    finding, (flawed, other) = case.finding, case.tables
    certain: Status = "introduced" if case.new else "fixed"
    if is_hole(finding):
        case.instead = f"It did not happen in {counted(other.games, 'game')}."
        return certain if _hole_is_absent(flawed, other) else "unsettled"
    check, subject = check_of(other, finding.kind), finding.subject
    case.instead = check.message
    if not other.games or finding.kind in OF_THE_BOTS:
        return "unsettled"
    if subject and subject.type in ("card", "choice"):
        if appearances(flawed, subject) is not None and appearances(other, subject) is None:
            case.instead = f"The {subject.type} {subject.id} does not come up."
            return certain if _has_gone(case, subject) else "unsettled"
        if check.verdict == "flawed":
            case.instead = f"The {subject.type} {subject.id} does not stand out."
    case.effect = effect_size(finding, case.pair, any_bots=True, unedited=case.unedited)
    if case.effect is None:
        # The question has gone, as that of fair seats does when players start to cooperate.
        moot = check.verdict == "not-tested" and flawed.contest != other.contest
        gone = check.verdict == "not-tested" and bool(case.edited_in) and finding.kind in BALANCE
        cleared = (check.verdict == "fine" or _is_sound_buy(case)) and not case.unedited
        return certain if moot or gone or cleared else "unsettled"
    if case.effect.direction != case.apparent:
        return "unsettled"
    return certain if case.new or _is_cleared(case, check) else "eased"


def _two_sided(case: Case) -> Status:
    if not is_hole(case.finding):
        case.effect = effect_size(case.finding, case.pair, any_bots=False, unedited=case.unedited)
    if not case.effect or not case.effect.direction or abs(case.effect.worse.size) < FELT:
        return "remains"
    return "worsened" if case.effect.direction > 0 else "eased"


def _uncover(found: list[Case]) -> None:
    """Once the card that decided games is mended, the next in line counts for more, unedited."""
    for case in found:
        kind, subject = case.finding.kind, case.finding.subject
        if case.status == "introduced" and kind in ("strong-card", "weak-card") and case.unedited:
            mended = [
                each for each in found if each.finding.kind == kind and each.status == "fixed"
            ]
            milder = any(each.severity > case.severity for each in mended)
            if milder and subject and appearances(case.pair.before, subject) is not None:
                case.status = "uncovered"


def cases(before: Report, after: Report, pairs: list[Pair], same_game: bool) -> list[Case]:
    """News first, and the worst of each status first."""
    found = []
    for pair in pairs:
        old, new = (_by_identity(each.findings, pair.after.players) for each in (before, after))
        # A hole whose line was edited, and still fails, is the same hole.
        for key in [key for key in old if key not in new and is_hole(old[key])]:
            if heir := next((k for k in new if k not in old and k[0] == key[0]), None):
                old[heir] = old.pop(key)
        own = [Case(old.get(key), new.get(key), pair, same_game=same_game) for key in old | new]
        for case in own:
            if (subject := case.finding.subject) and subject.type in subjects.NAMED:
                case.edited_in = subjects.edited_in(subject, before.game, after.game)
            both = case.old and case.new
            case.status = _two_sided(case) if both else _one_sided(case)
            if same_game:
                case.status = "remains" if both else "unsettled"
        _uncover(own)
        found += own
    return sorted(found, key=lambda case: (get_args(Status).index(case.status), -case.severity))
