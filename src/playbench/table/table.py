"""One match that is open: who is at it, and the order in which things happen to it."""

import asyncio
import logging
import secrets
import sqlite3
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from playbench.store import matches
from playbench.store.matches import Progress, Saved, Step
from playbench.store.writer import Writer
from playbench.table import room
from playbench.table.addresses import Address
from playbench.table.catalogue import Catalogue
from playbench.table.guest import Guest
from playbench.table.limits import Limits
from playbench.table.pictures import signing_key
from playbench.table.pool import Pool
from playbench.table.protocol import Asking, Broken, Dealt, Position, Press, Refused, Unknown

LONGEST_PAUSE = 300  # seconds: a longer gap between moves is a break, and is not time played
log = logging.getLogger("playbench.table")


@dataclass(frozen=True)
class House:
    """What all tables share."""

    store: Writer
    dealers: Pool
    thinkers: Pool
    coach: Pool  # trains in the background, for one table at a time
    catalogue: Catalogue
    snapshot_folder: Path
    address: Address
    limits: Limits
    host_token: str


def same_token(token: str | None, offered: list[str]) -> bool:
    return token is not None and any(secrets.compare_digest(token, each) for each in offered)


class Table:
    """Hold `lock` to change anything. Nothing is shown before it is committed."""

    def __init__(self, house: House, saved: Saved, progress: Progress, reviewed: set[int]) -> None:
        self.house, self.saved, self.progress, self.reviewed = house, saved, progress, reviewed
        self.file, self._kept = Path(saved.file), house.snapshot_folder / saved.fingerprint
        self._picture_key = signing_key(house.host_token)
        self.lock = asyncio.Lock()
        self.guests: list[Guest] = []
        self.asking, self.turn = Asking(), 0
        self.problem: Broken | None = None
        self.ready: set[int] = set()  # the people who want the real-time clock to run
        self.training = False
        self.rematch: str | None = None
        self.last_seen = time.monotonic()
        self._last_step = time.monotonic()
        self.presses: list[Press] = []

    @property
    def status(self) -> str:
        if self.saved.result:
            return "over"
        return "playing" if all(seat.name for seat in self.saved.seats) else "waiting"

    @property
    def present(self) -> set[int]:
        return {seat for guest in self.guests for seat in guest.seats}

    @property
    def people(self) -> set[int]:
        return {number for number, seat in enumerate(self.saved.seats) if not seat.bot}

    @property
    def clock_runs(self) -> bool:
        """Real time passes only while everyone who plays is here and ready."""
        return self.asking.real_time and bool(self.guests) and self.people <= self.ready

    def announce(self) -> None:
        for guest in self.guests:
            guest.show("room", room.describe(self, guest))

    def recognise(self, guest: Guest) -> bool:
        """Give a guest what their tokens entitle them to. False if that is nothing."""
        saved, tokens = self.saved, guest.tokens
        guest.seats = [n for n, seat in enumerate(saved.seats) if same_token(seat.token, tokens)]
        guest.host = same_token(self.house.host_token, tokens)
        guest.owner = guest.host or same_token(saved.owner, tokens)
        guest.invited = guest.owner or bool(guest.seats) or same_token(saved.invite, tokens)
        # People who share a screen start behind the cover.
        guest.viewer = guest.seats[0] if len(guest.seats) == 1 else None
        return guest.invited or same_token(saved.watch, tokens)

    def position(self, whole: bool) -> Position:
        saved, progress = self.saved, self.progress
        return Position(
            match=saved.id,
            file=self.file,
            kept=self._kept,
            version=saved.version,
            options=saved.options,
            seed=saved.seed,
            names=tuple(seat.name for seat in saved.seats),
            bots=tuple(seat.bot for seat in saved.seats),
            over=saved.result is not None,
            sealed=progress.sealed,
            turn=progress.turn,
            digest=progress.digest,
            picture_key=self._picture_key,
            count=len(progress.answers),
            answers=progress.answers.copy() if whole else None,
        )

    async def ask_worker(self, job: str, *args: Any) -> Any:
        pool, limits, file = self.house.dealers, self.house.limits, self.file
        key, seconds = self.saved.id, limits.move_seconds
        try:
            return await pool.call(
                key, job, self.position(False), *args, file=file, seconds=seconds
            )
        except Unknown:
            seconds = limits.opening_seconds if self.progress.answers else seconds
            return await pool.call(key, job, self.position(True), *args, file=file, seconds=seconds)

    async def deal(self, job: str, *args: Any, to: list[Guest] | None = None) -> None:
        """Have a worker move the match or look at it, commit any step, and then show it."""
        guests = self.guests.copy() if to is None or self.asking.real_time else to
        try:
            dealt: Dealt = await self.ask_worker(job, list({g.viewer for g in guests}), *args)
        except Broken as problem:
            self.stop(problem)
            raise Refused(f"{problem.summary} The match is kept as it was.") from None
        if dealt.step:
            await self._commit(dealt.step, dealt.result)
        keys_changed = dealt.asking.controls != self.asking.controls
        self.asking, self.turn = dealt.asking, dealt.turn
        if dealt.result or keys_changed:
            self.announce()
        for guest in guests:
            guest.show(dealt.topic, dealt.messages[guest.viewer])

    async def _commit(self, step: Step, result: dict[str, Any] | None) -> None:
        now = time.monotonic()
        step = replace(step, seconds=min(now - self._last_step, LONGEST_PAUSE))
        number = self.progress.steps
        await self.write(matches.add_step, self.saved.id, number, step, result)
        self._last_step = now
        self.progress.add(step)
        if result:
            self.saved = replace(self.saved, result=result)

    async def write(self, job: Any, *args: Any) -> Any:
        try:
            return await self.house.store.run(job, *args)
        except sqlite3.Error as error:
            log.error("Could not save match %s: %s", self.saved.id, error)
            raise Refused(f"That could not be saved, so it has not counted: {error}.") from None

    async def save(self, **changes: Any) -> None:
        saved = replace(self.saved, **changes)
        await self.write(matches.update_match, saved)
        self.saved = saved

    def stop(self, problem: Broken) -> None:
        """Leave the match read-only, until its owner tries again."""
        log.error("%s stopped (match %s).\n%s", self.saved.title, self.saved.id, problem.detail)
        self.problem, self.asking = problem, Asking()
        self.announce()

    async def show(self, to: list[Guest] | None = None) -> None:
        """Draw the table as it stands, and begin the match if it has not begun."""
        if self.status == "waiting" or self.saved.origin == "example":
            return
        if not self.problem:
            try:
                if self.progress.steps == 1 and self.status == "playing":
                    self._last_step = time.monotonic()
                    await self.deal("begin")
                else:
                    await self.deal("look", to=to)
            except Refused:
                if not self.problem:
                    raise
