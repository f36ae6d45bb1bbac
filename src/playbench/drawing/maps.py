"""The printed part of a hex map, of action spaces, and of a board over the designer's picture."""

import math
from functools import lru_cache
from html import escape
from itertools import cycle
from statistics import median

from playbench.drawing import colours, svg
from playbench.drawing.cards import colour_of
from playbench.drawing.context import Context
from playbench.drawing.goods import good_words
from playbench.drawing.plans import PLACING, STEP, Picture
from playbench.drawing.sides import draw_sides, sides_shown
from playbench.drawing.svg import Point
from playbench.engine.observation.view import View
from playbench.engine.words import words
from playbench.sheets import roles

HEX = "m0-57.7l50 28.9v57.7l-50 28.9l-50-28.9v-57.7z"  # from its centre
SQUARE = "m-50-50h100v100h-100z"
WIDE, HIGH, GAP = 156, 184, 10  # an action space
SLOT = 38  # from one piece on it to the next
TILE_NUMBERS = 2
MOST_SLOTS = 4  # that are drawn
_TINTS = ("#7a9a2b", "#2f7bd9", "#8a5a3c", "#66788a", "#8e5bd0", "#ec7a23", "#17a2a0")
_EDGE, _FAINT = "#8f8262", "#6b6350"
_SLOT = f'fill="none" stroke="{_EDGE}" stroke-width="2" stroke-dasharray="5 4"'


def _counts(place: View, hidden: frozenset[str]) -> View:
    fields = place["fields"].items()
    return {k: v for k, v in fields if type(v) in (int, float) and v and k not in PLACING | hidden}


def _numbers(place: View, hidden: frozenset[str], icons: View) -> list[str]:
    return [
        f"{words(value, ())} {good_words(key, icons)}"
        if key in icons
        else f"{good_words(key, icons)} {words(value, ())}"
        for key, value in _counts(place, hidden).items()
    ]


def _title(place: View, numbers: list[str]) -> str:
    fields = place["fields"]
    terrain = "" if fields.get("terrain") == "plain" else fields.get("terrain")
    said = (place["name"], terrain, ", ".join(numbers), roles.cell(fields, "text"))
    return svg.tooltip(said)


def _icon(place: View) -> str:
    icon = str(roles.cell(place["fields"], "icon") or "")
    return "" if roles.is_picture(icon) else icon[:4]


def tile_title(card: View, place: str, context: Context) -> str:
    named = {**card, "name": f"{card['name']} at {place}"}
    return _title(named, [*sides_shown(card), *_numbers(card, context.hidden, context.icons)])


def tile_numbers(card: View, context: Context) -> list[str]:
    return _numbers(card, context.hidden, context.icons)[:TILE_NUMBERS]


def _outline(kind: str, fill: str) -> str:
    path = HEX if kind == "hexes" else SQUARE
    return f'<path d="M0 0{path}" stroke="#4a4231" stroke-width="2" fill="{fill}"/>'


def plain_tile(card: View, kind: str) -> str:
    return _outline(kind, colours.pale(colour_of(card), 0.6))


def draw_tile(card: View, kind: str, context: Context, in_full: bool = False) -> str:
    """A card that fills a place, round the origin. Only paper has room to name its numbers."""
    icon, numbers = _icon(card), tile_numbers(card, context)
    if sides := sides_shown(card):
        digits = (words(value, ()) for value in _counts(card, context.hidden).values())
        parts = [icon or card["name"], *numbers] if in_full else [icon, *digits][: 1 + TILE_NUMBERS]
        middle = " ".join(filter(None, parts))
        html = draw_sides(sides, in_full) + _outline(kind, "none")
        html += svg.disc((0, 0), 30 if in_full else 22, f'fill="{colours.PAPER}"') * bool(middle)
        return html + svg.fitted((0, 0), middle, 52, 44, 15 if in_full else 24, colours.INK)
    html = plain_tile(card, kind)
    if not in_full:
        digits = (words(value, ()) for value in _counts(card, context.hidden).values())
        for x, said in zip((-33, 33), digits, strict=False):
            html += svg.text((x, -20 if kind == "hexes" else -33), said, 25, colours.INK)
        numbers = []
    rows = (
        [(icon, 30)] * bool(icon or (not in_full and _counts(card, context.hidden)))
        + [(card["name"], 22)]
        + [(line, 17) for line in numbers]
    )
    top = -sum(height for _, height in rows) / 2 - (0 if in_full else 12)  # pieces stand below
    for said, height in rows:
        html += svg.fitted(
            (0, top + height / 2), said, 74 if in_full else 92, height, height * 0.88, colours.INK
        )
        top += height
    return html


def draw_hexes(plan: View, hidden: frozenset[str], icons: View) -> Picture:
    places = plan["places"]
    spots = [(round(place["x"] * STEP, 1), round(place["y"] * STEP, 1)) for place in places]
    blank = (p["fields"]["terrain"] for p in places if not colours.of_fields(p["fields"]))
    tints = dict(zip((name for name in dict.fromkeys(blank) if name != "plain"), cycle(_TINTS)))
    body = ""
    for place, (x, y) in zip(places, spots, strict=True):
        terrain, icon = place["fields"]["terrain"], _icon(place)
        colour = colours.of_fields(place["fields"]) or tints.get(terrain)
        fill = colours.pale(colour, 0.55) if colour else "#fffdf6"
        numbers = _numbers(place, hidden, icons)
        body += f'<g>{_title(place, numbers)}<path d="M{svg.at((x, y))}{HEX}" fill="{fill}" '
        body += f'stroke="{_EDGE}" stroke-width="2"/>'
        body += svg.text((x, y - 38), place["name"], 17, _FAINT)
        lines = [terrain] * (terrain != "plain" and not (icon and numbers)) + numbers[:1]
        if icon:
            body += svg.text((x, y - 6), icon, 32)
        for row, line in enumerate(lines):
            down = 25 if icon else 22 * row - 11 * (len(lines) - 1)
            body += svg.fitted((x, y + down), line, 90, 22, 19, colours.INK)
        body += "</g>"
    right, bottom = (max(axis) for axis in zip(*spots, strict=True))
    return Picture(
        (-60, -68, right + 120, bottom + 136),
        body,
        spots,
        outline=HEX,
        roomy=True,
        marks="scale(.8)",
    )


