"""A map of hexes, with their points up."""

from collections.abc import Mapping
from typing import Any

from playbench.engine.errors import RulesError
from playbench.engine.model.boards import (
    MAX_PLACES,
    PLANS,
    Board,
    Place,
    Plan,
    Space,
    read_space,
)
from playbench.engine.model.frozen import signature
from playbench.engine.model.grids import letters
from playbench.engine.model.tables import HEX_SIDES, ROW_HEIGHT, open_table

PLAIN = "."

Terrains = dict[str, dict[str, Any]]


def _hexagon(side: int) -> str:
    if side < 1 or 3 * side * (side - 1) >= MAX_PLACES:
        raise RulesError(f"A map has from 1 to {MAX_PLACES:,} hexes, so its side cannot be {side}.")
    rows = (abs(row) for row in range(1 - side, side))
    return "\n".join(" " * short + ". " * (2 * side - 1 - short) for short in rows)


def _terrains(key: Mapping[str, Space]) -> Terrains:
    """Every hex gets every field, so that the rules can read any of them anywhere."""
    read = {letter: read_space(space) for letter, space in {PLAIN: "plain", **key}.items()}
    blanks = {
        name: type(value)() if isinstance(value, int | float | str) else None
        for _, fields in read.values()
        for name, value in fields.items()
    }
    if "capacity" in blanks:  # a 0 would keep every piece off
        blanks["capacity"] = None
    return {letter: blanks | fields | {"terrain": name} for letter, (name, fields) in read.items()}


def _plan(drawing: str, terrains: Terrains) -> Plan:
    rows = [row for row in drawing.splitlines() if row.strip()]
    spots = [(y, x) for y, row in enumerate(rows) for x, c in enumerate(row) if not c.isspace()]
    if not spots:
        raise RulesError("A map needs at least one hex.")
    plan, left, at = Plan("hexes"), min(x for _, x in spots), dict[tuple[int, int], Place]()
    for y, x in spots:
        letter, column = rows[y][x], len("".join(rows[y][:x].split()))
        if (x + y - sum(spots[0])) % 2:
            raise RulesError(
                f"Row {y + 1} of the map is out of line: {rows[y].strip()!r}. Put one space "
                "between hexes, and shift each row by one space from the row above."
            )
        if letter not in terrains:
            raise RulesError(f"Row {y + 1} of the map has {letter!r}, which is not in its key.")
        where = {"row": y, "column": column, "x": (x - left) / 2, "y": round(y * ROW_HEIGHT, 3)}
        at[y, x] = plan.add("space", f"{letters(y)}{column + 1}", terrains[letter], **where)
    for (y, x), place in at.items():
        near = ((y + down, x + across) for down, across in HEX_SIDES)
        plan.join(place, neighbours=[at[spot] for spot in near if spot in at])
    return plan.close()


class Hexes(Board):
    """A large hexagon with so many hexes along each side, or a map drawn with a letter a hex.

    `key` says which space each letter stands for, and its name is the hex's `terrain`.
    With neither it is an open table for hex tiles.
    """

    __slots__ = ()

    def __init__(
        self, shape: int | str | None = None, key: Mapping[str, Space] | None = None
    ) -> None:
        if shape is None and key is None:
            super().__init__(open_table("hexes"))
            return
        if not isinstance(shape, int | str) or not isinstance(key, Mapping | None):
            raise RulesError(
                "Give Hexes the number of hexes along a side, or a drawing and its key. "
                "To size it by an option, make it in setup."
            )
        terrains = _terrains(key or {})
        if (known := ("hexes", shape, signature(terrains))) not in PLANS:
            PLANS[known] = _plan(_hexagon(shape) if isinstance(shape, int) else shape, terrains)
        super().__init__(PLANS[known])

    @property
    def centre(self) -> Place:
        return self._plan.middle()

    def at(self, row: int | str, column: int = 0) -> Place:
        """The hex at this row and column, both from 0. Or the hex with a name, such as "B3"."""
        if isinstance(row, str):
            return self._named(row)
        for place in self._plan.main:
            if (place.row, place.column) == (row, column):
                return place
        raise RulesError(f"This map has no hex at row {row}, column {column}.")
