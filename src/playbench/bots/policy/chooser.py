"""Plays by a policy."""

from collections.abc import Sequence

from playbench.bots.core import Encoder, Features, PolicyNetwork, Stream
from playbench.bots.training.model import Chooser, Trained, offered
from playbench.bots.training.work import PER_FEATURE, PER_READING
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment


def network_of(trained: Trained) -> PolicyNetwork:
    keys, survey = trained.arrays["policy keys"].tolist(), trained.survey
    encoder = Encoder(Features(len(keys), keys), survey.copies, survey.ways)
    return PolicyNetwork(encoder, trained.arrays["policy"].copy())


class PolicyChooser(Chooser):
    """It draws each answer by its odds, since a bot that bluffs must not be predictable."""

    def __init__(self, trained: Trained) -> None:
        self.network = trained.built(network_of)
        self.features = self.network.encoder.features

    def start(self, seed: int) -> None:
        self.stream = Stream(seed)

    def choose(self, question: Decision, allowed: Sequence[int], moment: Moment | None) -> int:
        before = self.features.written
        index = self.network.choose(question, offered(question, allowed), self.stream)
        self.work += PER_READING + PER_FEATURE * (self.features.written - before)
        return allowed[index]
