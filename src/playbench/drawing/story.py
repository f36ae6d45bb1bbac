"""The end of the log, as the script wants it, and how much of it is news to the viewer."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from playbench.drawing.cards import draw_card
from playbench.drawing.context import Context
from playbench.drawing.piles import pile_id
from playbench.engine.model.visibility import Viewer
from playbench.engine.observation.view import View

MIN_LINES = 40
MAX_NEWS = 200  # lines since a player's last move
MAX_FLIGHTS = 8  # only the latest moves are worth animating


def batch_start(lines: Sequence[View], at: int) -> int:
    """The first of the sealed answers that were revealed with this one. They come by seat."""
    while at and "sealed" in lines[at]:
        before = lines[at - 1]
        if before.get("sealed") != lines[at]["sealed"] or before["seat"] >= lines[at]["seat"]:
            break
        at -= 1
    return at


def news_start(lines: Sequence[View], viewer: Viewer) -> int:
    """The viewer's last move: an answer, or a whole turn of theirs that asked them nothing.

    The first such turn in which others answered is no move, since the table does not hold for it.
    For someone who only watches, it is the start of the turn before this one.
    """
    oldest, played, answered = max(0, len(lines) - MAX_NEWS), False, False
    unheld: int | None = None
    for at in range(len(lines) - 1, oldest - 1, -1):
        kind = lines[at]["kind"]
        if kind == "answer" and lines[at]["seat"] == viewer:
            return max(oldest, batch_start(lines, at))
        answered |= kind == "answer"
        if kind == "turn" or kind == "end":
            if played and (type(viewer) is not int or lines[at]["seat"] in (viewer, None)):
                if unheld is not None or not answered or type(viewer) is not int:
                    return at if unheld is None else unheld
                unheld = at
            played, answered = True, False
    return oldest if unheld is None else unheld


def shown_from(lines: Sequence[View], news: int) -> int:
    return min(news, max(0, len(lines) - MIN_LINES))


def recent(lines: Sequence[View], viewer: Viewer) -> tuple[Sequence[View], list[str], int]:
    """The last lines, a key for each that it keeps from frame to frame, and where the news begins.

    A key counts only what this viewer saw, so it tells nothing of lines that others got.
    """
    news = news_start(lines, viewer)
    first = start = shown_from(lines, news)
    while start and lines[start - 1]["turn"] == lines[first]["turn"]:
        start -= 1
    keys: list[str] = []
    skipped = first - start
    for turn, run in groupby(lines[first:], itemgetter("turn")):
        keys += _keys(turn, skipped, len(list(run)))
        skipped = 0
    return lines[first:], keys, news - first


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
