"""Charts as SVG, drawn by Vega-Lite. They are a phone's width, and sit side by side on a desk."""

import atexit
import os
import re
import threading
from functools import cache
from typing import Any

from markupsafe import Markup

from playbench.playtest.measuring.choices import MAX_SPACES
from playbench.playtest.measuring.tally import Use
from playbench.playtest.reporting.model import Board, Histogram, Lead, Place
from playbench.workers.worker import Worker, pack, unpack

WIDTH, HEIGHT = 340, 160
INK, FAINT, BLUE, PALE = "#23292f", "#5b636b", "#2f6690", "#c9dcea"
MOST_NUMBERED = 100  # cells, beyond which their figures would not fit
_STYLE = {
    "font": "Helvetica, Arial, sans-serif",
    "background": None,
    "view": {"stroke": None},
    "aria": False,
    "axis": {
        "labelColor": FAINT,
        "titleColor": FAINT,
        "titleFontWeight": "normal",
        "labelFontSize": 13,
        "titleFontSize": 13,
        "gridColor": "#e6e4de",
        "domainColor": "#b8b6af",
        "tickColor": "#b8b6af",
    },
}
_NO_CHART = (
    "No chart: the program that draws them stopped. The usual cause is a limit on memory, such as "
    "ulimit -v. The findings and figures are complete."
)
_one_at_a_time = threading.Lock()


@cache
def _drawer() -> Worker:
    """One worker draws every chart, because starting it takes longer than drawing."""
    atexit.register((worker := Worker()).close)
    return worker


def _in_worker(spec: dict[str, Any]) -> str:
    """The engine reserves gigabytes of addresses, and aborts its process loudly if refused."""
    import vl_convert

    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    os.close(nowhere)
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def _draw(spec: dict[str, Any]) -> str | None:
    with _one_at_a_time:
        try:
            return str(unpack(_drawer().call(pack(_in_worker, (spec,)))))
        except KeyboardInterrupt:  # its reply would be taken for the next chart's
            _drawer().kill()
            _drawer.cache_clear()
            raise
        except Exception:  # whatever stops a chart, the findings must survive
            return None


def svg(spec: dict[str, Any], description: str) -> Markup:
    """Draw a Vega-Lite chart, or say why not. Vega escapes any text in its data."""
    drawn = _draw({"width": WIDTH, "height": HEIGHT, "config": _STYLE, **spec})
    if drawn is None:
        return Markup('<p class="note">{} <em>{}</em></p>').format(
            description.removesuffix(".") + ".", _NO_CHART
        )
    # Inside a page it needs no namespaces, and the page then names no address at all.
    drawn = re.sub(r' xmlns(:xlink)?="[^"]*"', "", drawn, count=2)
    return Markup('<div class="chart" role="img" aria-label="{}">{}</div>').format(
        description, Markup(drawn)
    )


def _field(name: str, title: str | None = None, /, **more: Any) -> dict[str, Any]:
    return {"field": name, "type": "quantitative", "title": title, **more}


def histogram(spread: Histogram, title: str) -> Markup:
    width, bars = spread.width, spread.bars
    values = [
        {
            "from": bar.start - 0.5 + 0.06 * width,
            "to": bar.start - 0.5 + 0.94 * width,
            "share": bar.games / spread.sample,
        }
        for bar in bars
    ]
    if bars[-1].to is None:
        title += f" (the last bar is {bars[-1].start:,} or more)"
    room = max(0, (7 - len(bars)) / 2) * width  # a lone bar should not fill the chart
    ends = [max(-0.5, values[0]["from"] - room), values[-1]["to"] + room]
    axis = {"grid": False, "tickMinStep": 1, "format": ",d", "tickCount": 6}
    spec = {
        "data": {"values": values},
        "mark": {"type": "rect", "color": BLUE},
        "encoding": {
            "x": _field("from", title, scale={"domain": ends, "nice": False}, axis=axis),
            "x2": {"field": "to"},
            "y": _field("share", axis={"format": "~%", "tickCount": 4, "domain": False}),
            "y2": {"datum": 0},
        },
    }
    return svg(spec, f"{title}: from {spread.least} to {spread.most}")


