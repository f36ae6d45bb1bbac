"""Describes a place by what is around it, so that one lesson serves the whole board."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice, repeat
from operator import is_not
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playbench.bots.trained.tokens import Features, Slot
from playbench.engine.model.boards import Board, Place, Plan
from playbench.engine.model.grids import Grid

NEAR = 3  # steps that are followed round walls
FAR = NEAR + 1
MOST_PIECES = 12
MOST_BOARDS = 3
FEW = 12  # options, each of which is worth a closer look
# A cell's code has four digits: its walls, its steps from the seat's own piece and from another,
# and, beside another's piece, how open the way on is.
BASE = 10
OUTSIDE = BASE**4 - 1
_DIGITS = np.array([[BASE], [BASE**2], [BASE**3]])
WAYS = {"here": (0, 0), "up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
COMPASS = {"north": "up", "east": "right", "south": "down", "west": "left"}


@lru_cache(maxsize=1024)
def _heading(text: str) -> tuple[str, str] | None:
    """The other words of a text that names one way, and that way."""
    words = [COMPASS.get(word, word) for word in text.lower().split()]
    ways = [word for word in words if word in WAYS]
    return (" ".join(w for w in words if w not in WAYS), ways[0]) if len(ways) == 1 else None


def between(name: str, code: int) -> Features:
    """An edge, by the codes of the two cells that it parts."""
    cells = divmod(code, OUTSIDE + 1)
    sides = [[cell // BASE**digit % BASE for digit in range(4)] for cell in cells]
    for walls, mine, theirs, _ in sides:
        yield f"{name} walls {walls}", 1
        if mine < FAR:
            yield f"{name} walls {walls} at {mine} from me", 1
        if theirs < FAR:
            yield f"{name} walls {walls} at {theirs} from another", 1
    yield f"{name} from me {sorted(side[1] for side in sides)}", 1
    yield f"{name} from another {sorted(side[2] for side in sides)}", 1
    near, far = sorted(sides, key=lambda side: (side[2], side))
    if near[2] < 2:
        yield f"{name} at {near[2]} from another, walls {near[0]} and {far[0]}", 1
        yield f"{name} at {near[2]} from another, opening", (far if near[2] == 0 else near)[3] - 6


class Chart:
    """What never changes about a board."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.hops: dict[Place, dict[Place, int]] = {}
        self.edges = {edge: edge._id for edge in plan.cache.get("edge", ())}
        if self.edges:
            cells = plan.main
            self.walls = np.array([[edge._id for edge in cell.edges] for cell in cells]).T.copy()
            self.sides = np.full((2, len(plan.places)), len(cells))
            for edge in plan.cache["edge"]:
                for side, cell in enumerate(edge.cells):
                    self.sides[side, edge._id] = cell._id

    def hops_from(self, start: Place) -> dict[Place, int]:
        if start not in self.hops:
            self.hops[start] = Board(self.plan).distances(start)
        return self.hops[start]


def within(board: Board, start: Place, most: int) -> tuple[dict[Place, int], list[int]]:
    """The cells up to `most` steps away, and how many lie at each distance."""
    doors, marks = board._plan.cache["doors"], board._marks
    found, ring, sizes = {start: 0}, [start], []
    for steps in range(1, most + 1):
        last, ring = ring, []
        for place in last:
            for edge, cell in doors[place]:
                if marks[edge] is None and cell not in found:
                    found[cell] = steps
                    ring.append(cell)
        sizes.append(len(ring))
    return found, sizes


