"""What became of each finding: fixed, introduced, or something between."""

from dataclasses import replace
from typing import get_args

from playbench.engine.words import counted
from playbench.playtest.comparing.changes import Pair
from playbench.playtest.comparing.effects import BALANCE, comes_up, effect_size
from playbench.playtest.comparing.model import FindingStatus, Status
from playbench.playtest.findings.failures import FAILED
from playbench.playtest.findings.verdicts import Check, Finding
from playbench.playtest.kinds import HOLES
from playbench.playtest.reporting.model import Table

FELT = 0.02  # a flaw that moves by less is much the same, however sure the move is
RARE = 5  # failures: with fewer, a run of the same rules could well meet none
MOST_FIXED = 0.5  # of the flawed side's games that the other must play, to say a hole is gone


def _identity(finding: Finding) -> tuple[object, ...]:
    """An advantage that passes to another seat is the same flaw, and lines move with edits."""
    subject = None if finding.kind in BALANCE else finding.subject
    source = (finding.where or "").partition(": ")[2] if _is_hole(finding) else ""
    return finding.kind, subject and subject.id, source


def _is_hole(finding: Finding) -> bool:
    """Games that reach the turn limit are measured, like any other flaw. A hang is a hole."""
    return finding.severity == FAILED or (finding.kind in HOLES and finding.kind != "never-ends")


def _by_identity(findings: list[Finding], players: int) -> dict[tuple[object, ...], Finding]:
    found: dict[tuple[object, ...], Finding] = {}
    for finding in findings:
        # Every version leaves the other versions' lines unreached.
        if finding.players == players and finding.kind != "unreached-rule":
            found.setdefault(_identity(finding), finding)
    return found


def _check(table: Table, kind: str) -> Check:
    untested = Check(kind, "too-few-games", "No game could be played to its end.")
    return next((check for check in table.checks if check.kind == kind), untested)


def _hole_is_absent(flawed: Table, other: Table) -> tuple[bool, str]:
    told = f"It did not happen in {counted(other.games, 'game')}."
    enough = other.games >= max(1, MOST_FIXED * flawed.games)
    # A hang ends its run, so a few failures can stand for many.
    failed = flawed.failed
    due = failed * max(1, other.games / max(1, flawed.games + failed))
    return enough and not 0 < due < RARE, told


def _one_sided(finding: Finding, pair: Pair, was_there: bool) -> tuple[Status, str]:
    """The status of a finding that only one report has, and what the other says instead."""
    flawed, other = (pair.before, pair.after) if was_there else (pair.after, pair.before)
    certain: Status = "fixed" if was_there else "introduced"
    partly: Status = "eased" if was_there else "introduced"
    if _is_hole(finding):
        absent, told = _hole_is_absent(flawed, other)
        return certain if absent else "unsettled", told
    check, subject = _check(other, finding.kind), finding.subject
    if not other.games:
        return "unsettled", check.message
    told = check.message
    if subject and subject.type in ("card", "choice"):
        if not comes_up(other, subject):
            return certain, f"The {subject.type} {subject.id} does not come up."
        if check.verdict == "flawed":
            told = f"The {subject.type} {subject.id} does not stand out."
    measured = effect_size(finding, pair, any_bots=True)
    if measured is None:
        # The question has gone, as that of fair seats does when players start to cooperate.
        moot = check.verdict == "not-tested" and flawed.contest != other.contest
        return certain if moot or check.verdict == "fine" else "unsettled", told
    if measured.direction != (-1 if was_there else 1):
        return "unsettled", told
    return partly if check.verdict == "too-few-games" else certain, told


def _status(old: Finding | None, new: Finding | None, pair: Pair, same_game: bool) -> FindingStatus:
    finding = new or old
    assert finding
    if old and new:
        measured = None if _is_hole(finding) else effect_size(finding, pair, any_bots=False)
        direction = measured.direction if measured and abs(measured.worse.size) >= FELT else 0
        status: Status = "worsened" if direction > 0 else "eased"
        status = status if direction and not same_game else "remains"
        before, after = old.message, new.message
    else:
        status, told = _one_sided(finding, pair, was_there=new is None)
        status = "unsettled" if same_game else status
        before, after = (finding.message, told) if old else (told, finding.message)
    severity = max(each.severity for each in (old, new) if each)
    shown = replace(finding, severity=severity, example=new.example if new else None)
    return FindingStatus(**vars(shown), status=status, before=before, after=after)


def _uncover(found: list[FindingStatus], pair: Pair) -> None:
    """Once the card that decided games is mended, the next in line counts for more, unedited."""
    for entry in found:
        if entry.status == "introduced" and entry.kind in ("strong-card", "weak-card"):
            mended = [f for f in found if f.kind == entry.kind and f.status == "fixed"]
            milder = any(each.severity > entry.severity for each in mended)
            if milder and entry.subject and comes_up(pair.before, entry.subject):
                entry.status = "uncovered"


def statuses(
    before: list[Finding], after: list[Finding], pairs: list[Pair], same_game: bool
) -> list[FindingStatus]:
    """News first, and the worst of each status first."""
    found = []
    for pair in pairs:
        old, new = (_by_identity(each, pair.after.players) for each in (before, after))
        # A hole whose line was edited, and still fails, is the same hole.
        for key in [key for key in old if key not in new and _is_hole(old[key])]:
            if heir := next((k for k in new if k not in old and k[0] == key[0]), None):
                old[heir] = old.pop(key)
        own = [_status(old.get(key), new.get(key), pair, same_game) for key in old | new]
        _uncover(own, pair)
        found += own
    return sorted(found, key=lambda entry: (get_args(Status).index(entry.status), -entry.severity))
