"""Dice, and the tray that shows the latest rolls."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from playbench.drawing import colours, svg
from playbench.drawing.choices import kind_of
from playbench.drawing.context import Context
from playbench.engine.view import View
from playbench.engine.words import words

MAX_DICE = 8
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
    thrown: list[tuple[View, str]] = []
    for line, key in zip(reversed(lines), reversed(keys), strict=True):
        if len(thrown) == MAX_DICE or (thrown and line["turn"] != thrown[0][0]["turn"]):
            break
        if line["kind"] == "roll" or (line["kind"] == "pick" and not kind_of(line["value"])):
            thrown.append((line, key))
    if not thrown:
        return ""
    html = ""
    for line, key in reversed(thrown):
        if line["kind"] == "roll":
            face = draw_die(line["value"], line["sides"])
        else:
            face = f'<b class="pb-coin">{escape(words(line["value"], context.names))}</b>'
        html += f'<span data-new="throw {key}">{face}</span>'
    last = thrown[0][0]
    whose = f"{escape(context.names[last['seat']])}'s turn" if last["turn"] else "Setup"
    if last["kind"] == "roll" and last["sides"] != 6:
        whose += f", d{last['sides']}"
    return (
        f'<div class="pb-tray"><div class="pb-dice">{html}</div>'
        f'<span class="pb-label">{whose}</span></div>'
    )
