"""A board in play: its plan, then marks, pieces and the places that may be chosen."""

import math
import zlib
from functools import lru_cache
from html import escape
from typing import Any

from playbench.drawing import colours, maps, svg
from playbench.drawing.cards import colour_of, index_of
from playbench.drawing.choices import kind_of, pile_key, target
from playbench.drawing.context import Context, label
from playbench.drawing.goods import goods_mark
from playbench.drawing.memo import exactly
from playbench.drawing.pieces import draw_token, token_title, told_by_colour
from playbench.drawing.plans import STEP, TILE, Picture, draw_plan
from playbench.drawing.sides import sides_key, sides_shown
from playbench.drawing.svg import Point
from playbench.drawing.tiling import has_tiles, in_play, is_tile, tile_names, used_part
from playbench.engine.observation.view import View
from playbench.engine.words import spaced, words
from playbench.sheets import markup, roles

PLENTY = 100  # places on offer
_MAX_PLANS = 200
_PAWN = "M-27 36Q-27 12-11 0A20 20 0 1 1 11 0Q27 12 27 36z"
_CENTRE = (0.0, 0.0)


_pictures: dict[tuple[object, ...], Picture] = {}


def picture_of(plan: View, context: Context, flat: bool = False) -> Picture:
    """The printed part of a board never changes, so it is drawn once."""
    hidden, icons, pictures = context.hidden, context.icons, context.pictures
    under = pictures.backdrop(plan["picture"]) if pictures and "picture" in plan else None
    key = plan["key"], hidden, flat, under, *icons.items()
    if key not in _pictures:
        if len(_pictures) >= _MAX_PLANS:
            _pictures.clear()
        if under:
            _pictures[key] = maps.draw_over(plan, *under, icons)
        elif plan["kind"] == "hexes":
            _pictures[key] = maps.draw_hexes(plan, hidden, icons)
        elif plan["kind"] == "spaces":
            _pictures[key] = maps.draw_spaces(plan, hidden, icons)
        else:
            _pictures[key] = draw_plan(plan, hidden, flat)
    return _pictures[key]


@lru_cache(maxsize=4096)
def _counter(colour: str, text: str) -> str:
    ring = svg.disc(_CENTRE, 36, f'fill="{colour}" stroke="#0005" stroke-width="3"')
    return ring + svg.fitted(_CENTRE, text, 60, 54, 40, colours.ink_on(colour))


@lru_cache(maxsize=1024)
def draw_piece(colour: str, text: str, pawn: bool = True) -> str:
    """A player's pawn, or a diamond for a piece that is nobody's, about one space tall."""
    outline = _PAWN if pawn else "M0-44L44 0L0 44L-44 0z"
    html = f'<path d="{outline}" fill="{colour}" stroke="#fff" stroke-width="9"/>'
    html += f'<path d="{outline}" fill="{colour}" stroke="#0008" stroke-width="2"/>'
    return html + svg.fitted((0, 19 if pawn else 0), text, 50, 36, 30, colours.ink_on(colour))


def _card(card: View, count: int = 1) -> str:
    shown = "name" in card
    fill = colour_of(card) if shown else colours.themed(card["back"])
    html = svg.box(_CENTRE, 76, 88, f'rx="8" fill="{fill}" stroke="#fff" stroke-width="4"')
    ink = colours.ink_on(fill)
    if shown:
        index = index_of(card)
        html += svg.fitted(_CENTRE, index or card["name"], 70, 62, 36 if index else 18, ink)
    return html + (svg.text((22, 33), str(count), 15, ink) if count > 1 else "")


def owner_of(mark: Any) -> int | None:
    """The player that a mark is, or that is one of its parts, as in (player, "king")."""
    parts = list(mark["fields"].values()) if kind_of(mark) == "object" else mark
    seats = [p["seat"] for p in (parts if isinstance(parts, list) else [mark]) if _is_player(p)]
    return seats[0] if len(seats) == 1 else None


def _is_player(value: Any) -> bool:
    return kind_of(value) == "player"


