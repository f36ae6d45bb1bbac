"""Dice, and the tray that shows the latest rolls."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from operator import itemgetter

from playbench.drawing import colours, svg
from playbench.drawing.choices import kind_of
from playbench.drawing.context import Context
from playbench.engine.view import View
from playbench.engine.words import words

MAX_DICE = 8
_THROWS = frozenset({"roll", "pick"})
_OUTLINES = {
    4: "20,1 39,36 1,36",
    8: "20,0 39,20 20,40 1,20",
    10: "20,0 39,16 39,25 20,40 1,25 1,16",
    12: "20,1 39,15 32,38 8,38 1,15",
    20: "20,0 38,10 38,30 20,40 2,30 2,10",
}


@lru_cache(maxsize=1024)
def draw_die(value: int, sides: int = 6) -> str:
    if sides == 6:
        body = svg.die((20, 20), 38, str(value))
    else:
        shape = f'<polygon points="{_OUTLINES[sides]}"/>' if sides in _OUTLINES else ""
        body = f'<g fill="#fff" stroke="#8b929b">{shape or svg.disc((20, 20), 19, "")}</g>'
        body += svg.fitted((20, 24 if sides == 4 else 20), str(value), 28, 24, 17, colours.INK)
    return svg.picture((0, 0, 40, 40), body, f' class="pb-die" role="img" aria-label="{value}"')


def draw_tray(lines: Sequence[View], keys: Sequence[str], context: Context) -> str:
    """What chance gave in the last turn that used it."""
    if _THROWS.isdisjoint(map(itemgetter("kind"), lines)):
        return ""
    thrown: list[tuple[View, str]] = []
    for line, key in zip(reversed(lines), reversed(keys), strict=True):
        if len(thrown) == MAX_DICE or (thrown and line["turn"] != thrown[0][0]["turn"]):
            break
        if line["kind"] == "roll" or (line["kind"] == "pick" and not kind_of(line["value"])):
            thrown.append((line, key))
    html = ""
    for seat, throws in groupby(reversed(thrown), lambda throw: throw[0]["seat"]):
        dice = ""
        for line, key in throws:
            if line["kind"] == "roll":
                face = draw_die(line["value"], line["sides"])
            else:
                face = f'<b class="pb-coin">{escape(words(line["value"], context.names))}</b>'
            dice += f'<span data-new="throw {key}">{face}</span>'
        whose = [] if seat is None else [context.names[seat] + "'s turn" * (not line.get("named"))]
        size = [f"d{line['sides']}"] if line.get("sides", 6) != 6 else []
        html += (
            f'<div><div class="pb-dice">{dice}</div>'
            f'<span class="pb-label">{escape(", ".join(whose + size))}</span></div>'
        )
    return html and f'<div class="pb-tray">{html}</div>'
