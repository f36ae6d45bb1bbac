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
from playbench.store.matches import Progress, Saved, Seat, Step
from playbench.store.writer import Writer
from playbench.table import room
from playbench.table.addresses import Address
from playbench.table.catalogue import Catalogue
from playbench.table.guest import Guest
from playbench.table.limits import BEAT, MAX_BEATS, PACES, Limits
from playbench.table.pictures import signing_key
from playbench.table.pool import Pool
from playbench.table.protocol import Asking, Broken, Dealt, Position, Press, Refused, Unknown

LONGEST_PAUSE = 300  # seconds: a longer gap between moves is a break, and is not time played
MAX_FORMER = 5  # devices that a seat has left, and that can still watch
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
        self.skipping = self.cancelled = False
        self.read_by = 0.0  # when people will have had time to read the last move's lines
        self.last_seen = time.monotonic()
        self._last_step = time.monotonic()
        self.presses: list[Press] = []

    @property
    def status(self) -> str:
        if self.saved.result:
            return "over"
        return "playing" if all(seat.name for seat in self.saved.seats) else "waiting"

    @property
    def pace(self) -> float:
        return PACES[self.saved.pace]

    @property
    def present(self) -> set[int]:
        return {seat for guest in self.guests for seat in guest.seats}

    @property
    def people(self) -> set[int]:
        return {number for number, seat in enumerate(self.saved.seats) if not seat.bot}

    @property
    def clock_runs(self) -> bool:
        """Real time passes only while everyone who plays is here and ready."""
        willing = self.skipping or self.people <= self.ready
        return self.asking.real_time and bool(self.guests) and willing

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.saved.seats) if seat.bot and seat.open]

    @property
    def only_bots_left(self) -> bool:
        """Whether every person is out of a game that goes on, and none is asked anything."""
        asking, people = self.asking, self.people
        needed = not asking.real_time and not people.isdisjoint(asking.seats)
        return bool(people) and people <= set(asking.out) and not needed

    @property
    def rules_changed(self) -> bool:
        newest = self.house.catalogue.known(self.file).fingerprints
        return bool(newest) and self.saved.fingerprint not in newest

    def announce(self) -> None:
        for guest in self.guests:
            guest.show("room", room.describe(self, guest))

    def recognise(self, guest: Guest) -> bool:
        """Give a guest what their tokens entitle them to. False if that is nothing."""
        saved, tokens = self.saved, guest.tokens
        guest.seats, guest.moved = [], []
        for number, seat in enumerate(saved.seats):
            if same_token(seat.token, tokens) or same_token(seat.handover, tokens):
                guest.seats.append(number)
            elif any(same_token(token, tokens) for token in seat.former):
                guest.moved.append(number)
        guest.host = same_token(self.house.host_token, tokens)
        guest.owner = guest.host or same_token(saved.owner, tokens)
        guest.invited = guest.owner or bool(guest.seats) or same_token(saved.invite, tokens)
        # People who share a screen start behind the cover.
        guest.viewer = guest.seats[0] if len(guest.seats) == 1 else None
        return guest.invited or bool(guest.moved) or same_token(saved.watch, tokens)

    async def seat(self, number: int, seat: Seat) -> None:
        """Change a seat. A screen that loses it keeps nothing of what it could see."""
        seats, seat = self.saved.seats, replace(seat, former=seat.former[-MAX_FORMER:])
        await self.save(seats=(*seats[:number], seat, *seats[number + 1 :]))
        for guest in self.guests:
            if number in guest.seats and not same_token(seat.token, guest.tokens):
                viewer = guest.viewer
                self.recognise(guest)
                guest.viewer = viewer if viewer in guest.seats else None
        self.ready &= self.present

    async def welcome(self, guest: Guest) -> None:
        """Show a guest the table. If they came to take a seat from another device, it is theirs."""
        self.recognise(guest)  # again, since seats may have changed while they waited for the lock
        moving = [n for n in guest.seats if same_token(self.saved.seats[n].handover, guest.tokens)]
        for number in moving:
            seat = self.saved.seats[number]
            former = (*seat.former, seat.token or "")
            await self.seat(
                number, replace(seat, token=seat.handover, handover=None, former=former)
            )
        if moving:
            self.announce()
        await self.show(None if moving else [guest])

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
            ended_early=saved.ended_early,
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
        if unseen := self.skipping and job != "look":
            guests = []
        try:
            dealt: Dealt = await self.ask_worker(job, list({g.viewer for g in guests}), *args)
        except Broken as problem:
            self.stop(problem)
            raise Refused(f"{problem.summary} The match is kept as it was.") from None
        if dealt.step:
            await self._commit(dealt.step, dealt.result)
        before = self.asking.controls, self.only_bots_left
        self.asking, self.turn = dealt.asking, dealt.turn
        self.skipping &= self.only_bots_left
        if dealt.result or before != (self.asking.controls, self.only_bots_left):
            self.announce()
        for guest in guests:
            guest.show(dealt.topic, dealt.messages[guest.viewer])
        if unseen and not self.skipping:
            await self.deal("look")

    async def _commit(self, step: Step, result: dict[str, Any] | None) -> None:
        now = time.monotonic()
        step = replace(step, seconds=min(now - self._last_step, LONGEST_PAUSE))
        number = self.progress.steps
        await self.write(matches.add_step, self.saved.id, number, step, result)
        self._last_step = now
        self.progress.add(step)
        if number > 1:  # setting up is no move
            # By the lines that everyone sees, or the wait would tell of those that they do not.
            beats = min(MAX_BEATS, sum(None in audience for _, audience in step.lines))
            self.read_by = now + beats * BEAT * self.pace if beats else self.read_by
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
        self.problem, self.asking, self.skipping = problem, Asking(), False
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
