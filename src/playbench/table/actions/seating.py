"""Who sits where: joining, leaving, bots that stand in, and links."""

import contextlib
from dataclasses import replace

from playbench.store import matches
from playbench.store.matches import Seat, new_token
from playbench.table import requests
from playbench.table.actions.actor import Actor, Reply
from playbench.table.protocol import CANCELLED, Broken, Refused, encode
from playbench.table.qr import qr_code
from playbench.table.registry import person
from playbench.table.table import same_token


class Seating(Actor):
    def _named(self, number: int, name: str) -> Seat:
        seats = self.table.saved.seats
        return person(name, seats[:number] + seats[number + 1 :])

    async def _in_place_of_bot(self, number: int, new: Seat) -> Seat:
        """Rules that go by their players' names may lead elsewhere under a new one."""
        table, old = self.table, self.table.saved.seats[number]
        await table.show([])  # commits a rally that is under way
        try:
            await table.ask_worker("rename", number, new.name)
        except Broken:
            new = replace(new, name=old.name)
        return replace(new, former=(*old.former, *filter(None, [old.token])))

    async def sit(self, message: requests.Sit) -> Reply:
        """Take a free seat, or in a match under way one that a bot keeps open."""
        table, guest, number = self.table, self.guest, message.seat
        seats = table.saved.seats
        if not guest.invited:
            raise Refused("This link is for watching. Ask for an invitation to play.")
        late = table.status == "playing" and number in table.open_seats and not guest.seats
        if not late:
            self._needs_status("waiting")
            if number >= len(seats) or (seats[number].name and not seats[number].open):
                raise Refused("That seat is taken.")
        seat = self._named(number, message.name)
        await table.seat(number, await self._in_place_of_bot(number, seat) if late else seat)
        guest.tokens.append(seat.token or "")
        table.recognise(guest)
        with contextlib.suppress(Refused):  # the seat is theirs, whatever the rules do next
            await self._update()
        return {"token": seat.token}

    async def rename(self, message: requests.Sit) -> None:
        seat = self._needs_seat(message.seat)
        self._needs_status("waiting")
        name = self._named(message.seat, message.name).name
        await self.table.seat(message.seat, replace(seat, name=name))
        self.table.announce()

    async def free(self, message: requests.ForSeat) -> None:
        """Leave one's seat before the match begins. Its owner can clear any."""
        if message.seat not in self.guest.seats:
            self._needs_owner()
        self._needs_status("waiting")
        if message.seat >= len(self.table.saved.seats):
            raise Refused("There is no such seat.")
        await self.table.seat(message.seat, Seat())
        self.table.announce()

    async def cancel(self, message: requests.Message) -> None:
        self._needs_owner()
        self._needs_status("waiting")
        table = self.table
        await table.write(matches.remove_match, table.saved.id)
        table.cancelled = True
        for guest in table.guests:
            guest.show("shut", encode({"type": "shut", "reason": CANCELLED, "busy": False}))

    async def bot(self, message: requests.ForSeat) -> None:
        """Give a bot an empty seat, or that of someone who has left."""
        self._needs_owner()
        table, number = self.table, message.seat
        if table.status == "over" or number not in table.people:
            raise Refused("No person is playing that seat.")
        if number in table.present and number not in self.guest.seats:
            raise Refused(f"{table.saved.seats[number].name} is still here.")
        seat = table.saved.seats[number]
        name = seat.name or f"Bot {number + 1}"
        await table.seat(number, replace(seat, name=name, bot="auto", open=not seat.name))
        await self._update()

    async def resume(self, message: requests.ForSeat) -> None:
        """Take one's seat back from the bot that stood in."""
        self._needs_status("playing")
        seat = self._needs_seat(message.seat)
        await self.table.seat(message.seat, replace(seat, bot=None, open=False))
        await self._update()

    async def offer(self, message: requests.Message) -> None:
        """Let anyone who is invited take a bot's seat."""
        self._needs_owner()
        self._needs_status("playing")
        seats = tuple(replace(seat, open=bool(seat.bot)) for seat in self.table.saved.seats)
        await self.table.save(seats=seats)
        self.table.announce()

    async def _handover(self, number: int) -> str | None:
        table, guest, seats = self.table, self.guest, self.table.saved.seats
        # The host has the database anyway, and can help someone whose phone has forgotten.
        helps = guest.host and number < len(seats) and number not in table.present
        if not (number in guest.seats or (helps and seats[number].token)):
            return None
        if not seats[number].handover:
            await table.seat(number, replace(seats[number], handover=new_token()))
        # Whoever made the table goes on running it from their new device.
        runs = guest.seats == [number] and same_token(table.saved.owner, guest.tokens)
        return f"{table.saved.seats[number].handover}{f'&{table.saved.owner}' * runs}"

    async def link(self, message: requests.Link) -> Reply:
        """A link and its QR code: to join, to watch, or to move a seat to another device."""
        saved, address, to = self.table.saved, self.table.house.address, message.to
        if isinstance(to, int):
            token = await self._handover(to)
        else:
            token = saved.watch if to == "watch" else saved.invite if self.guest.invited else None
        if token is None:
            raise Refused("That link is not yours to give.")
        link = f"{address.shared or address.own}/match/{saved.id}#{token}"
        return {"link": link, "image": qr_code(link)}
