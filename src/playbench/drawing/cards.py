"""A card's face and back, from whatever fields it has."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from playbench.drawing import colours
from playbench.drawing.context import Context, label
from playbench.engine.observation.view import View
from playbench.engine.words import spaced, value_words, values_shown
from playbench.sheets import roles

_SUITS = {"spade": "♠", "heart": "♥", "diamond": "♦", "club": "♣"}
_RANKS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}
_SIGNS = {"skip": "⊘", "reverse": "⇄"}
_UNSAID = ("image", "id", "copies", "back", "private")
_SHORT = 16  # characters in a label
_MAX_FACES = 20_000

# Views share each face's fields, so their id is a key for as long as they are kept alive here.
_faces: dict[tuple[int, frozenset[str]], tuple[View, str, str]] = {}


def suit_of(card: View) -> str:
    """The sign of a standard suit, named in the `suit` field or at the end of the name."""
    said = str(card["fields"].get("suit") or card["name"].rpartition(" of ")[2]).lower()
    if " of " not in card["name"] and "suit" not in card["fields"]:
        said = "".join(sign for sign in _SUITS.values() if sign in said)
    return said if said in _SUITS.values() else _SUITS.get(said.removesuffix("s"), "")


def colour_of(card: View) -> str:
    fields = card["fields"]
    if given := colours.of_fields(fields):
        return given
    if suit := suit_of(card):
        return colours.common("red" if suit in "♥♦" else "black") or colours.INK
    for word in [*card["name"].split()[:1], str(fields.get("suit"))]:
        if named := colours.common(word):
            return named
    return colours.themed(str(roles.cell(fields, "type") or ""))


def index_of(card: View) -> str:
    """What a playing card shows in its corner, or "" for a card that goes by its name."""
    words = card["name"].split()
    if suit := suit_of(card):
        rank = words[0].strip("♠♥♦♣").lower() if words else ""
        rank = _RANKS.get(rank, rank.upper())
        if not 0 < len(rank) <= 2:
            rank = str(card["fields"].get("rank", card["fields"].get("value", "")))
        return rank + suit if 0 < len(rank) <= 2 else ""
    rest = " ".join(word for word in words if not colours.common(word))
    rest = _SIGNS.get(rest.lower(), rest) if len(words) == 2 else rest
    return rest if len(rest) <= 2 or re.fullmatch(r"[-+]?\d{1,3}", rest) else ""


def said(value: Any) -> str:
    """A field's value in words."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {said(each)}" for key, each in value.items())
    return ", ".join(map(said, value)) if isinstance(value, list) else str(value)


def _rich(text: str) -> str:
    marked = re.sub(r"\*\*(\S[^*]*)\*\*", r"<b>\1</b>", escape(text))
    return re.sub(r"(?<![\w*])\*(\w[^*]*)\*", r"<i>\1</i>", marked).replace("\n", "<br>")


def _take(fields: dict[str, Any], role: roles.Role) -> str:
    key = next((key for key in roles.columns(fields, role) if isinstance(fields[key], str)), None)
    return "" if key is None else str(fields.pop(key))


def _facts(fields: dict[str, Any]) -> str:
    chips = "".join(
        f"<span>{label(key)}{'' if value is True else f' <b>{escape(said(value))}</b>'}</span>"
        for key, value in fields.items()
    )
    return f'<span class="pb-facts">{chips}</span>' if chips else ""


def _is_long(value: Any) -> bool:
    return isinstance(value, list | dict) or len(str(value)) > _SHORT


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and _is_long(value) and not re.fullmatch(r"[!-~]+", value)


def _is_news(key: str, value: Any, name: str, text: str) -> bool:
    """Whether a field may tell a player anything that the name and the text do not."""
    role = roles.role_of(key)
    if role in _UNSAID or value is False or value in (None, "", []):
        return False
    if str(value).lower() in re.split(r"[\s♠♥♦♣]", name.lower()):
        return False
    if role == "color":
        return roles.is_suit(str(value)) or not colours.of_fields({key: value})
    # Beside a text, `effect` is a key that the rules read, and a 0 fills a column's gaps.
    if text and role == "text" and type(value) not in (int, float):
        return _is_prose(value) and value != text
    return not text or value != 0 or role in ("cost", "rank")


def _pictures(fields: dict[str, Any]) -> list[str]:
    keys = (*roles.columns(fields, "image"), *roles.columns(fields, "icon"))
    return [fields[key] for key in keys if fields[key] and isinstance(fields[key], str)]


def _sorted_out(card: View, hidden: frozenset[str]) -> tuple[list[str], dict[str, Any]]:
    """A card's text, icon, kind and flavour, and the other fields that are worth showing."""
    fields = {key: value for key, value in card["fields"].items() if key not in hidden}
    text, icon = _take(fields, "text"), _take(fields, "icon")
    if not icon or roles.is_picture(icon):
        icon = next((each for each in _pictures(fields) if len(each) <= roles.LONGEST_SYMBOL), "")
    known = [text, icon, _take(fields, "type"), _take(fields, "flavor")]
    return known, {k: v for k, v in fields.items() if _is_news(k, v, card["name"], text)}


