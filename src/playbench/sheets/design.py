"""What the cards of one sheet show, at the table and in print alike."""

import re
from collections import Counter, defaultdict

from playbench.sheets import roles
from playbench.sheets.assuming import Shown, assume
from playbench.sheets.model import CardList, Row
from playbench.sheets.pictures import Finder
from playbench.sheets.roles import Role
from playbench.sheets.settings import Settings
from playbench.sheets.values import is_default, is_figure
from playbench.sheets.words import fold

_TIDYING = ("stats", "attributes", "values", "werte")
_TICKS = ("x", "\xd7", "✓", "✔", "✗", "☑", "•", "●", "y", "yes", "true")


class Design:
    def __init__(self, cards: CardList, settings: Settings) -> None:
        self.cards, self.settings = cards, settings
        self.given: dict[str, Role] = dict(cards.roles)
        self.labels = dict(cards.headers)
        self.groups: dict[str, list[str]] = defaultdict(list)  # the fields of each labelled line
        for key, group in cards.groups.items():
            if (role := roles.role_of(group)) in ("private", "back"):
                self.given.setdefault(key, role)
        front = (key for key in cards.headers if self.given.get(key) not in ("private", "back"))
        repeats = Counter(cards.headers[key] for key in front)
        for key, group in cards.groups.items():
            heading = cards.headers[key]
            own, repeated = roles.role_of(heading), repeats[heading] > 1
            # Some headings only tidy the sheet, such as "Card" over Name and Type.
            tidies = group == cards.name_group or fold(group) in _TIDYING
            if key in self.given or own == "private" or ((own or tidies) and not repeated):
                self.labels[key] = f"{group} {heading}" if repeated else heading
                if own and key not in self.given and roles.role_of(key) != own:
                    self.given[key] = own  # the field is called text_2, or cost_text
            else:
                self.given |= {key: "private", f"{group}:": "label"}
                self.labels[f"{group}:"] = group
                self.groups[f"{group}:"].append(key)

    def is_tick(self, key: str, value: object) -> bool:
        """Whether a yes or no only says if its heading is shown. On a back, it is an answer."""
        worded = roles.role_of(key, self.given) in ("back", "text", "label", "number")
        return isinstance(value, bool) and not worded

    def cells(self, row: Row) -> dict[str, str]:
        """A row as the sheet shows it, before any token is replaced."""
        cells = {
            key: str(row.fields[key]).lower() if self.is_tick(key, row.fields[key]) else text
            for key, text in row.written.items()
        }
        for line, keys in self.groups.items():
            items = [*filter(None, (_item(self.cards.headers[key], cells[key]) for key in keys))]
            cells[line] = ("\n" if any(len(item) > 30 for item in items) else ", ").join(items)
        return cells

    def shown(self, row: Row) -> Shown:
        cells, tokens = self.cells(row), self.settings.tokens
        own = {key: tokens.expand(text, {}) for key, text in {"name": row.title, **cells}.items()}
        fields = {key: tokens.expand(text, own) for key, text in cells.items()}
        return Shown(tokens.expand(row.title, own), fields)

    def assumed(self, finder: Finder) -> dict[str, Role]:
        """The role of every field, and of each group's line."""
        rows = [row for row in self.cards.rows if row.quantity] or self.cards.rows
        return assume([*map(self.shown, rows)], self.given, finder)


def _item(heading: str, cell: str) -> str:
    """One cell of a group in words: "Wood" for a tick, "2 Wood" for a number."""
    if not cell or is_default(cell) or cell == "-":
        return ""
    if cell.lower() in _TICKS:
        return heading
    if is_figure(cell):
        return f"{cell} {heading}"
    named = roles.role_of(heading) == "text" or re.fullmatch(r"column \d+", heading)
    return cell if named else f"{heading}: {cell}"
