"""Writes what was assumed about a list as a settings file, for its designer to edit."""

from collections.abc import Iterator
from typing import NamedTuple

from playbench import disk
from playbench.engine.errors import InputError
from playbench.sheets import roles
from playbench.sheets.decks import Deck, Decks
from playbench.sheets.design import Design
from playbench.sheets.faults import faults_of
from playbench.sheets.model import in_toml
from playbench.sheets.pictures import Finder
from playbench.sheets.settings import FORMAT

MAX_TOKENS = 12
_LOOKS = """\
# size = "poker"   # or bridge, mini, square, tarot, 63x88, hex50, round40
# back = "back.png"   # a picture, or words
# colour = "teal"
"""


class Column(NamedTuple):
    heading: str  # as the settings name it
    role: str
    doubted: bool = False


def columns_of(design: Design, finder: Finder) -> list[Column]:
    cards, assumed = design.cards, design.assumed(finder)
    named = cards.name_place in cards.places.values()  # the names are a field as well
    found = [Column(cards.name_column or "", "title")] * (not named)
    found += [Column(cards.quantity_column, "quantity")] if cards.quantity_column else []
    headings = [*(column.heading for column in found), *cards.headers.values()]
    for key, heading in cards.headers.items():
        role = roles.word_for(assumed[key])
        if line := next((line for line, keys in design.groups.items() if key in keys), None):
            heading, role = design.labels[line], "label"
        elif [*map(str.casefold, headings)].count(heading.casefold()) > 1:
            group = cards.groups.get(key)
            heading = f"{group}: {heading}" if group else f"column {cards.places[key] + 1}"
        found.append(Column(heading, role))
    return [each._replace(doubted=each.heading in cards.doubted) for each in dict.fromkeys(found)]


def _lines(columns: list[Column]) -> Iterator[str]:
    for heading, role, doubted in columns:
        line = f'{in_toml(heading, key=True)} = "{role}"'
        # A doubt stays a comment, so that its warning lasts until the designer has answered it.
        yield f"# {line}   # a guess: correct it, and remove the first #" if doubted else line


def _deck(deck: Deck, own: list[Column], sheets: bool) -> Iterator[str]:
    name, sheet = in_toml(deck.name, key=True), deck.design.cards.sheet
    yield f"[decks.{name}]"
    if sheet and sheets:
        yield f"sheet = {in_toml(sheet)}"
    if deck.section is not None:
        yield f"section = {in_toml(deck.section)}"
    if own:
        yield f"[decks.{name}.columns]"
        yield from _lines(own)


def draft(found: Decks) -> str:
    finder = found.finder()
    faults = faults_of(found, finder)
    lost = [*faults.pictures, *(icon for _, icon in faults.icons)][:20]
    folders = dict.fromkeys(filter(None, map(faults.folder_of, lost)))
    finder = Finder(finder.folder, [finder.folder / each for each in folders])
    columns = {design: columns_of(design, finder) for design in found.designs}
    every = [column for own in columns.values() for column in own]
    # A column goes under [columns] if it means the same wherever it is.
    shared = [
        column
        for column in dict.fromkeys(every)
        if all(each == column for each in every if each.heading.lower() == column.heading.lower())
        and (len(columns) == 1 or (every.count(column) > 1 and column.heading[:7] != "column "))
    ]
    pictures = f"pictures = [{', '.join(map(in_toml, folders or ['art']))}]"
    lines = [
        f"# How Playbench shows the cards in {found.path.name}, at the table and in print.",
        "# A line that starts with # does nothing until you remove the #.",
        f"format = {FORMAT}",
        f"# title = {in_toml(found.title)}",
        pictures if folders else f"# {pictures}   # folders of pictures and icons",
        _LOOKS,
        "# Roles: " + ", ".join(roles.WORDS).replace(" label", "\n# label"),
        "[columns]",
        *_lines(shared),
        '\n# Your own markup. "\\n" is a new line, "{coin}" an icon, "{{ name }}" its name.',
        "[tokens]",
    ]
    tokens = [*faults.markup, *(typed for typed, _ in faults.icons)][:MAX_TOKENS]
    lines += [f'# {in_toml(token)} = ""' for token in tokens] or ['# "[G]" = "{gold}"']
    if len(found.decks) > 1 or found.sheets > 1:
        lines.append("\n# Only these are decks. Each may have its own size, back and colour.")
        for deck in found.decks:
            own = [column for column in columns[deck.design] if column not in shared]
            lines += [*_deck(deck, own, found.sheets > 1), ""]
        lines += [f"# [decks.{in_toml(sheet, key=True)}]" for sheet in found.left_out]
    return "\n".join(lines).rstrip() + "\n"


def write_draft(found: Decks) -> None:
    path = found.settings.path
    if path.exists() or path.is_symlink():
        raise InputError(
            f"{path} is there already, and is left as it is. Edit it, or move it away to start "
            "afresh."
        )
    disk.write(path, draft(found))
