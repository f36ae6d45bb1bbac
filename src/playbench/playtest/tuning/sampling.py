"""Plays one batch of games at each setting, with bots trained for that setting."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from playbench.bots.lineup import Lineup, line_up, seated
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.frozen import plain
from playbench.engine.version import VERSION
from playbench.playtest.comparing import noise
from playbench.playtest.comparing.effects import BALANCE, furthest
from playbench.playtest.comparing.noise import Measures
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.budget import price
from playbench.playtest.reporting import measures
from playbench.playtest.reporting.measures import Measure
from playbench.playtest.reporting.study import FEWEST_GAMES, Allowance, Plan
from playbench.playtest.stats.intervals import Z
from playbench.workers.runner import Workers
from playbench.workers.watchdog import guard

FORMAT = 1
RETRAINED = 3  # settings that are learnt a second time, to see what training alone changes
GAPS = {
    "seat_gap": ("Seat imbalance, in points", "seat-advantage"),
    "role_gap": ("Role imbalance, in points", "role-advantage"),
}


@dataclass
class Sample:
    variant: Variant
    bots: Sequence[str]
    games: int
    failed: int
    measures: Measures
    failures: list[Failure]

    def to_json(self, wobbles: dict[str, float]) -> dict[str, Any]:
        return {
            "arguments": self.variant.arguments,
            "players": self.variant.players,
            "bots": list(self.bots),
            "games": self.games,
            "failed": self.failed,
            "failures": [failure.to_json() for failure in self.failures],
            "measures": {k: widened(m, wobbles.get(k, 0)) for k, m in self.measures.items()},
        }


def widened(measure: Measure, wobble: float) -> Measure:
    """With the luck of training in its error and its interval."""
    value = measure["estimate"]
    low = value - math.hypot(value - measure["low"], Z * wobble)
    high = value + math.hypot(measure["high"] - value, Z * wobble)
    if measure["unit"] != "number":
        low, high = max(0.0, low), min(1.0, high)
    figures = {"error": math.hypot(measure["error"], wobble), "low": low, "high": high}
    return measure | {name: round(figure, 6) for name, figure in figures.items()}


def _gaps(found: Measures) -> Measures:
    """How unfair the game is, in one figure that means the same at every table size."""
    gaps = {}
    for key, (label, kind) in GAPS.items():
        if worst := furthest(found, BALANCE[kind]):
            shares = [m for name, m in found.items() if name.startswith(BALANCE[kind])]
            figures = {
                "estimate": abs(found[worst]["estimate"] - found[worst]["fair"]),
                "error": found[worst]["error"],
                "low": max(max(0, m["low"] - m["fair"], m["fair"] - m["high"]) for m in shares),
                "high": max(max(m["high"] - m["fair"], m["fair"] - m["low"]) for m in shares),
            }
            rounded = {name: round(figure, 6) for name, figure in figures.items()}
            gaps[key] = {"label": label, "unit": "gap", **rounded, "sample": found[worst]["sample"]}
    return gaps


def _prepare(
    variant: Variant, plan: Plan, seed: int, allowance: Allowance
) -> tuple[Lineup, int] | Failure:
    """The bots, and how many games they are to play."""
    try:
        with guard(variant.rules.file):
            names = plan.bots or ["trained"]
            lineup = line_up(variant, names, seed=seed, training=plan.training, forgiving=True)
    except GameFailedError as error:
        return error.failure
    return lineup, plan.games or max(FEWEST_GAMES, price(variant, lineup, seed).games(*allowance))


def _measured(batch: Batch) -> Sample:
    tally = batch.tally
    found = measures.basic(Evidence(batch))
    found = noise.with_failures(found | _gaps(found), tally.games, tally.failed)
    failures = [
        replace(broken.failure, replay=batch.replay(broken.number) or "")
        for broken in tally.broken.values()
    ]
    return Sample(batch.variant, batch.lineup.names, tally.games, tally.failed, found, failures)


@dataclass
class Sampler:
    plan: Plan
    workers: Workers
    allowance: Allowance

    def check(self, variants: Sequence[Variant]) -> None:
        for variant in variants:
            seated(variant, self.plan.bots or ["trained"])

    def play(self, runs: Sequence[tuple[Variant, int]], label: str) -> list[Sample]:
        """A sample for each variant and seed. They are trained side by side."""
        self.check([variant for variant, _ in runs])
        tasks = [(variant, self.plan, seed, self.allowance) for variant, seed in runs]
        prepared = list(self.workers.map(_prepare, tasks, f"{label}: getting the bots ready"))
        samples = []
        for number, ((variant, seed), ready) in enumerate(zip(runs, prepared, strict=True), 1):
            if isinstance(ready, Failure):
                names = seated(variant, self.plan.bots or ["trained"])
                lost = noise.with_failures({}, 0, 1)
                samples.append(Sample(variant, names, 0, 1, lost, [ready]))
                continue
            lineup, games = ready
            batch = Batch(variant, lineup, seed, self.plan.training)
            batch.play(
                games, self.workers, closely=False, label=f"{label}: {number} of {len(runs)}"
            )
            samples.append(_measured(batch))
        return samples

    def wobbles(self, samples: Sequence[Sample], seed: int) -> dict[str, float]:
        """Learn a few of the settings again, from other seeds than `seed`."""
        learnt = [
            each
            for each in samples
            if each.games and "trained" in each.bots and each.measures["mean_decisions"]["estimate"]
        ]
        if not learnt:
            return {}
        again = [learnt[round(n * (len(learnt) - 1) / (RETRAINED - 1))] for n in range(RETRAINED)]
        runs = [(each.variant, fresh_seed(seed, n)) for n, each in enumerate(again)]
        twins = zip(again, self.play(runs, "Training again"), strict=True)
        return noise.wobbles((one.measures, other.measures) for one, other in twins)


def fresh_seed(seed: int, number: int) -> int:
    """A seed for games that a run from `seed` never meets, and short enough to type."""
    return derive(seed, -2 - number) % 1_000_000_000


def about(base: Variant, plan: Plan) -> dict[str, Any]:
    rules = base.rules
    game = {"id": rules.id, "title": rules.title, "version": base.version}
    game |= {"fingerprint": rules.fingerprint}
    settings = {"versions": list(rules.versions), "changed": plain(base.changed)}
    return {
        "format": FORMAT,
        "playbench": VERSION,
        "game": game | settings,
        "seed": plan.seed,
        "training": plan.training,
    }
