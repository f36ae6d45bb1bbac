"""Plays one batch of games at each setting, with bots trained for that setting."""

from collections.abc import Sequence
from dataclasses import dataclass

from playbench.bots.lineup import Lineup, seated
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.version import VERSION
from playbench.playtest.comparing.effects import BALANCE, furthest
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.reporting.budget import Allowance, Plan
from playbench.playtest.reporting.measures import aligned, with_failures
from playbench.playtest.reporting.model import Setting
from playbench.playtest.reporting.results import edition, measured
from playbench.playtest.stats.measure import Measure, Measures
from playbench.playtest.stats.shifts import seed_deviations
from playbench.playtest.tuning.axes import Axis, variant_at
from playbench.playtest.tuning.model import Exploration, Point
from playbench.playtest.tuning.preparation import prepare
from playbench.workers.runner import Workers

FORMAT = 1
RETRAINED = 3  # settings that are learnt a second time, to see what training alone changes
GAPS = {
    "seat_gap": ("Seat imbalance, in points", "seat-advantage"),
    "role_gap": ("Role imbalance, in points", "role-advantage"),
}


def _gaps(found: Measures) -> Measures:
    """How unfair the game is, in one figure that means the same at every table size."""
    gaps = {}
    for key, (label, kind) in GAPS.items():
        if worst := furthest(found, BALANCE[kind]):
            shares = [m for name, m in found.items() if name.startswith(BALANCE[kind])]
            ends = [(m.low - (m.fair or 0), m.high - (m.fair or 0)) for m in shares]
            gaps[key] = Measure(
                label=label,
                unit="gap",
                estimate=abs(found[worst].lead),
                error=found[worst].error,
                low=max(max(0, low, -high) for low, high in ends),
                high=max(max(high, -low) for low, high in ends),
                sample=found[worst].sample,
            )
    return gaps


def _point(setting: Setting, batch: Batch) -> Point:
    played = measured(Evidence(batch))
    found = played.measures | _gaps(played.measures)
    played.measures = with_failures(found, played.games, played.failed)
    failures = [hole.failure for hole in batch.tally.holes.values()]
    return Point(**vars(played), setting=setting, failures=failures)


@dataclass
class Sampler:
    base: Variant
    plan: Plan
    workers: Workers
    allowance: Allowance

    def play(self, runs: Sequence[tuple[Setting, int]], label: str) -> list[Point]:
        """A point for each setting and seed. They are trained side by side."""
        variants = [variant_at(self.base, setting) for setting, _ in runs]
        names = [seated(variant, self.plan.bots or ["trained"]) for variant in variants]
        tasks = [(variants[n], self.plan, seed, self.allowance) for n, (_, seed) in enumerate(runs)]
        prepared = list(self.workers.map(prepare, tasks, f"{label}: getting the bots ready"))
        points = []
        for n, ((setting, seed), ready) in enumerate(zip(runs, prepared, strict=True)):
            batch = Batch(variants[n], Lineup(names[n]), seed, self.plan.training)
            if isinstance(ready, Failure):
                lost = with_failures({}, 0, 1)
                points.append(_point(setting, batch).but(failed=1, failures=[ready], measures=lost))
                continue
            batch.lineup, games = ready
            batch.play(games, self.workers, closely=False, label=f"{label}: {n + 1} of {len(runs)}")
            points.append(_point(setting, batch))
        return points

    def deviations(self, points: Sequence[Point], seed: int) -> dict[str, float]:
        """Learn a few of the settings again, from other seeds than `seed`."""
        learnt = [each for each in points if "trained" in each.bots and each.has_decisions]
        if not learnt:
            return {}
        again = [learnt[round(n * (len(learnt) - 1) / (RETRAINED - 1))] for n in range(RETRAINED)]
        runs = [(each.setting, fresh_seed(seed, n)) for n, each in enumerate(again)]
        twins = zip(again, self.play(runs, "Training again"), strict=True)
        return seed_deviations(aligned(one.measures, other.measures) for one, other in twins)


def fresh_seed(seed: int, number: int) -> int:
    """A seed for games that a run from `seed` never meets, and short enough to type."""
    return derive(seed, -2 - number) % 1_000_000_000


def about(base: Variant, axes: Sequence[Axis], plan: Plan) -> Exploration:
    return Exploration(
        format=FORMAT,
        playbench=VERSION,
        game=edition(base),
        seed=plan.seed,
        training=plan.training,
        options=list(axes),
    )
