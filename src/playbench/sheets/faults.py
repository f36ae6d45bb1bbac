"""Warnings of what cards would show wrongly: strange markup, and missing icons and pictures."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from playbench.engine.words import counted
from playbench.sheets import markup
from playbench.sheets.decks import Decks
from playbench.sheets.markup import Tokens
from playbench.sheets.model import in_toml, quote
from playbench.sheets.pictures import Finder
from playbench.sheets.roles import LONGEST_SYMBOL, Role, is_picture

MAX_OF_A_KIND = 30
_NOT_TEXT = ("private", "image", "color", "copies", "deck")


class Faults:
    """Gathers them card by card, so that each is told once."""

    def __init__(self, finder: Finder, settings: Path | None = None) -> None:
        self._finder, self._settings = finder, settings
        self.markup: dict[str, list[str]] = defaultdict(list)  # each with the cards that have it
        self.icons: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.pictures: dict[str, list[str]] = defaultdict(list)

    def add(
        self, name: str, cells: Mapping[str, str], roles: Mapping[str, Role], tokens: Tokens
    ) -> None:
        """`cells` are as they were typed, with the title under "name"."""
        for key, cell in cells.items():
            role, text = roles.get(key), tokens.expand(cell, cells)
            named = role == "image" and (len(text) > LONGEST_SYMBOL and not [*markup.icons(text)])
            if named or (role in ("back", "icon") and is_picture(text)):
                self.add_picture(name, text)
            elif role not in _NOT_TEXT:
                for token in dict.fromkeys(tokens.unknown(cell, cells)):
                    self.markup[token].append(name)
                for typed, icon in dict.fromkeys(markup.icons(text)):
                    if not self._finder.icon(icon) and not tokens.keeps(typed):
                        self.icons[typed, icon].append(name)

    def add_picture(self, card: str, name: str) -> None:
        if not self._finder.picture(name):
            self.pictures[name].append(card)

    def folder_of(self, name: str) -> str | None:
        folder = self._finder.elsewhere(name)
        beside = self._settings.parent if self._settings else self._finder.folder
        if folder and folder.absolute().is_relative_to(beside.absolute()):
            return folder.absolute().relative_to(beside.absolute()).as_posix()
        return None

    def _remedy(self, name: str, otherwise: str) -> str:
        if self._settings and (folder := self.folder_of(name)):
            line = f"pictures = [{in_toml(folder)}]"
            return f"It is in {folder}/, so write {line} at the top of {self._settings.name}."
        return otherwise

    def warnings(self, pictures: bool = True) -> list[str]:
        """A print tells of its missing pictures itself, card by card."""
        where = f"under [tokens] in {self._settings.name}" if self._settings else ""
        told = []
        for token, cards in [*self.markup.items()][:MAX_OF_A_KIND]:
            key = in_toml(token)
            remedy = f'Say what it means {where}: {key} = "\\n" for a new line, "{{coin}}" for an '
            remedy += f"icon, or {key} to keep it."
            remedy = remedy if where else "Use **bold**, *italic*, <br> or {icon} instead."
            told.append(f"{quote(token)} {_on(cards)} is shown as it was typed. {remedy}")
        for (typed, icon), cards in [*self.icons.items()][:MAX_OF_A_KIND]:
            file = icon if is_picture(icon) else f"{icon}.png"
            remedy = f"Add icons/{file}" + f", or say what it means {where}" * bool(where) + "."
            told.append(f"{quote(typed)} {_on(cards)} has no icon. {self._remedy(icon, remedy)}")
        for name, cards in [*self.pictures.items()][: MAX_OF_A_KIND * pictures]:
            remedy = self._remedy(name, "Save it beside the list, or in images/.")
            told.append(f"The picture {quote(name)} {_on(cards)} is not found. {remedy}")
        kinds = (self.markup, self.icons, self.pictures if pictures else {})
        if more := sum(max(0, len(kind) - MAX_OF_A_KIND) for kind in kinds):
            told.append(f"{more:,} more tokens, icons or pictures are unknown too.")
        return told


def _on(cards: Iterable[str]) -> str:
    first, *others = dict.fromkeys(cards)
    return f"on {quote(first)}" + f" and {counted(len(others), 'other card')}" * bool(others)


def faults_of(found: Decks, finder: Finder) -> Faults:
    faults, tokens = Faults(finder, found.settings.path), found.settings.tokens
    assumed = {design: design.assumed(finder) for design in found.designs}
    for deck in found.decks:
        for row in deck.rows:
            if row.quantity:
                cells = {"name": row.title, **deck.design.cells(row)}
                faults.add(row.name, cells, assumed[deck.design], tokens)
        if is_picture(deck.looks.back):
            faults.add_picture(f"the back of {deck.name}", deck.looks.back)
    return faults


def warnings_of(found: Decks, finder: Finder, pictures: bool = True) -> list[str]:
    """All that is likely to be wrong with a list."""
    settings = found.settings
    lost = [each for each in settings.pictures if not (found.path.parent / each).is_dir()]
    return [
        *found.warnings,
        *(str(settings.error(f"there is no folder {each!r}.", "pictures")) for each in lost),
        *faults_of(found, finder).warnings(pictures),
    ]