def _mark(mark: Any, context: Context, bare: bool = False) -> str:
    """A mark, drawn round the origin. On a `bare` cell, a short word needs no counter."""
    kind, seat = kind_of(mark), owner_of(mark)
    if kind == "secret":
        return _mark(mark["value"], context) if "value" in mark else _counter("#4d5a68", "?")
    if kind == "card":
        return _card(mark)
    if kind == "goods":
        return goods_mark(mark)
    if kind == "pile":
        return _card(mark["cards"][-1], len(mark["cards"])) if mark["cards"] else ""
    parts = list(mark["fields"].values()) if kind == "object" else mark
    if seat is not None:
        rest = [p for p in parts if not _is_player(p)] if isinstance(parts, list) else []
        said = " ".join(words(part, context.names) for part in rest)
        return _counter(context.colours[seat], said or context.initials[seat])
    if isinstance(mark, list):
        return "".join(
            f'<g transform="translate({svg.at(spot)}) scale({scale})">{_mark(each, context)}</g>'
            for each, (spot, scale) in zip(mark[:16], _huddle(min(16, len(mark))), strict=True)
        )
    if mark is True:
        return svg.box(_CENTRE, 80, 80, 'rx="10" fill="#4d5a68"')
    said = "" if mark is False else words(parts, context.names)
    if colour := colours.common(said):
        return _counter(colour, "")
    if len(said) <= 3:
        if not bare:
            return _counter("#f0bf2c", said)
        return svg.fitted(_CENTRE, said, 88, 88, 60, colours.INK)
    fill = colours.themed(said)
    tile = svg.box(_CENTRE, 88, 88, f'rx="14" fill="{fill}"')
    return tile + svg.fitted(_CENTRE, said, 82, 80, 32, colours.WHITE)


