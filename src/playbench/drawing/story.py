"""The end of the log, as the script wants it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from playbench.drawing.cards import draw_card
from playbench.drawing.context import Context
from playbench.drawing.piles import pile_id
from playbench.engine.observation.view import View

MAX_LINES = 40
MAX_FLIGHTS = 8  # only the latest moves are worth animating


def recent(lines: Sequence[View]) -> tuple[Sequence[View], list[str]]:
    """The last lines, each with a key that it keeps from one frame to the next.

    A key counts only what this viewer saw, so it tells nothing of lines that others got.
    """
    first = start = max(0, len(lines) - MAX_LINES)
    while start and lines[start - 1]["turn"] == lines[first]["turn"]:
        start -= 1
    keys: list[str] = []
    skipped = first - start
    for turn, run in groupby(lines[first:], itemgetter("turn")):
        keys += _keys(turn, skipped, len(list(run)))
        skipped = 0
    return lines[first:], keys


@lru_cache(maxsize=4096)
def _keys(turn: int, start: int, count: int) -> tuple[str, ...]:
    return tuple(f"{turn}.{number}" for number in range(start, start + count))


def told(lines: Sequence[View], keys: Sequence[str], context: Context) -> list[list[Any]]:
    """Each line's key, kind, seat and text. A late move adds its piles, count and last card."""
    rows, flights = [], MAX_FLIGHTS
    for line, key in zip(reversed(lines), reversed(keys), strict=True):
        row = [key, kind := line["kind"], line["seat"], line["text"]]
        if kind == "move" and flights and (cards := line["cards"]):
            flights -= 1
            row += (
                pile_id(line["from"]),
                pile_id(line["to"]),
                len(cards),
                draw_card(cards[-1], context),
            )
        rows.append(row)
    return rows[::-1]
