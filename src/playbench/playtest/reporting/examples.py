"""Plays each finding's example game again, to put a part of it on the page."""

from playbench.engine.loading.failure import GameFailedError
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.failures import FAILED
from playbench.playtest.findings.moments import excerpt
from playbench.playtest.findings.verdicts import Finding
from playbench.playtest.kinds import KINDS
from playbench.playtest.reporting.model import Excerpt
from playbench.workers.runner import Workers

MOST = 12  # findings


def excerpts(evidence: Evidence, findings: list[Finding], workers: Workers) -> list[Excerpt]:
    """Games that hang, or that the rules check played, are left to `replay`."""
    tasks = [
        (evidence.run(finding.game), finding.game.number, finding)
        for finding in sorted(findings, key=lambda each: -each.severity)[:MOST]
        if finding.game and not (finding.kind == "never-ends" and finding.severity == FAILED)
    ]
    try:
        told = list(workers.map(excerpt, tasks, "Finding examples")) if tasks else []
    except GameFailedError:  # the findings matter more than their examples
        return []
    return [
        Excerpt(
            kind=f.kind,
            example=f.example or "",
            lines=lines,
            moment=mark,
            look_for=KINDS[f.kind].look_for,
        )
        for (_, _, f), (lines, mark) in zip(tasks, told, strict=True)
    ]
