"""A game's boards as the table draws them, for the page of examples."""

import re

from playbench.drawing.plans import STEP
from playbench.drawing.table import frame
from playbench.engine.model.state import State
from playbench.engine.observation.view import view

MOST_LETTERS = 200_000  # of one picture
LARGE = 9 * STEP  # both ways. Such a board could not be read whole beside a story.
MARGIN = 1.6 * STEP
_BOARD = re.compile(r'<div class="pb-window">(<svg [^>]*viewBox="([^"]*)".*?</svg>)</div>', re.S)
_THING = re.compile(r"<g data-(?:new|piece)=[^>]*translate\(([^ ]+) ([^)]+)\)")


def _cropped(picture: str, box: str) -> str:
    """To the part that has marks or pieces."""
    left, top, width, height = map(float, box.split())
    if min(width, height) < LARGE or not (spots := _THING.findall(picture)):
        return picture
    xs, ys = ([*map(float, axis)] for axis in zip(*spots, strict=True))
    x, y = max(left, min(xs) - MARGIN), max(top, min(ys) - MARGIN)
    right, bottom = min(left + width, max(xs) + MARGIN), min(top + height, max(ys) + MARGIN)
    return picture.replace(box, f"{x:g} {y:g} {right - x:g} {bottom - y:g}", 1)


def pictures(state: State) -> list[str]:
    """An SVG for each, with nothing hidden."""
    drawn = frame(view(state, "all"), layout=state.variant.rules.layout, asking=False)["html"]
    return [_cropped(*each) for each in _BOARD.findall(drawn) if len(each[0]) <= MOST_LETTERS]
