"""How often `compare` sees a change that is not there, and how often it misses one that is.

    python benchmarks/comparisons.py [--pairs 40] [--jobs N]

Each pair is two reports from different seeds, so their games and their bots differ. A false alarm
is any measure that moved, or any finding that is said to have got better or worse.

Fully trained bots are dear. So a few reports share a few trainings, and every two of those reports
that have no training in common are a pair.
"""

import argparse
import os
import tempfile
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import trust

from playbench.engine.loading.loader import load
from playbench.playtest.comparing.comparison import compare_reports
from playbench.playtest.reporting.budget import Plan
from playbench.playtest.reporting.model import Report
from playbench.playtest.stats.intervals import wilson
from playbench.workers.runner import Workers

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"


class Case(NamedTuple):
    label: str
    file: str
    plan: Plan
    planted: dict[str, object] | None = None
    part: float = 1  # of the pairs, for a case that is slow
    options: dict[str, object] | None = None


RANDOM = Plan(["random"], 200)
TRAINED = Plan(games=150, training=1_000, effort=0.05)
CASES = [
    Case("Roles and cards, random bots", "flaws/masquerade.py", RANDOM),
    # A flaw near its limit is named by one report and not by the next.
    Case("A seat's edge near its limit", "flaws/seat_advantage.py", RANDOM, options={"edge": 0.09}),
    Case("Ties, few games", "flaws/frequent_ties.py@flawed", Plan(["random"], 30)),
    Case("A strong card, few games", "flaws/strong_card.py@flawed", Plan(["random"], 60)),
    Case("Goofspiel, briefly trained bots", "examples/goofspiel.py", TRAINED, part=0.3),
    Case("Pig, briefly trained bots", "examples/pig.py", TRAINED, part=0.6, options={"target": 20}),
    Case("Seat 1 gains 5 points", "flaws/seat_advantage.py", Plan(), {"edge": 0.05}, part=0.25),
]


FULLY_TRAINED = Case("Pig, fully trained bots", "examples/pig.py", Plan(games=1_000, effort=0.2))
REPORTS = 24  # of that case


def report(case: Case, number: int, planted: bool = False) -> Report:
    options = case.planted if planted and case.planted else case.options
    return trust.report(load(FIXTURES / case.file, options=options), case.plan, number)


def played_pair(case: Case, pair: int) -> tuple[bool, bool]:
    return compared(case, report(case, 2 * pair), report(case, 2 * pair + 1, planted=True))


def compared(case: Case, before: Report, after: Report) -> tuple[bool, bool]:
    """Whether it sees a change, and whether it leaves a finding unsettled."""
    # As after an edit to a comment. Rules that are known to be the same would be let off the test.
    result = compare_reports(before, after.but(game=after.game.but(fingerprint="edited")))
    moved = [change.measure for change in result.changes if change.significant]
    statuses = {finding.status for finding in result.findings}
    alarm = bool(moved or statuses - {"remains", "unsettled"})
    return "win_share.0" in moved if case.planted else alarm, "unsettled" in statuses


def told(hits: int, pairs: int) -> str:
    low, high = wilson(hits, pairs)
    return f"in {hits} of {pairs} pairs ({low:.1%} to {high:.1%})"


def fully_trained(workers: Workers) -> str:
    reports = list(workers.map(report, [(FULLY_TRAINED, number) for number in range(REPORTS)]))
    results = [
        compared(FULLY_TRAINED, reports[one], reports[other])
        for one, other in combinations(range(REPORTS), 2)
        if set(trust.trainings(one)).isdisjoint(trust.trainings(other))
    ]
    hits, lopsided = map(sum, zip(*results, strict=True))
    # The pairs share reports, so an interval from their number would be too narrow.
    alarms = f"false alarms in {hits} of {len(results)} pairs"
    return f"{FULLY_TRAINED.label}: {alarms}; unsettled in {lopsided}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=40)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    unchanged: list[bool] = []
    with tempfile.TemporaryDirectory() as cache, Workers(args.jobs) as workers:
        os.environ["PLAYBENCH_CACHE"] = cache
        for case in CASES:
            pairs = max(1, round(args.pairs * case.part))
            results = workers.map(played_pair, [(case, pair) for pair in range(pairs)])
            hits, lopsided = zip(*results, strict=True)
            unchanged += () if case.planted else hits
            what = "found" if case.planted else "false alarms"
            print(
                f"{case.label}: {what} {told(sum(hits), pairs)}; unsettled in {sum(lopsided)}",
                flush=True,
            )
        print(f"All those unchanged pairs: false alarms {told(sum(unchanged), len(unchanged))}")
        print(fully_trained(workers))


if __name__ == "__main__":
    import comparisons  # workers find its functions by this name

    comparisons.main()