class Surroundings:
    """The boards and pieces that one seat sees at one moment, filled in as the table is read."""

    def __init__(self, charts: dict[Plan, Chart], label: Callable[[Any], Any]) -> None:
        self.charts, self.label = charts, label
        self.boards: dict[Plan, list[tuple[str, Board]]] = {}
        self.pieces: list[tuple[Slot, bool, Place]] = []  # where it was read, whether mine
        self.flocks: dict[str, list[Place]] = {}  # other places that are held, by where
        self.maps: list[tuple[str, dict[Any, Any]]] = []  # the dicts whose keys are cells
        self.own: Place | None = None  # the seat's piece, if it is on a grid
        self.near: dict[Place, dict[Place, int]] = {}
        self.codes: dict[Plan, NDArray[np.intp]] = {}
        self.looked = 0  # places examined, which is a measure of work

    def _grid(self, plan: Plan) -> Board:
        if plan not in self.boards:
            self.boards[plan] = [("", Board(plan))]
        return self.boards[plan][0][1]

    def summary(self, out: list[int]) -> None:
        """Each piece on a grid: where it is, how much room it has, and how far off it is."""
        del self.pieces[MOST_PIECES:]
        own = next((place for _, mine, place in self.pieces if mine), None)
        for slot, _, place in self.pieces:
            parts, plan = slot.under, place._plan
            if place in plan.cache.get("doors", ()):
                self.near[place], sizes = within(self._grid(plan), place, NEAR)
                self.looked += len(self.near[place])
                out += [parts[f"room {steps}"][size] for steps, size in enumerate(sizes, 1)]
                out.append(parts["rim"][_rim(place)])
                if place is own:
                    self.own = place
                    for way in WAYS:
                        self._that_way(place, way, parts[way], out)
            if own is not None and own is not place and own._plan is plan:
                out.append(parts["away"][self._apart(own, place)])
                if own in self.near and place in self.near:
                    out.append(parts["below"][max(-FAR, min(FAR, place.row - own.row))])
                    out.append(parts["right"][max(-FAR, min(FAR, place.column - own.column))])

    def relate_text(self, text: str, slot: Slot, out: list[int]) -> None:
        """Text may name a way from the seat's piece, as in "go north"."""
        if self.own and (named := _heading(text)):
            verb, way = named
            self._that_way(self.own, way, slot.under["way"].under[verb], out)

    def _that_way(self, cell: Place, way: str, slot: Slot, out: list[int]) -> None:
        plan, (down, across) = cell._plan, WAYS[way]
        there = plan.cache["at"].get((cell.row + down, cell.column + across))
        if there is None or self.near[cell].get(there, FAR) > 1:
            out.append(slot["blocked"])
            return
        for name, board in self.boards[plan][:MOST_BOARDS]:
            if (mark := board._marks[there._id]) is not None:
                out.append(slot.under[name][self.label(mark)])
        for name, notes in self.maps[:MOST_BOARDS]:
            noted = slot.under[name]
            if there in notes:
                out.append(noted[self.label(notes[there])])
            else:
                beside = [self.label(notes[each]) for each in there.neighbours if each in notes]
                out += [
                    noted["new"],
                    *map(noted.under["beside"].__getitem__, dict.fromkeys(beside)),
                ]

    def _apart(self, a: Place, b: Place) -> int | None:
        if a._plan.facts["kind"] == "grid":
            one, other = a._plan.drawn[a._id], a._plan.drawn[b._id]
            return int(abs(one["x"] - other["x"]) + abs(one["y"] - other["y"]))
        return self.charts[a._plan].hops_from(a).get(b)

    def edge_codes(self, plan: Plan) -> NDArray[np.intp]:
        """For each edge, by its number, what `between` describes."""
        if plan not in self.codes:
            chart, count = self.charts[plan], len(plan.main)
            marks = bytes(map(is_not, self._grid(plan)._marks, repeat(None)))
            walls = np.frombuffer(marks, np.uint8).take(chart.walls).sum(0, dtype=np.intp)
            grid, steps = self._grid(plan), np.full((3, count), [[FAR], [FAR], [0]])
            for _, mine, place in self.pieces:
                for cell, far in self.near.get(place, {}).items() if place._plan is plan else ():
                    if far < min(NEAR, steps[1 - mine, cell._id]):
                        steps[1 - mine, cell._id] = far
                    if far == 1 and not mine:
                        onward = sum(4 - walls[each._id] for each in _steps(grid, cell))
                        steps[2, cell._id] = onward // 2
            cells = np.append(walls + (steps * _DIGITS).sum(0), OUTSIDE)
            one, other = cells.take(chart.sides)
            self.codes[plan] = np.minimum(one, other) * (OUTSIDE + 1) + np.maximum(one, other)
            self.looked += 300 + len(marks) // 6
        return self.codes[plan]

    def relate(self, place: Place, slot: Slot, out: list[int], closely: bool) -> None:
        plan, parts = place._plan, slot.under
        kind = plan.drawn[place._id]["kind"]
        if kind == "edge":
            out.append(parts[between][int(self.edge_codes(plan)[place._id])])
            return
        out.append(slot[place])
        for name, board in self.boards.get(plan, ())[:MOST_BOARDS]:
            marks, here = board._marks, parts[name].under
            if (mark := marks[place._id]) is not None:
                out.append(here["mark"][self.label(mark)])
            if kind == "cell" and isinstance(board, Grid):
                self._runs(board, place, here["run"], out)
            beside = [marks[each] for each in plan.drawn[place._id]["neighbours"]]
            out += [here["beside"][self.label(mark)] for mark in beside if mark is not None]
        for name, flock in islice(self.flocks.items(), MOST_BOARDS):
            near = parts[name].under
            out.append(near["on"][flock.count(place)])
            out.append(near["beside"][sum(map(flock.count, place.neighbours))])
        if kind == "cell":
            out.append(parts["rim"][_rim(place)])
            if self.flocks:
                out.append(parts["row"][place.row])
            sizes = within(self._grid(plan), place, NEAR if closely else 1)[1]
            out += [parts[f"room {steps}"][size] for steps, size in enumerate(sizes, 1)]
            self.looked += 10 + sum(sizes)
        for piece, mine, stands in self.pieces:
            if stands._plan is plan:
                apart = self._apart(stands, place)
                if not closely and kind != "space":
                    apart = min(apart or 0, 2 * FAR)
                out.append(parts[piece.name][apart])
                if kind == "space" and mine:
                    out.append(parts["ahead"][place._id - stands._id])
                elif closely and stands in self.near:
                    out.append(parts[piece.name].under["steps"][self.near[stands].get(place)])

    def _runs(self, board: Grid, cell: Place, slot: Slot, out: list[int]) -> None:
        """The lines of like marks that this cell would join, and their open ends."""
        marks, runs = board._marks, []
        for rays in board._plan.cache.get(cell) or board._rays(cell):
            found: dict[Any, list[int]] = {}
            free = 0
            for ray in rays:
                if ray and (mark := marks[ray[0]]) is not None:
                    label, length = self.label(mark), 1
                    while length < len(ray) and self.label(marks[ray[length]]) == label:
                        length += 1
                    run = found.setdefault(label, [0, 0])
                    run[0] += length
                    run[1] += length < len(ray) and marks[ray[length]] is None
                elif ray:
                    free += 1
            for label, (length, ends) in found.items():
                runs.append((str(label), min(length, 6), ends + free))
        # Sorted, so that cells which mirror each other merge.
        out += [slot[run] for run in sorted(runs)]


def _steps(board: Board, cell: Place) -> list[Place]:
    return [each for edge, each in board._plan.cache["doors"][cell] if board._marks[edge] is None]


def _rim(cell: Place) -> int:
    facts, drawn = cell._plan.facts, cell._plan.drawn[cell._id]
    row, column = drawn["row"], drawn["column"]
    gap: int = min(row, column, facts["rows"] - 1 - row, facts["columns"] - 1 - column, FAR)
    return gap
