"""Runs rules to learn about them, with nothing printed, written or waited for."""

import builtins
import io
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from types import FrameType
from typing import Any

from playbench.engine.loading.failure import OWN_CODE
from playbench.engine.loading.files import is_installed
from playbench.engine.meter import Meter

LOADING = threading.RLock()  # loading and the sandbox both change what a whole process shares

_reads: ContextVar[set[Path] | None] = ContextVar("reads", default=None)


def note_read(file: Path) -> None:
    """Say that the rules want this file, for readers that do not always open it."""
    if (reads := _reads.get()) is not None:
        reads.add(file.absolute())


def _by_the_rules(frame: FrameType | None) -> bool:
    """A library that reads its own files while the rules import it does not count."""
    while frame and frame.f_code.co_filename not in OWN_CODE:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return False
        frame = frame.f_back
    return frame is not None


def _tracking(real: Callable[..., Any]) -> Callable[..., Any]:
    def opened(file: Any, mode: str = "r", *args: Any, **more: Any) -> Any:
        named = isinstance(file, str | os.PathLike)
        if named and _reads.get() is not None and _by_the_rules(sys._getframe(1)):
            if set(mode) & set("wax+"):
                return real(os.devnull, mode.replace("x", "w"), *args, **more)
            if not is_installed(Path(file)):
                note_read(Path(file))
        return real(file, mode, *args, **more)

    return opened


def _hurried(real: Callable[[float], None]) -> Callable[[float], None]:
    return lambda seconds: real(seconds) if _reads.get() is None else None


@contextmanager
def sandbox(meter: Meter, reads: set[Path] | None = None) -> Iterator[None]:
    """The block ends quietly if the rules fail or spend the meter. `reads` gets their files."""
    tracked = _tracking(io.open)
    stand_ins = [(builtins, "open", tracked), (io, "open", tracked)]
    stand_ins += [(time, "sleep", _hurried(time.sleep))]
    streams = [(sys, name, io.StringIO()) for name in ("stdin", "stdout", "stderr")]
    with LOADING, ExitStack() as undo:
        for module, name, value in (*stand_ins, *streams):
            undo.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, value)
        undo.callback(_reads.reset, _reads.set(set() if reads is None else reads))
        undo.callback(random.setstate, random.getstate())
        random.seed(0)
        with suppress(Exception, SystemExit), meter:
            yield


def allowance(lines: int) -> Meter:
    """A meter that stops the rules after so many of their own lines."""
    return Meter(lines, only=OWN_CODE.__contains__)
