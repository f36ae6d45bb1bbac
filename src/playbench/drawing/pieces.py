"""Pieces, as tokens: on a board, and waiting in their pile."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from typing import NamedTuple

from playbench.drawing import colours, svg
from playbench.drawing.choices import kind_of
from playbench.drawing.context import Context
from playbench.engine.observation.view import View
from playbench.engine.words import option_words, values_shown
from playbench.sheets import roles

NOBODYS = "#5c6470"
MOST_IN_A_ROW = 5  # more equal pieces are one token with their number
_CENTRE = (0.0, 0.0)
_LOOKS = ("icon", "color")


class Standing(NamedTuple):
    """Equal pieces on one place."""

    card: View
    copies: int
    key: str  # what the script follows it by, from one place to the next


def is_bare(card: View) -> bool:
    """Whether a token can show all that there is to know of a piece."""
    fields = card.get("fields", {})
    return "piece" in card and all(roles.role_of(field) in _LOOKS for field in fields)


def _icon(card: View) -> str:
    icon = str(roles.cell(card.get("fields", {}), "icon") or "")
    return "" if roles.is_picture(icon) else icon[:8]


def sign_of(card: View) -> str:
    """What is written on a token: its icon, or the start of its name."""
    if "name" not in card:
        return "?"
    return _icon(card) or str(card["name"][:2])


def told_by_colour(cards: Iterable[View]) -> set[int]:
    """The players whose pieces are all of one kind, and so need no sign to tell them apart."""
    kinds: dict[int, set[str | None]] = {}
    for card in cards:
        if card["owner"] is not None:
            kinds.setdefault(card["owner"], set()).add(card.get("name"))
    return {seat for seat, names in kinds.items() if len(names) == 1 and None not in names}


@lru_cache(maxsize=4096)
def _token(colour: str, sign: str, number: str, flag: str, copies: int, word: str = "") -> str:
    html = svg.disc(_CENTRE, 36, f'fill="{colour}" stroke="#fff" stroke-width="5"')
    if not sign.isascii():  # an icon has colours of its own
        html += svg.disc(_CENTRE, 25, 'fill="#fff" fill-opacity=".85"')
    ink = colours.ink_on(colour) if sign.isascii() else colours.INK
    if sign.isdecimal():
        html += svg.text(_CENTRE, sign, 48, ink)
    else:  # on a small token, it must not grow over the owner's colour
        html += svg.fitted(_CENTRE, sign, 72 if sign.isascii() else 56, 60, 32, ink)
    if flag:
        html += svg.disc(_CENTRE, 36, 'fill="#22272e" fill-opacity=".45"')
    if flag or word:
        html += svg.box((0, -28), 76, 24, f'rx="12" fill="{colours.INK}"')
        said = svg.fitted((0, -28), flag or word, 74, 24, 20, colours.WHITE)
        html += f'<g class="pb-names">{said}</g>'
    for x, said in ((27, number), (-27, f"\u00d7{copies}" * (copies > 1))):
        if said:
            html += svg.disc((x, 25), 18, f'fill="{colours.INK}" stroke="#fff" stroke-width="2"')
            html += svg.text((x, 25), said, 26 if len(said) < 2 else 44 / len(said), colours.WHITE)
    return html


def draw_token(card: View, context: Context, copies: int = 1, signed: bool = True) -> str:
    """Round the origin. It has room for one number and one word; its tooltip has the rest."""
    own = colours.of_fields(card.get("fields", {}))
    colour = (own or NOBODYS) if card["owner"] is None else context.colours[card["owner"]]
    values = values_shown(card)
    numbers = [str(v) for v in values.values() if type(v) is int]
    numbers += [str(sum(v["held"].values())) for v in values.values() if kind_of(v) == "goods"]
    flags = [name for name, value in values.items() if value is True]
    if copies > 1 and is_bare(card) and not values:  # in a majority, the number is what matters
        return _token(colour, str(copies), "", "", 1)
    word = next((value for value in values.values() if type(value) is str), "")
    sign = sign_of(card) if signed else ""
    return _token(colour, sign, "".join(numbers[:1]), "".join(flags[:1]), copies, word)


def token_title(card: View, context: Context) -> str:
    whose = "" if card["owner"] is None else f"{context.names[card['owner']]}: "
    return f"<title>{escape(whose + option_words(card, context.names))}</title>"


def standing_in(pile: View) -> Iterator[Standing]:
    groups: dict[str, Standing] = {}
    for at, card in enumerate(pile["cards"]):
        if card.get("place"):
            key = f"{pile['owner']} {pile['name']} {at}"
            first = groups.get(repr(card), Standing(card, 0, key))
            groups[repr(card)] = first._replace(copies=first.copies + 1)
    yield from groups.values()


def draw_waiting(cards: list[tuple[View, str]], context: Context) -> str:
    """Bare pieces that are off the board, each with the attributes that make it clickable."""
    groups: dict[tuple[str, str], list[View]] = {}
    for card, attributes in cards:
        groups.setdefault((repr(card), attributes), []).append(card)
    html = ""
    for (_, attributes), alike in groups.items():
        many = len(alike) > MOST_IN_A_ROW
        body = token_title(alike[0], context) + draw_token(alike[0], context, len(alike) * many)
        token = f"<span{attributes}>{svg.picture((-46, -46, 92, 92), body)}</span>"
        html += token * (1 if many else len(alike))
    return f'<div class="pb-waiting">{html}</div>'
