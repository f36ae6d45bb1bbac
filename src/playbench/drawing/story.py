"""The end of the log, as the script wants it."""

from collections.abc import Sequence
from typing import Any

from playbench.drawing.cards import draw_card
from playbench.drawing.context import Context
from playbench.drawing.piles import pile_id
from playbench.engine.view import View

MAX_LINES = 40
MAX_FLIGHTS = 8  # only the latest moves are worth animating


def recent(lines: Sequence[View]) -> tuple[Sequence[View], list[str]]:
    """The last lines, each with a key that it keeps from one frame to the next.

    A key counts only what this viewer saw, so it tells nothing of lines that others got.
    """
    first = start = max(0, len(lines) - MAX_LINES)
    while start and lines[start - 1]["turn"] == lines[first]["turn"]:
        start -= 1
    keys, turn, count = [], None, 0
    for line in lines[start:]:
        count = count + 1 if line["turn"] == turn else 0
        turn = line["turn"]
        keys.append(f"{turn}.{count}")
    return lines[first:], keys[first - start :]


def told(lines: Sequence[View], keys: Sequence[str], context: Context) -> list[list[Any]]:
    """Each line's key, kind, seat and text. A late move adds its piles, count and last card."""
    rows = [[key, n["kind"], n["seat"], n["text"]] for n, key in zip(lines, keys, strict=True)]
    moves = [at for at, line in enumerate(lines) if line["kind"] == "move" and line["cards"]]
    for at in moves[-MAX_FLIGHTS:]:
        line = lines[at]
        rows[at] += [pile_id(line["from"]), pile_id(line["to"]), len(line["cards"])]
        rows[at].append(draw_card(line["cards"][-1], context))
    return rows
