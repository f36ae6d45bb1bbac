"""A pool of worker processes that can be ended at any moment.

The standard executor cannot end a running task, and killing its workers races with its own thread.
"""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from playbench.workers.worker import Worker, WorkerLostError, pack, unpack


class Slot:
    """A place for one worker, which is started when it is needed, and again when it is lost."""

    def __init__(self) -> None:
        self.worker: Worker | None = None
        self._lock, self._ended = threading.Lock(), False

    def call(self, work: bytes) -> bytes:
        try:
            return self._call(work)
        except WorkerLostError as lost:
            if lost.failure:
                raise
        return self._call(work)  # something other than the rules may have killed it

    def _call(self, work: bytes) -> bytes:
        with self._lock:
            if self._ended:
                raise WorkerLostError
            if self.worker is None or not self.worker.alive:
                self.close()
                self.worker = Worker()
        return self.worker.call(work)

    def end(self) -> None:
        with self._lock:
            self._ended = True
            if self.worker:
                self.worker.kill()

    def close(self) -> None:
        if self.worker:
            self.worker.close()


class Task:
    def __init__(self, work: bytes) -> None:
        self.work: bytes | None = work
        self.outcome: bytes | BaseException = WorkerLostError()
        self.running = threading.Lock()  # an Event is not safe from Ctrl-C
        self.running.acquire()

    def result(self) -> Any:
        while not self.running.acquire(timeout=1):  # Windows hears Ctrl-C only between waits
            pass
        if isinstance(self.outcome, BaseException):
            raise self.outcome
        return unpack(self.outcome)

    def cancel(self) -> None:
        self.work = None


class Processes:
    """Starts up to `size` workers, each with a thread that waits for it."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._queue: SimpleQueue[Task | None] = SimpleQueue()
        self._slots: dict[Slot, threading.Thread] = {}
        self._open: set[Task] = set()

    def submit(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Task:
        self._open.add(task := Task(pack(function, args)))
        if len(self._slots) < min(self.size, len(self._open)):
            slot = Slot()
            thread = threading.Thread(target=self._tend, args=[slot], daemon=True)
            thread.start()
            self._slots[slot] = thread
        self._queue.put(task)
        return task

    def _tend(self, slot: Slot) -> None:
        while task := self._queue.get():
            try:
                if work := task.work:
                    task.outcome = slot.call(work)
            except BaseException as error:
                task.outcome = error
            self._open.discard(task)
            task.running.release()
        slot.close()

    def close(self) -> None:
        for slot in self._slots:
            slot.end()
        for _ in self._slots:
            self._queue.put(None)
        for thread in self._slots.values():
            thread.join()
        self._slots = {}
