"""What `playbench examples` found. `--json` prints it as it is, but for pictures."""

from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, Literal

from playbench.engine.loading.failure import Failure

Status = Literal["failing", "changed", "empty", "missing", "partly", "shown", "not-a-rule"]
Outcome = Literal["passed", "failed", "empty"]
LineKind = Literal[
    "game",  # how many play, and with which options
    "start",  # cards that setup left in sight
    "set",  # arranged by the test
    "turn",
    "chose",
    "blind",  # a choice of a card whose face the player cannot see
    "did",
    "said",  # by the rules' own `log`, which may be wrong
    "after",  # a change that the log does not tell
    "end",
    "gap",  # folded away
    "checked",
    "unmet",
    "refused",
    "card",  # what is printed on one
    "legend",  # and on the others, folded away
    "note",
]


@dataclass
class Line:
    """Of a story."""

    kind: LineKind
    text: str
    aside: str = ""  # the options that were not chosen, or a check's code if words cannot tell it
    folded: list[str] = field(default_factory=list)  # for a reader who wants more


@dataclass
class Example:
    """One run of one test."""

    test: str
    file: str
    line: int
    outcome: Outcome
    problem: str = ""  # why it failed or shows nothing, in plain words
    remedy: str = ""
    failure: Failure | None = None
    story: list[Line] = field(default_factory=list)
    boards: list[str] = field(default_factory=list)  # as the test left them. SVG, for the page only


@dataclass
class Citation:
    """A quotation in a test file."""

    quote: str
    file: str
    line: int
    examples: list[int]  # by their place in `Examples.examples`. Empty for `not_a_rule`.
    changed: bool = False  # whether the rulebook has other words now
    problem: str = ""  # why it belongs to no sentence


@dataclass
class Sentence:
    text: str
    file: str
    line: int | None  # a ruling has none
    kind: str  # heading, label, sentence, row, block, question, answer or otherwise
    status: Status | None = None  # None for a heading or the like that nobody cites
    citations: list[Citation] = field(default_factory=list)
    uncited: list[tuple[int, int]] = field(default_factory=list)  # spans of a partly cited text
    cite_after: str = ""  # what `after=` needs, if the same words come earlier
    marker: str = ""  # a list's bullet or number
    depth: int = 0  # in lists, or a heading's level
    note: str = ""


@dataclass
class Examples:
    kind: ClassVar[str] = "examples"

    game: str
    title: str
    sentences: list[Sentence]
    examples: list[Example]
    strays: list[Citation]

    def having(self, *statuses: Status) -> list[Sentence]:
        return [each for each in self.sentences if each.status in statuses]

    @property
    def counts(self) -> dict[Status, int]:
        return {status: len(self.having(status)) for status in LABELS}

    @property
    def rules(self) -> int:
        """How many sentences need an example."""
        return sum(self.counts.values()) - self.counts["not-a-rule"]

    @property
    def unplaced(self) -> list[Example]:
        """The tests that stand beside no sentence."""
        citations = [c for each in self.sentences for c in each.citations] + self.strays
        placed = {at for citation in citations for at in citation.examples}
        return [each for at, each in enumerate(self.examples) if at not in placed]

    @property
    def sound(self) -> bool:
        """Whether all that the tests claim holds. Sentences may still lack an example."""
        citations = [c for each in self.sentences for c in each.citations]
        return not (
            self.strays
            or any(each.outcome == "failed" for each in self.examples)
            or any(each.changed for each in citations)
            or self.having("empty")
        )

    def to_json(self) -> dict[str, Any]:
        found = asdict(self)
        for example in found["examples"]:
            del example["boards"]
        return {"sound": self.sound, "counts": self.counts, **found}


# The worst first
LABELS: dict[Status, str] = {
    "failing": "Example fails",
    "changed": "Wording changed",
    "empty": "Test shows nothing",
    "missing": "No example",
    "partly": "Partly shown",
    "shown": "Shown",
    "not-a-rule": "Not a rule",
}
