"""A pile, drawn as a fan, a row or a stack."""

import re
from collections import Counter
from functools import lru_cache
from html import escape
from itertools import groupby

from playbench.drawing.cards import draw_card, sorting_key
from playbench.drawing.choices import pile_key, target
from playbench.drawing.context import Context, label
from playbench.drawing.pieces import draw_waiting, is_bare
from playbench.engine.observation.view import View

MAX_ROW, TAIL = 20, 6  # a face-up pile longer than a row shows only its tail
MAX_BACKS = 12  # of a rival's hand; the label has the count
LARGE_HAND = 7
_SORT = '<button class="pb-sort" type="button" aria-label="Sort the hand"></button>'
_GAP = '<div class="pb-empty"></div>'
_HEAPS = re.compile(r"discard|trash|waste|grave|spent|used|played|box|bin\b|heap|tricks")


def pile_id(pile: View) -> str:
    """What the script finds a pile by, to move cards between two. Piles are public."""
    return f"{pile['owner']}:{pile['name']}"


@lru_cache(maxsize=1024)
def _is_heap(name: str) -> bool:
    return bool(_HEAPS.search(name))


def _looks(card: View) -> object:
    """Equal for cards that are drawn alike. Views share a face, unless something lies on it."""
    return repr(card) if "now" in card else id(card)


def _targets(pile: View, context: Context) -> dict[int, str]:
    """Attributes by position. A merged option lights every card that it stands for."""
    choices, key, cards = context.choices, pile_key(pile), pile["cards"]
    picked = choices.picked.get(key, set())
    offered = {at: n for at, n in choices.cards.get(key, {}).items() if at < len(cards)}
    for number in offered.values():
        choices.undrawn.pop(number, None)
    if offered and pile["open"] and "size" not in pile:
        by_face = {_looks(cards[at]): number for at, number in offered.items()}
        for at, card in enumerate(cards):
            if at not in offered and at not in picked and _looks(card) in by_face:
                offered[at] = by_face[_looks(card)]
    return dict.fromkeys(picked, " data-picked") | {at: target(n) for at, n in offered.items()}


def _beneath(cards: list[View]) -> str:
    """The names that the viewer knows among covered cards, from the top down."""
    known = Counter(card["name"] for card in reversed(cards) if "name" in card)
    if not known:
        return ""
    listed = "".join(f"<li>{escape(name)}{f' ({n})' * (n > 1)}</li>" for name, n in known.items())
    return f'<details class="pb-under"><summary>Beneath</summary><ul>{listed}</ul></details>'


