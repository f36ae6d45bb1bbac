"""The printed part of a grid, a track or a network."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from playbench.drawing import colours, routes, svg
from playbench.drawing.svg import Point
from playbench.engine.observation.view import View
from playbench.engine.words import spaced, words
from playbench.sheets import roles

STEP = 100  # from one cell or space to the next
TILE = 86
_ROAD, _RULE, _FAINT = "#bfa877", "#cbbf9f", "#7d7460"
MAX_NUMBERS = 2  # on a space; its tooltip has them all
PLACING = frozenset(
    {"capacity", "x", "y", "to", "arrow", "id", "index", "count", "copies", "quantity"}
)


@dataclass(frozen=True)
class Picture:
    frame: tuple[float, float, float, float]
    body: str
    spots: list[Point]  # by place
    ways: str = ""  # JSON for the script, which walks pieces along it
    hollow: bool = False  # a ring with room inside for the decks and dice
    outline: str = ""  # of a space, as a path from its centre, unless it is the usual tile
    roomy: bool = False  # whether pieces may cover a space, which has little written on it
    marks: str = "translate(20 -22) scale(.72)"  # where a mark lies on a space

    @cached_property
    def paper(self) -> str:
        """The card that it lies on at the table. A print has real paper."""
        left, top, width, height = self.frame
        centre = (left + width / 2, top + height / 2)
        return svg.box(centre, width, height, f'rx="16" fill="{colours.PAPER}"')


def draw_plan(plan: View, hidden: frozenset[str], flat: bool) -> Picture:
    return _grid(plan) if plan["kind"] == "grid" else _route(plan, hidden, flat)


def _grid(plan: View) -> Picture:
    rows, columns = plan["rows"], plan["columns"]
    spots = [(place["x"] * STEP, place["y"] * STEP) for place in plan["places"]]
    size = min(48, 8 + 2.2 * max(rows, columns))  # labels stay legible as the cells shrink
    margin = size * 1.7
    frame = (-margin, -margin, columns * STEP + margin * 1.6, rows * STEP + margin * 1.6)
    shades, letters = ["", ""], {}
    for place in plan["places"]:
        if place["kind"] == "cell":
            row, column = place["row"], place["column"]
            shades[(row + column) % 2] += f"M{column * STEP} {row * STEP}h100v100h-100z"
            letters[column] = place["name"].rstrip("0123456789")
    body = ""
    for path, fill in zip(shades, ("#fffdf6", "#f3ebd5"), strict=True):
        body += f'<path d="{path}" fill="{fill}" stroke="{_RULE}" stroke-width="2"/>'
    for column, letter in letters.items():
        body += svg.text(((column + 0.5) * STEP, -margin / 2), letter, size, _FAINT)
    for row in range(rows):
        body += svg.text((-margin / 2, (row + 0.5) * STEP), str(row + 1), size, _FAINT)
    return Picture(frame, body, spots, roomy=True)


def _bend(a: Point, b: Point, spots: list[Point], sides: tuple[float, float]) -> tuple[str, float]:
    """The path of a link, and how far it swings out past the side of the board."""
    gap = abs(a[1] - b[1])
    between = any(x == a[0] and min(a[1], b[1]) < y < max(a[1], b[1]) for x, y in spots)
    if a[0] == b[0] and a[0] in sides and between:
        out = (36 + gap / 8) * (1 if a[0] == sides[1] else -1)
        return f"M{svg.at(a)}h{svg.number(out)}V{svg.number(b[1])}H{svg.number(b[0])}", abs(out)
    if spots and abs(a[0] - b[0]) == STEP:  # into or out of a far lane, round a free corner
        for corner in ((a[0], b[1]), (b[0], a[1])):
            if corner not in spots:
                return f"M{svg.at(a)}L{svg.at(corner)}L{svg.at(b)}", 1
    return f"M{svg.at(a)}L{svg.at(b)}", 0


def _arrowhead(tip: Point, towards: Point, size: float, fill: str) -> str:
    angle = math.degrees(math.atan2(towards[1], towards[0]))
    return (
        f'<path d="M{size} 0L{-size} {size * 1.3:g}V{-size * 1.3:g}z" fill="{fill}" '
        f'transform="translate({svg.at(tip)}) rotate({angle:.0f})"/>'
    )


def _jump(a: Point, b: Point, colour: str) -> str:
    """An arrow from one space to another, like a snake or a ladder."""
    far = math.dist(a, b)
    if not far:
        return ""
    dx, dy = (b[0] - a[0]) / far, (b[1] - a[1]) / far
    bow = ((a[0] + b[0]) / 2 + dy * 92, (a[1] + b[1]) / 2 - dx * 92)
    start = (a[0] + dx * 20 + dy * 40, a[1] + dy * 20 - dx * 40)
    end = (b[0] - dx * 20 + dy * 40, b[1] - dy * 20 - dx * 40)
    return (
        f'<path d="M{svg.at(start)}Q{svg.at(bow)} {svg.at(end)}" fill="none" stroke="{colour}" '
        'stroke-width="4" stroke-dasharray="9 5" opacity=".8"/>'
    ) + _arrowhead(end, (end[0] - bow[0], end[1] - bow[1]), 7, colour)


def _numbers(places: list[View], hidden: frozenset[str]) -> list[list[str]]:
    """Each space's number fields in words. One that is a loss somewhere is signed everywhere."""
    found = [
        {
            key: value
            for key, value in place["fields"].items()
            if type(value) in (int, float) and value and key not in PLACING and key not in hidden
            if roles.role_of(key) != "private"
        }
        for place in places
    ]
    signed = {key for fields in found for key, value in fields.items() if value < 0}
    return [
        [
            f"{spaced(key)} {'+' * (key in signed and value > 0)}{words(value, ())}"
            for key, value in fields.items()
            if str(abs(value)) not in re.findall(r"[\d.]+", place["name"])
        ]
        for place, fields in zip(places, found, strict=True)
    ]


