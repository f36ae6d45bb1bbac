"""What passes between the server and its workers."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure
from playbench.engine.model.visibility import Viewer
from playbench.store.matches import Step

AUTOMATIC = "auto"  # in place of a bot's name
TRIAL_FAILED = "A trial game failed, so a match may too."
CANCELLED = "This match was cancelled before it began."


class Refused(InputError):
    """A request that cannot be met. The message is for whoever made it."""


class Unknown(Exception):
    """The worker does not have this match as it stands, and needs all its answers."""


class Broken(Exception):
    """The rules crashed, hung or are gone. `detail` may name hidden cards: it is for the host."""

    def __init__(self, summary: str, detail: str) -> None:
        super().__init__(summary, detail)
        self.summary, self.detail = summary, detail

    @classmethod
    def halted(cls, failure: Failure, seconds: float | None) -> "Broken":
        """Rules that had to be stopped, or that stopped their process."""
        summary = failure.message
        if failure.kind == "never-ends" and seconds:
            summary = f"The rules were still running after {seconds:g} seconds. Is a loop endless?"
        return cls(summary, f"{failure.where}: {summary}")


@dataclass(frozen=True)
class Trial:
    """What went wrong when a game's rules were tried, if anything."""

    mistake: str | None = None  # in laying out every one of its games
    warning: str | None = None


@dataclass(frozen=True)
class Position:
    """Enough to build a match again in any worker."""

    match: str
    file: Path
    kept: Path  # the folder with a copy of the rules, named by their fingerprint
    version: str
    options: dict[str, Any]
    seed: int
    names: tuple[str, ...]
    bots: tuple[str | None, ...]
    over: bool
    sealed: dict[int, int]
    turn: int  # the last one that has been let through, which matters if the next asks nothing
    count: int  # of the answers, which are left out while the worker should have them
    answers: list[int] | None
    digest: int | None = None
    picture_key: bytes = b""  # signs the addresses of cards' pictures
    ended_early: bool = False


@dataclass(frozen=True)
class Asking:
    """What a match waits for. In a race, `seats` is not public."""

    number: int = 0
    seats: tuple[int, ...] = ()
    silent: bool = False  # a turn that asks these seats nothing waits for one to go ahead
    race: bool = False
    seconds: float | None = None
    defaults: dict[int, int] = field(default_factory=dict)
    controls: dict[int, list[dict[str, Any]]] = field(default_factory=dict)  # by seat
    out: tuple[int, ...] = ()

    @property
    def real_time(self) -> bool:
        return bool(self.controls)


@dataclass(frozen=True)
class Dealt:
    """A match after a worker has moved it or looked at it."""

    step: Step | None  # to be committed before any message goes out
    asking: Asking
    turn: int
    result: dict[str, Any] | None
    messages: dict[Viewer, bytes]
    topic: str = "frame"  # the type of the messages


@dataclass(frozen=True)
class Press:
    """A real-time control that a seat now holds, and the question that was on its screen."""

    seat: int
    control: str | None
    question: int


def encode(message: object) -> bytes:
    """As JSON. The standard library is several times slower over a frame's long texts."""
    try:
        return to_json(message, inf_nan_mode="null")
    except (PydanticSerializationError, UnicodeError):  # half a character, which needs an escape
        return json.dumps(message, separators=(",", ":"), allow_nan=False).encode()
