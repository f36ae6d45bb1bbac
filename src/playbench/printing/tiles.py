"""Sheets of the tiles that a game lays on a board, at the size of that board's places."""

from collections.abc import Iterator

from playbench.drawing import maps, svg
from playbench.drawing.plans import STEP
from playbench.engine.observation.view import View
from playbench.printing.kit import Board

PAGE = (190, 259)  # mm
MARGIN = 4  # of the 100 from one tile to the next


def tile_sheets(tiles: list[View], kind: str, board: Board, across: float) -> Iterator[Board]:
    """`across` is the board's width in places. Tiles touch, so that one cut serves two."""
    unit, hexes = board.width / across / STEP, kind == "hexes"  # mm
    high, down = (115.5, 86.6) if hexes else (STEP, STEP)
    columns = max(1, int((PAGE[0] / unit - 2 * MARGIN - hexes * STEP / 2) / STEP))
    rows = max(1, int((PAGE[1] / unit - 2 * MARGIN - high) / down) + 1)
    for first in range(0, len(tiles), columns * rows):
        body, some = "", tiles[first : first + columns * rows]
        for number, tile in enumerate(some):
            row, column = divmod(number, columns)
            spot = (column + 0.5 + hexes * (row % 2) / 2) * STEP, high / 2 + row * down
            body += f'<g transform="translate({svg.at(spot)})">{maps.draw_tile(tile, kind)}</g>'
        width = (columns + hexes / 2) * STEP + 2 * MARGIN
        height = high + (len(some) - 1) // columns * down + 2 * MARGIN
        picture = svg.picture((-MARGIN, -MARGIN, width, height), body)
        yield Board(
            f"Tiles for {board.name}", picture, width * unit, height * unit, scaled_by=board
        )
