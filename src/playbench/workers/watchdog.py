"""Stops rules that hang, and says on which line. It uses a thread, since Windows has no alarms.

It counts the rules' own processor time and never the clock, so a busy machine fools nothing.
"""

import ast
import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

from playbench.engine.api import loop
from playbench.engine.loading.failure import OWN_CODE, Failure, GameFailedError

BUSY = 3.0  # seconds of processor time with no question and no new turn
IDLE = 8.0  # seconds of waiting, as for a clock or the keyboard
LOADING = 3  # times as long for loading, since the rules may import large libraries
POLL = 0.2
SAMPLES = 40
THROWS = 200  # that the rules may swallow or sleep through, before they count as deaf
MESSAGE = "The rules get stuck here: they go on and on without a question or the end of a turn."


class _Stuck(BaseException):
    """Thrown into the rules, past their `except Exception`."""


@dataclass
class _Watch:
    seconds: float | None  # for the whole block, whatever headway it makes
    mark: object = None
    since: float | None = None  # the processor time at the last headway
    polls: int = 0  # since then. A process that is paused or starved makes none.
    failure: Failure | None = None
    throws: int = 0


_watches: dict[int, _Watch] = {}
_lock = threading.Lock()
_watchdog: threading.Thread | None = None

# A worker sets this. It is called at each look, with the seconds that the rules are allowed and
# whether they have proved deaf.
heartbeat: Callable[[float | None, bool], None] = lambda seconds, deaf: None  # noqa: E731


def _processor_time(thread: int) -> float:
    if sys.platform == "linux":
        with _lock:
            if thread in _watches:  # so it has not ended
                return time.clock_gettime(time.pthread_getcpuclockid(thread))
    return time.process_time()


def _own(frame: FrameType) -> bool:
    return frame.f_code.co_filename in OWN_CODE


def _stack(thread: int) -> list[FrameType]:
    frames: list[FrameType] = []
    frame = sys._current_frames().get(thread)
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def _mark(stack: list[FrameType]) -> object:
    """Something that stays equal for as long as the rules make no headway."""
    mark: object = None
    state = None
    for frame in stack:
        if frame.f_code is loop.run.__code__:
            mark, state = None, frame.f_locals.get("state")
        elif mark is None and _own(frame):
            mark = (frame, getattr(state, "asked", 0))
    return mark


def _loop_line(file: str, lines: list[int]) -> int:
    """The first line of the loop that holds all these lines. A `while` is the likelier culprit."""
    nodes: list[ast.AST] = []
    with suppress(OSError, SyntaxError, ValueError):
        nodes += ast.walk(ast.parse(Path(file).read_bytes()))
    loops = [
        (isinstance(node, ast.While), node.lineno)
        for node in nodes
        if isinstance(node, ast.While | ast.For)
        and node.lineno <= min(lines)
        and max(lines) <= (node.end_lineno or 0)
    ]
    return max(loops)[1] if loops else min(lines)


def stuck_at(file: str, line: int | None) -> Failure:
    return Failure.at("never-ends", MESSAGE, file, line)


def _locate(watch: _Watch, thread: int) -> Failure | None:
    """Blame the innermost call that outlasts many looks at the stack."""
    looks: list[dict[FrameType, int]] = []
    for _ in range(SAMPLES):
        stack = _stack(thread)
        if _mark(stack) != watch.mark:
            if watch.seconds is None or not looks:
                return None
            break
        looks.append({f: f.f_lineno or f.f_code.co_firstlineno for f in stack if _own(f)})
        time.sleep(0.001)
    frame = [frame for frame in looks[0] if all(frame in look for look in looks)][-1]
    file = frame.f_code.co_filename
    return stuck_at(file, _loop_line(file, [look[frame] for look in looks]))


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
    mark, now = _mark(stack), _processor_time(thread)
    if not watch.failure:
        headway = watch.seconds is None and (mark is None or mark != watch.mark)
        watch.mark, watch.polls = mark, watch.polls + 1
        if headway or watch.since is None:
            watch.since, watch.polls = now, 0
        busy, waited = now - watch.since, watch.polls * POLL
        patience = LOADING if any(f.f_code.co_name == "<module>" and _own(f) for f in stack) else 1
        overdue = busy > (watch.seconds or BUSY * patience)
        asleep = waited > (watch.seconds or IDLE * patience) and busy < waited / 100
        if mark is not None and (overdue or asleep):
            watch.failure = _locate(watch, thread)
    if watch.failure and mark is not None:
        with _lock:
            if _watches.get(thread) is watch:
                watch.throws += 1
                _throw(thread)


def _keep_watch() -> None:
    while True:
        watches = list(_watches.items())
        for thread, watch in watches:
            _look(watch, thread)
        seconds = next((watch.seconds for _, watch in watches), None)
        heartbeat(seconds, any(watch.throws > THROWS for _, watch in watches))
        struck = any(watch.failure for _, watch in watches)
        time.sleep(0.005 if struck else POLL)  # a bare `except` may swallow many throws


def start() -> None:
    global _watchdog
    with _lock:
        if _watchdog is None:
            _watchdog = threading.Thread(target=_keep_watch, name="watchdog", daemon=True)
            _watchdog.start()


@contextmanager
def guard(seconds: float | None = None) -> Iterator[None]:
    """Raise `GameFailedError`, of the kind never-ends, if any rules hang inside this block.

    It costs microseconds, and can go around one game or a whole training run. With `seconds`, the
    rules get that long in all, instead of a few between one question and the next.
    """
    thread = threading.get_ident()
    if _watchdog is None:
        start()
    outer = _watches.get(thread)
    watch = _watches[thread] = _Watch(seconds)
    if seconds:
        heartbeat(seconds, False)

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