def unsaid(card: View, hidden: frozenset[str]) -> frozenset[str]:
    """The fields that a face leaves off, but for the pictures and ids that a print has room for."""
    known, news = _sorted_out(card, hidden)
    fields = card["fields"]
    kept = {key for key, value in fields.items() if value and value in known}
    kept.update(roles.columns(fields, "image"), roles.columns(fields, "id"))
    kept |= {*roles.columns(fields, "icon")} - hidden
    return frozenset(fields.keys() - news.keys() - kept)


def _index_face(card: View, index: str, icon: str, text: str, fields: dict[str, Any]) -> str:
    suit = suit_of(card)
    rank = index.removesuffix(suit)
    fields = {key: value for key, value in fields.items() if str(value) != rank and key != "rank"}
    about = f'<span class="pb-text">{_rich(text)}</span>' if text else ""
    return (
        f'<b class="pb-corner">{escape(rank)}<br>{suit}</b>'
        f'<b class="pb-pip">{escape(icon or suit or rank)}</b>{about}{_facts(fields)}'
    )


def _draw_face(card: View, hidden: frozenset[str]) -> str:
    name = card["name"]
    (text, icon, kind, flavour), fields = _sorted_out(card, hidden)
    start = f'{colours.paint(colour_of(card))} aria-label="{escape(name)}" data-face'
    if index := index_of(card):
        style = " pb-suited" * bool(suit_of(card)) + " pb-wordy" * (len(text) > 60)
        body = _index_face(card, index, icon[:8], text, fields)
        return f' class="pb-card pb-index{style}"{start}>{body}'
    length = len(text) + len(name) + sum(len(k) + len(said(v)) + 8 for k, v in fields.items())
    lists = {key: fields.pop(key) for key in list(fields) if _is_long(fields[key])}
    lines = [_rich(text)] * bool(text)
    lines += [f"{label(key)}: <b>{escape(said(value))}</b>" for key, value in lists.items()]
    if not icon and not lines and length < 60:
        icon = name[:1].upper()
    return (
        f' class="pb-card pb-named{" pb-wordy" * (length > 95)}"{start}>'
        f'<b class="pb-title">{escape(name)}</b>'
        + (f'<span class="pb-kind">{escape(kind)}</span>' if kind and kind != name else "")
        + (f'<span class="pb-icon">{escape(icon[:8])}</span>' if icon else "")
        + (f'<span class="pb-text">{"<br>".join(lines)}</span>' if lines else "")
        + (f'<i class="pb-flavour">{escape(flavour)}</i>' if flavour else "")
        + _facts(fields)
    )


@lru_cache(maxsize=1024)
def _draw_back(name: str, owners_colour: str | None) -> str:
    colour = owners_colour or colours.themed(name)
    title = "" if name in ("deck", "hand", "cards") else f"<b>{escape(spaced(name))}</b>"
    return f' class="pb-card pb-back"{colours.paint(colour)} aria-label="A face-down card">{title}'


def _changes(card: View, context: Context) -> tuple[str, str]:
    """Attributes for a card that is turned, and the counters that lie on it."""
    if "now" not in card:
        return "", ""
    values = values_shown(card)
    turned = "".join(f" data-{way}" for way in ("tapped", "flipped") if values.get(way) is True)
    turned += " data-placed" * bool(card.get("place"))
    said = [value_words(name, value, context.names) for name, value in values.items()]
    said += [f"at {card['place']['name']}"] if card.get("place") else []
    counters = "".join(f"<span>{escape(each)}</span>" for each in said)
    return turned, counters and f'<span class="pb-values">{counters}</span>'


def draw_card(card: View, context: Context, attributes: str = "") -> str:
    """A face if the view has one, and otherwise a back, which is the same as all its fellows."""
    turned, counters = _changes(card, context)
    attributes += turned
    if "name" not in card:
        owner = card["back_owner"]
        back = _draw_back(card["back"], None if owner is None else context.colours[owner])
        return f'<div role="img"{attributes}{back}{counters}</div>'
    known = _faces.get(key := (id(card["fields"]), context.hidden))
    if known is None:
        if len(_faces) >= _MAX_FACES:
            _faces.clear()
        shown = {field: v for field, v in card["fields"].items() if field not in context.hidden}
        picture = next(iter(_pictures(shown)), "")
        known = _faces[key] = (card, _draw_face(card, context.hidden), picture)
    _, html, picture = known
    if picture and context.pictures and (address := context.pictures(picture)):
        html += f'<span class="pb-picture" data-picture="{escape(address)}"></span>'
    return f'<div role="group"{attributes}{html}{counters}</div>'
