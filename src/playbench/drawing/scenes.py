"""A scene of shapes as SVG. static/canvas.js paints the same shapes in real time."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import repeat
from typing import Any

from playbench.drawing import colours, svg
from playbench.drawing.choices import kind_of, target
from playbench.drawing.context import Context, label
from playbench.drawing.memo import exactly
from playbench.engine.observation.view import View

MAX_SHAPES = 5_000
RUN = 12  # shapes that are remembered together, since most of a scene stands still
_USUAL = {"die": colours.WHITE, "text": colours.INK, "line": colours.INK}


def _real(value: Any) -> float:
    """A view gives infinity as text, and a designer may put anything in a shape."""
    return float(value) if type(value) in (int, float) and abs(value) < 1e12 else 0.0


def _points(shape: View) -> list[svg.Point]:
    path = shape["path"] if isinstance(shape["path"], list) else []
    return [(_real(p[0]), _real(p[1])) for p in path if isinstance(p, list) and len(p) == 2]


@lru_cache(maxsize=4096)
def _body(kind: str, text: str, width: float, height: float, fill: str, unit: float) -> str:
    centre = (0.0, 0.0)
    if kind == "text":
        return svg.text(centre, text, height or unit * 4, fill)
    if kind == "die":
        return svg.die(centre, width, text, fill)
    paint = f'fill="{fill}" stroke="#0003" stroke-width="{svg.number(unit / 6)}"'
    if kind == "disc":
        html = f'<ellipse rx="{svg.number(width / 2)}" ry="{svg.number(height / 2)}" {paint}/>'
    else:
        html = svg.box(centre, width, height, paint)
    if text and width and height:
        size = min(height * 0.6, unit * 5)
        html += svg.fitted(centre, text, width * 0.92, height * 0.92, size, colours.ink_on(fill))
    return html


def _shape(shape: View, unit: float, number: int | None) -> str:
    kind, width = str(shape["kind"]), abs(_real(shape["width"]))
    fill = colours.read(shape["colour"]) or _USUAL.get(kind, "#858c96")
    points = " ".join(f"{x:.5g},{y:.5g}" for x, y in _points(shape)) if shape["path"] else ""
    choice = target(number)
    if kind == "line":
        return (
            f'<polyline points="{points}" fill="none" stroke="{fill}" stroke-linecap="round" '
            f'stroke-linejoin="round" stroke-width="{width or unit / 3:.5g}"{choice}/>'
        )
    body = _body(kind, str(shape["text"]), width, abs(_real(shape["height"])), fill, unit)
    turned = f' transform="rotate({_real(shape["angle"]):.5g})"' if shape["angle"] else ""
    travels = f' data-path="{points}"' if points else ""
    return (
        f'<g transform="translate({_real(shape["x"]):.5g} {_real(shape["y"]):.5g})"'
        f"{travels}{choice}><g{turned}>{body}</g></g>"
    )


def _run(shapes: list[View], unit: float, numbers: list[int | None]) -> str:
    return "".join(map(_shape, shapes, repeat(unit), numbers or repeat(None)))


def _shapes(shapes: list[View], unit: float, name: str, context: Context) -> Iterator[str]:
    choices = context.choices
    for start in range(0, len(shapes), RUN):
        run = shapes[start : start + RUN]
        numbers = [choices.of_shape(shape["option"]) for shape in run] if choices.options else []
        numbers = numbers if numbers.count(None) < len(numbers) else []
        key = (exactly(run), unit, numbers)
        yield context.memo.recall(("shapes", name, start), key, _run, run, unit, numbers)


def scene_picture(
    scene: View, context: Context, attributes: str = "", paper: str = colours.PAPER, name: str = ""
) -> str:
    width, height = _real(scene["width"]) or 1, _real(scene["height"]) or 1
    unit = max(width, height) / 100
    listed = [
        {**shape, "colour": context.colours[shape["colour"]["seat"]]}
        if kind_of(shape["colour"]) == "player"
        else shape
        for shape in scene["shapes"][:MAX_SHAPES]
    ]
    shapes = "".join(_shapes(listed, unit, name, context))
    under = svg.box((width / 2, height / 2), width, height, f'fill="{paper}"')
    return svg.picture((0, 0, width, height), under + shapes, attributes)


def draw_scene(scene: View, name: str, context: Context) -> str:
    width, height = _real(scene["width"]) or 1, _real(scene["height"]) or 1
    scale = (700 if context.plans else 1100) / max(width, height)
    picture = scene_picture(scene, context, f' role="group" aria-label="{label(name)}"', name=name)
    return (
        f'<figure class="pb-board pb-scene" data-scene="{escape(name)}" '
        f'data-size="{width * scale:.0f} {height * scale:.0f}">'
        + svg.framed(f"{picture}<canvas data-keep hidden></canvas>")
        + "</figure>"
    )
