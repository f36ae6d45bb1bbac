"""Worker processes, so that rules which hang or crash take only their own table with them."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from playbench.table.protocol import Broken
from playbench.workers.worker import LOST, Worker, WorkerLostError, pack, unpack

SPARES = 12  # workers beyond a pool's size, to stand in for those that are stuck


class _Worker:
    """One process, and a thread that waits for it."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.process, self._thread = Worker("playbench.table.worker"), ThreadPoolExecutor(1)
        self.busy_since: float | None = None
        self.last_used = time.monotonic()
        self.used = False
        self.forget: list[str] = []
        self.ready = self._send(int)

    @property
    def alive(self) -> bool:
        return self.process.alive

    def _send(self, function: Callable[..., Any], *args: Any) -> "Future[bytes]":
        return self._thread.submit(self.process.call, pack(function, args))

    async def call(self, job: str, args: tuple[Any, ...], file: Path, seconds: float | None) -> Any:
        forget, self.forget, self.used = self.forget, [], True
        try:
            if not self.ready.done():  # the time that it takes to start is no sign of a hang
                await asyncio.wrap_future(self.ready)
            self.busy_since = time.monotonic()
            return unpack(
                await asyncio.wrap_future(self._send(_run, job, args, file, seconds, forget))
            )
        except asyncio.CancelledError:
            self.stop()
            raise
        finally:
            self.busy_since, self.last_used = None, time.monotonic()

    def stop(self) -> None:
        self.process.kill()

    async def close(self) -> None:
        self.stop()
        await asyncio.wrap_future(self._thread.submit(self.process.close))
        self._thread.shutdown()


def _run(*call: Any) -> Any:
    from playbench.table.worker import jobs  # which the server itself has no use for

    return jobs.run(*call)


class Pool:
    """Each match stays with one worker, which keeps it in memory, until that worker is stuck."""

    def __init__(self, size: int, patience: float) -> None:
        self._size, self._patience = size, patience
        self._workers: list[_Worker] = []
        self._homes: dict[str, _Worker] = {}
        self._leaving: list[_Worker] = []

    def _sound(self, worker: _Worker) -> bool:
        since = worker.busy_since
        return worker.alive and (since is None or time.monotonic() - since < self._patience)

    def _pick(self) -> _Worker:
        self._leaving += [worker for worker in self._workers if not worker.alive]
        self._workers = [worker for worker in self._workers if worker.alive]
        sound = [worker for worker in self._workers if self._sound(worker)]
        load = Counter(self._homes.values())
        wanted = len(sound) < self._size and all(load[worker] for worker in sound)
        if wanted and len(self._workers) < self._size + SPARES:
            self._workers.append(_Worker())
            return self._workers[-1]
        return min(sound or self._workers, key=load.__getitem__)

    async def _turn_with(self, key: str | None) -> _Worker:
        while True:
            worker = self._homes.get(key) if key else None
            if worker is None or not self._sound(worker):
                self.forget(key)
                worker = self._pick()
                if key:
                    self._homes[key] = worker
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._patience):
                    await worker.lock.acquire()
                if worker.alive:
                    return worker
                worker.lock.release()

    async def call(
        self, key: str | None, job: str, *args: Any, file: Path, seconds: float | None
    ) -> Any:
        """Run one of `worker.jobs` on the rules in `file`, for so much processor time at most.

        It raises what the job raises.
        """
        for _ in range(2):  # something other than the rules may have killed the first worker
            worker = await self._turn_with(key)
            try:
                reply = await worker.call(job, args, file, seconds)
            except WorkerLostError as lost:
                if lost.failure:
                    raise Broken.halted(lost.failure, seconds) from None
                continue
            finally:
                worker.lock.release()
            if isinstance(reply, Exception):
                raise reply
            return reply
        raise Broken(LOST, f"{file}: {LOST}")

    def warm(self) -> None:
        """Have a worker ready before it is needed."""
        if not any(worker.alive for worker in self._workers):
            self._pick()

    def forget(self, key: str | None) -> None:
        if key and (worker := self._homes.pop(key, None)):
            worker.forget.append(key)

    async def retire(self, idle_seconds: float) -> None:
        """End the workers that no table needs, which is the sure way to give memory back."""
        needed, now = set(self._homes.values()), time.monotonic()
        for worker in self._workers:
            idle = not worker.lock.locked() and now - worker.last_used >= idle_seconds
            if worker.used and idle and worker not in needed:
                worker.stop()
        self._leaving += [worker for worker in self._workers if not worker.alive]
        self._workers = [worker for worker in self._workers if worker.alive]
        while self._leaving:
            await self._leaving.pop().close()

    async def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        await self.retire(0)
