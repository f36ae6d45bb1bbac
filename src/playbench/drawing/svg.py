"""Small pieces of SVG. They use attributes alone, so a page and a PDF draw them alike."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from playbench.drawing import colours

Point = tuple[float, float]
FONT = "'Segoe UI', Roboto, Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
LETTER = 0.58  # the width of an average bold letter, in ems
# The end of a board's frame. The script puts the buttons that zoom beside it.
AFTER_BOARD = '</div><div class="pb-tools" data-keep></div>'
_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # squares of a 3 by 3 grid


def number(value: float) -> str:
    return f"{value:.5g}"


def at(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def box(centre: Point, width: float, height: float, attributes: str) -> str:
    return (
        f'<rect x="{number(centre[0] - width / 2)}" y="{number(centre[1] - height / 2)}" '
        f'width="{number(width)}" height="{number(height)}" {attributes}/>'
    )


def disc(centre: Point, radius: float, attributes: str) -> str:
    x, y = map(number, centre)
    return f'<circle cx="{x}" cy="{y}" r="{number(radius)}" {attributes}/>'


def text(centre: Point, words: str, size: float, fill: str = colours.INK) -> str:
    return (
        f'<text x="{number(centre[0])}" y="{number(centre[1] + size * 0.35)}" '
        f'font-size="{number(size)}" fill="{fill}">{escape(words)}</text>'
    )


@lru_cache(maxsize=4096)
def _wrapped(words: str, width: float, height: float, size: float) -> tuple[list[str], float]:
    smallest = size * 0.45
    while True:
        letters = max(1, int(width / size / LETTER))
        last = size * 0.9 < smallest
        lines = textwrap.wrap(words[:200], letters, break_long_words=last)
        room = max(1, int(height / size / 1.12))
        if last or (len(lines) <= room and all(len(line) <= letters for line in lines)):
            return lines if len(lines) <= room else [
                *lines[: room - 1],
                lines[room - 1] + "…",
            ], size
        size *= 0.9


def fitted(
    centre: Point,
    words: str,
    width: float,
    height: float,
    size: float,
    fill: str,
    alone: tuple[Point, float, float] | None = None,
    *,
    light: bool = False,
) -> str:
    """Words wrapped, and shrunk if need be, to fit a box.

    On a screen where they come out too small, the script wraps them again in that box. With
    `alone`, they get that larger box instead, and the words beside them make way.
    """
    if not words:
        return ""
    lines, size = _wrapped(words, width * (1.17 if light else 1), height, size)
    top = centre[1] - (len(lines) - 1) * size * 0.56
    body = "".join(
        text((centre[0], top + row * size * 1.12), line, size, fill)
        for row, line in enumerate(lines)
    )
    middle, *room = alone or (centre, width, height)
    more = ' data-alone=""' * bool(alone) + ' font-weight="400"' * light
    return f'<g data-room="{at(middle)} {" ".join(map(number, room))}"{more}>{body}</g>'


def die(centre: Point, side: float, face: str, fill: str = colours.WHITE) -> str:
    edge = f'stroke="{colours.INK}" stroke-opacity=".5" stroke-width="{number(side / 30)}"'
    html = box(centre, side, side, f'rx="{number(side / 6)}" fill="{fill}" {edge}')
    ink = colours.ink_on(fill)
    if face not in ("1", "2", "3", "4", "5", "6"):
        return html + fitted(centre, face, side * 0.9, side * 0.9, side * 0.55, ink)
    for square in map(int, _PIPS[int(face) - 1]):
        x, y = square % 3 - 1, square // 3 - 1
        pip = (centre[0] + x * side / 4, centre[1] + y * side / 4)
        html += disc(pip, side / 11, f'fill="{ink}"')
    return html


def picture(frame: tuple[float, float, float, float], body: str, attributes: str = "") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(number, frame))}" '
        f'font-family="{FONT}" font-weight="600" text-anchor="middle"{attributes}>{body}</svg>'
    )


def framed(board: str) -> str:
    """A board or a scene in the window through which it is zoomed and panned."""
    return f'<div class="pb-frame"><div class="pb-window">{board}</div>{AFTER_BOARD}'


def tooltip(parts: Iterable[object]) -> str:
    """Each part that says something, as a sentence."""
    *firsts, last = [str(part) for part in parts if part] or [""]
    said = (part + "." * (not part.endswith((".", "!", "?"))) for part in firsts)
    return f"<title>{escape(' '.join([*said, last]))}</title>"
