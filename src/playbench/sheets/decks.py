"""Divides a file into decks: as its settings say, or else by its sheets or its sections."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from playbench.engine.errors import InputError, unknown
from playbench.sheets import header, links, roles, sources, words
from playbench.sheets.design import Design
from playbench.sheets.model import CardList, Row
from playbench.sheets.pictures import FOLDERS, Finder
from playbench.sheets.reader import Choices, not_read, read_sheet
from playbench.sheets.settings import DeckSettings, Settings

_OF_SHEET = re.compile(r"(Sheet|The sheet) ['\"]")


@dataclass(frozen=True)
class Deck:
    name: str
    design: Design
    rows: list[Row]
    looks: DeckSettings  # its back, size and colour
    section: str | None = None  # if it is only a part of its sheet

    @property
    def total(self) -> int:
        return sum(row.quantity for row in self.rows)


@dataclass
class Decks:
    """What one reading of a file found."""

    path: Path
    settings: Settings
    sheets: int  # in the whole file
    decks: list[Deck] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # sheets

    @property
    def title(self) -> str:
        return self.settings.title or links.title_of(self.path)

    @property
    def designs(self) -> list[Design]:
        return list(dict.fromkeys(deck.design for deck in self.decks))

    @cached_property
    def by_name(self) -> dict[str, list[tuple[Deck, Row]]]:
        """Every row with its deck. Rules may also read rows that are in no deck."""
        found, every = defaultdict(list), self.settings.every
        whole = [Deck(self.title, each, each.cards.rows, every) for each in self.designs]
        for deck in (*self.decks, *whole):
            for row in deck.rows:
                found[row.name].append((deck, row))
        return dict(found)

    def folders(self, beside: Path | None = None) -> list[Path]:
        """Where its pictures are looked for. `beside` is the list's folder, if this is a copy."""
        return [(beside or self.path.parent) / each for each in (*self.settings.pictures, *FOLDERS)]

    def finder(self) -> Finder:
        return Finder(self.path.parent, self.folders())

    def keep(self, decks: list[Deck]) -> None:
        """Drop the other decks, and what was said of their sheets."""
        own = tuple(f"Sheet {deck.design.cards.sheet!r}: " for deck in decks)
        self.decks = decks
        for told in (self.notices, self.warnings):
            told[:] = [each for each in told if each.startswith(own) or not _OF_SHEET.match(each)]

    def called(self, wanted: str) -> Deck:
        """A deck by its name, or else by that of a sheet or of a section within one."""
        known = {deck.name: deck for deck in self.decks}
        for design in self.designs:
            whole = Deck(design.cards.sheet, design, design.cards.rows, self.settings.every)
            known.setdefault(whole.name, whole)
        for deck in self.decks:
            for name, rows in sections_of(deck.design).items() if deck.section is None else ():
                known.setdefault(name, replace(deck, name=name, rows=rows, section=name))
        if found := _match(wanted, known):
            return known[found]
        raise InputError(f"{self.path}: {unknown('deck', wanted, filter(None, known))}")


def read_decks(path: Path, sheets: Sequence[str] = (), choices: Choices | None = None) -> Decks:
    """Every deck of a file, or those on some of its sheets."""
    reading = _Reading(path, choices or Choices())
    asked = list(dict.fromkeys(sources.sheet_called(reading.source, each) for each in sheets))
    return reading.of_sheets(asked) if asked else reading.whole()


def read_one_sheet(path: Path, sheet: str | None, choices: Choices) -> Decks:
    """The decks of the sheet that is named, or else of the likeliest one."""
    reading = _Reading(path, choices)
    if sheet is not None:
        return reading.of_sheets([sources.sheet_called(reading.source, sheet)])
    listed = [each for each in reading.source.sheets if each in reading.sheet_of.values()]
    best, others = sources.likeliest(reading.source, listed or reading.source.shown)
    reading.found.notices += [not_read(best, others)] * bool(others)
    return reading.of_sheets([best])


def _match(wanted: str, names: Iterable[str]) -> str | None:
    same = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    return wanted if wanted in same else next(iter(same), None)


