"""What a seat is asked, and who answers."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    from playbench.engine.model.state import State

Kind = Literal["ask", "sealed", "secret", "race"]

TICK = 0.25  # seconds: a question that is quicker than this is a moment of real time


class Site(NamedTuple):
    """Which of the rules' questions this is. A helper asks another one for each of its callers."""

    line: int  # that a designer would point to: where the prompt is written
    file: str  # the name of the module's file, or "" for the rules themselves
    calls: str  # the way from `turn` or `setup` to the asking
    asked_at: int  # the line of the asking itself

    @property
    def callers(self) -> list[tuple[str, int, int]]:
        """The file, line and column of each of the `calls`, the innermost first."""
        found = re.findall(r"([^<]*?)(\d+):(\d+)(?:<|$)", self.calls)
        return [(file, int(line), int(column)) for file, line, column in found]


class Question:
    """What one seat is asked, as a strategy gets it."""

    prompt: str
    options: list[Any]
    picked: Sequence[Any] = ()  # so far, in a choice of several things
    terms: Sequence[Any] = ()  # of an offer
    notes: dict[Any, Any]  # a strategy's own memory, kept for one game

    def __repr__(self) -> str:
        return f"<Question {self.prompt!r}: {self.options}>"


class Decision(Question):
    """A question in its game. That holds every secret, so rules never get one."""

    state: "State"
    seat: int
    kind: Kind
    site: Site
    offered: Sequence[Any] = ()  # the options before equal ones merged. Copies leave it out.
    explained: Sequence[tuple[Any, str, str]] = ()  # options with their help, and why one is closed
    unordered = False  # whether each option is a set of several things
    counts: Sequence[int] = ()  # how many things may be picked in all, in a choice of several
    waiting: Sequence[int] = ()  # everyone asked at once
    seconds: float | None = None
    default: int | None = None
    keys: Mapping[str, int] | None = None

    @property
    def is_tick(self) -> bool:
        return self.seconds is not None and self.seconds < TICK


class Decider(Protocol):
    """Answers with indexes into each question's options."""

    def one(self, question: Decision, /) -> int: ...

    def each(self, questions: list[Decision], /) -> list[int]: ...

    def first(self, questions: list[Decision], /) -> tuple[int, int]:
        """Which question of a race is answered first, and how."""