def leads(stages: list[Lead]) -> Markup:
    ticks = {"format": "%", "values": [0, 0.25, 0.5, 0.75, 1]}
    whole = {"domain": [0, 1]}
    x = _field("stage", "How far through the game", scale=whole, axis={**ticks, "grid": False})
    y = {"scale": whole, "axis": {**ticks, "domain": False}}
    chance = {"y": _field("fair", **y)}
    spec = {
        "data": {"values": [stage.to_json() for stage in stages]},
        "encoding": {"x": x},
        "layer": [
            {
                "mark": {"type": "area", "color": PALE},
                "encoding": {"y": _field("low", **y), "y2": {"field": "high"}},
            },
            {
                "mark": {"type": "line", "color": INK, "strokeDash": [4, 3], "strokeWidth": 1},
                "encoding": chance,
            },
            {
                "mark": {"type": "line", "color": BLUE, "point": {"color": BLUE, "size": 45}},
                "encoding": {"y": _field("estimate", **y)},
            },
        ],
    }
    told = ", ".join(f"{each.estimate:.0%} at {each.stage:.0%}" for each in stages)
    return svg(spec, f"How often the leader wins: {told}")


def _box(place: Place, half_x: float, half_y: float) -> dict[str, float]:
    x, y = place.x, place.y
    return {"x": x, "y": y, "l": x - half_x, "r": x + half_x, "t": y - half_y, "b": y + half_y}


def grid_map(board: Board, use: Use, kind: str) -> Markup:
    """Darker is more often, so it reads in grey too. `kind` is cell, edge or corner."""
    places = [place for place in board.places if place.kind == kind]
    total, most = sum(p.times(use) for p in places), max(p.times(use) for p in places)
    values = []
    for place in places:
        halves = {"cell": (0.48, 0.48), "corner": (0.3, 0.3)}.get(kind)
        halves = halves or ((0.37, 0.14) if place.x % 1 else (0.14, 0.37))
        figure = f"{place.times(use) / total:.0%}"
        values.append({**_box(place, *halves), "heat": place.times(use) / most, "figure": figure})
    rows, columns = board.rows, board.columns
    cell = min(56, WIDTH / columns, WIDTH / rows)
    across = {"scale": {"domain": [-0.3, columns + 0.3], "nice": False}, "axis": None}
    down = {"scale": {"domain": [rows + 0.3, -0.3], "nice": False}, "axis": None}
    shades = {"domain": [0, 1], "range": ["#eef3f7", "#143a59"], "interpolate": "lab"}
    layers: list[dict[str, Any]] = [
        {
            "mark": "rect",
            "encoding": {
                "x": _field("l", **across),
                "x2": {"field": "r"},
                "y": _field("t", **down),
                "y2": {"field": "b"},
                "color": _field("heat", scale=shades, legend=None),
            },
        }
    ]
    if kind == "cell" and len(places) <= MOST_NUMBERED and cell >= 30:
        ink = {"condition": {"test": "datum.heat > 0.55", "value": "white"}, "value": INK}
        spot = {"x": _field("x", **across), "y": _field("y", **down)}
        words = {**spot, "text": {"field": "figure"}, "color": ink}
        layers.append({"mark": {"type": "text", "fontSize": 12}, "encoding": words})
    size = {"width": cell * columns, "height": cell * rows}
    busiest = max(places, key=lambda place: place.times(use)).name
    spec = {**size, "data": {"values": values}, "layer": layers}
    return svg(spec, f"A map of the board. The busiest place is {busiest}.")


def _named_spaces(board: Board, use: Use, total: int) -> Markup:
    values = [{"name": place.name, "share": place.times(use) / total} for place in board.places]
    names = {"field": "name", "type": "nominal", "sort": None, "title": None}
    spec = {
        "height": 20 * len(values),
        "data": {"values": values},
        "mark": {"type": "bar", "color": BLUE},
        "encoding": {"x": _field("share", axis={"format": "~%", "tickCount": 4}), "y": names},
    }
    return svg(spec, "How often each space of the board is used")


def track_map(board: Board, use: Use) -> Markup:
    total = sum(place.times(use) for place in board.places)
    if len(board.places) == len({place.name for place in board.places}) <= MAX_SPACES:
        return _named_spaces(board, use, total)
    values = [
        {"from": n - 0.45, "to": n + 0.45, "share": place.times(use) / total}
        for n, place in enumerate(board.places)
    ]
    ends = {"domain": [-0.5, len(values) - 0.5], "nice": False}
    axis = {"grid": False, "tickMinStep": 1, "format": "d"}
    spec = {
        "data": {"values": values},
        "mark": {"type": "rect", "color": BLUE},
        "encoding": {
            "x": _field("from", "Spaces in order, from 0", scale=ends, axis=axis),
            "x2": {"field": "to"},
            "y": _field("share", axis={"format": "~%", "tickCount": 4, "domain": False}),
            "y2": {"datum": 0},
        },
    }
    return svg(spec, "How often each space of the board is used")
