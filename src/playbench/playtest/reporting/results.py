"""The result of a playtest: one plain object that JSON holds exactly."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.errors import InputError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.frozen import plain
from playbench.engine.version import VERSION
from playbench.playtest.findings.assessing import assess
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.failures import FAILED
from playbench.playtest.measuring.batches import Row
from playbench.playtest.reporting import measures
from playbench.playtest.reporting.study import Plan, Study
from playbench.workers.runner import Workers

Report = dict[str, Any]

FORMAT = 1
MAX_REPORT_BYTES = 100_000_000
MAX_KEPT_BYTES = 200_000  # of each file of the rules
_TEXT = (".py", ".csv", ".tsv", ".txt", ".json", ".toml")
_EMBEDDED = re.compile(
    r'<script type="application/json" id="playbench-report">(.*?)</script>', re.S
)
_SHAPE = {"game": dict, "tables": list, "findings": list, "seed": int}


def _text(file: Path) -> str | None:
    if file.stat().st_size > MAX_KEPT_BYTES:
        return None
    if file.suffix.lower() in _TEXT:
        return disk.read_text(file)
    from playbench.sheets.workbook import as_text

    text = as_text(file)
    return text if text and len(text) <= MAX_KEPT_BYTES else None


def _sources(variant: Variant) -> dict[str, str | None]:
    """The text of each file, with a workbook's as CSV, or None for a very large one."""
    folder, texts = variant.rules.file.parent, {}
    for file in variant.rules.files:
        name = file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name
        texts[name] = _text(file)
    return texts


def _game(variant: Variant) -> dict[str, Any]:
    rules = variant.rules
    return {
        "id": rules.id,
        "title": rules.title,
        "blurb": rules.blurb,
        "version": variant.version,
        "versions": list(rules.versions),
        "seats": list(rules.seats),
        "options": plain(variant.options),
        "changed": plain(variant.changed),
        "fingerprint": rules.fingerprint,
        "files": _sources(variant),
    }


def _heading(evidence: Evidence) -> dict[str, Any]:
    return {
        "players": evidence.variant.players,
        "arguments": evidence.variant.arguments,
        "contest": evidence.contest,
        "bots": list(evidence.main.lineup.names),
        "games": evidence.tally.games,
        "failed": evidence.tally.failed,
        "measures": measures.basic(evidence) | measures.skill_measures(evidence),
    }


def _table(evidence: Evidence, checks: list[dict[str, Any]]) -> dict[str, Any]:
    tally, policy = evidence.tally, evidence.main.lineup.policy
    others = [
        {
            "bots": batch.names[0],
            "seed": batch.seed,
            "games": batch.tally.games,
            "measures": measures.basic(Evidence(batch, evidence.main, evidence.at_random)),
        }
        for batch in evidence.batches[1:]
    ]
    return {
        **_heading(evidence),
        "trained_on": policy.decisions if policy else None,
        "checks": checks,
        "lengths": measures.spread(tally.count("turns")),
        "margins": measures.spread(tally.count("margin")),
        "leads": measures.leads(evidence),
        "choices": measures.choices(evidence),
        "cards": measures.card_table(evidence),
        "boards": measures.boards(tally),
        "other_bots": others,
    }


def measure(
    variant: Variant, plan: Plan, workers: Workers, each_game: Callable[[Row], None] | None = None
) -> dict[str, Any]:
    """Only the basic measures, from one batch: the first keys of a report's table."""
    evidence = Study(variant, plan, workers).basic(each_game)
    failures = [broken.failure.to_json() for broken in evidence.tally.broken.values()]
    failures += [hole.failure.to_json() for hole in evidence.holes]
    return {**_heading(evidence), "failures": failures}


def playtest(
    variants: Sequence[Variant],
    plan: Plan,
    workers: Workers,
    each_game: Callable[[Row], None] | None = None,
) -> Report:
    """The whole report on one game, with a variant for each table size."""
    game = _game(variants[0])  # now, in case the designer edits while the games run
    tables, findings = [], []
    for study in [Study(variant, plan, workers) for variant in variants]:
        evidence = study.full(each_game)
        evidence.tables = len(variants)
        found, checks = assess(evidence)
        findings += found
        tables.append(_table(evidence, checks))
    return {
        "format": FORMAT,
        "playbench": VERSION,
        "game": game,
        "seed": plan.seed,
        "training": plan.training,
        "games_asked": plan.games,
        "findings": sorted(findings, key=lambda finding: -finding["severity"]),
        "tables": tables,
        "people": [],
    }


def rules_failed(report: Report) -> bool:
    """Whether a game crashed or hung, as opposed to being flawed."""
    return any(finding["severity"] == FAILED for finding in report["findings"])


def load_report(path: str | Path) -> Report:
    """Read a saved report: its HTML page, or what `--json` printed. It is data, and never runs."""
    path = Path(path)
    if not path.is_file():
        raise InputError(f"There is no saved report at {path}.")
    if path.stat().st_size > MAX_REPORT_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_REPORT_BYTES:,} bytes for a report.")
    content = path.read_bytes()
    # PowerShell saves redirected output as UTF-16.
    text = content.decode(json.detect_encoding(content), "replace")
    embedded = None if text.lstrip().startswith("{") else _EMBEDDED.search(text)
    wrong = InputError(f"{path} is not a report. Make one with: playbench report GAME --out FILE")
    try:
        report = json.loads(embedded[1] if embedded else text)
    except (ValueError, RecursionError):
        raise wrong from None
    if not isinstance(report, dict) or type(report.get("format")) is not int:
        raise wrong
    if report["format"] > FORMAT:
        raise InputError(f"{path} was written by a newer Playbench. Upgrade to read it.")
    if not all(isinstance(report.get(key), kind) for key, kind in _SHAPE.items()):
        raise wrong
    tables = report["tables"]
    if not tables or not all(isinstance(t, dict) and "measures" in t for t in tables):
        raise wrong
    return report
