"""Spreads work over processes or a cluster, and gives the results back in order."""

import contextlib
import io
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, Protocol, Self, TypeVar

from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.loader import read_rules
from playbench.workers.pool import Processes
from playbench.workers.watchdog import guard
from playbench.workers.worker import WorkerLostError

T = TypeVar("T")
Progress = Callable[[str, int, int], None]

MAX_JOBS = 61  # the most processes that Windows can wait for
CHUNKS = 32  # enough to keep the cores evenly busy
MAX_CHUNK = 2_000  # games, so that the progress bar moves


class Pending(Protocol):
    def result(self) -> Any: ...

    def cancel(self) -> object: ...


class Pool(Protocol):
    @property
    def size(self) -> int: ...

    def submit(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Pending: ...

    def close(self) -> None: ...


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_JOBS)


def chunks(games: int) -> Iterator[range]:
    """They never depend on the number of processes, so totals add up in one order."""
    size = min(MAX_CHUNK, -(-games // CHUNKS)) or 1
    return (range(start, min(start + size, games)) for start in range(0, games, size))


def _load(file: Path) -> None:
    with guard(), contextlib.redirect_stdout(io.StringIO()):
        read_rules(file)


class Workers:
    """A context manager. It never runs the rules in this process.

    Rules that end a worker, or that it cannot interrupt, raise `GameFailedError`. The work can
    then go on in new processes.
    """

    def __init__(
        self, jobs: int | None = None, cluster: str | None = None, progress: Progress | None = None
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"jobs is a number from 1 to {MAX_JOBS}, not {jobs}.")
        self.jobs, self.cluster = jobs or cores(), cluster
        self.progress: Progress = progress or (lambda label, done, total: None)
        self._pool: Pool | None = None
        self._rules_file = "The rules"

    def __enter__(self) -> Self:
        if self.cluster:
            from playbench.workers.cluster import Cluster

            self._pool = Cluster(self.cluster)
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._pool:
            self._pool.close()
            self._pool = None

    def try_loading(self, *files: Path) -> None:
        """Load the rules where they can be stopped, before this process does."""
        for file in files:
            self._rules_file = str(file)
            if not self.cluster:
                list(self.map(_load, [(file,)], "Loading"))

    def map(
        self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]], label: str = ""
    ) -> Iterator[T]:
        """`function(*task)` for each task."""
        return self._run(function, ((task, 1) for task in tasks), len(tasks), label)

    def batch(
        self, function: Callable[..., T], games: int, *args: Any, label: str = ""
    ) -> Iterator[T]:
        """`function(*args, numbers)` for each chunk of a run's game numbers."""
        tasks = (((*args, numbers), len(numbers)) for numbers in chunks(games))
        return self._run(function, tasks, games, label)

    def _run(
        self,
        function: Callable[..., T],
        tasks: Iterable[tuple[tuple[Any, ...], int]],
        total: int,
        label: str,
    ) -> Iterator[T]:
        done = 0
        self.progress(label or "Playing", done, total)
        for result, weight in self._results(function, tasks):
            done += weight
            self.progress(label or "Playing", done, total)
            yield result

    def _results(
        self, function: Callable[..., T], tasks: Iterable[tuple[tuple[Any, ...], int]]
    ) -> Iterator[tuple[T, int]]:
        pool = self._pool = self._pool or Processes(self.jobs)
        # Only a few tasks wait at a time, so memory stays flat however long the run is.
        waiting: deque[tuple[Pending, int]] = deque()
        try:
            for args, weight in tasks:
                waiting.append((pool.submit(function, args), weight))
                while len(waiting) >= 8 * pool.size:
                    pending, weight = waiting.popleft()
                    yield pending.result(), weight
            while waiting:
                pending, weight = waiting.popleft()
                yield pending.result(), weight
        except WorkerLostError as lost:
            failure = lost.failure or Failure("crash", str(lost), self._rules_file)
            raise GameFailedError(failure) from None
        finally:
            for pending, _ in waiting:
                pending.cancel()


class InProcess(Workers):
    """For work that is already in a worker, or is being timed."""

    def _results(
        self, function: Callable[..., T], tasks: Iterable[tuple[tuple[Any, ...], int]]
    ) -> Iterator[tuple[T, int]]:
        return ((function(*args), weight) for args, weight in tasks)
