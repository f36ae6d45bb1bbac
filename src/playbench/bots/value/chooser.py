"""Plays by looking ahead."""

import math
import time
from collections.abc import Sequence

from playbench.bots.core import Features, Lookahead, PositionEncoder, Stream, ValueNetwork
from playbench.bots.training.model import Chooser, Trained
from playbench.bots.training.work import PER_FEATURE
from playbench.bots.value.sight import start_of
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment

# Between options that are nearly equal it picks at random, or every game would be the same.
NOISE, SOLVED_NOISE = 0.01, 0.0002
MOST_PROBES = 20_000  # for one decision, which bounds the memory that a search takes


def network_of(trained: Trained) -> ValueNetwork:
    keys, survey, arrays = trained.arrays["value keys"].tolist(), trained.survey, trained.arrays
    encoder = PositionEncoder(Features(len(keys), keys), survey.copies, survey.ways)
    return ValueNetwork(encoder, arrays["value"].copy(), arrays["heads"].copy())


def proofs_of(trained: Trained) -> dict[int, Sequence[float]]:
    return dict(
        zip(trained.arrays["positions"].tolist(), trained.arrays["proofs"].tolist(), strict=True)
    )


class ValueChooser(Chooser):
    """With `seconds` it searches for that long, and otherwise as far as training settled."""

    def __init__(self, trained: Trained, seconds: float | None = None) -> None:
        self.survey, payoffs = trained.survey, trained.survey.payoffs
        if trained.learner == "solved":
            seats = trained.arrays["proofs"].shape[1]
            self.look = Lookahead(None, payoffs.wins, seats, trained.built(proofs_of))
            self.noise, self.probes, self.features = SOLVED_NOISE, MOST_PROBES, Features(2)
        else:
            network, seats = trained.built(network_of), trained.arrays["heads"].shape[1]
            self.look = Lookahead(network, payoffs.utilities, seats, {})
            self.noise, self.features = NOISE, network.encoder.features
            self.probes = MOST_PROBES if seconds else trained.probes
        self.seconds = seconds

    def start(self, seed: int) -> None:
        self.stream = Stream(seed)

    def choose(
        self, question: Decision, allowed: Sequence[int], moment: Moment | None
    ) -> int | None:
        deadline = time.perf_counter() + (self.seconds or math.inf)
        in_time = (lambda: time.perf_counter() < deadline) if self.seconds else None
        probes, written = self.look.probes, self.features.written
        try:
            start = start_of(question, moment, self.stream, self.survey.has_chance)
            found = self.look.weigh(*start, self.probes, in_time) if start else []
        except Exception:  # the real game reports its own failures
            found = []
        self.work += self.survey.looking(question, self.look.probes - probes)
        self.work += PER_FEATURE * (self.features.written - written)
        if len(found) != len(question.options):
            return None
        return max(allowed, key=lambda at: found[at][0] + self.noise * self.stream.random())
