"""The server's one writing connection, in a thread of its own."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from playbench.store.database import connect, explained, sole_server
from playbench.store.matches import host_token

P = ParamSpec("P")
T = TypeVar("T")
_Job = Callable[[sqlite3.Connection], Any]


class Writer:
    """Jobs that arrive while the disk is busy share the next commit, and so its one sync."""

    def __init__(self, folder: Path) -> None:
        with ExitStack() as stack, explained(folder):
            stack.enter_context(sole_server(folder))
            self._db = stack.enter_context(closing(connect(folder)))
            self.host_token = host_token(self._db)
            self._held = stack.pop_all()
        self._thread = ThreadPoolExecutor(1, "playbench-store")
        self._waiting: list[tuple[_Job, asyncio.Future[Any]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def run(
        self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """What `job(db, ...)` returns, once all that it wrote is on the disk."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda db: job(db, *args, **named), done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await done

    async def read(
        self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Between commits, because SQLite refuses a whole commit that has met a damaged page."""
        work = partial(job, self._db, *args, **named)
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def _flush(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            commit = partial(self._commit, [job for job, _ in batch])
            try:
                outcomes = await asyncio.get_running_loop().run_in_executor(self._thread, commit)
            except sqlite3.Error as error:
                outcomes = [error] * len(batch)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if not done.cancelled():
                    (done.set_exception if isinstance(outcome, Exception) else done.set_result)(
                        outcome
                    )

    def _commit(self, jobs: list[_Job]) -> list[Any]:
        db, outcomes = self._db, []
        db.execute("BEGIN IMMEDIATE")
        try:
            for job in jobs:
                db.execute("SAVEPOINT job")  # COMMIT releases them all
                try:
                    outcomes.append(job(db))
                except Exception as error:
                    if not db.in_transaction:  # a full disk undoes the whole batch
                        raise
                    db.execute("ROLLBACK TO job")
                    outcomes.append(error)
            db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.execute("ROLLBACK")
        return outcomes

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        self._thread.shutdown()
        self._held.close()
