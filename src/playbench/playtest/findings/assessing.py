"""Runs every check, and asks whether other bots agree with each finding."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from playbench.playtest.evidence import Evidence
from playbench.playtest.findings import balance, cards, choices, flow, skill
from playbench.playtest.findings.kinds import KINDS
from playbench.playtest.findings.verdicts import Check, Finding, games_at, share, strictness
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.tally import Ratio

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


def _who(evidence: Evidence, batch: Batch) -> str:
    if batch is evidence.second:
        return "bots trained from another seed"
    return "random players" if batch.names == ["random"] else f"the {batch.names[0]} strategy"


def _stronger(evidence: Evidence, batch: Batch) -> bool:
    """Whether a game's own strategy beat the main bot, and so is the better witness."""
    trial = evidence.against_main.get(batch.names[0])
    if trial is None:
        return False
    return skill.edge(evidence, trial, evidence.tally).interval(strictness(evidence))[0] > 0


def _second_opinions(
    evidence: Evidence, finding: Finding, others: list[tuple[Batch, Check]]
) -> None:
    agree = []
    for batch, check in others:
        who = _who(evidence, batch)
        if any(each.subject == finding.subject for each in check.findings):
            agree.append(who)
        elif check.verdict in ("fine", "flawed"):
            finding.notes.append(f"This changes with {who}. {check.message}")
            if batch is evidence.second:
                finding.severity -= 0.2
        elif check.verdict == "too-few-games":
            finding.notes.append(f"The games with {who} neither confirm it nor rule it out.")
    if agree:
        finding.notes.insert(0, f"It also holds with {', and with '.join(agree)}.")


def _with_every_bot(evidence: Evidence, test: Test) -> tuple[Check, list[str]]:
    """The verdict, and the flaws that only other bots showed."""
    check = test(evidence, evidence.main)
    others = [(batch, test(evidence, batch)) for batch in evidence.batches[1:]]
    for batch, other in others:
        if other.findings and not check.findings and _stronger(evidence, batch):
            others = [pair for pair in others if pair[0] is not batch]
            for finding in other.findings:
                finding.message += f" That is with {_who(evidence, batch)}."
                finding.notes.append(
                    f"The trained bot does not show it, but loses to that strategy. {check.message}"
                )
            return Check.flawed(*other.findings), []
    for finding in check.findings:
        # The effect of a random pick is measured once, not by each batch.
        if not finding.message.startswith((cards.VERBS["picked"], cards.VERBS["received"])):
            _second_opinions(evidence, finding, others)
    if check.findings:
        return check, []
    return check, [f"With {_who(evidence, b)}: {c.message}" for b, c in others if c.findings]


def failures(evidence: Evidence) -> list[dict[str, Any]]:
    """What went wrong in the batches, and then what else the rules check found."""
    found: dict[tuple[str, int | None], dict[str, Any]] = {}
    for batch in evidence.batches:
        games = batch.tally.games + batch.tally.failed
        for broken in batch.tally.broken.values():
            failure, rate = broken.failure, Ratio(top=broken.count, tops=broken.count).over(games)
            where = f"{failure.where}: {failure.source}".removesuffix(": ")
            if failure.kind == "never-ends":
                often = f"It was seen {broken.count} times before those games were given up."
            else:
                often = f"It happens in {share(rate, f'of {games_at(batch.variant.players)}')}"
                often += f" with {' and '.join(batch.names)} bots. Those games count for nothing."
            finding = Finding(failure.kind, failure.message, 1, [often], where=where)
            finding.example = batch.replay(broken.number)
            found.setdefault((failure.kind, failure.line), _plain(evidence, finding))
    for hole in evidence.holes:
        found.setdefault((hole["kind"], hole.get("line")), _plain(evidence, hole_finding(hole)))
    return list(found.values())


def hole_finding(hole: dict[str, Any]) -> Finding:
    return Finding(hole["kind"], hole["message"], 0.96, [], hole.get("example"), hole["subject"])


def _plain(evidence: Evidence, finding: Finding) -> dict[str, Any]:
    kind = KINDS[finding.kind]
    return {
        "kind": finding.kind,
        "subject": finding.subject,
        "message": finding.message,
        "title": kind.title,
        "players": evidence.variant.players,
        "severity": round(finding.severity, 3),
        "evidence": finding.evidence,
        "notes": finding.notes,
        "where": finding.where,
        "example": finding.example,
        "hint": kind.hint,
    }


def assess(evidence: Evidence) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The findings and the verdicts for one table size."""
    findings = failures(evidence)
    broken = [each for each in findings if each["kind"] != "never-ends"]
    games = sum(batch.tally.games for batch in evidence.batches)
    sound = Check("crash", "fine", f"None of {games:,} games broke a rule or crashed.")
    if broken:
        sound = Check("crash", "flawed", broken[0]["message"])
    results = [(sound, list[str]())]
    if evidence.tally.games:
        results += [_with_every_bot(evidence, test) for test in OF_A_BATCH]
        results += [(test(evidence), []) for test in (skill.luck, choices.dominant, choices.dead)]
    hang = next((each for each in findings if each["kind"] == "never-ends"), None)
    checks = []
    for check, notes in sorted(results, key=lambda pair: list(KINDS).index(pair[0].kind)):
        if hang and check.kind == "never-ends" and not check.findings:
            check = replace(check, verdict="flawed", message=hang["message"])
        findings += [_plain(evidence, finding) for finding in check.findings]
        verdict = {"verdict": check.verdict, "message": check.message, "notes": notes}
        checks.append({"kind": check.kind, "question": KINDS[check.kind].question, **verdict})
    return findings, checks
