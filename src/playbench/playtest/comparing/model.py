"""What a comparison holds. Each field is a key of its JSON, which docs/compare.md explains."""

from typing import Any, Literal

from playbench.playtest.findings.verdicts import Subject
from playbench.playtest.reporting.model import Document, Edition, Played
from playbench.playtest.schema import Figure, Model
from playbench.playtest.stats.measure import Measure, Unit

# In the order in which they are told.
Status = Literal["introduced", "worsened", "fixed", "eased", "uncovered", "remains", "unsettled"]
Outcome = Literal["better", "worse", "mixed", "different", "no-clear-change", "too-few-games"]


class Side(Edition):
    seed: int
    training: int | None
    tables: list[Played]


class OptionChange(Model):
    name: str
    before: Any = None  # not set for a game that lacks the option
    after: Any = None


class Edit(Model):
    file: str
    status: str
    added: int
    removed: int
    diff: list[str]
    more: int  # lines that `diff` leaves out


class FindingFigure(Model):
    """The figure by which a finding's status was judged."""

    label: str
    bots: list[str]
    before: Measure
    after: Measure


class FindingStatus(Model):
    kind: str
    subject: Subject | None
    title: str
    players: int
    message: str
    status: Status
    severity: int | float
    before: str
    after: str
    where: str | None
    example: str | None
    edited: bool | None  # None unless it is about a card, role or choice
    cause: str
    figure: FindingFigure | None
    hint: str | None
    games_to_settle: int | None


class Difference(Model):
    """One measure under two sets of rules."""

    measure: str
    label: str
    unit: Unit
    difference: Figure
    interval: list[Figure]
    p: Figure  # corrected for the number of tests
    samples: list[int]


class Change(Difference):
    players: int
    before: float
    after: float
    significant: bool
    before_interval: list[float]
    after_interval: list[float]


class Unmatched(Measure):
    measure: str
    players: int
    only: str  # "before" or "after"


class Comparison(Document):
    kind = "comparison"
    verdict: Outcome
    summary: str
    cautions: list[str]
    next_steps: list[str]
    before: Side
    after: Side
    options: list[OptionChange]
    files: list[Edit]
    findings: list[FindingStatus]
    changes: list[Change]
    unmatched: list[Unmatched]
