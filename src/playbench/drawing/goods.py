"""Goods, as counters at a seat and as tokens on a board."""

from html import escape

from playbench.drawing import colours, svg
from playbench.drawing.choices import kind_of
from playbench.drawing.context import Context, label
from playbench.engine.observation.view import View
from playbench.engine.words import spaced

MOST_ON_A_PLACE = 3  # kinds of good; its tooltip has them all


def good_words(good: str, icons: View) -> str:
    return f"{icons.get(good, '')[:8]} {spaced(good)}".lstrip()


def icons_in(view: View) -> View:
    """Each good's icon, from the game's bank."""
    banks = (each for each in view["game"].values() if kind_of(each) == "goods")
    return next((bank["icons"] for bank in banks), {})


def draw_goods(goods: View, name: str, owner: int | None, context: Context) -> str:
    counters = "".join(
        f'<div class="pb-counter pb-number pb-good" data-count="{owner} {escape(name)} '
        f'{escape(good)}" data-value="{count}">'
        f"<span>{escape(good_words(good, goods['icons']))}</span><b>{count:,}</b></div>"
        for good, count in goods["held"].items()
    )
    # A player's only store needs no name. A bank with no limits has nothing to count.
    if not counters or (owner is not None and context.stores[owner] == 1):
        return counters
    return f'<div class="pb-store"><span>{label(name)}</span>{counters}</div>'


def goods_mark(goods: View) -> str:
    """Round the origin, about one space across."""
    held = [(good, count) for good, count in goods["held"].items() if count][:MOST_ON_A_PLACE]
    html = ""
    for row, (good, count) in enumerate(held):
        centre = (0, (row - (len(held) - 1) / 2) * 38)
        html += svg.box(centre, 80, 36, 'rx="18" fill="#fff" stroke="#8f8262" stroke-width="2"')
        said = f"{count} {goods['icons'][good][:8] or spaced(good)}"
        html += svg.fitted(centre, said, 76, 32, 26, colours.INK)
    return html
