"""How often reports cry wolf on fair games, and how often they find a 5-point seat advantage.

    python benchmarks/trust.py [--seeds 200] [--jobs N]

Each seed is one whole report, but for its rules check, which raises no finding about balance.
"""

import argparse
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from playbench.engine.loading.loader import load
from playbench.playtest.findings.verdicts import Finding, Subject
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.results import playtest
from playbench.playtest.stats.intervals import wilson
from playbench.workers.runner import InProcess, Workers

GAMES = Path(__file__).parents[1] / "tests" / "fixtures" / "flaws"
BALANCE = {"seat-advantage", "role-advantage", "dominant-choice", "dead-choice"}
BALANCE |= {"strong-card", "weak-card", "dead-card"}


class Case(NamedTuple):
    label: str
    file: str
    plan: Plan
    edge: float = 0


# A small sample is the harder test of false alarms, since chance effects are then large enough
# to seem to matter.
CASES = [
    Case("Fair toss, default games", "seat_advantage.py", Plan()),
    Case("Fair roles and cards, 400 games", "masquerade.py", Plan(["random"], 400)),
    Case("The same with trained bots, 100 games", "masquerade.py", Plan(games=100, training=500)),
    Case("Seat 1 wins 55%, default games", "seat_advantage.py", Plan(), edge=0.05),
]


def findings(case: Case, seed: int) -> list[Finding]:
    variant = load(GAMES / case.file, options={"edge": case.edge} if case.edge else {})
    # A report also uses the next seed, so these are spaced to share no games.
    plan = replace(case.plan, seed=2 * seed, check=False)
    with InProcess() as workers:
        return playtest([variant], plan, workers).findings


def counts(case: Case, found: list[Finding]) -> bool:
    if case.edge:
        return any(each.subject == Subject("seat", 0) for each in found)
    return any(each.kind in BALANCE for each in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache, Workers(args.jobs) as workers:
        os.environ["PLAYBENCH_CACHE"] = cache
        for case in CASES:
            reports = workers.map(findings, [(case, seed) for seed in range(args.seeds)])
            hits = sum(counts(case, found) for found in reports)
            rate, (low, high) = hits / args.seeds, wilson(hits, args.seeds)
            print(
                f"{case.label}: {'found' if case.edge else 'false alarms'} in {hits} of "
                f"{args.seeds} reports, {rate:.1%} ({low:.1%} to {high:.1%})",
                flush=True,
            )


if __name__ == "__main__":
    import trust  # workers find its functions by this name

    trust.main()
