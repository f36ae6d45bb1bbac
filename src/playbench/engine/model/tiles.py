"""Tiles whose sides must match, and the ways that they can be turned."""

import math
from enum import IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from playbench.engine.errors import RulesError
from playbench.engine.model.cards import Card

if TYPE_CHECKING:
    from playbench.engine.model.boards import Board, Place, Plan

TURNED = "turned"
# By kind of board: how many sides a place has, and the first one's angle from straight up.
SHAPES = {"grid": (4, 0), "hexes": (6, 30)}


def _names(count: int) -> list[str]:
    return ["upright", *(f"turned {360 // count * n}°" for n in range(1, count))]


# Numbers to the rules, and words to the players.
Quarters = IntEnum("Quarters", _names(4), start=0)  # type: ignore[misc]
Sixths = IntEnum("Sixths", _names(6), start=0)  # type: ignore[misc]
TURNS: dict[int, list[Any]] = {4: list(Quarters), 6: list(Sixths)}


def read_sides(field: object) -> tuple[str, ...]:
    """The words of a `sides` field, or none if it could not be a tile's."""
    said = field.replace(",", " ").split() if isinstance(field, str) else field
    return tuple(map(str, said)) if isinstance(said, list | tuple) and len(said) in TURNS else ()


def rotated(sides: tuple[str, ...], turned: int) -> tuple[str, ...]:
    return sides[-turned:] + sides[:-turned]


@lru_cache(maxsize=4096)
def _printed(face: type[Card]) -> tuple[str, ...]:
    return read_sides(face._fields.get("sides"))


def sides_of(card: Card, plan: "Plan") -> tuple[str, ...]:
    """As they are printed, for a tile that is meant for this board."""
    if plan.facts["kind"] not in SHAPES:
        raise RulesError("Only tiles on a Grid or on Hexes have sides.")
    count = SHAPES[plan.facts["kind"]][0]
    face: Any = type(card)
    if not isinstance(card, Card) or len(sides := _printed(face)) != count:
        example = " ".join(["road", "field"] * (count // 2))
        raise RulesError(
            f"{card!r} needs a word for each of its {count} sides, clockwise from the "
            f'{"top" if count == 4 else "top right"}, as in sides="{example}".'
        )
    return sides


def lying(card: Card, plan: "Plan") -> tuple[str, ...]:
    """The sides of a tile as it lies."""
    return rotated(sides_of(card, plan), card._now.get(TURNED, 0) if card._now else 0)


def side_towards(here: dict[str, Any], there: dict[str, Any], kind: str) -> int:
    """Of two neighbours as a plan draws them, the number of the first's side that they share."""
    count, first = SHAPES[kind]
    angle = math.degrees(math.atan2(there["x"] - here["x"], here["y"] - there["y"]))
    return round((angle - first) * count / 360) % count


def across(place: "Place") -> "dict[Place, int]":
    """Each neighbour, with the number of the side that faces it."""
    plan = place._plan
    if (key := ("across", place)) not in plan.cache:
        here, kind = plan.drawn[place._id], plan.facts["kind"]
        plan.cache[key] = {
            plan.places[near]: side_towards(here, plan.drawn[near], kind)
            for near in here["neighbours"]
        }
    numbers: dict[Place, int] = plan.cache[key]
    return numbers


def _laid(board: "Board") -> "list[tuple[Place, Card]]":
    places, marks = board._plan.places, board._marks
    return [(places[n], marks[n]) for n in board._marked() if isinstance(marks[n], Card)]


def facing(board: "Board", place: "Place") -> "dict[Place, str]":
    if not isinstance(tile := board[place], Card):
        return {}
    sides = lying(tile, board._plan)
    return {other: sides[number] for other, number in across(place).items()}


def fitting(board: "Board", card: Card) -> "list[tuple[Place, Any]]":
    printed = sides_of(card, board._plan)
    turns: dict[tuple[str, ...], Any] = {}
    for turned in TURNS[len(printed)]:  # those that look alike are one
        turns.setdefault(rotated(printed, turned), turned)
    needs: dict[Place, list[tuple[int, str]]] = {}
    for place, tile in _laid(board):
        for other, side in facing(board, place).items() if tile is not card else ():
            if board._free[other._id]:
                needs.setdefault(other, []).append((across(other)[place], side))
    return [
        (place, turned)
        for place in sorted(needs)
        for sides, turned in turns.items()
        if all(sides[number] == side for number, side in needs[place])
    ]


def joined_by(board: "Board", side: str) -> "list[list[Place]]":
    left = {p: facing(board, p) for p, tile in _laid(board) if side in sides_of(tile, board._plan)}
    found = []
    while left:
        place = next(iter(left))
        region = [(place, left.pop(place))]
        for place, sides in region:
            for other in sides:
                if other in left and sides[other] == left[other][place] == side:
                    region.append((other, left.pop(other)))
        found.append([place for place, _ in region])
    return found
