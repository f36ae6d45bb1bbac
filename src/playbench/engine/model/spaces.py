"""Action spaces, as in a worker placement game."""

from collections import Counter
from collections.abc import Iterable

from playbench.engine.errors import RulesError
from playbench.engine.model.boards import (
    PLANS,
    Board,
    Place,
    Plan,
    Space,
    laid_over,
    read_space,
)
from playbench.engine.model.frozen import signature


class Spaces(Board):
    """Spaces that are not joined. Each holds one piece, unless it has a larger `capacity`."""

    __slots__ = ()

    def __init__(self, spaces: Iterable[Space], *, picture: str | None = None) -> None:
        read = [read_space(space) for space in spaces]
        key = ("spaces", signature(read), picture)
        if key not in PLANS:
            plan = Plan("spaces", **laid_over(picture, read))
            for name, fields in read:
                room = 1 if fields.get("capacity") in (None, "") else fields["capacity"]
                if type(room) is not int or room < 0:
                    raise RulesError(f"The capacity of {name} is a whole number, not {room!r}.")
                plan.join(plan.add("space", name, {**fields, "capacity": room}), neighbours=[])
            PLANS[key] = plan.close()
        super().__init__(PLANS[key])

    def at(self, name: str) -> Place:
        return self._named(name)

    @property
    def open(self) -> list[Place]:
        """The spaces with room for another piece."""
        taken = Counter(self._taken())
        return [space for space in self._plan.main if taken[space] < space.capacity]