def _stack(cards: list[View], top: str, context: Context, count: int = 0) -> str:
    depth = min(3, ((count or len(cards)) + 6) // 8)
    html = f'<div class="pb-stack pb-deep{depth}">{draw_card(cards[-1], context, top)}</div>'
    return html + _beneath(cards[:-1])


def _row(cards: list[View], targets: dict[int, str], context: Context) -> list[str]:
    """Three or more equal cards in a row are drawn as one, with their number."""
    drawn = []
    for (_, choice), run in groupby(
        enumerate(cards), lambda e: (_looks(e[1]), targets.get(e[0], ""))
    ):
        (_, first), *rest = run
        if len(rest) > 1:
            drawn.append(draw_card(first, context, f'{choice} data-copies="{len(rest) + 1}"'))
        else:
            drawn += [draw_card(first, context, choice)] * (len(rest) + 1)
    return drawn


def _is_sorted(pile: View, context: Context) -> bool:
    """Only a player's own hand is. In any other, a card may go by its position."""
    own = pile["kind"] == "hand" and pile["open"] and pile["owner"] == context.seat
    large = len(pile["cards"]) >= LARGE_HAND
    return own and large and pile["owner"] is not None and all("name" in c for c in pile["cards"])


def _spread(pile: View, targets: dict[int, str], context: Context) -> str:
    cards, hand = pile["cards"], pile["kind"] in ("hand", "outward")
    if pile["kind"] == "hand" and not pile["open"]:
        if backs := context.choices.blind.get(pile_key(pile)):
            # The hand is mixed for a blind pick, so a remembered face has no known position.
            plain = {"back": "hand", "back_owner": pile["owner"]}
            cards = [backs.get(at, plain if "name" in c else c) for at, c in enumerate(cards)]
        else:  # every remembered face, and a back at least to show that there is more
            cards = cards[: max(MAX_BACKS, sum("name" in card for card in cards) + 1)]
    if targets and not hand and pile["open"] and "size" not in pile:
        return f'<div class="pb-spread pb-row">{"".join(_row(cards, targets, context))}</div>'
    if _is_sorted(pile, context):
        html = "".join(
            draw_card(cards[at], context, f'{targets.get(at, "")} data-held="{at}"')
            for at in sorted(range(len(cards)), key=lambda at: sorting_key(cards[at]))
        )
        return f'<div class="pb-spread pb-fan">{html}</div>{_SORT}'
    if targets or hand or "size" in pile:
        html = "".join(
            [draw_card(card, context, targets.get(at, "")) for at, card in enumerate(cards)]
        )
        html += _GAP * (min(pile.get("size", 0), MAX_ROW) - len(cards))
        shape = "pb-fan" if hand else "pb-row" if pile["open"] else "pb-field"
        return f'<div class="pb-spread {shape}">{html}</div>'
    covered = len(cards) - TAIL if len(cards) > MAX_ROW else 0
    drawn = _row(cards[covered:], {}, context)
    html = f'<div class="pb-spread pb-row">{"".join(drawn)}</div>'
    return html + _beneath(cards[:covered])


def is_stack(pile: View) -> bool:
    """Whether all that can be seen of a pile is one kind of card, as in a supply."""
    faces = {_looks(card) for card in pile["cards"] if "name" in card}
    return pile["kind"] in ("pile", "deck") and len(faces) <= 1


def draw_stacks(stacks: list[tuple[str, View]], context: Context) -> str:
    """Each stack with its count, and with its name unless its top card has that."""
    html = ""
    for name, pile in stacks:
        if cards := pile["cards"]:
            lit = _targets(pile, context)
            choice = lit.get(len(cards) - 1) or next(iter(lit.values()), "")
            body, name = (
                _stack(cards[-1:], choice, context, len(cards)),
                name * (cards[-1].get("name") != name),
            )
            html += _labelled(body, pile_id(pile), name, len(cards))
        else:
            html += _empty(pile_id(pile), name).replace(" pb-bare", "")
    return f'<div class="pb-supply">{html}</div>'


def draw_pile(pile: View, name: str, context: Context) -> str:
    if not pile["cards"]:
        return _empty(pile_id(pile), name)
    choices, which = context.choices, pile_key(pile)
    if which in choices.cards or which in choices.picked:
        return _pile(pile, name, context)
    # Faces go by id, as True equals 1. The pile in the key keeps those ids from being reused.
    key = ([id(card["fields"]) for card in pile["cards"] if "name" in card], pile)
    part = ("pile", name, which, _is_sorted(pile, context))
    return context.memo.recall(part, key, _pile, pile, name, context)


def _pile(pile: View, name: str, context: Context) -> str:
    cards, kind = pile["cards"], pile["kind"]
    count, targets = len(cards), _targets(pile, context)
    if any(map(is_bare, cards)) and pile["open"]:
        bare = [(c, targets.get(at, "")) for at, c in enumerate(cards) if is_bare(c)]
        rest = [at for at, card in enumerate(cards) if not is_bare(card)]
        lit = {new: targets[at] for new, at in enumerate(rest) if at in targets}
        body = _spread({**pile, "cards": [cards[at] for at in rest]}, lit, context) if rest else ""
        waiting = [each for each in bare if not each[0]["place"]]
        body += draw_waiting(waiting, context)
        return _labelled(body, pile_id(pile), name, len(rest) + len(waiting))
    stacked = kind == "pile" and "size" not in pile and _is_heap(pile["name"])
    if kind == "deck":  # a player's few face-down cards lie in a row once one is peeked at
        few = pile["owner"] is not None and count <= TAIL and not pile["open"]
        stacked = not (few and any("name" in card for card in cards))
    if stacked and targets.keys() <= {count - 1}:
        body = _stack(cards, targets.get(count - 1, ""), context)
    else:
        body = _spread(pile, targets, context)
    return _labelled(body, pile_id(pile), name, count, hand=kind in ("hand", "outward"))


@lru_cache(maxsize=1024)
def _empty(which: str, name: str) -> str:
    return _labelled(_GAP, which, name, 0)


def _labelled(body: str, which: str, name: str, count: int, hand: bool = False) -> str:
    kind = " pb-hand" * hand + " pb-bare" * (not count)
    return (
        f'<div class="pb-pile{kind}" data-pile="{escape(which)}">'
        f'{body}<span class="pb-label">{label(name)} <b>{count}</b></span></div>'
    )
