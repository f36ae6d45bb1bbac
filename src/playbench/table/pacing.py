"""What moves by itself: bots, the deadlines of timed questions, and the real-time clock."""

import asyncio
import contextlib
import math
import random
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from playbench.table.limits import PACES
from playbench.table.protocol import AUTOMATIC, Broken, Press, Refused
from playbench.table.table import Table, log

REACTION = 2.5  # a bot's usual time in a race, in paces: about what a person needs to spot a move
THINKING = 0.7  # of its pace, which a bot that searches may spend on it
SKIPPING_THOUGHT = 0.02  # seconds for a bot's move, on the way to a result that is skipped to
SKIPPING_TICKS = 60  # at once
MAX_CATCH_UP = 5  # ticks at once; a server that is further behind lets the game run slow


class Pacer:
    """Each task ends when it has nothing to do. Call `nudge` after any change to the table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._trained = False
        self._coaching: asyncio.Task[None] | None = None
        self.strongest = AUTOMATIC  # until the coach has found it

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def nudge(self) -> None:
        table = self.table
        if not table.guests or not (table.asking.seats or table.asking.silent):
            return
        if not self._coaching and any(seat.bot == AUTOMATIC for seat in table.saved.seats):
            self._coaching = asyncio.create_task(self._coach())
        if not self._trained and any(seat.bot == "trained" for seat in table.saved.seats):
            self._start("train", self._train)
        elif table.asking.real_time:
            if table.clock_runs:
                self._start("clock", self._clock)
        elif table.asking.silent:
            if not table.people.intersection(table.asking.seats):
                self._start("go ahead", self._go_ahead)
        else:
            for seat in filter(self._asks_bot, table.asking.seats):
                self._start(seat, partial(self._bot, seat))
            if table.asking.seconds:
                number = table.asking.number
                self._start(("deadline", number), partial(self._deadline, number))

    def _start(self, name: object, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except Refused:  # the move could not be saved, or the rules have stopped the table
                await asyncio.sleep(0 if self.table.problem else 1)
            except Broken as problem:
                self.table.stop(problem)
            except Exception as error:
                log.exception("A fault at match %s", self.table.saved.id)
                self.table.stop(Broken("This is a fault in Playbench.", repr(error)))
            finally:
                del self._tasks[name]
            self.nudge()

        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(run())

    async def close(self) -> None:
        self.table.guests.clear()
        for task in (tasks := [*self._tasks.values(), *filter(None, [self._coaching])]):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _asks_bot(self, seat: int) -> bool:
        table = self.table
        asking = table.asking
        asked = seat in asking.seats and not (asking.silent or asking.real_time)
        return asked and seat not in table.people

    async def _think(self, job: str, seconds: float | None, *args: Any) -> Any:
        table = self.table
        key, file, position = table.saved.id, table.file, table.position(True)
        return await table.house.thinkers.call(
            key, job, position, *args, file=file, seconds=seconds
        )

    async def _train(self) -> None:
        table = self.table
        table.training = True
        table.announce()
        try:
            await self._think("train", None)
            self._trained = True
        finally:
            table.training = False
            table.announce()

    async def _coach(self) -> None:
        """Find the strongest bot, while play goes on with one that needs no training."""
        table = self.table
        await asyncio.sleep(table.house.limits.coaching_delay)
        if table.guests and table.asking.seats and not table.asking.real_time:
            # If the rules fail in practice, the match itself will tell of it.
            with contextlib.suppress(Broken, Refused):
                self.strongest = await table.house.coach.call(
                    None, "coach", table.position(True), file=table.file, seconds=None
                )

    async def _wait_until(self, moment: float) -> None:
        while not self.table.skipping and (left := moment - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 0.5) if self.table.only_bots_left else left)

    async def _go_ahead(self) -> None:
        table, asking = self.table, self.table.asking
        await self._wait_until(max(time.monotonic() + table.pace, table.read_by))
        async with table.lock:
            if table.asking == asking:
                await table.deal("answer", next(iter(asking.seats), None), asking.number, 0)

    async def _bot(self, seat: int) -> None:
        table = self.table
        pace, began = table.pace, time.monotonic()
        # Nothing moves on while a person is asked too, so they read in their own time.
        alone = table.people.isdisjoint(table.asking.seats)
        read_by = table.read_by if alone and not (table.asking.race or table.asking.seconds) else 0
        if table.asking.race:
            # Others' moves do not restart the wait, or a quick player could shut the bot out.
            reaction = pace * REACTION * random.lognormvariate(0, 0.3)
            await asyncio.sleep(reaction / 100 if table.skipping else reaction)
            pace = PACES["quick"]
        if not self._asks_bot(seat):
            return
        number, pace = table.asking.number, min(pace, (table.asking.seconds or math.inf) / 2)
        thought = SKIPPING_THOUGHT if table.skipping else THINKING * pace
        index = await self._think(
            "think", table.house.limits.opening_seconds, seat, thought, self.strongest
        )
        await self._wait_until(max(began + pace, read_by))
        async with table.lock:
            if self._asks_bot(seat) and (table.asking.race or number == table.asking.number):
                await table.deal("answer", seat, number, index)

    async def _deadline(self, number: int) -> None:
        table = self.table
        end = time.monotonic() + (table.asking.seconds or 0)
        while (left := end - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 0.5))
            if number != table.asking.number or not table.guests:
                return
        async with table.lock:
            while number == table.asking.number and table.asking.defaults:
                seat, default = next(iter(table.asking.defaults.items()))
                await table.deal("answer", seat, number, default)

    def _next_presses(self) -> list[Press]:
        """One a seat, so that the briefest tap lasts a tick."""
        first = {press.seat: press for press in reversed(self.table.presses)}
        for press in first.values():
            self.table.presses.remove(press)
        return list(first.values())

    async def _clock(self) -> None:
        table, due = self.table, time.monotonic()
        while table.clock_runs:
            length = table.asking.seconds or 0
            await self._wait_until(due)
            behind = max(1, int((time.monotonic() - due) / length) + 1)
            async with table.lock:
                if table.clock_runs:
                    ticks = SKIPPING_TICKS if table.skipping else min(behind, MAX_CATCH_UP)
                    await table.deal("tick", self._next_presses(), ticks)
            due = time.monotonic() if table.skipping else due + behind * length
        async with table.lock:
            with contextlib.suppress(Refused):
                await table.show()  # which commits the rally so far
