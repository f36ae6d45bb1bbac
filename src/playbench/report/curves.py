"""A sweep's curves. Series differ in shape and dash as well as colour."""

from typing import Any

from markupsafe import Markup

from playbench.playtest.tuning.axes import Axis, spelt, words
from playbench.playtest.tuning.model import Sweep
from playbench.report import charts, figures

COLOURS = ["#2f6690", "#c2571a", "#1f6b4b", "#7b4b94", "#855b00", "#23292f"]
LEAST_SPAN = {"share": 0.2, "gap": 0.1}  # so that noise is not blown up into a slope


def _y_axis(unit: str, rows: list[dict[str, Any]]) -> dict[str, Any]:
    ends = [row[key] for row in rows for key in ("low", "high", "fair") if key in row]
    low, high = min(ends), max(ends)
    axis: dict[str, Any] = {"tickCount": 4, "domain": False}
    if unit == "number":
        return {"scale": {"domain": [min(0, low), max(0, high) or 1], "nice": True}, "axis": axis}
    span = max(LEAST_SPAN[unit], 1.1 * (high - low))
    low = max(0, min((low + high - span) / 2, 1 - span))
    scale = {"domain": [low, min(1, low + span)], "nice": True}
    return {"scale": scale, "axis": {**axis, "format": "~%"}}


def _x_axis(option: Axis) -> dict[str, Any]:
    values, named = option.values, {"field": "x", "title": option.name}
    if not option.numeric:
        axis: dict[str, Any] = {"labelAngle": 0 if len(values) <= 4 else -35, "labelLimit": 100}
        return {**named, "type": "nominal", "sort": [spelt(v) for v in values], "axis": axis}
    ticks = {"values": values} if len(values) <= 9 else {"tickCount": 6}
    scale = {"zero": False, "nice": False, "padding": 14}
    axis = {"grid": False, "format": ",.10~r", "labelOverlap": "greedy", **ticks}
    return {**named, "type": "quantitative", "scale": scale, "axis": axis}


def curve(sweep: Sweep, key: str) -> Markup:
    """The option with more numbers runs across, and the other has a line for each value."""
    across, *others = sorted(
        sweep.options, key=lambda option: (not option.numeric, -len(option.values))
    )
    numeric, rows, told = across.numeric, [], []
    for point in sweep.points:
        if found := point.measures.get(key):
            x = point.setting[across.name]
            line = "".join(spelt(point.setting[other.name]) for other in others)
            measure = found
            rows.append({"x": x if numeric else spelt(x), "line": line, **found.to_json()})
            told.append(f"{figures.estimate(found)} with {words(point.setting)}")
    axis = _y_axis(measure.unit, rows)

    def y(field: str) -> dict[str, Any]:
        return {"y": {"field": field, "type": "quantitative", "title": None, **axis}}

    colour: dict[str, Any] = {"color": {"value": charts.BLUE}}
    shape, dash = {}, {}
    for other in others:
        order = [spelt(value) for value in other.values]
        by: dict[str, Any] = {"field": "line", "type": "nominal", "title": other.name}
        legend = {"orient": "top", "columns": 4, "labelFontSize": 13, "titleFontSize": 13}
        legend |= {"symbolStrokeWidth": 0}
        by |= {"scale": {"domain": order}}
        colour = {"color": {**by, "scale": {"domain": order, "range": COLOURS}, "legend": legend}}
        shape, dash = {"shape": by}, {"strokeDash": {**by, "legend": None}}
        if not numeric:
            colour["xOffset"] = by
    whisker = {**y("low"), "y2": {"field": "high"}, **colour}
    dots = {"type": "point", "filled": True, "opacity": 1, "size": 55}
    layers: list[dict[str, Any]] = [
        {"mark": {"type": "rule", "strokeWidth": 1.5}, "encoding": whisker},
        {"mark": dots, "encoding": {**y("estimate"), **colour, **shape}},
    ]
    if numeric:
        layers.insert(0, {"mark": "line", "encoding": {**y("estimate"), **colour, **dash}})
    if "fair" in rows[0]:
        faint = {"type": "line", "color": charts.FAINT, "strokeDash": [2, 3], "strokeWidth": 1}
        layers.insert(0, {"mark": faint, "encoding": {**y("fair"), "detail": {"field": "line"}}})
    spec = {"data": {"values": rows}, "encoding": {"x": _x_axis(across)}, "layer": layers}
    return charts.svg(spec, f"{measure.label}: {'; '.join(told)}")
