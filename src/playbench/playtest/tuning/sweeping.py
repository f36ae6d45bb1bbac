"""Every setting of one or two options, played and measured."""

import math
from collections.abc import Sequence
from itertools import product

from playbench.engine.errors import InputError
from playbench.engine.loading.variant import Variant
from playbench.playtest.reporting.budget import Allowance, Plan
from playbench.playtest.reporting.measures import completed
from playbench.playtest.tuning.axes import Axis
from playbench.playtest.tuning.model import Sweep
from playbench.playtest.tuning.sampling import Sampler, about
from playbench.playtest.tuning.sensitivity import sensitivities
from playbench.workers.runner import Workers

MAX_SETTINGS = 200
USUAL_VALUES = {1: 7, 2: 4}  # of a range, by the number of options
SECONDS = 40  # of games, shared among the settings
FEWEST_SECONDS, MOST_SECONDS, MOST_GAMES = 3, 10, 4_000  # for each


def sweep(base: Variant, axes: Sequence[Axis], plan: Plan, workers: Workers) -> Sweep:
    if len(axes) not in USUAL_VALUES:
        raise InputError("A sweep takes one or two options. To search more, use playbench tune.")
    axes = [axis.thinned(USUAL_VALUES[len(axes)]) for axis in axes]
    if (count := math.prod(len(axis.values) for axis in axes)) > MAX_SETTINGS:
        raise InputError(f"That is {count:,} settings, and a sweep plays at most {MAX_SETTINGS}.")
    names = [axis.name for axis in axes]
    settings = [dict(zip(names, each, strict=True)) for each in product(*(a.values for a in axes))]
    seconds = min(MOST_SECONDS, max(FEWEST_SECONDS, SECONDS / count))
    sampler = Sampler(base, plan, workers, Allowance(seconds, MOST_GAMES))
    points = sampler.play([(each, plan.seed) for each in settings], "Sweeping")
    deviations = sampler.deviations(points, plan.seed)
    every = {key: measure for point in points for key, measure in point.measures.items()}
    for point in points:
        point.measures = completed(point.measures, every)
    return Sweep(
        **vars(about(base, axes, plan)),
        answers=sensitivities(axes, points, deviations),
        points=[point.widened(deviations) for point in points],
    )
