"""Gathers the cards of a print, from a card list or from a game."""

from collections.abc import Iterable
from pathlib import Path

from playbench.drawing.cards import index_of, said, unsaid
from playbench.engine.loading.rules import Rules
from playbench.engine.observation.view import View
from playbench.engine.words import spaced
from playbench.printing.decks import Face
from playbench.printing.kit import Kit, slug
from playbench.sheets import roles
from playbench.sheets.reader import CardList

_PLAIN_BACKS = ("", "deck", "hand", "cards", "stock", "draw", "draw_pile")


def from_list(cards: CardList, path: Path, sheet: str | None) -> Kit:
    title = sheet if sheet and not sheet.isdecimal() else path.stem
    back = next(iter(roles.columns(cards.headers, "back")), None)
    faces = [
        Face(
            row.name,
            row.quantity,
            {
                key: _shown(row.fields[key], cell)
                for key, cell in row.written.items()
                if key != back
            },
            row.written.get(back or "") or title,
            headings=cards.headers,
        )
        for row in cards.rows
        if row.quantity
    ]
    return Kit(
        title,
        path.resolve().parent,
        f"{path.stem}/{sheet.casefold()}" if sheet else path.stem,
        file_name=slug(title),
        faces=faces,
        has_backs=back is not None,
        notices=list(cards.notices),
    )


def _shown(value: object, written: str) -> str:
    return str(value).lower() if isinstance(value, bool) else written


def add_cards(kit: Kit, rules: Rules, cards: Iterable[tuple[View, View, int]]) -> None:
    """A game's cards, each given as its face, its back and its number of copies."""
    hidden = frozenset(rules.layout.hide if rules.layout else ())
    kit.faces = [_face(*card, kit.title, hidden) for card in cards]
    kit.has_backs = bool(kit.faces)


def _title(name: str) -> str:
    text = spaced(name)
    return text[:1].upper() + text[1:]


def _face(card: View, back: View, count: int, title: str, hidden: frozenset[str]) -> Face:
    name = title if back["back"] in _PLAIN_BACKS else _title(back["back"])
    if back["back_owner"] is not None:
        name = f"Player {back['back_owner'] + 1}" + f": {name}" * (name != title)
    fields = {
        key: str(value).lower() if isinstance(value, bool) else said(value)
        for key, value in card["fields"].items()
        if value is not None
    }
    index, left_off = index_of(card), unsaid(card, hidden)
    if index == card["name"]:  # its colour is its suit, which must survive a print in grey
        left_off -= {*roles.columns(fields, "color")} - hidden
    return Face(card["name"], count, fields, name, left_off, index)
