"""What a guest can do at a table. Each action holds the table's lock, and may be refused."""

import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from playbench.store import matches, reviews
from playbench.store.matches import Saved, Seat, Step
from playbench.table import requests
from playbench.table.catalogue import rulebook
from playbench.table.guest import Guest
from playbench.table.protocol import Broken, Press, Refused, encode
from playbench.table.qr import qr_code
from playbench.table.registry import STOPPED, Registry, keys_to, person, seats_for
from playbench.table.table import Table

MAX_PRESSES = 40  # waiting for their ticks
Reply = dict[str, Any] | None


@dataclass(frozen=True)
class Actions:
    registry: Registry
    table: Table
    guest: Guest
    client: str

    def _needs_seat(self, seat: int) -> Seat:
        if seat not in self.guest.seats:
            raise Refused("That is not your seat.")
        return self.table.saved.seats[seat]

    def _needs_owner(self) -> None:
        if not self.guest.owner:
            raise Refused("Only whoever made this table, or the host, can do that.")

    def _needs_status(self, wanted: str) -> None:
        if (status := self.table.status) != wanted:
            early = "The match is still being played." if wanted == "over" else "It has begun."
            why = {"over": "The match is over.", "waiting": "The match has not begun."}
            raise Refused(why.get(status, early))

    def _needs_person(self, seat: int) -> None:
        if self._needs_seat(seat).bot:
            raise Refused("A bot has taken over that seat.")
        self._needs_status("playing")
        if problem := self.table.problem:
            raise Refused(f"This match cannot go on. {problem.summary}")

    async def _seat(self, number: int, seat: Seat) -> None:
        seats = self.table.saved.seats
        await self.table.save(seats=(*seats[:number], seat, *seats[number + 1 :]))

    async def _update(self) -> None:
        self.table.announce()
        await self.table.show()

    # Playing

    async def answer(self, message: requests.Answer) -> None:
        self._needs_person(message.seat)
        await self.table.deal("answer", message.seat, message.question, message.option)

    async def look(self, message: requests.Look) -> None:
        """Lift the cover for one of the seats at this screen, or put it back."""
        if message.seat is not None:
            self._needs_seat(message.seat)
        self.guest.viewer = message.seat
        self.guest.forget("frame")
        await self.table.show([self.guest])

    async def hold(self, message: requests.Hold) -> None:
        self._needs_person(message.seat)
        if not self.table.asking.real_time:
            raise Refused("Nothing is running in real time.")
        presses = self.table.presses
        if not self.table.clock_runs or len(presses) >= MAX_PRESSES:
            presses[:] = [press for press in presses if press.seat != message.seat]
        presses.append(Press(message.seat, message.control, message.question))

    async def ready(self, message: requests.Ready) -> None:
        if not self.guest.seats:
            raise Refused("Only a player can start or pause the game.")
        change = self.table.ready.update if message.ready else self.table.ready.difference_update
        change(self.guest.seats)
        self.table.announce()

    # Running the table

    async def sit(self, message: requests.Sit) -> Reply:
        seats, guest = self.table.saved.seats, self.guest
        if not guest.invited:
            raise Refused("This link is for watching. Ask for an invitation to play.")
        self._needs_status("waiting")
        if message.seat >= len(seats) or seats[message.seat].name:
            raise Refused("That seat is taken.")
        await self._seat(message.seat, seat := person(message.name, seats))
        guest.tokens.append(seat.token or "")
        self.table.recognise(guest)
        with contextlib.suppress(Refused):  # the seat is theirs, whatever the rules do next
            await self._update()
        return {"token": seat.token}

    async def bot(self, message: requests.ForSeat) -> None:
        """Give a bot an empty seat, or that of someone who has left."""
        self._needs_owner()
        table, number = self.table, message.seat
        if table.status == "over" or number not in table.people:
            raise Refused("No person is playing that seat.")
        if number in table.present and number not in self.guest.seats:
            raise Refused(f"{table.saved.seats[number].name} is still here.")
        seat = table.saved.seats[number]
        await self._seat(number, replace(seat, name=seat.name or f"Bot {number + 1}", bot="auto"))
        await self._update()

    async def resume(self, message: requests.ForSeat) -> None:
        """Take one's seat back from the bot that stood in."""
        self._needs_status("playing")
        await self._seat(message.seat, replace(self._needs_seat(message.seat), bot=None))
        await self._update()

    async def pace(self, message: requests.SetPace) -> None:
        self._needs_owner()
        await self.table.save(pace=message.pace)
        self.table.announce()

    async def retry(self, message: requests.Message) -> None:
        self._needs_owner()
        self.table.problem = None
        await self._update()

    async def end(self, message: requests.Message) -> None:
        """Stop early. Many playtests end so, and their reviews are the ones to read."""
        self._needs_owner()
        self._needs_status("playing")
        table = self.table
        await table.show([])  # commits a rally that is under way
        await table.save(result=STOPPED | {"turns": table.turn})
        table.problem = None
        await self._update()

    async def rematch(self, message: requests.Message) -> None:
        """The same people and setting, under the newest rules. Their tokens carry over."""
        self._needs_owner()
        self._needs_status("over")
        saved = self.table.saved
        if not self.table.rematch:
            self.registry.charge(self.client)
            seats = tuple(Seat(s.name, None, s.token) if s.token else s for s in saved.seats)
            same = {key: getattr(saved, key) for key in ("owner", "invite", "watch", "pace")}
            self.table.rematch = (await self._create(seats, **same)).id
        self.table.announce()

    async def _create(self, seats: tuple[Seat, ...], **rest: Any) -> Saved:
        saved = self.table.saved
        options = {name: saved.options[name] for name in saved.changed}
        return await self.registry.create(self.table.file, saved.version, options, seats, **rest)

    # Reading

    async def rulebook(self, message: requests.Message) -> Reply:
        return {"html": rulebook(self.table.file)}

    async def log(self, message: requests.Message) -> Reply:
        store, match = self.table.house.store, self.table.saved.id
        return {"lines": await store.read(matches.transcript, match, self.guest.viewer)}

    async def link(self, message: requests.Link) -> Reply:
        """A link and its QR code: to join, to watch, or to go on in a seat on another device."""
        table, guest, seat = self.table, self.guest, message.to
        saved, address, token = table.saved, table.house.address, None
        if seat == "watch" or (seat == "join" and guest.invited):
            token = saved.watch if seat == "watch" else saved.invite
        # The host has the database anyway, and can help someone whose phone has forgotten.
        elif seat in guest.seats or (guest.host and seat in table.people - table.present):
            token = saved.seats[int(seat)].token
        if token is None:
            raise Refused("That link is not yours to give.")
        link = f"{address.shared or address.own}/match/{saved.id}#{token}"
        return {"link": link, "image": qr_code(link)}

    async def step(self, message: requests.Step) -> None:
        self._needs_status("over")
        if isinstance(message.seat, int) and message.seat >= len(self.table.saved.seats):
            raise Refused("There is no such seat.")
        try:
            where = (message.at, message.turn, message.answers)
            still = await self.table.ask_worker("still", message.seat, *where)
        except Broken as problem:
            raise Refused(problem.detail if self.guest.host else problem.summary) from None
        if failure := still["failure"]:
            still["failure"] = failure.detail if self.guest.host else failure.summary
        self.guest.forget("still")
        self.guest.show("still", encode(still))

    async def take_over(self, message: requests.TakeOver) -> Reply:
        self._needs_status("over")
        saved, answers = self.table.saved, self.table.progress.answers
        if len(message.seats) != len(saved.seats) or message.answers > len(answers):
            raise Refused("That is not a point in this match.")
        if any(sitter.bot not in (None, "auto") for sitter in message.seats):
            raise Refused("The bots of a match that is taken over are automatic.")
        self.registry.charge(self.client)
        seats = seats_for(message.seats)
        start = Step(answers[: message.answers], {}, [], turn=message.turn)
        rest: dict[str, Any] = {"seed": saved.seed, "origin": "taken-over", "pace": saved.pace}
        if message.newest_rules:
            return keys_to(await self._create(seats, start=start, **rest))
        same = ("game", "title", "file", "fingerprint", "version", "options", "changed")
        rest |= {key: getattr(saved, key) for key in same}
        return keys_to(await self.registry.add(Saved(seats=seats, **rest), start))

    # Saying what you think

    async def flag(self, message: requests.Flag) -> None:
        seat, table = self._needs_seat(message.seat), self.table
        if table.status == "waiting":
            raise Refused("The match has not begun.")
        note, now = reviews.clean_text(message.note, "A note"), len(table.progress.answers)
        turn = table.turn if message.turn is None else min(message.turn, table.turn)
        answers = message.question if message.question in range(now) else now
        row = (table.saved.id, message.seat, seat.name, turn, answers, note)
        await table.write(reviews.add_flag, *row)

    async def review(self, message: requests.Review) -> None:
        seat, table = self._needs_seat(message.seat), self.table
        self._needs_status("over")
        saved = table.saved
        review = reviews.Review(
            **{key: getattr(saved, key) for key in ("game", "version", "fingerprint", "options")},
            **reviews.read_answers(message.review),
            players=len(saved.seats),
            match=saved.id,
            seat=message.seat,
            name=seat.name,
            outcome=reviews.outcome(saved.result or STOPPED, message.seat),
            minutes=round(table.progress.seconds / 60, 2),
        )
        await table.write(reviews.add_review, review)
        table.reviewed.add(message.seat)
        table.announce()


# Each message's type, with the method that takes it. Its shape is the method's annotation.
ACTIONS: dict[str, Callable[[Actions, Any], Awaitable[Reply]]] = {
    name.replace("_", "-"): method
    for name, method in vars(Actions).items()
    if not name.startswith("_")
}
