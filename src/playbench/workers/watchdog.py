"""Stops rules that hang, and says on which line. It uses a thread, since Windows has no alarms."""

import ast
import ctypes
import faulthandler
import linecache
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import IO

from playbench.engine.api import loop
from playbench.engine.loading.failure import Failure, GameFailedError

BUSY = 3.0  # seconds of processor time with no question and no new turn
IDLE = 8.0  # seconds of waiting, as for a clock or the keyboard
LOADING = 3  # times as long for loading, since the rules may import large libraries
LAST_RESORT = 12.0  # seconds more, after which a process that agreed to it is ended
POLL = 0.2
SAMPLES = 40
MESSAGE = "The rules get stuck here: they go on and on without a question or the end of a turn."


class _Stuck(BaseException):
    """Thrown into the rules, past their `except Exception`."""


@dataclass
class _Watch:
    folder: Path
    mark: object = None
    since: tuple[float, float] = (0, 0)  # processor time and real time
    failure: Failure | None = None
    failed_at: float = 0
    files: dict[str, bool] = field(default_factory=dict)

    def own(self, frame: FrameType) -> bool:
        name = frame.f_code.co_filename
        if name not in self.files:
            self.files[name] = Path(name).parent == self.folder
        return self.files[name]


_watches: dict[int, _Watch] = {}
_lock = threading.Lock()
_watchdog: threading.Thread | None = None
_last_words: IO[bytes] | None = None


def _stack(thread: int) -> list[FrameType]:
    frames: list[FrameType] = []
    frame = sys._current_frames().get(thread)
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def _mark(watch: _Watch, stack: list[FrameType]) -> object:
    """Something that stays equal for as long as the rules make no headway."""
    mark: object = None
    state = None
    for frame in stack:
        if frame.f_code is loop.run.__code__:
            mark, state = None, frame.f_locals.get("state")
        elif mark is None and watch.own(frame):
            mark = (frame, getattr(state, "asked", 0))
    return mark


def loop_line(file: str, lines: list[int]) -> int:
    """The first line of the loop that holds all these lines. A `while` is the likelier culprit."""
    try:
        nodes = list(ast.walk(ast.parse(Path(file).read_bytes())))
    except (OSError, SyntaxError):
        nodes = []
    loops = [
        (isinstance(node, ast.While), node.lineno)
        for node in nodes
        if isinstance(node, ast.While | ast.For)
        and node.lineno <= min(lines)
        and max(lines) <= (node.end_lineno or 0)
    ]
    return max(loops)[1] if loops else min(lines)


def stuck_at(file: str, line: int | None) -> Failure:
    linecache.checkcache(file)
    return Failure("never-ends", MESSAGE, file, line, linecache.getline(file, line or 0).strip())


def _locate(watch: _Watch, thread: int) -> Failure | None:
    """Blame the innermost call that outlasts many looks at the stack."""
    looks: list[dict[FrameType, int]] = []
    for _ in range(SAMPLES):
        stack = _stack(thread)
        if _mark(watch, stack) != watch.mark:
            return None
        looks.append({f: f.f_lineno or f.f_code.co_firstlineno for f in stack if watch.own(f)})
        time.sleep(0.001)
    frame = [frame for frame in looks[0] if all(frame in look for look in looks)][-1]
    file = frame.f_code.co_filename
    return stuck_at(file, loop_line(file, [look[frame] for look in looks]))


def _throw(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Stuck))


def _catch_last_throw() -> None:
    """Replace any throw still on its way with one that lands here.

    Cancelling it instead leaves Python 3.11 spinning the next time that code is traced.
    """
    try:
        _throw(threading.get_ident())
        while True:
            time.sleep(0)
    except _Stuck:
        pass


def _look(watch: _Watch, thread: int) -> None:
    stack = _stack(thread)
    mark, now = _mark(watch, stack), (time.process_time(), time.monotonic())
    if not watch.failure:
        if mark is None or mark != watch.mark:
            watch.mark, watch.since = mark, now
            return
        busy, waited = now[0] - watch.since[0], now[1] - watch.since[1]
        loading = any(f.f_code.co_name == "<module>" and watch.own(f) for f in stack)
        patience = LOADING if loading else 1
        if busy > BUSY * patience or (waited > IDLE * patience and busy < waited / 50):
            watch.failure, watch.failed_at = _locate(watch, thread), now[1]
    if watch.failure and mark is not None:
        with _lock:
            if _watches.get(thread) is watch:
                _throw(thread)


def _keep_watch() -> None:
    while True:
        watches = list(_watches.items())
        for thread, watch in watches:
            _look(watch, thread)
        struck = [watch.failed_at for _, watch in watches if watch.failure]
        if _last_words and not (struck and time.monotonic() > min(struck) + 1):
            # This timer needs no help from Python, so it fires even if one call never returns.
            faulthandler.dump_traceback_later(LAST_RESORT, exit=True, file=_last_words)
        time.sleep(0.005 if struck else POLL)  # a bare `except` may swallow many throws


def end_process_if_stuck(last_words: IO[bytes]) -> None:
    """Let this process end if its rules cannot be interrupted. It writes its stack there first."""
    global _last_words
    _last_words = last_words
    faulthandler.dump_traceback_later(LAST_RESORT, exit=True, file=last_words)
    _start_watchdog()


def _start_watchdog() -> None:
    global _watchdog
    with _lock:
        if _watchdog is None:
            _watchdog = threading.Thread(target=_keep_watch, name="hangs", daemon=True)
            _watchdog.start()


@contextmanager
def guard(rules_file: Path) -> Iterator[None]:
    """Raise `GameFailedError`, of the kind never-ends, if the rules hang inside this block.

    It costs microseconds, and can go around one game or a whole training run.
    """
    thread = threading.get_ident()
    if _watchdog is None:
        _start_watchdog()
    outer = _watches.get(thread)
    watch = _watches[thread] = _Watch(rules_file.parent)

    def release() -> None:
        with _lock:
            _watches.pop(thread, None)
            if outer:
                _watches[thread] = outer
            if watch.failure:
                _catch_last_throw()

    try:
        yield
        release()
    except BaseException as error:
        try:
            release()
        except _Stuck:  # one last throw was on its way
            release()
        if not watch.failure or isinstance(error, KeyboardInterrupt):
            raise
    if watch.failure:
        raise GameFailedError(watch.failure)
