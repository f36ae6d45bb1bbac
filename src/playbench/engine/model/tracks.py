"""A path of spaces, which may loop and fork."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from playbench.engine.errors import RulesError
from playbench.engine.model.boards import (
    MAX_PLACES,
    PLANS,
    Board,
    Place,
    Plan,
    Space,
    laid_over,
    read_space,
)
from playbench.engine.model.frozen import signature

Spaces = list[tuple[str, dict[str, Any]]]


def _plan(
    spaces: Spaces, loop: bool, forks: list[tuple[int, Spaces, int | None]], picture: str | None
) -> Plan:
    every = [*spaces, *(space for _, side, _ in forks for space in side)]
    plan = Plan("track", loop=loop, length=len(spaces), **laid_over(picture, every))
    path = [plan.add("space", name, fields, branch=0) for name, fields in spaces]
    if not path:
        raise RulesError("A track needs at least one space.")
    links = list(pairwise(path + path[:1] if loop else path))
    for branch, (leaves, side, rejoins) in enumerate(forks, 1):
        added = [plan.add("space", name, fields, branch=branch) for name, fields in side]
        try:
            end = [] if rejoins is None else [plan.places[rejoins]]
            links += pairwise([plan.places[leaves], *added, *end])
        except IndexError:
            raise RulesError(f"Fork {branch} joins a space that the track lacks.") from None
    ahead: dict[Place, list[Place]] = {place: [] for place in plan.places}
    behind: dict[Place, list[Place]] = {place: [] for place in plan.places}
    for a, b in links:
        ahead[a].append(b)
        behind[b].append(a)
    for place in plan.places:
        plan.join(place, next=ahead[place], previous=behind[place])
        plan.join(place, neighbours=ahead[place] + behind[place])
    plan.cache.update(ahead=ahead, behind=behind)
    return plan.close()


class Track(Board):
    """Spaces in a row: a number of plain ones, or a list. `space.index` counts from 0.

    Each fork is (the index that it leaves, its own spaces, the index that it rejoins or None).
    """

    __slots__ = ()

    def __init__(
        self,
        spaces: int | Iterable[Space],
        *,
        loop: bool = False,
        forks: Iterable[tuple[int, Iterable[Space], int | None]] = (),
        picture: str | None = None,
    ) -> None:
        if isinstance(spaces, int):
            spaces = map(str, range(min(spaces, MAX_PLACES + 1)))
        read = [read_space(space) for space in spaces]
        sides = [(a, [read_space(space) for space in side], b) for a, side, b in forks]
        key = ("track", signature(read), loop, signature(sides), picture)
        if key not in PLANS:
            PLANS[key] = _plan(read, loop, sides, picture)
        super().__init__(PLANS[key])

    def at(self, where: int | str) -> Place:
        """The space with this index, or the first with this name."""
        if isinstance(where, str):
            return self._named(where)
        if not -len(self) <= where < len(self):
            raise RulesError(f"This track has spaces 0 to {len(self) - 1}, not {where}.")
        return self._plan.places[where]

    def ahead(self, space: Place, steps: int) -> Place:
        """Where a move ends, passing forks by. It stops at an end. Negative steps go back."""
        way: dict[Place, list[Place]] = self._plan.cache["ahead" if steps > 0 else "behind"]
        if space not in way:
            raise self._stranger(space)
        for _ in range(abs(steps)):
            space = (way[space] or [space])[0]
        return space

    def reach(self, space: Place, steps: int) -> list[Place]:
        """Every space where a move can end, by any fork."""
        way: dict[Place, list[Place]] = self._plan.cache["ahead" if steps > 0 else "behind"]
        if space not in way:
            raise self._stranger(space)
        ends = [space]
        for _ in range(abs(steps)):
            ends = list(dict.fromkeys(step for end in ends for step in way[end] or [end]))
        return ends
