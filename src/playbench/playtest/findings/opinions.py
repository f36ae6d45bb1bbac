"""Puts a test to every bot that played, and says where they really differ."""

from collections.abc import Callable

from playbench.engine.words import series
from playbench.playtest.findings import balance, flow
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.verdicts import Check, Finding, differ, share
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.tally import Total
from playbench.playtest.stats.ratio import Ratio

Test = Callable[[Evidence, Batch], Check]

ANY_BOT_SHOWS = ("seat-advantage", "role-advantage", "instant-win", "strong-card", "weak-card")
HABIT = (
    "Other bots do not bear that out, so it may be this bot's habit. A @strategy would settle it."
)
DEDUCTION = (
    "But the sides are secret, and the trained bot is poor at working out who is who. No other "
    "bot bears the figure out. A @strategy that deduces would settle it."
)
_TOTALS: dict[str, Total] = {
    "never-ends": "unfinished",
    "instant-win": "won before any choice",
    "frequent-ties": "tie",
    "no-decisions": "turns with a choice",
    "early-elimination": "out early",
}


def who(evidence: Evidence, batch: Batch) -> str:
    if batch is evidence.second:
        return "bots trained from another seed"
    named = {"random": "random players", "trained": "the trained bot"}
    return named.get(batch.names[0], f"the {batch.names[0]} strategy")


def _figure(finding: Finding, batch: Batch) -> Ratio:
    """What a finding rests on, in any batch."""
    tally, subject = batch.tally, finding.subject
    if finding.kind == "runaway-leader":
        return flow.leader(tally, batch.variant.rules.has_progress, flow.HALFWAY)[0]
    if not subject:
        return tally.game[_TOTALS[finding.kind]]
    if isinstance(subject.id, int):
        return tally.positions("seat" if subject.type == "seat" else "order").won[subject.id]
    if subject.type != "card":
        return tally.sides("team" if subject.type == "team" else "role").won[subject.id]
    return (tally.played if finding.kind == "dead-card" else tally.drawn)[subject.id]


def _compare(
    evidence: Evidence, finding: Finding, own: Batch, others: list[tuple[Batch, Check]]
) -> None:
    agree, unsure = [], []
    for batch, check in others:
        if check.kind == "dead-card" and batch.names == ["random"] and not check.findings:
            continue  # they play anything, which shows nothing
        if any(each.subject == finding.subject for each in check.findings):
            agree.append(who(evidence, batch))
        elif check.verdict == "not-tested":
            continue
        elif differ(_figure(finding, own), figure := _figure(finding, batch)):
            is_share = finding.kind not in ("strong-card", "weak-card", "instant-win")
            told = f", it is {share(figure)}." if is_share else f": {check.message}"
            finding.notes.append(f"It depends on who plays. With {who(evidence, batch)}{told}")
            finding.severity -= 0.2 * (batch is evidence.second)
        else:
            unsure.append(who(evidence, batch))
    if agree:
        finding.notes.insert(0, f"It also holds with {series(agree)}.")
    if unsure:
        finding.notes.append(f"The games with {series(unsure)} neither confirm it nor rule it out.")


def _credit(evidence: Evidence, check: Check, batch: Batch, why: str) -> Check:
    for finding in check.findings:
        finding.message += f" That is with {who(evidence, batch)}{why}."
        finding.witness = batch.names[0]
    if check.findings:
        return Check.flawed(*check.findings)
    if check.verdict != "not-tested":
        check.message += f" That is with {who(evidence, batch)}{why}."
    return check


def with_every_bot(evidence: Evidence, test: Test, lead: Batch, best: Batch) -> Check:
    """`lead` gives the verdict. A flaw that the `best` player shows counts too."""
    check = test(evidence, lead)
    others = [(batch, test(evidence, batch)) for batch in evidence.batches if batch is not lead]
    if check.kind == "frequent-ties" and evidence.tally.simultaneous:
        # Copies of a strategy that all move at once make the same moves, and so tie.
        others = [pair for pair in others if pair[0].names in (["trained"], ["random"])]
    if check.findings and test in (balance.seats, balance.roles) and lead is evidence.main:
        real = [each for each in check.findings if not balance.is_habit(evidence, each)]
        why = DEDUCTION if balance.takes_deduction(evidence) else HABIT
        doubt = Check(check.kind, "not-tested", f"{check.message} {why}", doubted=True)
        check = Check.flawed(*real) if real else doubt
    for finding in (each for each in check.findings if each.of_main_bots):
        _compare(evidence, finding, lead, others)
    stronger = f", which beats {who(evidence, evidence.main)}"
    if not check.findings:
        check.notes = [f"With {who(evidence, b)}: {c.message}" for b, c in others if c.findings]
    if lead is not evidence.main:
        return _credit(evidence, check, lead, stronger)
    if check.findings:
        return check
    # Cheaper bots play many more games, so they can settle what the main ones leave open.
    unsettled = check.verdict == "too-few-games" and check.kind in ANY_BOT_SHOWS
    for batch, other in sorted(others, key=lambda pair: pair[0].names == ["random"]):
        if batch is evidence.second:
            continue
        shown = [f for f in other.findings if not differ(_figure(f, lead), _figure(f, batch))]
        if shown := other.findings if batch is best else shown * unsettled:
            main = who(evidence, lead)
            for finding in shown:
                finding.notes.append(f"With {main}: {check.message}")
                finding.severity -= 0.05
            return _credit(evidence, Check.flawed(*shown), batch, stronger * (batch is best))
    return check
