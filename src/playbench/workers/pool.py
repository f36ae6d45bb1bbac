"""A pool of processes that can be ended at any moment.

The standard executor cannot end a running task. Killing its workers races with its own thread,
which then prints a traceback or waits for half a result. Here each worker has its own pipe, and
only the caller's thread reads it.
"""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from multiprocessing import connection, resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any


class ProcessLostError(Exception):
    """A worker ended before it gave its result."""


class _WorkerError(Exception):
    """Carries a worker's traceback, which pickling drops."""


class Task:
    def __init__(self, pool: "Processes", work: bytes) -> None:
        self.pool, self.work = pool, work
        self.outcome: bytes | None = None

    def result(self) -> Any:
        self.pool.step(timeout=0)
        while self.outcome is None:
            self.pool.step(timeout=1)  # Windows hears Ctrl-C only between waits
        value, error, trace = pickle.loads(self.outcome)
        if error is not None:
            raise error from _WorkerError(trace)
        return value

    def cancel(self) -> None:
        if self in self.pool.queue:
            self.pool.queue.remove(self)


class Processes:
    """Starts up to `size` workers, as they are needed."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.queue: deque[Task] = deque()
        self._workers: dict[Any, BaseProcess] = {}  # by their pipes
        self._busy: dict[Any, Task] = {}

    def submit(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Task:
        task = Task(self, pickle.dumps((function, args)))
        self.queue.append(task)
        if len(self._workers) < min(self.size, len(self._busy) + len(self.queue)):
            self._start()
        return task

    def step(self, timeout: float) -> None:
        """Take the results that come within this many seconds, and keep every worker busy."""
        try:
            self._hand_out()
            for pipe in connection.wait(list(self._busy), timeout):
                self._busy[pipe].outcome = pipe.recv_bytes()  # type: ignore[union-attr]
                del self._busy[pipe]
            self._hand_out()
        except (EOFError, OSError):
            self.close()
            raise ProcessLostError from None

    def close(self) -> None:
        for process in self._workers.values():
            process.kill()
        for pipe, process in self._workers.items():
            process.join()
            pipe.close()
        self._workers, self._busy = {}, {}
        self.queue.clear()

    def _hand_out(self) -> None:
        for pipe in self._workers:
            if self.queue and pipe not in self._busy:
                task = self._busy[pipe] = self.queue.popleft()
                pipe.send_bytes(task.work)

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs, _ctrl_c_held():
            process.start()
            self._workers[ours] = process


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker inherits the hold, so Ctrl-C cannot interrupt it while it starts."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # its own start would lift the hold
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any) -> None:
    """Leave Ctrl-C and standard output to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=_follow_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_outcome(pipe.recv_bytes()))


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _outcome(work: bytes) -> bytes:
    try:
        function, args = pickle.loads(work)
        return pickle.dumps((function(*args), None, ""))
    except BaseException as error:
        trace = traceback.format_exc()
        try:
            return pickle.dumps((None, error, trace))
        except Exception:  # the error holds something that cannot travel
            return pickle.dumps((None, RuntimeError(repr(error)), trace))
