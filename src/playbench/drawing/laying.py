"""The tiles that a question is about. They are drawn in its bar, as the board fills a phone."""

from collections.abc import Iterator
from html import escape
from typing import Any

from playbench.drawing import maps, svg
from playbench.drawing.choices import kind_of, target
from playbench.drawing.context import Context
from playbench.drawing.sides import draw_sides, sides_shown
from playbench.drawing.tiling import has_tiles
from playbench.engine.model.tiles import SHAPES, TURNED, TURNS, rotated, side_towards
from playbench.engine.observation.view import View

MOST_TILES = 12  # more are picked where they lie


def _is_face(value: Any) -> bool:
    return kind_of(value) == "card" and "name" in value and "piece" not in value


def _printed(card: View) -> tuple[str, ...]:
    return sides_shown({**card, "now": {TURNED: 0}})


def _turned(option: list[Any], kind: str) -> int | None:
    return next((int(turn) for turn in TURNS[SHAPES[kind][0]] if turn.name in option), None)


def _fits(card: View, board: View, ways: list[tuple[int, int]]) -> bool:
    """Whether its sides match at each of these places and turns."""
    places, kind = board["plan"]["places"], board["plan"]["kind"]
    laid = {at: sides_shown(mark) for at, mark in board["marks"] if _is_face(mark)}
    return len(printed := _printed(card)) == SHAPES[kind][0] and all(
        rotated(printed, turned)[side_towards(places[at], places[near], kind)]
        == laid[near][side_towards(places[near], places[at], kind)]
        for at, turned in ways
        for near in places[at]["neighbours"]
        if len(laid.get(near, ())) == len(printed)
    )


def _handled(context: Context) -> Iterator[View]:
    """The faces that the viewer saw moved or chosen, from the latest."""
    for line in reversed(context.lines):
        cards = line["cards"] if line["kind"] == "move" else [line.get("answer")]
        yield from filter(_is_face, reversed(cards))


def _in_hand(board: View, ways: list[tuple[int, int]], context: Context) -> View | None:
    """Options such as (place, turned) leave the tile out.

    It is the latest one that fits them all. With no turns to go by, it is one that was just chosen.
    """
    if ways:
        return next((card for card in _handled(context) if _fits(card, board, ways)), None)
    last = context.lines[-1] if context.lines else {}
    return last["answer"] if _is_face(last.get("answer")) and last["seat"] == context.seat else None


def _picture(card: View, kind: str, turned: int = 0, attributes: str = "") -> str:
    sides = rotated(_printed(card), turned)
    body = draw_sides(sides) if sides else maps.plain_tile(card, kind)
    high = 116 if kind == "hexes" else 100
    return svg.picture((-50, -high / 2, 100, high), body, attributes)


def _tile(card: View, kind: str, number: int | None, context: Context) -> str:
    numbers = escape(", ".join(maps.tile_numbers(card, context)))
    return (
        f"<li{target(number)}>{_picture(card, kind)}"
        f"<span><b>{escape(card['name'])}</b> {numbers}</span></li>"
    )


def draw_laying(question: View, context: Context) -> str:
    """The tiles to pick from, or the one to lay. The script shows how each option would lie."""
    choices = context.choices
    boards = (each for each in context.boards if each["plan"]["key"] in choices.places)
    board = next((b for b in boards if b["plan"]["kind"] in SHAPES and has_tiles(b)), None)
    if board is None:
        return ""
    key, kind = board["plan"]["key"], board["plan"]["kind"]
    options: list[tuple[int, View | None, int, int | None]] = []  # index, tile, place and turn
    for index, option in enumerate(question["options"]):
        members = option if isinstance(option, list) else [option]
        places = [m["id"] for m in members if kind_of(m) == "place" and m["plan"] == key]
        cards = [m for m in members if kind_of(m) == "card"]
        if len(places) == 1 and len(cards) < 2 and all(map(_is_face, cards)):
            options.append((index, next(iter(cards), None), places[0], _turned(members, kind)))
    tiles = {choices.of_option(card): card for _, card, _, _ in options if card}
    # A seat's own cards are always in view.
    shown = {n: card for n, card in tiles.items() if card.get("pile", {}).get("owner") is None}
    held = None
    if options and not tiles:
        ways = [(at, turned) for _, _, at, turned in options if turned is not None]
        held = _in_hand(board, ways, context)
    html = _tile(held, kind, None, context) if held else ""
    for number, card in shown.items() if len(shown) <= MOST_TILES else ():
        choices.undrawn.pop(-1 if number is None else number, None)
        html += _tile(card, kind, number, context)
    lies: dict[tuple[tuple[str, ...], int], tuple[View, list[str]]] = {}
    for index, own, _, turned in options:
        if (tile := own or held) and turned is not None:
            lies.setdefault((_printed(tile), turned), (tile, []))[1].append(str(index))
    pictures = "".join(
        _picture(tile, kind, turned, f' data-options="{" ".join(indexes)}"')
        for (_, turned), (tile, indexes) in lies.items()
    )
    html = f'<ul class="pb-tiles">{html}</ul>' if html else ""
    return html + (f'<div class="pb-lies" hidden>{pictures}</div>' if pictures else "")
