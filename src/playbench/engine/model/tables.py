"""Plans for the open table, where tiles lie side by side with no board under them.

Such a plan is far larger than a game needs, and only the places in play are ever looked at.
"""

from typing import Any

from playbench.engine.model.boards import PLANS, Board, Place, Plan

REACH = 30  # places from the centre, each way
ROW_HEIGHT = 0.866  # of hexes that are 1 wide
# Clockwise, in rows and columns. On hexes, each hex takes two such columns.
SQUARE_SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
DIAGONALS = ((-1, -1), (-1, 1), (1, 1), (1, -1))
HEX_SIDES = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))

Spot = tuple[int, int]


def _name(row: int, column: int) -> str:
    ways = (("NS"[row > 0], abs(row)), ("WE"[column > 0], abs(column)))
    return "".join(f"{way}{far}" for way, far in ways if far) or "Centre"


def _hex_steps(down: int, across: int) -> int:
    return abs(down) + max(0, abs(across) - abs(down)) // 2


class OpenTable(Plan):
    """Its places are numbered outwards, and nothing on it is ever in the way."""

    open = True

    def __init__(self, kind: str, **facts: Any) -> None:
        super().__init__(kind, **facts, open=True)

    def middle(self) -> Place:
        return self.main[0]

    def in_play(self, board: Board) -> list[Place]:
        """The tiles and the places beside them."""
        numbers = {*(marked := board._marked())}
        for number in marked:
            numbers.update(self.drawn[number]["neighbours"])
        return [self.main[number] for number in sorted(numbers) or [0]]

    def unmarked(self, board: Board) -> list[Place]:
        return [place for place in self.in_play(board) if board._free[place._id]]

    def distances(self, board: Board, start: Place) -> dict[Place, int]:
        board._own(start)
        far = {place: self.distance(board, start, place) for place in self.in_play(board)}
        return {start: 0} | dict(sorted(far.items(), key=lambda pair: pair[1]))

    def distance(self, board: Board, start: Place, end: Place) -> int:
        down: int = start.row - end.row
        if start.kind == "cell":
            return abs(down) + abs(int(start.x - end.x))
        return _hex_steps(down, round(2 * (start.x - end.x)))


def _near(at: dict[Spot, Place], y: int, x: int, ways: tuple[Spot, ...]) -> list[Place]:
    return [at[spot] for down, across in ways if (spot := (y + down, x + across)) in at]


def _squares() -> Plan:
    span, at = range(-REACH, REACH + 1), {}
    plan = OpenTable("grid", rows=len(span), columns=len(span))
    for _, y, x in sorted((max(abs(y), abs(x)), y, x) for y in span for x in span):
        at[y, x] = plan.add("cell", _name(y, x), {}, row=y, column=x, x=x + 0.5, y=y + 0.5)
    for (y, x), cell in at.items():
        beside = _near(at, y, x, SQUARE_SIDES)
        around = beside + _near(at, y, x, DIAGONALS)
        plan.join(cell, neighbours=beside, around=around, edges=(), corners=())
    plan.cache |= {"at": at, "ways": {}, "edge": (), "corner": ()}
    return plan.close()


def _hexes() -> Plan:
    plan, at = OpenTable("hexes"), {}
    rows, halves = range(-REACH, REACH + 1), range(-2 * REACH, 2 * REACH + 1)
    spots = ((_hex_steps(y, x), y, x) for y in rows for x in halves if (x + y) % 2 == 0)
    for _, y, x in sorted(spot for spot in spots if spot[0] <= REACH):
        column = (x + (x > 0)) // 2  # a shifted row has no hex in the centre's column
        where = {"row": y, "column": column, "x": x / 2, "y": round(y * ROW_HEIGHT, 3)}
        at[y, x] = plan.add("space", _name(y, column), {"terrain": "plain"}, **where)
    for (y, x), place in at.items():
        plan.join(place, neighbours=_near(at, y, x, HEX_SIDES))
    return plan.close()


def open_table(kind: str) -> Plan:
    if (key := ("open", kind)) not in PLANS:
        PLANS[key] = _hexes() if kind == "hexes" else _squares()
    return PLANS[key]
