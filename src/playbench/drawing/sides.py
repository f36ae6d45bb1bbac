"""The sides of a tile, as a wedge of colour each."""

import math
from collections.abc import Iterable
from html import escape

from playbench.drawing import colours, svg
from playbench.engine.model.tiles import TURNED, read_sides, rotated
from playbench.engine.observation.view import View

_LAND = {
    "#6fae3f": ("field", "grass", "meadow", "plain"),
    "#1f6b3a": ("forest", "wood", "jungle"),
    "#2a7fd4": ("water", "river", "lake", "sea"),
    "#b5532f": ("city", "town", "village", "castle"),
    "#8d8d8d": ("road", "path", "rail", "track"),
    "#e0b83a": ("sand", "desert", "wheat", "farm"),
    "#6b4c9a": ("mountain", "hill", "rock", "wall"),
}
_COLOURS = {word: colour for colour, words in _LAND.items() for word in words}


def sides_shown(card: View) -> tuple[str, ...]:
    """As the tile lies."""
    turned = card.get("now", {}).get(TURNED)
    return rotated(read_sides(card["fields"].get("sides")), turned if type(turned) is int else 0)


def side_colour(word: str) -> str:
    colour = _COLOURS.get(word.lower()) or colours.read(word) or colours.themed(word)
    return colours.pale(colour, 0.62)


def draw_sides(sides: tuple[str, ...], in_full: bool = False) -> str:
    """Round the origin, 100 across. Each has its initial, or on paper its word."""
    step, html = 360 / len(sides), ""
    half = 50 * math.tan(math.radians(step / 2))
    for number, word in enumerate(sides):
        angle = step * number + (30 if len(sides) == 6 else 0)
        wedge = f'd="M0 0L{-half:.1f}-50H{half:.1f}z" fill="{side_colour(word)}"'
        html += f'<path {wedge} stroke="#fff" transform="rotate({angle:g})"/>'
        if in_full:
            said = svg.fitted((0, -42), word, 1.5 * half, 14, 12, colours.INK)
            html += f'<g transform="rotate({angle:g})">{said}</g>'
        else:
            x, y = (36 * f(math.radians(angle - 90)) for f in (math.cos, math.sin))
            spot = round(x, 1), round(y, 1)  # on a small tile there is room for the colour alone
            html += svg.fitted(spot, word[:1].upper(), 30, 16, 22, colours.INK)
    return html


def sides_picture(card: View) -> str:
    """For a tile's face while it is still a card."""
    sides = sides_shown(card)
    frame = (-50, -50, 100, 100) if len(sides) == 4 else (-58, -58, 116, 116)
    return svg.picture(frame, draw_sides(sides), ' class="pb-sides"') if sides else ""


def sides_key(tiles: Iterable[View]) -> str:
    """What the colours and the initials stand for."""
    said = "".join(
        f'<span><i class="pb-dot"{colours.paint(side_colour(word))}></i>{escape(word)}</span>'
        for word in sorted({word for tile in tiles for word in sides_shown(tile)})
    )
    return f'<p class="pb-key">{said}</p>' if said else ""
