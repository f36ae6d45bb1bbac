"""A board of tiles, of which only the part in use is worth drawing."""

import re
from typing import Any

from playbench.drawing import colours, maps, svg
from playbench.drawing.choices import kind_of
from playbench.drawing.context import Context
from playbench.drawing.plans import Picture
from playbench.engine.model.tiles import SHAPES
from playbench.engine.observation.view import View

LARGE = 100  # places


def _among_marks(board: View) -> set[int]:
    places, marked = board["plan"]["places"], [number for number, _ in board["marks"]]
    return {*marked, *(near for at in marked for near in places[at]["neighbours"])} or {0}


def in_play(board: View) -> set[int]:
    """The cells or spaces. An open table has its tiles and the places beside them."""
    if "open" in board["plan"]:
        return _among_marks(board)
    return {place["id"] for place in board["plan"]["places"] if place["kind"] in ("cell", "space")}


def _is_bare_table(board: View) -> bool:
    """Whether there is nothing to it but its tiles. Drawn whole, a large one would shrink them."""
    plan, marks = board["plan"], board["marks"]
    if "open" in plan:
        return True
    if plan["kind"] not in SHAPES or not marks or not all(is_tile(mark) for _, mark in marks):
        return False
    spaces = [place["fields"] for place in plan["places"] if place["kind"] in ("cell", "space")]
    return len(spaces) > LARGE and all(each in ({}, {"terrain": "plain"}) for each in spaces)


def used_part(board: View, context: Context) -> Picture | None:
    """The tiles, the places beside them, and any farther out that has a piece or is on offer."""
    if not _is_bare_table(board):
        return None
    plan = board["plan"]
    key = plan["key"]
    covered = {number for number, _ in board["marks"]}
    covered |= {place for place, _, _ in context.pieces.get(key, ())}
    covered |= {each.card["place"]["id"] for each in context.standing.get(key, ())}
    asked = covered | {*context.choices.places.get(key, ())}
    if any(plan["places"][at]["kind"] in ("edge", "corner") for at in asked):
        return None
    return maps.draw_table(plan, _among_marks(board) | asked, covered)


def is_tile(mark: Any) -> bool:
    return kind_of(mark) == "card" and "tile" in mark


def has_tiles(board: View) -> bool:
    return "open" in board["plan"] or any(is_tile(mark) for _, mark in board["marks"])


def tile_names(board: View, picture: Picture, context: Context) -> str:
    """A tile hides the name of its place, which is put back while the news speaks of it."""
    said = {word for line in context.news for word in re.findall(r"\w+", line["text"])}
    places, html = board["plan"]["places"], ""
    for at, mark in board["marks"]:
        if is_tile(mark) and places[at]["name"] in said:
            x, y = picture.spots[at]
            html += svg.text((x, y + 37), places[at]["name"], 21, colours.WHITE)
    return f'<g class="pb-names">{html}</g>'