def sections_of(design: Design) -> dict[str, list[Row]]:
    """The rows under each section's title, or with each entry of a column of decks."""
    column = next((key for key, role in design.given.items() if role == "deck"), None)
    found = defaultdict(list)
    for row in design.cards.rows:
        found[row.written[column] if column else row.section].append(row)
    return found


class _Reading:
    def __init__(self, path: Path, choices: Choices) -> None:
        self.source, self._choices = sources.open_list(path), choices
        self.settings = Settings(path)
        self.found = Decks(path, self.settings, len(self.source.sheets))
        self.sheet_of = {deck.name: self._sheet_of(deck) for deck in self.settings.decks}
        self._designs: dict[object, Design] = {}
        self._cells: dict[str, set[str]] = {}

    def _sheet_of(self, deck: DeckSettings) -> str:
        source = self.source
        if deck.sheet is None:
            named = _match(deck.name, source.sheets)
            return sources.likeliest(source, source.shown)[0] if named is None else named
        try:
            return sources.sheet_called(source, deck.sheet)
        except InputError as error:
            raise self.settings.error(error, "decks", deck.name, "sheet") from None

    def whole(self) -> Decks:
        source, found = self.source, self.found
        if self.sheet_of:
            listed = list(dict.fromkeys(self.sheet_of.values()))
            found.left_out = [each for each in source.shown if each not in listed]
            if found.left_out:
                found.notices.append(
                    f"No deck in {self.settings.path.name} is on the sheet "
                    f"{' or '.join(map(repr, found.left_out))}."
                )
            return self.of_sheets(listed)
        best, others = sources.likeliest(source, source.shown)
        among = [each for each in source.shown if each in (best, *others)]
        first = self._design(best, self.settings.every, among).cards
        for sheet in others:
            why = "it has no column of names, copies or text"
            try:
                if _lists_cards(self._design(sheet, self.settings.every, among), first):
                    continue
            except InputError as error:
                why = str(error).removeprefix(f"{found.path}, sheet {sheet!r}").strip(",:. ")
            found.left_out.append(sheet)
            told = (
                f"The sheet {sheet!r} is left out ({why}). To say which sheets are decks, run "
                "playbench cards with --settings, and edit the list of decks in that file."
            )
            found.notices.append(told)
            found.warnings += [told] * self._has_rows(sheet)
        found.notices += [
            f"The sheet {sheet!r} is hidden, so it is left out."
            for sheet in source.sheets
            if sheet not in source.shown
        ]
        return self.of_sheets([each for each in among if each not in found.left_out])

    def _has_rows(self, sheet: str) -> bool:
        try:
            return sum(map(bool, self.source.glance(sheet))) > 1
        except InputError:
            return True

    def of_sheets(self, sheets: list[str]) -> Decks:
        found = self.found
        found.decks += [
            self._listed(deck, self._design(self.sheet_of[deck.name], deck, sheets))
            for deck in self.settings.decks
            if self.sheet_of[deck.name] in sheets
        ]
        for sheet in sheets:
            if sheet not in self.sheet_of.values():
                found.decks += self._unlisted(sheet, sheets)
        names = [deck.name for deck in found.decks]
        found.decks = [
            replace(deck, name=f"{deck.design.cards.sheet}: {deck.name}")
            if names.count(deck.name) > 1
            else deck
            for deck in found.decks
        ]
        self._check_headings()
        for design in found.designs:
            self._tell(design, len(sheets) > 1)
        return found

    def _tell(self, design: Design, several: bool) -> None:
        found, cards = self.found, design.cards
        where = f"Sheet {cards.sheet!r}: " * several
        found.notices = [*dict.fromkeys([*found.notices, *(where + n for n in cards.notices)])]
        found.warnings = [*dict.fromkeys([*found.warnings, *(where + n for n in cards.warnings)])]
        used = {deck.section for deck in found.decks if deck.design.cards.sheet == cards.sheet}
        for section in sections_of(design) if None not in used else ():
            told = f"{where}No deck in {self.settings.path.name} has the section {section!r}."
            found.notices += [told] * (section not in used and told not in found.notices)

    def _design(self, sheet: str, deck: DeckSettings, among: list[str]) -> Design:
        """`among` are the sheets being read, of which only one need have a chosen column."""

        def here(heading: str) -> bool:
            alone = len(among) == 1 or heading.isdecimal() or self._has(sheet, heading)
            return alone or not any(self._has(each, heading) for each in among)

        asked = self._choices
        quantity, name = (
            each if each and here(each) else None for each in (asked.quantity, asked.name)
        )
        lists = tuple(filter(here, asked.lists))
        key = (sheet, quantity, name, lists, *deck.columns.items())
        if key not in self._designs:
            cards = read_sheet(
                self.source.grid(sheet), Choices(quantity, name, lists, deck.columns)
            )
            self._designs[key] = Design(cards, self.settings)
        return self._designs[key]

    def _has(self, sheet: str, heading: str) -> bool:
        if sheet not in self._cells:
            try:
                self._cells[sheet] = {
                    header.key(c) or c for row in self.source.glance(sheet) for c in row
                }
            except InputError:
                self._cells[sheet] = set()
        return (header.key(heading) or heading) in self._cells[sheet]

    def _listed(self, deck: DeckSettings, design: Design) -> Deck:
        for heading in self.settings.own_columns(deck):
            if heading not in design.cards.answered:
                raise self._no_column(heading, [design.cards], "decks", deck.name)
        sections = sections_of(design)
        wanted = deck.name if deck.section is None else deck.section
        by_sheet = deck.sheet is not None or _match(deck.name, self.source.sheets) is not None
        if deck.section is None and by_sheet:
            return Deck(deck.name, design, design.cards.rows, deck)
        if (section := _match(wanted, sections)) is not None:
            return Deck(deck.name, design, sections[section], deck, section)
        if deck.section is not None:
            error = unknown("section", wanted, filter(None, sections))
            raise self.settings.error(error, "decks", deck.name, "section")
        if len(self.settings.decks) > 1 or len(self.source.shown) > 1:
            error = unknown(
                "sheet or section", wanted, filter(None, [*self.source.sheets, *sections])
            )
            told = f'{error} For a deck with another name, add sheet = "..." or section = "...".'
            raise self.settings.error(told, "decks", deck.name)
        return Deck(deck.name, design, design.cards.rows, deck)

    def _unlisted(self, sheet: str, sheets: list[str]) -> list[Deck]:
        """In a workbook each sheet is a deck. In a lone table, each section is."""
        every = self.settings.every
        design = self._design(sheet, every, sheets)
        name = sheet if len(self.source.shown) > 1 else self.found.title
        sections = sections_of(design)
        several = len(sheets) > 1 and "deck" not in design.given.values()
        if len(sections) == 1 or several:
            return [Deck(name, design, design.cards.rows, every)]
        return [Deck(each or name, design, rows, every, each) for each, rows in sections.items()]

    def _check_headings(self) -> None:
        """A misspelt heading would leave on the cards what was meant to be hidden."""
        lists = [design.cards for design in self.found.designs]
        others = [each for each in self.source.sheets if each not in {c.sheet for c in lists}]
        in_use = {heading for deck in self.found.decks for heading in deck.looks.columns}
        for heading in filter(in_use.__contains__, self.settings.every.columns):
            if not any(heading in cards.answered for cards in lists) and not any(
                re.fullmatch(r"column \d+", heading) or self._has(sheet, heading.split(": ")[-1])
                for sheet in others
            ):
                raise self._no_column(heading, lists)

    def _no_column(self, heading: str, lists: list[CardList], *keys: str) -> InputError:
        known = (
            each
            for cards in lists
            for each in (cards.name_column, cards.quantity_column, *cards.headers.values())
        )
        error = unknown("column", heading, dict.fromkeys(filter(None, known)))
        told = f"{error} Correct this line, or remove it."
        return self.settings.error(told, *keys, "columns", heading)


def _lists_cards(design: Design, first: CardList) -> bool:
    """Whether another sheet is a deck too, and not notes or a count of the first one's cards."""
    cards = design.cards
    name = cards.name_column or ""
    if name == first.name_column or words.rank(name, words.NAMES) is not None:
        return True
    if name in first.headers.values() and roles.role_of(name) != "text":
        return False
    return bool(cards.quantity_column or roles.columns(cards.headers, "text", design.given))
