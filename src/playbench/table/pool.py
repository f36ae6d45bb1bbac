"""Worker processes, so that rules which hang or crash take only their own table with them."""

import asyncio
import contextlib
import pickle
import re
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from playbench.table.protocol import HEADER, Broken

SPARES = 12  # workers beyond a pool's size, to stand in for those that are stuck


class _Worker:
    """One process, which takes one call at a time."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.process: asyncio.subprocess.Process | None = None
        self.busy_since: float | None = None
        self.last_used = time.monotonic()
        self.used = self.stopped = False
        self.forget: list[str] = []

    @property
    def alive(self) -> bool:
        return not self.stopped and (self.process is None or self.process.returncode is None)

    async def start(self) -> asyncio.subprocess.Process:
        if self.process is None:
            pipe = asyncio.subprocess.PIPE
            # -P keeps a designer's random.py, in the current folder, from hiding Python's own.
            command = (sys.executable, "-P", "-m", "playbench.table.worker")
            self.process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
            assert self.process.stdout
            await self.process.stdout.read(1)  # it is ready, or it is gone
        return self.process

    async def call(self, job: str, args: tuple[Any, ...], file: Path, seconds: float) -> Any:
        process = await self.start()
        assert process.stdin and process.stdout
        request = pickle.dumps((job, args, file, seconds, self.forget))
        self.forget, self.used, self.busy_since = [], True, time.monotonic()
        said = b""
        try:
            # The worker ends itself in time, and says where it was. This is the backstop.
            async with asyncio.timeout(seconds + 5):
                process.stdin.write(HEADER.pack(0, len(request)) + request)
                said = await process.stdout.readexactly(HEADER.size)
                mark, size = HEADER.unpack(said)
                if not mark:
                    return pickle.loads(await process.stdout.readexactly(size))
                said += await process.stdout.read()
        except TimeoutError:
            said = b"Timeout"
        except (asyncio.IncompleteReadError, ConnectionError):
            pass
        except BaseException:
            self.stop()  # its reply would be taken for the next call's
            raise
        finally:
            self.busy_since, self.last_used = None, time.monotonic()
        self.stop()
        return _cause_of_death(said.decode("utf-8", "replace"), file, seconds)

    def stop(self) -> None:
        # Only once: killing a process that is dying reaps it behind asyncio's back.
        if self.process and self.alive:
            with contextlib.suppress(ProcessLookupError):
                self.process.kill()
        self.stopped = True


def _cause_of_death(last_words: str, file: Path, seconds: float) -> Broken:
    summary = "The rules brought down the process that ran them."
    if last_words.startswith("Timeout"):
        summary = f"The rules were still running after {seconds:g} seconds. Is a loop endless?"
    for path, line in re.findall(r'File "(.*)", line (\d+)', last_words):
        # The trace writes letters beyond ASCII as escapes.
        if Path(path).name == file.name.encode("ascii", "backslashreplace").decode() and (
            "engine" not in Path(path).parts
        ):
            return Broken(summary, f"{file}, line {line}: {summary}")
    return Broken(summary, f"{file}: {summary}")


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

    async def call(self, key: str | None, job: str, *args: Any, file: Path, seconds: float) -> Any:
        """Run one of `worker.jobs` on the rules in `file`. It raises what the job raises."""
        worker = await self._turn_with(key)
        try:
            reply = await worker.call(job, args, file, seconds)
        finally:
            worker.lock.release()
        if isinstance(reply, Exception):
            raise reply
        return reply

    async def warm(self) -> None:
        """Have a worker ready before it is needed."""
        if not any(worker.alive for worker in self._workers):
            worker = self._pick()
            async with worker.lock:
                await worker.start()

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
            if process := self._leaving.pop().process:
                await process.wait()

    async def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        await self.retire(0)