@lru_cache(maxsize=4096)
def _bare_place(outline: str, spot: Point, name: str) -> str:
    shape = f'<path d="M{svg.at(spot)}{outline}" fill="none" stroke="#ddd3b8" stroke-width="2"/>'
    return f"<g><title>{name}</title>{shape}{svg.fitted(spot, name, 94, 24, 19, _FAINT)}</g>"


def draw_table(plan: View, shown: set[int], covered: set[int]) -> Picture:
    """The `shown` part of a table of tiles. A place's name is left off if it is `covered`."""
    places, outline = plan["places"], HEX if plan["kind"] == "hexes" else SQUARE
    spots: list[Point] = [(0, 0)] * (max(shown) + 1)
    for at in shown:
        spots[at] = round(places[at]["x"] * STEP, 1), round(places[at]["y"] * STEP, 1)
    bare = sorted(shown - covered)
    body = "".join(_bare_place(outline, spots[at], places[at]["name"]) for at in bare)
    xs, ys = zip(*(spots[at] for at in shown), strict=True)
    frame = min(xs) - 56, min(ys) - 64, max(xs) - min(xs) + 112, max(ys) - min(ys) + 128
    return Picture(frame, body, spots, outline=outline, roomy=True, marks="scale(.8)")


def rings(space: View) -> int:
    """An action space has one for each piece that it holds, if those are few."""
    room: int = space["fields"]["capacity"] or 0
    return room if room <= MOST_SLOTS else 0


def _space(place: View, spot: Point, hidden: frozenset[str], icons: View) -> str:
    (x, y), fields, ink = spot, place["fields"], colours.INK
    colour, numbers = colours.of_fields(fields), _numbers(place, hidden, icons)
    fill = colours.pale(colour, 0.3) if colour else "#fffdf6"
    html = svg.box(spot, WIDE, HIGH, f'rx="12" fill="{fill}" stroke="{_EDGE}" stroke-width="2"')
    html += svg.fitted(
        (x, y - 70), f"{_icon(place)} {place['name']}".strip(), WIDE - 8, 34, 23, ink
    )
    about = str(roles.cell(fields, "text") or ", ".join(numbers)).replace("**", "")
    html += svg.fitted((x, y - 4), about, WIDE - 9, 102, 20, ink, light=True)
    room = fields["capacity"]
    if room is None or room > MOST_SLOTS:
        html += svg.box((x, y + 68), WIDE - 12, 34, f'rx="17" {_SLOT}')
        html += svg.text((x + 54, y + 68), str(room or "\u221e"), 20, _FAINT)
    for slot in range(rings(place)):
        html += svg.disc((x + (slot - (room - 1) / 2) * SLOT, y + 68), 17, _SLOT)
    return f"<g>{_title(place, numbers)}{html}</g>"


def draw_spaces(plan: View, hidden: frozenset[str], icons: View) -> Picture:
    places = plan["places"]
    rows = max(1, round(math.sqrt(len(places) / 2)))
    across = max(1, math.ceil(len(places) / rows))
    spots: list[Point] = [
        (n % across * (WIDE + GAP), n // across * (HIGH + GAP)) for n in range(len(places))
    ]
    body = "".join(_space(*each, hidden, icons) for each in zip(places, spots, strict=True))
    frame = (
        -WIDE / 2 - GAP,
        -HIGH / 2 - GAP,
        across * (WIDE + GAP) + GAP,
        rows * (HIGH + GAP) + GAP,
    )
    outline = f"m{-WIDE / 2:g} {-HIGH / 2:g}h{WIDE}v{HIGH}h{-WIDE}z"
    return Picture(frame, body, spots, outline=outline, marks="translate(52 34) scale(.6)")


def draw_over(plan: View, address: str, size: tuple[int, int], icons: View) -> Picture:
    """The picture is scaled so that neighbouring spaces are about one step apart."""
    places = plan["places"]
    given = [(place["fields"]["x"], place["fields"]["y"]) for place in places]
    sample = given[:: len(given) // 50 + 1]
    gaps = [min(filter(None, (math.dist(a, b) for b in given)), default=0) for a in sample]
    # Few spaces on a large picture should not grow pieces that hide it.
    scale = STEP / max(1, min(median(gaps or [0]) or math.inf, max(size) / 8))
    spots = [(round(x * scale, 1), round(y * scale, 1)) for x, y in given]
    width, height = size[0] * scale, size[1] * scale
    body = f'<image href="{escape(address)}" width="{width:.1f}" height="{height:.1f}"/>'
    ring = 'fill="#fff" fill-opacity=".25" stroke="#22272e" stroke-opacity=".6" stroke-width="2"'
    for place, spot in zip(places, spots, strict=True):
        title = _title(place, _numbers(place, frozenset(), icons))
        body += f"<g>{title}{svg.disc(spot, 40, ring)}</g>"
    outline = "m-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0z"
    return Picture(
        (0, 0, width, height), body, spots, outline=outline, roomy=True, marks="scale(.8)"
    )
