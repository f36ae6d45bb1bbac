"""Runs every check, and asks whether other bots agree with each finding."""

from collections.abc import Callable

from playbench.engine.words import series
from playbench.playtest.findings import balance, cards, choices, flow, skill
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.failures import failures, soundness
from playbench.playtest.findings.verdicts import Check, Finding
from playbench.playtest.kinds import KINDS
from playbench.playtest.measuring.batches import Batch

Test = Callable[[Evidence, Batch], Check]

# These can be put to any batch of games, and so to other bots.
OF_A_BATCH: list[Test] = [
    flow.unfinished,
    balance.seats,
    balance.roles,
    flow.instant_wins,
    flow.ties,
    flow.decisions,
    flow.runaway,
    flow.elimination,
    cards.strong,
    cards.weak,
    cards.dead,
]
ANY_BOT_SHOWS = ("seat-advantage", "role-advantage", "instant-win", "strong-card", "weak-card")


def _who(evidence: Evidence, batch: Batch) -> str:
    if batch is evidence.second:
        return "bots trained from another seed"
    return "random players" if batch.names == ["random"] else f"the {batch.names[0]} strategy"


def _second_opinions(
    evidence: Evidence, finding: Finding, others: list[tuple[Batch, Check]]
) -> None:
    agree = []
    for batch, check in others:
        if check.kind == "dead-card" and batch.names == ["random"] and not check.findings:
            continue  # they play anything, which shows nothing
        who = _who(evidence, batch)
        if any(each.subject == finding.subject for each in check.findings):
            agree.append(who)
        elif check.verdict in ("fine", "flawed"):
            finding.notes.append(f"It depends on who plays. With {who}: {check.message}")
            if batch is evidence.second:
                finding.severity -= 0.2
        elif check.verdict == "too-few-games":
            finding.notes.append(f"The games with {who} neither confirm it nor rule it out.")
    if agree:
        finding.notes.insert(0, f"It also holds with {series(agree)}.")


def _with_every_bot(evidence: Evidence, test: Test) -> Check:
    check = test(evidence, evidence.main)
    others = [(batch, test(evidence, batch)) for batch in evidence.batches[1:]]
    if check.kind == "frequent-ties" and evidence.tally.simultaneous:
        # Copies of a strategy that all move at once make the same moves, and so tie.
        others = [pair for pair in others if pair[0].names in (["trained"], ["random"])]
    if check.findings and test in (balance.seats, balance.roles):
        real = [each for each in check.findings if not balance.is_habit(evidence, each)]
        doubt = f"{check.message} Other bots do not bear that out, so it may be this bot's habit."
        check = Check.flawed(*real) if real else Check(check.kind, "too-few-games", doubt)
    if check.findings:
        for finding in check.findings:
            if finding.of_main_bots:
                _second_opinions(evidence, finding, others)
        return check
    # Cheaper bots play many more games, so they can settle what the main ones leave open.
    unsettled = check.verdict == "too-few-games" and check.kind in ANY_BOT_SHOWS
    for batch, other in sorted(others, key=lambda pair: pair[0].names == ["random"]):
        stronger = skill.is_stronger(evidence, batch)
        if other.findings and (stronger or (unsettled and batch is not evidence.second)):
            main = f"The {evidence.main.names[0]} bot"
            why = "does not show it, but loses to that strategy" if stronger else "leaves it open"
            for finding in other.findings:
                finding.message += f" That is with {_who(evidence, batch)}."
                finding.notes.append(f"{main} {why}. {check.message}")
                finding.severity -= 0.05
                finding.witness = batch.names[0]
            return Check.flawed(*other.findings)
    check.notes = [f"With {_who(evidence, b)}: {c.message}" for b, c in others if c.findings]
    return check


def assess(evidence: Evidence) -> tuple[list[Finding], list[Check]]:
    """The findings and the verdicts for one table size."""
    found = failures(evidence)
    by_kind = {"crash": soundness(evidence, found)}
    if evidence.tally.games:
        judged = [_with_every_bot(evidence, test) for test in OF_A_BATCH]
        judged += [test(evidence) for test in (skill.luck, choices.dominant, choices.dead)]
        by_kind |= {check.kind: check for check in judged}
    if endless := [each for each in found if each.kind == "never-ends"]:
        # The check has looked into why they do not end, so its account is the one to give.
        for own in by_kind["never-ends"].findings if "never-ends" in by_kind else ():
            endless[0].evidence.append(f"In the report's own games, {own.message}")
            endless[0].severity = max(endless[0].severity, own.severity)
        by_kind["never-ends"] = Check("never-ends", "flawed", endless[0].message)
    checks = [by_kind[kind] for kind in KINDS if kind in by_kind]
    for check in checks:
        check.question = KINDS[check.kind].question
        found += check.findings
    for finding in found:
        kind = KINDS[finding.kind]
        finding.title, finding.hint = kind.title, finding.hint or kind.hint
        finding.players, finding.severity = evidence.variant.players, round(finding.severity, 3)
    return found, checks
