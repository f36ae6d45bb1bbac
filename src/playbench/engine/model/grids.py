"""A board of square cells, with the edges between them and the corners where they meet."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

from playbench.engine.errors import RulesError
from playbench.engine.model.boards import PLANS, Board, Place, Plan
from playbench.engine.model.fact import fact
from playbench.engine.model.tables import DIAGONALS, Spot, open_table
from playbench.engine.model.tables import SQUARE_SIDES as SIDES


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _plan(rows: int, columns: int, without: frozenset[Spot]) -> Plan:
    plan = Plan("grid", rows=rows, columns=columns)
    # On a lattice of half cells, cells are odd-odd, corners even-even and edges the rest.
    at: dict[Spot, Place] = {}

    def add(kind: str, name: str, y: int, x: int) -> None:
        if (y, x) not in at:
            at[y, x] = plan.add(kind, name, {}, row=y // 2, column=x // 2, x=x / 2, y=y / 2)

    def near(y: int, x: int, ways: Iterable[Spot], far: int = 1) -> list[Place]:
        return [at[spot] for dy, dx in ways if (spot := (y + dy * far, x + dx * far)) in at]

    for row in range(rows):
        for column in range(columns):
            if (row, column) not in without:
                add("cell", f"{letters(column)}{row + 1}", 2 * row + 1, 2 * column + 1)
    cells = list(at.items())
    for kind, ways, names in (
        ("edge", SIDES, ("top", "right", "bottom", "left")),
        ("corner", DIAGONALS, ("top left", "top right", "bottom right", "bottom left")),
    ):
        for (y, x), cell in cells:
            for (dy, dx), name in zip(ways, names, strict=True):
                add(kind, f"{name} of {cell}", y + dy, x + dx)
    doors = plan.cache["doors"] = {}
    for (y, x), place in at.items():
        beside, across = near(y, x, SIDES), near(y, x, DIAGONALS)
        if place.kind == "cell":
            plan.join(place, neighbours=near(y, x, SIDES, 2), edges=beside, corners=across)
            plan.join(place, around=near(y, x, SIDES + DIAGONALS, 2))
            doors[place] = [
                (at[y + dy, x + dx]._id, at[y + 2 * dy, x + 2 * dx])
                for dy, dx in SIDES
                if (y + 2 * dy, x + 2 * dx) in at
            ]
        elif place.kind == "edge":
            plan.join(place, cells=[each for each in beside if each.kind == "cell"])
            plan.join(place, corners=[each for each in beside if each.kind == "corner"])
        else:
            plan.join(place, neighbours=near(y, x, SIDES, 2), edges=beside, cells=across)
    plan.cache["ways"] = {}  # from each cell, as `in_a_row` comes to need them
    plan.cache["at"] = {(cell.row, cell.column): cell for cell in plan.main}
    for kind in ("edge", "corner"):
        plan.cache[kind] = tuple(place for place in plan.places if place.kind == kind)
    return plan.close()


class Grid(Board):
    """Rows and columns count from 0 at the top left. `without` leaves cells out.

    With no size it is an open table for square tiles, and they count from its centre.
    """

    __slots__ = ()

    def __init__(
        self, rows: int | None = None, columns: int | None = None, *, without: Iterable[Spot] = ()
    ) -> None:
        key: tuple[Any, ...] = ("grid", rows, columns, frozenset(without))
        if rows is None and columns is None and not key[3]:
            super().__init__(open_table("grid"))
            return
        if key not in PLANS:
            if not all(isinstance(size, int) and size > 0 for size in (rows, columns)):
                raise RulesError(
                    "A grid's rows and columns are whole numbers above 0. "
                    "To size it by an option, make it in setup."
                )
            PLANS[key] = _plan(*key[1:])
        super().__init__(PLANS[key])

    def at(self, row: int | str, column: int | None = None) -> Place:
        """The cell at this row and column, or with a name. "B3" is row 2, column 1."""
        if isinstance(row, str) and column is None:
            return self._named(row)
        cell: Place | None = self._plan.cache["at"].get((row, column))
        if cell is None:
            raise RulesError(f"This grid has no cell at row {row}, column {column}.")
        return cell

    @fact
    def centre(self) -> Place:
        return self._plan.middle()

    @property
    def edges(self) -> list[Place]:
        return list(self._plan.cache["edge"])

    @property
    def empty_edges(self) -> list[Place]:
        """The edges with no mark."""
        return [*compress(self._plan.cache["edge"], self._free[len(self._plan.main) :])]

    @property
    def corners(self) -> list[Place]:
        return list(self._plan.cache["corner"])

    def steps(self, place: Place) -> list[Place]:
        if self._plan.open:
            return list(place.neighbours)
        marks = self._marks
        return [cell for edge, cell in self._plan.cache["doors"][place] if marks[edge] is None]

    def lines(self, length: int, through: Place | None = None) -> tuple[tuple[Place, ...], ...]:
        """Every straight or diagonal run of this many cells, or only those through one cell."""
        cache = self._plan.cache
        if self._plan.open:  # the cells in play change, so nothing is kept
            cache = {"at": {(cell.row, cell.column): cell for cell in self._plan.in_play(self)}}
        if (length, through) not in cache:
            runs = (
                tuple(cache["at"].get((row + i * dy, column + i * dx)) for i in range(length))
                for row, column in cache["at"]
                for dy, dx in ((0, 1), (1, 0), (1, 1), (1, -1))
            )
            cache[length, through] = tuple(
                run for run in runs if None not in run and (through is None or through in run)
            )
        found: tuple[tuple[Place, ...], ...] = cache[length, through]
        return found

    def in_a_row(self, cell: Place) -> int:
        """The longest straight or diagonal run of this cell's mark that passes through it."""
        try:
            ways = self._plan.cache["ways"][cell]
        except KeyError:
            ways = self._plan.cache["ways"][cell] = [
                (ahead[0], ahead[1:], behind)
                for pair in self._rays(cell)
                for ahead, behind in (pair, pair[::-1])
                if ahead
            ]
        marks, best = self._marks, 1
        mark = marks[cell._id]
        for beside, beyond, behind in ways:
            if marks[beside] == mark:
                count = 2
                for number in beyond:
                    if marks[number] != mark:
                        break
                    count += 1
                for number in behind:
                    if marks[number] != mark:
                        break
                    count += 1
                if count > best:
                    best = count
        return best

    def _rays(self, cell: Place) -> list[tuple[list[int], list[int]]]:
        def ray(dy: int, dx: int) -> list[int]:
            spot, found = (cell.row + dy, cell.column + dx), []
            while spot in self._plan.cache["at"]:
                found.append(self._plan.cache["at"][spot]._id)
                spot = (spot[0] + dy, spot[1] + dx)
            return found

        if getattr(cell, "_plan", None) is not self._plan:
            raise self._stranger(cell)
        both = ((ray(dy, dx), ray(-dy, -dx)) for dy, dx in ((0, 1), (1, 0), (1, 1), (1, -1)))
        rays = [pair for pair in both if any(pair)]
        self._plan.cache[cell] = rays
        return rays
