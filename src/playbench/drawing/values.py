"""Any attribute of a game or a player, drawn by what it holds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import Any

from playbench.drawing import colours
from playbench.drawing.boards import draw_board
from playbench.drawing.cards import draw_card
from playbench.drawing.choices import kind_of
from playbench.drawing.context import Context, label
from playbench.drawing.dice import draw_dice, draw_pool, faces_of
from playbench.drawing.goods import draw_goods
from playbench.drawing.memo import exactly
from playbench.drawing.piles import draw_pile, draw_stacks, is_stack
from playbench.engine.api.declarations import label_of
from playbench.engine.words import words

MAX_ITEMS = 200  # of one list or dict; the rest are counted
_LARGE = ("pile", "board", "card")


def parts(name: str, value: Any, names: Sequence[str]) -> Iterator[tuple[str, Any, int | None]]:
    """What a list, dict, object or known secret holds: a name, a value and perhaps a seat."""
    if isinstance(value, list):
        for number, each in enumerate(value, 1):
            yield f"{name} {number}", each, None
    elif (kind := kind_of(value)) == "map":
        for key, each in value["items"]:
            seat = key["seat"] if kind_of(key) == "player" else None
            yield f"{name}: {words(key, names)}", each, seat
    elif kind == "object":
        for key, each in value["fields"].items():
            yield f"{name} {key}", each, None
    elif kind == "secret" and "value" in value:
        yield name, value["value"], None


def _holds_large(value: Any) -> bool:
    if not isinstance(value, list | dict):
        return False
    return kind_of(value) in _LARGE or any(_holds_large(each) for each in _inside(value))


def _inside(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    match kind_of(value):
        case "map":
            return [each for _, each in value["items"]]
        case "object":
            return list(value["fields"].values())
    return [value["value"]] if "value" in value else []


def _several(values: list[Any], context: Context) -> str:
    drawn = []
    for html, run in groupby(inline(each, context) for each in values[:MAX_ITEMS]):
        count = len(list(run))
        drawn += [f"<li>{html} &times;{count}</li>"] if count > 3 else [f"<li>{html}</li>"] * count
    if len(values) > MAX_ITEMS:
        drawn.append(f"<li>and {len(values) - MAX_ITEMS:,} more</li>")
    return f'<ul class="pb-tokens">{"".join(drawn)}</ul>'


def _is_matrix(value: list[Any]) -> bool:
    if len(value) < 2 or not all(isinstance(row, list) for row in value):
        return False
    return len({len(row) for row in value}) == 1 and 2 < len(value[0]) <= 40 >= len(value)


def _pairs(pairs: list[tuple[str, Any]], context: Context) -> str:
    rows = "".join(
        f"<li><span>{key}</span> {inline(each, context)}</li>" for key, each in pairs[:MAX_ITEMS]
    )
    more = f"<li>and {len(pairs) - MAX_ITEMS:,} more</li>" if len(pairs) > MAX_ITEMS else ""
    return f'<ul class="pb-tokens">{rows}{more}</ul>'


def _digits(value: float) -> str:
    if type(value) is float:
        return words(value, ())
    return f"{value:,}" if abs(value) > 9999 else str(value)


def inline(value: Any, context: Context) -> str:
    """A small value, as it reads inside a counter or a sentence."""
    if type(value) is int:
        return _digits(value)
    if isinstance(value, str):
        colour = colours.common(value)
        return (f'<i class="pb-dot"{colours.paint(colour)}></i>' if colour else "") + escape(value)
    if isinstance(value, list):
        if not _is_matrix(value):
            return _several(value, context) if value else "none"
        cells = (("" if each is None else inline(each, context) for each in row) for row in value)
        rows = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in cells)
        return f'<table class="pb-matrix">{rows}</table>'
    match kind_of(value):
        case "player":
            seat: int = value["seat"]
            return context.pawns[seat] + escape(context.names[seat])
        case "secret" if "value" in value:
            return f'<span class="pb-secret">{inline(value["value"], context)}</span>'
        case "secret":
            return '<span class="pb-unknown" role="img" aria-label="a secret">?</span>'
        case "map":
            return _pairs([(inline(key, context), each) for key, each in value["items"]], context)
        case "object":
            return _pairs([(label(key), each) for key, each in value["fields"].items()], context)
    return escape(words(value, context.names))


@lru_cache(maxsize=8192, typed=True)
def draw_number(name: str, value: float, owner: int | None) -> str:
    watch = f' data-count="{owner} {escape(name)}" data-value="{value}"'
    return (
        f'<div class="pb-counter pb-number"{watch}><span>{label(name)}</span>'
        f"<b>{_digits(value)}</b></div>"
    )


def _counter(name: str, value: Any, context: Context) -> str:
    """A small value under its name, or "" if it holds large things."""
    if _holds_large(value):
        return ""
    html = inline(value, context)
    where = " pb-where" * (kind_of(value) == "place" and value["plan"] in context.plans)
    return f'<div class="pb-counter{where}"><span>{label(name)}</span><div>{html}</div></div>'


def draw_attribute(name: str, value: Any, owner: int | None, context: Context) -> tuple[str, str]:
    """Under its label. Only its own name says whether a list is of dice."""
    shown = label_of(context.layout, name)
    if shown != name and (faces := faces_of(name, value)):
        return draw_dice(shown, faces, owner, context), ""
    return draw_value(shown, value, owner, context)


def draw_value(name: str, value: Any, owner: int | None, context: Context) -> tuple[str, str]:
    """An attribute's counters, and its large things: piles, cards and boards."""
    if type(value) in (int, float):
        return draw_number(name, value + 0, owner), ""  # -0.0 and 0.0 are one key
    if value is True:
        return f'<div class="pb-flag">{label(name)}</div>', ""
    if not value:
        return "", ""
    kind = kind_of(value)
    if kind == "pile":
        return "", draw_pile(value, name, context)
    if kind == "board":
        return "", draw_board(value, name, owner, context)
    if kind == "goods":
        return draw_goods(value, name, owner, context), ""
    if kind == "dice":
        return draw_pool(value, name, owner, context), ""
    if kind == "map" and not value["items"]:
        return "", ""
    if kind == "map" and all(kind_of(p) == "pile" and is_stack(p) for _, p in value["items"]):
        return "", draw_stacks([(words(k, context.names), p) for k, p in value["items"]], context)
    if faces := faces_of(name, value):
        return draw_dice(name, faces, owner, context), ""
    part, key = ("counter", name, owner), (exactly(value), context.plans)
    if small := context.memo.recall(part, key, _counter, name, value, context):
        return small, ""
    cards = value if isinstance(value, list) else [value]
    if all(kind_of(each) == "card" for each in cards):
        row = "".join(draw_card(card, context) for card in cards[:MAX_ITEMS])
        return "", (
            f'<div class="pb-pile"><div class="pb-spread pb-row">{row}</div>'
            f'<span class="pb-label">{label(name)}</span></div>'
        )
    drawn = [
        draw_value(n, each, owner, context) for n, each, _ in parts(name, value, context.names)
    ]
    return "".join(small for small, _ in drawn), "".join(large for _, large in drawn)
