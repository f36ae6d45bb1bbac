"""Measures work in lines of Python. Unlike time, that comes out the same in every run."""

import math
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, Self

SECOND = 1_000_000  # units of work: each is about a microsecond on an ordinary laptop


class Spent(BaseException):
    """Thrown into code that has used up its lines."""


class Meter:
    """Counts the lines that run inside its `with` blocks, in all files or `only` in some."""

    def __init__(self, limit: float = math.inf, only: Callable[[str], bool] | None = None) -> None:
        self.lines, self.limit, self.only = 0, limit, only

    @property
    def spent(self) -> bool:
        return self.lines > self.limit

    def _call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.only is None or self.only(frame.f_code.co_filename):
            return self._line(frame, event, argument)
        return None

    def _line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.lines += 1
        if self.lines > self.limit:
            raise Spent
        return self._line

    def __enter__(self) -> Self:
        self._outer = sys.gettrace()
        sys.settrace(self._call)
        return self

    def __exit__(self, kind: type | None, *_: object) -> bool:
        sys.settrace(self._outer)
        return kind is Spent
