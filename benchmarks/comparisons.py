"""How often `compare` sees a change that is not there, and how often it misses one that is.

    python benchmarks/comparisons.py [--pairs 100] [--jobs N]

Each pair is two reports from different seeds, so their games and their bots differ.
"""

import argparse
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from playbench.engine.loading.loader import load
from playbench.playtest.comparing.comparison import compare_reports
from playbench.playtest.reporting.results import playtest
from playbench.playtest.reporting.study import Plan
from playbench.playtest.stats.intervals import wilson
from playbench.workers.runner import InProcess, Workers

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"


class Case(NamedTuple):
    label: str
    file: str
    plan: Plan
    planted: dict[str, object] | None = None
    part: float = 1  # of the pairs, for a case that is slow


CASES = [
    Case("Random bots, 200 games, no change", "flaws/masquerade.py", Plan(["random"], 200)),
    Case(
        "Briefly trained bots, 300 games, no change",
        "examples/goofspiel.py",
        Plan(games=300, training=2_000, effort=0.1),
        part=0.3,
    ),
    Case("Seat 1 gains 5 points, default games", "flaws/seat_advantage.py", Plan(), {"edge": 0.05}),
]


def sees_a_change(case: Case, pair: int) -> bool:
    reports = []
    for side, options in enumerate((None, case.planted)):
        # A report also uses the next seed, so these are spaced to share no games.
        plan = replace(case.plan, seed=4 * pair + 2 * side, check=False)
        with InProcess() as workers:
            reports.append(playtest([load(FIXTURES / case.file, options=options)], plan, workers))
    moved = [c.measure for c in compare_reports(reports[0], reports[1]).changes if c.significant]
    return "win_share.0" in moved if case.planted else bool(moved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache, Workers(args.jobs) as workers:
        os.environ["PLAYBENCH_CACHE"] = cache
        for case in CASES:
            pairs = max(1, round(args.pairs * case.part))
            hits = sum(workers.map(sees_a_change, [(case, pair) for pair in range(pairs)]))
            low, high = wilson(hits, pairs)
            print(
                f"{case.label}: {'found' if case.planted else 'false alarms'} in {hits} of {pairs} "
                f"pairs ({low:.0%} to {high:.0%})",
                flush=True,
            )


if __name__ == "__main__":
    import comparisons  # workers find its functions by this name

    comparisons.main()
