"""A pile, drawn as a fan, a row or a stack."""

import re
from collections import Counter
from functools import lru_cache
from html import escape
from itertools import groupby

from playbench.drawing.cards import draw_card
from playbench.drawing.choices import pile_key, target
from playbench.drawing.context import Context, label
from playbench.engine.view import View

MAX_ROW = 14  # a longer face-up pile is squared up into a stack
MAX_BACKS = 12  # of a rival's hand; the label has the count
_HEAPS = re.compile(r"discard|trash|waste|grave|spent|used|played|box|bin\b|won\b|tricks")


def pile_id(pile: View) -> str:
    """What the script finds a pile by, to move cards between two. Piles are public."""
    return f"{pile['owner']}:{pile['name']}"


@lru_cache(maxsize=1024)
def _is_heap(name: str) -> bool:
    return bool(_HEAPS.search(name))


def _targets(pile: View, context: Context) -> dict[int, str]:
    """Attributes by position. A merged option lights every card that it stands for."""
    choices, key, cards = context.choices, pile_key(pile), pile["cards"]
    picked = choices.picked.get(key, set())
    offered = {at: n for at, n in choices.cards.get(key, {}).items() if at < len(cards)}
    for number in offered.values():
        choices.undrawn.pop(number, None)
    if offered and pile["open"]:
        by_face = {id(cards[at]): number for at, number in offered.items()}
        for at, card in enumerate(cards):
            if at not in offered and at not in picked and id(card) in by_face:
                offered[at] = by_face[id(card)]
    return dict.fromkeys(picked, " data-picked") | {at: target(n) for at, n in offered.items()}


def _stack(pile: View, top: str) -> str:
    cards = pile["cards"]
    depth = min(3, (len(cards) + 6) // 8)
    html = f'<div class="pb-stack pb-deep{depth}">{draw_card(cards[-1], top)}</div>'
    known = Counter(card["name"] for card in reversed(cards[:-1]) if "name" in card)
    if not known:
        return html
    listed = "".join(f"<li>{escape(name)}{f' ({n})' * (n > 1)}</li>" for name, n in known.items())
    return f'{html}<details class="pb-under"><summary>Beneath</summary><ul>{listed}</ul></details>'


def _row(cards: list[View]) -> str:
    drawn = []
    for _, run in groupby(cards, id):
        first, *rest = run
        if len(rest) > 1:
            drawn.append(draw_card(first, f' data-copies="{len(rest) + 1}"'))
        else:
            drawn += [draw_card(first)] * (len(rest) + 1)
    return "".join(drawn)


def _spread(pile: View, targets: dict[int, str], context: Context) -> str:
    cards, hand = pile["cards"], pile["kind"] == "hand"
    if hand and not pile["open"]:
        if backs := context.choices.blind.get(pile_key(pile)):
            # The hand is mixed for a blind pick, so a remembered face has no known position.
            plain = {"back": "hand", "back_owner": pile["owner"]}
            cards = [backs.get(at, plain if "name" in c else c) for at, c in enumerate(cards)]
        else:
            cards = cards[: max(MAX_BACKS, sum("name" in card for card in cards))]
    if targets or hand:
        html = "".join([draw_card(card, targets.get(at, "")) for at, card in enumerate(cards)])
    else:
        html = _row(cards)
    shape = "pb-fan" if hand else "pb-row" if pile["open"] else "pb-field"
    return f'<div class="pb-spread {shape}">{html}</div>'


def draw_pile(pile: View, name: str, context: Context) -> str:
    cards, kind = pile["cards"], pile["kind"]
    count, targets = len(cards), _targets(pile, context)
    if kind == "pile":
        stacked = _is_heap(pile["name"]) or count > MAX_ROW
    else:  # a short deck with a known card below its top is a row of face-down cards
        peeked = count <= MAX_ROW and any("name" in card for card in cards[:-1])
        stacked = kind == "deck" and (pile["open"] or not peeked or count > 6)
    if not cards:
        body = '<div class="pb-empty"></div>'
    elif stacked and targets.keys() <= {count - 1}:
        body = _stack(pile, targets.get(count - 1, ""))
    else:
        body = _spread(pile, targets, context)
    return (
        f'<div class="pb-pile{" pb-bare" * (not cards)}" data-pile="{escape(pile_id(pile))}">'
        f'{body}<span class="pb-label">{label(name)} <b>{count}</b></span></div>'
    )
