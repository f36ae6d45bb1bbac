"""What a column of a card list means, at the table and in print alike."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal

from playbench.sheets.words import fold

Role = Literal[
    "cost", "rank", "type", "text", "flavor", "color", "image", "icon",
    "back", "copies", "id", "code", "private", "title", "number", "label", "deck",
]  # fmt: skip
Given = Mapping[str, Role]  # by field: the roles that no heading has to tell

# The words of the settings file.
WORDS: dict[str, Role] = {
    "title": "title", "quantity": "copies", "deck": "deck", "cost": "cost", "rank": "rank",
    "number": "number", "type": "type", "text": "text", "flavour": "flavor", "label": "label",
    "picture": "image", "icon": "icon", "colour": "color", "id": "id", "back": "back",
    "hidden": "private",
}  # fmt: skip
NONE_GIVEN: Given = {}

# Where a card has two columns of one role, the heading that comes first here leads.
_HEADINGS: dict[Role, str] = {
    "cost": "cost price mana kosten preis cout prix coste costo custo precio prezzo koszt",
    "rank": "rank value number points vp victorypoints wert valeur valor",
    "type": "kind type cardtype category suit class faction subtype rarity element typ tipo "
    "categorie categoria kategorie soort",
    "text": "text cardtext rulestext regeltext texte texto testo tekst description effect rules "
    "ability rule body prompt beschreibung descripcion effekt effet efecto effetto efeito "
    "question efekt opis текст эффект описание 効果 效果 효과",
    "flavor": "flavour flavor flavortext flavourtext quote lore story zitat citation",
    "color": "colour color farbe couleur colore cor kleur kolor",
    "image": "image art artwork picture img illustration bild imagen immagine imagem",
    "icon": "icon symbol emoji",
    "back": "back cardback backtitle backtext backimage backart backpicture ruckseite dos verso "
    "reverso retro",
    "copies": "count copies quantity",
    "id": "id cardid",
    "code": "code no nr",  # like an id, but it may matter in play
    "private": "notes comment comments remarks todo designnotes designernotes notizen",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}

_COLOURS = {
    "red": "rot rouge rojo rosso vermelho rood",
    "black": "schwarz noir negro nero preto zwart",
    "blue": "blau bleu azul blu blauw",
    "green": "grun vert verde groen",
    "yellow": "gelb jaune amarillo giallo amarelo geel",
    "white": "weiss blanc blanco bianco branco wit",
    "purple": "lila violett morado viola roxo paars",
    "orange": "naranja arancione laranja oranje",
    "brown": "braun marron marrone marrom bruin",
    "grey": "grau gris grigio cinza grijs",
    "pink": "rosa rose roze",
}
_SUITS = {
    "red": "♥ ♦ hearts diamonds herz karo coeur cœur carreau",
    "black": "♠ ♣ spades clubs pik kreuz pique trefle",
}
_IN_ENGLISH = {word: name for name, words in _COLOURS.items() for word in words.split()}
_OF_SUIT = {word: name for name, words in _SUITS.items() for word in words.split()}

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
LONGEST_SYMBOL = 4  # characters; a picture's column may hold an emoji instead of a file


def role_of(heading: str, given: Given = NONE_GIVEN) -> Role | None:
    return given.get(heading) or _ROLES.get(fold(heading))


def word_for(role: Role) -> str:
    return next(word for word, each in WORDS.items() if each == role)


@lru_cache(maxsize=4096)
def _columns(headings: tuple[str, ...], role: Role) -> tuple[str, ...]:
    found = (heading for heading in headings if role_of(heading) == role)
    return tuple(sorted(found, key=lambda heading: _HEADINGS[role].split().index(fold(heading))))


def columns(headings: Iterable[str], role: Role, given: Given = NONE_GIVEN) -> tuple[str, ...]:
    """The headings that have this role, the leading one first."""
    if not given:
        return _columns(tuple(headings), role)
    told = [heading for heading in headings if given.get(heading) == role]
    return (*told, *_columns(tuple(each for each in headings if each not in given), role))


def cell(fields: Mapping[str, Any], role: Role, given: Given = NONE_GIVEN) -> Any:
    """What the leading column of this role holds, passing over blanks, or None."""
    return next((fields[key] for key in columns(fields, role, given) if fields[key]), None)


def is_picture(text: str) -> bool:
    return text.lower().endswith(PICTURE_SUFFIXES) and "\n" not in text and len(text) < 1000


def is_suit(word: str) -> bool:
    """In several languages, a suit has the same heading as a colour."""
    return fold(word) in _OF_SUIT


def colour_in_english(word: str) -> str:
    """The colour of a suit, or of a colour word in another language. Other text is unchanged."""
    return _IN_ENGLISH.get(fold(word)) or _OF_SUIT.get(fold(word), word)