def _tile(place: View, spot: Point, fill: str, numbers: list[str], numbered: bool) -> str:
    fields, name, ink = place["fields"], place["name"], colours.INK
    said = (name, ", ".join(numbers), roles.cell(fields, "text"))
    html = f"<g>{svg.tooltip(said)}"
    html += svg.box(spot, TILE, TILE, f'rx="12" fill="{fill}" stroke="#8f8262" stroke-width="2"')
    x, y = spot
    icon, whole = roles.cell(fields, "icon"), (spot, TILE, TILE)
    if lines := numbers[:MAX_NUMBERS]:
        title = f"{str(icon or '')[:4]} {name if name.lower() != 'blank' else ''}".strip()
        html += svg.fitted((x, y - 10), title, TILE - 6, 36, 17, ink, whole)
        for row, line in enumerate(lines):
            down = 25 + 15 * row - 7 * (len(lines) - 1)
            html += svg.fitted((x, y + down), line, TILE - 6, 16, 14, "#3d3626")
    elif icon:
        html += svg.text((x, y - 16), str(icon)[:4], 28, ink)
        html += svg.fitted((x, y + 21), name, TILE - 6, 36, 15, ink)
    elif name.isdigit():
        html += svg.fitted(spot, name, TILE, TILE, 26, _FAINT)
    elif name.lower() != "blank":
        size = 32 if len(name) < 4 else 19
        html += svg.fitted((x, y - 3), name, TILE - 6, TILE - 28, size, ink, whole)
    if numbered and not name.isdigit():
        index = svg.fitted((x - 31, y - 33), str(place["id"]), 26, 13, 11, ink)
        html += f'<g opacity=".6">{index}</g>'
    return html + "</g>"


def _fills(plan: View) -> list[str]:
    """A space's own colour, or one shared by the spaces of its name, unless they are the most."""
    places = plan["places"]
    counts = Counter(place["name"] for place in places)
    repeated = [n for n, count in counts.items() if 1 < count < len(places) * 0.45]
    tints = {name: colours.pale(colours.of_seat(n + 1)) for n, name in enumerate(repeated)}
    own = [colours.of_fields(place["fields"]) for place in places]
    if any(own):
        return [colours.pale(colour, 0.5) if colour else "#fffdf6" for colour in own]
    fills = [tints.get(place["name"], "#fffdf6") for place in places]
    if plan["kind"] == "track":
        fills[0] = "#bfe3b4"
        fills = [fill if p["next"] else "#f6d77a" for fill, p in zip(fills, places, strict=True)]
    return fills


def _route(plan: View, hidden: frozenset[str], flat: bool) -> Picture:
    places, track = plan["places"], plan["kind"] == "track"
    spots = [(round(x * STEP, 1), round(y * STEP, 1)) for x, y in routes.positions(plan, flat)]
    xs, ys = [x for x, _ in spots] or [0], [y for _, y in spots] or [0]
    roads = arrows = jumps = ""
    margin = 62.0
    ways = [place["next" if track else "neighbours"] for place in places]
    for place, a, onward in zip(places, spots, ways, strict=True):
        for other in onward:
            b = spots[other]
            long = track and math.dist(a, b) > STEP * 1.9
            path, swing = _bend(a, b, spots if long else [], (min(xs), max(xs)))
            roads, margin = roads + path, max(margin, swing + 24)
            if track and not swing:
                middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
                arrows += _arrowhead(middle, (b[0] - a[0], b[1] - a[1]), 4.5, "#54492f")
        to, arrow = place["fields"].get("to"), place["fields"].get("arrow")
        if type(arrow) is int:
            to = place["id"] + arrow
        if type(to) is int and 0 <= to < len(places):
            jumps += _jump(a, spots[to], "#1d6b3a" if to > place["id"] else "#a32a24")
    frame = (
        min(xs) - margin,
        min(ys) - 62,
        max(xs) - min(xs) + 2 * margin,
        max(ys) - min(ys) + 124,
    )
    numbered = track and len({place["name"] for place in places}) < len(places)
    tiles = zip(places, spots, _fills(plan), _numbers(places, hidden), strict=True)
    body = (
        f'<path d="{roads}" fill="none" stroke="{_ROAD}" '
        f'stroke-width="{15 if track else 9}" stroke-linejoin="round"/>'
        + "".join(_tile(*tile, numbered) for tile in tiles)
    )
    steps = [[round(x), round(y), *way] for (x, y), way in zip(spots, ways, strict=True)]
    walks = json.dumps(steps, separators=(",", ":"))
    rim = all(x in (min(xs), max(xs)) or y in (min(ys), max(ys)) for x, y in spots)
    hollow = track and plan["loop"] and rim and not jumps and len(places) >= 24
    return Picture(frame, body + arrows + jumps, spots, walks, hollow)
