"""Who acts, and the checks that all actions share."""

from dataclasses import dataclass
from typing import Any

from playbench.store.matches import Seat
from playbench.table.guest import Guest
from playbench.table.protocol import Refused
from playbench.table.registry import Registry
from playbench.table.table import Table

Reply = dict[str, Any] | None


@dataclass(frozen=True)
class Actor:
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

    async def _update(self) -> None:
        self.table.announce()
        await self.table.show()
