"""How often reports cry wolf on fair games, and how often they find a 5-point seat advantage.

    python benchmarks/trust.py [--seeds 100] [--jobs N]

Each seed is one whole report, but for its rules check, which raises no finding about balance.
Full training takes far longer than the games, so those reports share a few trainings.
"""

import argparse
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from playbench.engine.loading.loader import load
from playbench.engine.loading.variant import Variant
from playbench.playtest.findings.verdicts import Finding, Subject
from playbench.playtest.measuring.runs import trained
from playbench.playtest.reporting import study
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.model import Report
from playbench.playtest.reporting.results import playtest
from playbench.playtest.stats.intervals import wilson
from playbench.workers.runner import InProcess, Workers

GAMES = Path(__file__).parents[1] / "tests" / "fixtures" / "flaws"
BALANCE = {"seat-advantage", "role-advantage", "dominant-choice", "dead-choice"}
BALANCE |= {"strong-card", "weak-card", "dead-card", "swingy-deck", "good-buy", "bad-buy"}
TRAININGS = 6  # that the reports on one game share, if their bots are fully trained


class Case(NamedTuple):
    label: str
    file: str
    plan: Plan
    edge: float = 0
    part: float = 1  # of the seeds, for a case that is slow


BRIEFLY, FULLY = Plan(games=100, training=500), Plan(games=400, effort=0.2)
# A small sample is the harder test of false alarms, since chance effects are then large enough
# to seem to matter.
CASES = [
    Case("Fair toss, default games", "seat_advantage.py", Plan()),
    Case("Fair roles and cards, 400 games", "masquerade.py", Plan(["random"], 400)),
    Case("The same, briefly trained, 100 games", "masquerade.py", BRIEFLY, part=0.5),
    Case("The same, fully trained, 400 games", "masquerade.py", FULLY, part=0.6),
    Case("Seat 1 wins 55%, default games", "seat_advantage.py", Plan(), edge=0.05),
]


def trainings(number: int) -> tuple[int, int]:
    """The seeds of the main bot and the second one, for this report on fully trained bots."""
    step = 1 + number // TRAININGS % (TRAININGS - 1)
    return number % TRAININGS, (number + step) % TRAININGS


def report(variant: Variant, plan: Plan, number: int) -> Report:
    # A report also uses the next seed, so these are spaced to share no games.
    plan = replace(plan, seed=2 * number, check=False)

    def shared(variant: Variant, names: list[str], seed: int, training: int | None) -> object:
        return trained(variant, names, seed if training else trainings(number)[seed % 2], training)

    with InProcess() as workers, patch.object(study, "trained", shared):
        return playtest([variant], plan, workers)


def findings(case: Case, seed: int) -> list[Finding]:
    variant = load(GAMES / case.file, options={"edge": case.edge} if case.edge else {})
    return report(variant, case.plan, seed).findings


def counts(case: Case, found: list[Finding]) -> bool:
    if case.edge:
        return any(each.subject == Subject("seat", 0) for each in found)
    return any(each.kind in BALANCE for each in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache, Workers(args.jobs) as workers:
        os.environ["PLAYBENCH_CACHE"] = cache
        for case in CASES:
            seeds = max(1, round(args.seeds * case.part))
            reports = workers.map(findings, [(case, seed) for seed in range(seeds)])
            hits = sum(counts(case, found) for found in reports)
            rate, (low, high) = hits / seeds, wilson(hits, seeds)
            print(
                f"{case.label}: {'found' if case.edge else 'false alarms'} in {hits} of "
                f"{seeds} reports, {rate:.1%} ({low:.1%} to {high:.1%})",
                flush=True,
            )


if __name__ == "__main__":
    import trust  # workers find its functions by this name

    trust.main()
