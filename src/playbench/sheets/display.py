"""A game's card lists, as this process has read them: what their cards show, and what is amiss."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from playbench.engine import inspect
from playbench.engine.loading.rules import Rules
from playbench.engine.model.state import State
from playbench.engine.observation.view import View
from playbench.sheets import links
from playbench.sheets.cards import readings
from playbench.sheets.decks import Deck, Decks
from playbench.sheets.faults import warnings_of
from playbench.sheets.model import Row
from playbench.sheets.pictures import Finder
from playbench.sheets.roles import role_of
from playbench.sheets.settings import DeckSettings

MAX_TOLD = 5  # notices for one list


class Display:
    """`files` are a game's, with the rules first. `folder` is its own, if those are a copy."""

    def __init__(self, files: Sequence[Path], folder: Path | None = None) -> None:
        self._files, self._folder = files, folder or files[0].parent
        self.backs: dict[str, DeckSettings] = {}  # by the name that the rules give a back
        self.drawn: dict[object, tuple[View, str]] = {}  # kept for whoever draws its faces

    def lists(self) -> Iterator[tuple[str, Decks]]:
        """Each reading, and how messages name it."""
        for path in filter(readings.__contains__, self._files):
            for (sheet, *_), found in [*readings[path][1].items()]:
                yield path.name if sheet is None else f"{path.name}, sheet {sheet!r}", found

    def finder(self) -> Finder:
        folders = []
        for _, found in self.lists():
            if found.path.drive == self._folder.drive:
                way = os.path.relpath(found.path.parent, self._files[0].parent)
                folders += found.folders(self._folder / way)
        return Finder(self._folder, folders)

    def source(self, card: View) -> tuple[Deck, Row] | None:
        """The row that a face was made from. Rules may have copied it with changes."""

        def likeness(each: tuple[Deck, Row]) -> tuple[int, bool]:
            (deck, row), fields = each, card["fields"]
            same = sum(fields.get(key, ...) == value for key, value in row.fields.items())
            return same - len(row.fields), fields.get("deck") == deck.name

        rows = [each for _, found in self.lists() for each in found.by_name.get(card["name"], ())]
        rows = [
            each for each in rows if not each[1].fields or each[1].fields.keys() & card["fields"]
        ]
        return max(rows, key=likeness, default=None)

    def face(self, card: View) -> View:
        """A view's card as its list shows it. It gains the `roles` and `labels` of its fields."""
        if not (found := self.source(card)):
            return card
        deck, row = found
        design, fields = deck.design, dict(card["fields"])
        shown = design.shown(row)
        for key, text in shown.fields.items():
            value = fields.get(key)
            same = key in design.groups or (key in fields and value == row.fields[key])
            plain = value is None or isinstance(value, list) or design.is_tick(key, value)
            plain |= type(value) is not bool and text == str(value)  # a number stays a number
            if same and (key in design.groups or not plain):
                fields[key] = text
        added = {key: "private" for key in ("deck", "section") if key not in row.fields}
        added = added if fields.get("deck") == deck.name else {}
        # A role that its heading has anyway changes nothing, so `effect` can stay a key for rules.
        given = {k: r for k, r in design.given.items() if r == "back" or r != role_of(k)}
        return card | {
            "name": shown.title,
            "fields": fields,
            "roles": given | added,
            "labels": design.labels,
            "colour": deck.looks.colour,
        }

    def learn_backs(self, state: State) -> None:
        """A back looks like a deck's if all the cards that have it are from such decks."""
        if not any(found.settings.exists for _, found in self.lists()):
            return
        looks: dict[str, dict[tuple[str, str], DeckSettings]] = defaultdict(dict)
        cards = {(inspect.back_of(c).name, type(c)): inspect.face_of(c) for c in state.cards}
        for (back, _), face in cards.items():
            own = found[0].looks if (found := self.source(face)) else DeckSettings()
            looks[back][own.back, own.colour] = own
        self.backs = {
            back: next(iter(own.values())) for back, own in looks.items() if len(own) == 1
        }

    def warnings(self, pictures: bool = True) -> list[str]:
        finder = self.finder()
        told = (
            f"{where}: {warning}"
            for where, found in self.lists()
            for warning in warnings_of(found, finder, pictures)
        )
        return list(dict.fromkeys(told))

    def copies(self) -> list[str]:
        """A notice for each list that is a copy of one on the web."""
        return [told for file in self._files for told in links.about(file)]


def warn(rules: Rules) -> None:
    """Tell on standard error what is likely to be wrong with a game's lists."""
    warnings = [] if rules.in_library else Display(rules.files).warnings()
    for warning in warnings[:MAX_TOLD]:
        print(f"Warning: {warning}", file=sys.stderr)
    if (more := len(warnings) - MAX_TOLD) > 0:
        print(f"… and {more:,} more. See them with playbench cards.", file=sys.stderr)


def assumed(files: Sequence[Path]) -> list[str]:
    """What `read_cards` has assumed about a game's files, in the games that this process ran."""
    display = Display(files)
    told = [*display.warnings(), *display.copies()]
    for where, found in display.lists():
        notices = [notice for notice in found.notices if notice not in found.warnings]
        told += [f"{where}: {notice}" for notice in notices[:MAX_TOLD]]
        if (more := len(notices) - MAX_TOLD) > 0:
            told.append(f"{where}: {more:,} more. See them with playbench cards.")
    return told + [
        f"{path.name} is read only in the middle of a game, so edits to it go unnoticed and it is "
        "not sent to a cluster. Read it in setup too."
        for path in readings
        if path not in files and path.is_relative_to(files[0].parent)
    ]
