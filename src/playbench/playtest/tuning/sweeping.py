"""Every setting of one or two options, played and measured."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

from playbench.engine.errors import InputError
from playbench.engine.loading.variant import Variant
from playbench.playtest.comparing import noise
from playbench.playtest.reporting.study import Allowance, Plan
from playbench.playtest.tuning.axes import Axis, variant_at
from playbench.playtest.tuning.sampling import Sampler, about
from playbench.playtest.tuning.sensitivity import answers
from playbench.workers.runner import Workers

MAX_SETTINGS = 200
USUAL_VALUES = {1: 7, 2: 4}  # of a range, by the number of options
SECONDS = 40  # of games, shared among the settings
FEWEST_SECONDS, MOST_SECONDS, MOST_GAMES = 3, 10, 4_000  # for each


def sweep(base: Variant, axes: Sequence[Axis], plan: Plan, workers: Workers) -> dict[str, Any]:
    if len(axes) not in USUAL_VALUES:
        raise InputError("A sweep takes one or two options. To search more, use playbench tune.")
    axes = [axis.thinned(USUAL_VALUES[len(axes)]) for axis in axes]
    if (count := math.prod(len(axis.values) for axis in axes)) > MAX_SETTINGS:
        raise InputError(f"That is {count:,} settings, and a sweep plays at most {MAX_SETTINGS}.")
    names = [axis.name for axis in axes]
    settings = [dict(zip(names, each, strict=True)) for each in product(*(a.values for a in axes))]
    seconds = min(MOST_SECONDS, max(FEWEST_SECONDS, SECONDS / count))
    sampler = Sampler(plan, workers, Allowance(seconds, MOST_GAMES))
    samples = sampler.play([(variant_at(base, each), plan.seed) for each in settings], "Sweeping")
    wobbles = sampler.wobbles(samples, plan.seed)
    every = {key: measure for sample in samples for key, measure in sample.measures.items()}
    for sample in samples:
        sample.measures = noise.completed(sample.measures, every)
    return {
        **about(base, plan),
        "options": [axis.to_json() for axis in axes],
        "answers": answers(axes, settings, samples, wobbles),
        "points": [
            {"setting": setting, **sample.to_json(wobbles)}
            for setting, sample in zip(settings, samples, strict=True)
        ],
    }
