"""Making moves, reading, and running a match that is under way."""

from playbench.store import matches
from playbench.table import requests
from playbench.table.actions.actor import Actor, Reply
from playbench.table.protocol import Press, Refused
from playbench.table.registry import STOPPED
from playbench.table.rulebooks import as_html, text_beside

MAX_PRESSES = 40  # waiting for their ticks
NEWER_BOOK = "This is the newest rulebook. The match is played by older rules, so it may be wrong."


class Playing(Actor):
    def _needs_person(self, seat: int) -> None:
        if self._needs_seat(seat).bot:
            raise Refused("A bot has taken over that seat.")
        self._needs_status("playing")
        if problem := self.table.problem:
            raise Refused(f"This match cannot go on. {problem.summary}")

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

    async def skip(self, message: requests.Message) -> None:
        """Have the bots play on at once, until the end or until a person is needed again."""
        if not self.guest.seats:
            raise Refused("Only a player can skip to the result.")
        if not self.table.only_bots_left:
            raise Refused("A person is still in the game.")
        self.table.skipping = True
        self.table.announce()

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

    async def rulebook(self, message: requests.Message) -> Reply:
        """The one that the match began with, if it had one."""
        table = self.table
        kept = await table.house.store.read(matches.find_rulebook, table.saved.rulebook)
        text = kept or text_beside(table.file)
        doubtful = text and not kept and table.rules_changed
        return {"html": as_html(text), "warning": NEWER_BOOK if doubtful else None}

    async def log(self, message: requests.Message) -> Reply:
        store, match = self.table.house.store, self.table.saved.id
        return {"lines": await store.read(matches.transcript, match, self.guest.viewer)}
