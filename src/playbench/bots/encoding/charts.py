"""A board's plan as arrays, by the numbers of its places. -1 stands for no place."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playbench.engine.model.boards import Plan

Numbers = NDArray[np.intc]

# In rows and columns, clockwise from the top. The first four are the order of a cell's edges.
DIRECTIONS = ((-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1))
PATTERN = 4  # places
MOST_PATTERNS = 2_000
FAR = 4


def geometry(plan: Plan) -> tuple[Numbers, ...]:
    """Of a grid: each place's spot, a cell's next cells, its edges and rim, and an edge's cells.

    Of an open table of hexes, only the spots: the row, and the half hexes across.
    """
    spot, toward, door, sides = (np.full((len(plan.drawn), n), -1, np.intc) for n in (2, 8, 4, 2))
    rim = np.zeros(len(plan.drawn), np.intc)
    if plan.open and plan.facts["kind"] == "hexes":
        spot[:] = [(place["row"], 2 * place["x"]) for place in plan.drawn]
    at = {
        (each["row"], each["column"]): each["id"] for each in plan.drawn if each["kind"] == "cell"
    }
    for number, place in enumerate(plan.drawn if at else ()):
        spot[number] = 2 * place["y"], 2 * place["x"]
        if place["kind"] == "cell":
            row, column, size = place["row"], place["column"], plan.facts
            toward[number] = [at.get((row + down, column + on), -1) for down, on in DIRECTIONS]
            if plan.open:  # it has no edges, so what closes a way is the tile that lies there
                door[number], rim[number] = toward[number, :4].clip(0), FAR
                continue
            door[number] = place["edges"]
            rim[number] = min(
                row, column, size["rows"] - 1 - row, size["columns"] - 1 - column, FAR
            )
        elif place["kind"] == "edge":
            sides[number, : len(place["cells"])] = place["cells"]
    return spot, toward, door, sides, rim


def links(plan: Plan) -> tuple[Numbers, Numbers]:
    """Where each place's neighbours start in one long list, and that list."""
    rows = [place.get("neighbours", ()) for place in plan.drawn]
    starts = np.cumsum([0, *map(len, rows)]).astype(np.intc)
    return starts, np.array([*(each for row in rows for each in row), -1], np.intc)


def _groups(plan: Plan) -> Iterator[tuple[int, list[int]]]:
    if plan.facts["kind"] == "grid":
        toward = geometry(plan)[1].tolist()
        for cell in range(len(plan.main)):
            for shape, direction in enumerate((1, 2, 5, 6)):
                line = [cell]
                while len(line) < PATTERN and (step := toward[line[-1]][direction]) >= 0:
                    line.append(step)
                if len(line) == PATTERN:
                    yield shape, line
            if min(square := [cell, *(toward[cell][each] for each in (1, 2, 5))]) >= 0:
                yield 4, square
        return
    near = [set(place["neighbours"]) for place in plan.drawn]
    for a, others in enumerate(near):
        for b in sorted(others):
            if a < b:
                group = [a, b, *sorted(others & near[b])][:PATTERN]
                yield len(group), group + [a] * (PATTERN - len(group))


def patterns(plan: Plan) -> Numbers:
    """Small groups of neighbouring places, each as its shape and then its places."""
    rows = [] if plan.open else [[shape, *group] for shape, group in _groups(plan)]
    return np.array(rows if len(rows) <= MOST_PATTERNS else [], np.intc).reshape(-1, 1 + PATTERN)
