"""What a report holds. Each field is a key of its JSON, which docs/report-data.md explains."""

import math
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from playbench.engine.loading.failure import Failure
from playbench.playtest.findings.evidence import Contest
from playbench.playtest.findings.failures import FAILED
from playbench.playtest.findings.verdicts import Check, Finding, Subject, Worth
from playbench.playtest.measuring.tally import Use
from playbench.playtest.reporting.tournament import Tournament
from playbench.playtest.schema import Count, Figure, Model, Positive, if_saved
from playbench.playtest.stats.measure import Measure, Measures, Sound

FORMAT = 1
MAX_GAMES = 100_000_000
MAX_KEPT_BYTES = 200_000  # of each file of the rules


def _is_scalar(value: object) -> bool:
    return math.isfinite(value) if isinstance(value, float) else not isinstance(value, list | dict)


Setting = dict[str, Annotated[Any, if_saved(_is_scalar)]]  # options' values, by name


class Edition(Model):
    """Which rules were played."""

    id: str
    title: str
    version: str
    versions: list[str]
    changed: Setting
    fingerprint: str


class Game(Edition):
    blurb: str
    seats: list[int]
    options: Setting
    files: dict[str, Annotated[str, if_saved(lambda text: len(text) <= MAX_KEPT_BYTES)] | None]


class Bar(Model):
    start: int = Field(validation_alias="from", serialization_alias="from")
    to: int | None  # None if it takes in a long tail
    games: int


class Histogram(Model):
    sample: int
    least: int
    most: int
    p10: int
    median: int
    p90: int
    width: int
    bars: list[Bar]


class Lead(Measure):
    stage: float


class ChoiceRow(Model):
    line: int
    question: str
    choice: str
    type: str
    offered: int
    taken: Sound
    by_chance: Figure
    without: Sound | None
    always: Sound | None
    once: bool = False  # whether the bot in that trial had to take it only once
    # For the page: the module, if it is not the rules, and which of a helper's callers asked
    file: str = Field("", exclude=True)
    reached_from: str = Field("", exclude=True)


class Ware(Model):
    """Something that players buy, draft or place on."""

    name: str
    worth: Worth
    taken: Sound
    without: Sound | None
    once: Sound | None


class CardRow(Model):
    card: str
    deck: str
    seen: Sound
    played: Sound | None
    drawn: Sound | None
    picked: Sound | None
    received: Sound | None


class Place(Model):
    name: str
    kind: str
    x: float = 0  # only on a grid
    y: float = 0
    visited: int
    chosen: int

    def times(self, use: Use) -> int:
        return self.visited if use == "visited" else self.chosen


class Board(Model):
    kind: str
    rows: int = 0  # only of a grid
    columns: int = 0
    sample: int
    places: list[Place]


class OtherBots(Model):
    bots: str
    seed: int
    games: Count
    measures: Measures


class Played(Model):
    players: Count
    bots: Annotated[list[str], if_saved(bool)]
    games: Count
    failed: Count


class Measured(Played):
    arguments: str
    measures: Measures

    @property
    def has_decisions(self) -> bool:
        return "mean_decisions" in self.measures and bool(self.measures["mean_decisions"].estimate)


class Measurement(Measured):
    """One batch, with no experiments and no verdicts."""

    contest: Contest
    failures: list[Failure]


class Learnt(Model):
    """How the trained bot plays."""

    learner: str
    habits: list[str]
    dropped: list[str]


class Excerpt(Model):
    """Some lines of the log of a finding's example game."""

    kind: str
    example: str
    lines: list[str]
    moment: int  # the line that matters
    look_for: str


class Pairing(Model):
    role: str
    against: str
    won: Sound


class Earning(Model):
    """One of the game's own events, for one player of a group."""

    event: str
    group: str
    amount: Measure


class Scores(Model):
    stage: float
    winners: Measure
    losers: Measure


class Table(Measured):
    """Everything about one table size."""

    contest: Contest
    trained_on: int | None
    checks: list[Check]
    lengths: Histogram | None
    margins: Histogram | None
    leads: list[Lead]
    choices: list[ChoiceRow]
    cards: list[CardRow]
    boards: list[Board]
    other_bots: list[OtherBots]
    learnt: Learnt | None = None
    judge: str | None = None  # a strategy that beat the main bot, and so judged seats and roles
    counter: list[str] = Field(default_factory=list)  # priorities that beat the trained bot
    doubted: list[str] = Field(default_factory=list)  # kinds of flaw that may be that bot's own
    excerpts: list[Excerpt] = Field(default_factory=list)
    tournament: Tournament | None = None
    roles_dealt: Count = 0  # games
    pairings: list[Pairing] = Field(default_factory=list)
    wares: list[Ware] = Field(default_factory=list)
    earnings: list[Earning] = Field(default_factory=list)
    scores: list[Scores] = Field(default_factory=list)


class Quote(Model):
    name: str
    question: str
    text: str


class People(Model):
    """People's matches and reviews of one version of the rules."""

    version: str
    fingerprint: str
    current: bool
    matches: int
    reviews: int
    measures: Measures
    quotes: list[Quote]


class Effect(Model):
    """What switching a ruling clearly does to one flaw."""

    kind: str
    subject: Subject | None
    title: str
    status: Literal["introduced", "fixed", "worsened", "eased"]
    message: str
    where: str | None
    example: str | None
    bots: list[str]
    before: Sound | None
    after: Sound | None

    @property
    def changes_verdict(self) -> bool:
        return self.status in ("introduced", "fixed")


class Switch(Model):
    """A ruling played the other way, at one table size."""

    players: Count
    verdict: Literal["changes", "changes-none", "not-tested"]
    message: str
    bots: list[str]
    games: list[Count]  # as it is, and switched
    effects: list[Effect]
    held: list[str]  # kinds of flaw whose verdict was the same again
    open: list[str]  # those that the report settled, and these games did not
    commands: list[str]  # for the whole comparison


class Ruled(Model):
    """A ruling, as it stood in this report's games."""

    question: str
    answer: str  # empty if it is switched, and its file has no words for that
    invented: bool
    switched: bool
    setting: str | None  # as in "wrap=True"
    other_setting: str | None
    other_answer: str
    notes: list[str]
    switches: list[Switch]


class Document(Model):
    """A result that has a page of its own."""

    kind: ClassVar[str]
    format: int
    playbench: str


class Report(Document):
    kind = "report"
    game: Game
    seed: int
    training: Positive | None
    games_asked: Annotated[Positive, if_saved(lambda games: games <= MAX_GAMES)] | None = None
    findings: list[Finding]
    tables: Annotated[list[Table], if_saved(bool)]
    people: list[People]
    rulings: list[Ruled] = Field(default_factory=list)
    rulings_error: str | None = None  # why the rulings file could not be read

    @property
    def rules_failed(self) -> bool:
        """Whether a game crashed or hung, as opposed to being flawed."""
        return any(finding.severity == FAILED for finding in self.findings)

    def to_json(self) -> dict[str, Any]:
        data = super().to_json()
        # A dataclass has no unset fields, and a report from before rulings must stay as it was.
        for finding in data["findings"] if "rulings" not in data else ():
            del finding["rulings"]
        return data

    def table(self, players: int) -> Table:
        return next(table for table in self.tables if table.players == players)