@lru_cache(maxsize=64)
def _huddle(count: int) -> list[tuple[Point, float]]:
    """An offset and a scale for each of several things that share a place."""
    across = math.ceil(math.sqrt(count))
    down = math.ceil(count / max(1, across))
    return [
        (
            ((n % across - (across - 1) / 2) * 88 / across, (n // across - (down - 1) / 2) * 44),
            1 if count == 1 else round(1.25 / across, 2),
        )
        for n in range(count)
    ]


def _marks(board: View, picture: Picture, context: Context) -> str:
    places, spots, drawn = board["plan"]["places"], picture.spots, []
    for number, mark in board["marks"]:
        place, (x, y) = places[number], spots[number]
        new = f'data-new="{number} {zlib.crc32(repr(mark).encode(errors="replace")):x}"'
        if place["kind"] == "edge":
            seat = owner_of(mark)
            colour = colours.read(mark) if seat is None else context.colours[seat]
            path = f"M{x - 50:g} {y:g}h100" if y % STEP == 0 else f"M{x:g} {y - 50:g}v100"
            pen = f'stroke="{colour or colours.INK}" stroke-width="14"'
            drawn.append(f'<path {new} d="{path}" {pen}/>')
            continue
        if is_tile(mark):
            tile = maps.draw_tile(mark, board["plan"]["kind"], context)
            about = maps.tile_title(mark, place["name"], context)
            drawn.append(f'<g {new} transform="translate({x:g} {y:g})">{about}{tile}</g>')
            continue
        size = {"cell": "", "corner": " scale(.5)", "space": f" {picture.marks}"}
        choice = ""
        if kind_of(mark) == "pile":
            top = context.choices.cards.get(pile_key(mark), {}).get(len(mark["cards"]) - 1)
            choice = target(top)
        drawn.append(
            f'<g {new}{choice} transform="translate({x:g} {y:g}){size[place["kind"]]}">'
            f"<title>{escape(words(mark, context.names))}</title>"
            f"{_mark(mark, context, place['kind'] == 'cell')}</g>"
        )
    return f'<g class="pb-marks" stroke-linecap="round">{"".join(drawn)}</g>'


def _spot_for(
    order: int, count: int, place: View, plan: View, picture: Picture, stacks: bool
) -> tuple[Point, float]:
    """Where one of the things on a place stands, from its centre, and how large it is.

    `stacks` of pieces must not overlap, or their numbers could not be compared.
    """
    if picture.roomy:
        return _huddle(count)[order]
    if plan["kind"] == "spaces":
        slots = max(count, maps.rings(place))
        return ((order - (slots - 1) / 2) * min(maps.SLOT, 150 / slots), 68), 0.54
    if stacks and plan["kind"] == "network":
        apart = min(36, 150 / count)
        return ((order - (count - 1) / 2) * apart, 44), round(apart / 76, 2)
    return (28 - order * min(34, 84 / count), 28), 0.62  # along the bottom, so the name shows


def _spot_on_tile(order: int, count: int, tile: View) -> tuple[Point, float]:
    """Side by side under the tile's name, and in more rows if they are many."""
    if sides_shown(tile):  # these have no name, and every side must show
        (dx, dy), scale = _huddle(count)[order]
        return (dx * 0.85, dy * 0.85), round(scale * (0.82 if count > 1 else 0.7), 2)
    across = min(count, max(3, math.ceil(math.sqrt(count))))
    apart, (row, column) = min(42, 90 / across), divmod(order, across)
    return ((column - (across - 1) / 2) * apart, 31 - row * apart), round(apart / 77, 2)


def _pieces(board: View, owner: int | None, picture: Picture, context: Context) -> str:
    plan, html = board["plan"], ""
    together: dict[int, list[tuple[str, str, tuple[str, str]]]] = {}  # key, target and drawing

    def belongs(seat: int | None) -> bool:
        """A piece stands on its owner's copy of a board, if there is one."""
        return seat == owner or (plan["key"], seat) not in context.own_boards

    for place, seat, name in context.pieces.get(plan["key"], ()):
        if not belongs(seat):
            continue
        if seat is None:
            title, body = spaced(name), draw_piece(colours.INK, name[:1].upper(), pawn=False)
        else:
            title = f"{context.names[seat]}: {spaced(name)}"
            body = draw_piece(context.colours[seat], context.initials[seat])
        choice = target(context.choices.seats.get(seat)) if seat is not None else ""
        drawn = f"<title>{escape(title)}</title>", body
        together.setdefault(place, []).append((f"{seat} {name}", choice, drawn))
    standing = context.standing.get(plan["key"], ())
    plain = told_by_colour(each.card for each in standing)
    tiled = {at: mark for at, mark in board["marks"] if is_tile(mark)}
    for card, copies, key in standing:
        if belongs(card["owner"]):
            space = plan["places"][card["place"]["id"]]
            apart = plan["kind"] == "spaces" and maps.rings(space) > 0  # one in each ring
            signed = space["id"] not in tiled or card["owner"] not in plain
            token = draw_token(card, context, 1 if apart else copies, signed)
            drawn = token_title(card, context), token
            for copy in range(copies if apart else 1):
                thing = f"{key} {copy}", target(context.choices.of_piece(card)), drawn
                together.setdefault(card["place"]["id"], []).append(thing)
    for place, things in together.items():
        for order, (key, choice, (title, body)) in enumerate(things):
            space, stacks = plan["places"][place], plan["key"] in context.standing
            (dx, dy), scale = _spot_for(order, len(things), space, plan, picture, stacks)
            if place in tiled:
                (dx, dy), scale = _spot_on_tile(order, len(things), tiled[place])
            spot = (picture.spots[place][0] + dx, picture.spots[place][1] + dy)
            html += (
                f'<g data-piece="{escape(key)}" data-at="{place}"{choice} '
                f'transform="translate({svg.at(spot)})">{title}'
                f'<g transform="scale({scale})">{body}</g></g>'
            )
    return html


def _is_meant(board: View, offered: dict[int, int]) -> bool:
    """Whether the places on offer are just this board's empty ones."""
    marked = {number for number, _ in board["marks"]}
    return offered.keys() == in_play(board) - marked


def _targets(board: View, picture: Picture, context: Context) -> str:
    plan = board["plan"]
    places, offered = plan["places"], context.choices.places.get(plan["key"], {})
    if not offered:
        return '<g class="pb-places"></g>'
    # Equal boards share their places, so an option does not say which board it is on.
    twins = [each for each in context.boards if each["plan"]["key"] == plan["key"]]
    if len(twins) > 1 and not _is_meant(board, offered):
        offered = {} if any(_is_meant(twin, offered) for twin in twins) else offered
    drawn = [  # cells, then edges, then corners on top
        _target_at(places[number]["kind"], picture.spots[number], picture.outline)
        + f' data-t="{offered[number]}"/>'
        for number in sorted(offered)
    ]
    plenty = len(drawn) > PLENTY and "open" not in plan
    style = " pb-plenty" if plenty else " pb-tiled" * has_tiles(board)
    return f'<g class="pb-places{style}">{"".join(drawn)}</g>'


@lru_cache(maxsize=8192)
def _target_at(kind: str, spot: Point, outline: str) -> str:
    """An element over a place, with its tag left open."""
    x, y = spot
    if outline:
        return f'<path d="M{svg.at(spot)}{outline}"'
    if kind == "edge":
        way = f"M{x - 34:g} {y:g}h68" if y % STEP == 0 else f"M{x:g} {y - 34:g}v68"
        return f'<path class="pb-edge" d="{way}"'
    if kind == "corner":
        return svg.disc(spot, 22, "").removesuffix(" />")
    return svg.box(spot, TILE + 4, TILE + 4, 'rx="12"').removesuffix("/>")


def printed_board(board: View, context: Context) -> tuple[str, float, float]:
    """A board and its marks as a whole SVG, with its width and height in spaces."""
    plan = picture_of(board["plan"], context)
    body = plan.body + _marks(board, plan, context)
    return svg.picture(plan.frame, body), plan.frame[2] / STEP, plan.frame[3] / STEP


def _ends(board: View, context: Context) -> str:
    """What a track's two ends say and where its lone marker is, as its spaces may be too small."""
    plan = board["plan"]
    places = plan["places"]
    if plan["kind"] != "track" or plan["loop"] or len(places) < 2:
        return ""
    ends = [(end["name"], roles.cell(end["fields"], "text")) for end in (places[0], places[-1])]
    if not all(text for _, text in ends):
        return ""
    said = [
        f"<span><b>{escape(name)}</b> {escape(markup.plain(str(text)))}</span>"
        for name, text in ends
    ]
    match board["marks"]:
        case [(at, str(mark))]:
            said.insert(1, f"<b>{escape(mark)} at {escape(str(places[at]['name']))}</b>")
    return f'<p class="pb-ends">{"".join(said)}</p>'


def draw_board(board: View, name: str, owner: int | None, context: Context) -> str:
    lesser = len(board["plan"]["places"]) < max(context.plans.values(), default=0)
    part = used_part(board, context)
    plan, tiled = part or picture_of(board["plan"], context, flat=lesser), has_tiles(board)
    ruled = part is None and board["plan"]["kind"] == "grid"  # its margins name every place
    recall, choices, key = context.memo.recall, context.choices, board["plan"]["key"]
    offered = bool(choices.cards) and any(kind_of(mark) == "pile" for _, mark in board["marks"])
    marks = (key, lesser, exactly(board["marks"]), offered and choices.cards)
    pieces = (key, lesser, context.pieces.get(key), context.own_boards, choices.seats, marks[2])
    layers = (
        plan.paper,
        plan.body,
        recall(("marks", name, owner), marks, _marks, board, plan, context),
        _targets(board, plan, context),
        _pieces(board, owner, plan, context)
        if key in context.standing  # drawing them also claims their targets
        else recall(("pieces", name, owner), pieces, _pieces, board, owner, plan, context),
        tile_names(board, plan, context) if tiled and not ruled else "",
    )
    title = label(name) if owner is None else escape(f"{context.names[owner]}'s {spaced(name)}")
    ways = f' data-ways="{plan.ways}"' if plan.ways else ""
    ways += " data-hollow" * plan.hollow
    about = f' role="group" aria-label="{title}"'
    return (
        f'<figure class="pb-board" data-board="{owner} {escape(name)}" '
        f'data-size="{plan.frame[2]:.0f} {plan.frame[3]:.0f}"{ways}>'
        + svg.framed(svg.picture(plan.frame, "".join(layers), about))
        + (_ends(board, context) if lesser else "")
        + (sides_key(mark for _, mark in board["marks"] if is_tile(mark)) if tiled else "")
        + f'<figcaption class="pb-label">{title}</figcaption></figure>'
    )
