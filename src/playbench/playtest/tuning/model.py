"""What a sweep and a tuning hold. Each field is a key of the JSON: see docs/compare.md."""

from typing import Literal

from playbench.engine.loading.failure import Failure
from playbench.playtest.comparing.model import Difference
from playbench.playtest.reporting.model import Document, Edition, Measured, Setting
from playbench.playtest.schema import Model
from playbench.playtest.stats.measure import Unit
from playbench.playtest.tuning.axes import Axis

Attainment = Literal["met", "unsure", "missed"]  # from best to worst


class Point(Measured):
    """The games at one setting."""

    setting: Setting
    failures: list[Failure]

    def widened(self, deviations: dict[str, float]) -> "Point":
        found = {key: each.widened(deviations.get(key, 0)) for key, each in self.measures.items()}
        return self.but(measures=found)


class Effect(Difference):
    outcome: bool  # whether players would notice it
    settings: list[Setting]
    estimates: list[float]
    message: str


class Sensitivity(Model):
    option: str
    verdict: str
    message: str
    effects: list[Effect]


class Attempt(Point):
    miss: float


class Candidate(Attempt):
    verdict: Attainment
    goals: list[Attainment]


class Target(Model):
    """A goal, with the name and unit of its measure."""

    measure: str
    label: str
    unit: Unit
    low: int | float | None
    high: int | float | None


class Exploration(Document):
    game: Edition
    seed: int
    training: int | None
    options: list[Axis]


class Sweep(Exploration):
    kind = "sweep"
    answers: list[Sensitivity]
    points: list[Point]


class Tuning(Exploration):
    kind = "tuning"
    confirming_seed: int
    summary: str
    goals: list[Target]
    candidates: list[Candidate]
    current: Candidate
    trials: list[Attempt]

    @property
    def points(self) -> list[Point]:
        return [self.current, *self.candidates, *self.trials]
