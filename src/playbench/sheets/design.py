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

_TICKS = ("x", "\xd7", "✓", "✔", "✗", "☑", "•", "●", "y", "yes", "true")


class Design:
    def __init__(self, cards: CardList, settings: Settings) -> None:
        self.cards, self.settings = cards, settings
        self.given: dict[str, Role] = dict(cards.roles)
        self.labels = dict(cards.headers)
        self.groups: dict[str, list[str]] = defaultdict(list)  # the fields of each labelled line
        repeats = Counter(cards.headers.values())
        for key, group in cards.groups.items():
            heading, role = cards.headers[key], roles.role_of(group)
            own = roles.role_of(heading)
            if key not in self.given and role in ("private", "back"):
                self.given[key] = role
            elif key not in self.given and (own == "private" or (own and repeats[heading] == 1)):
                self.given |= {key: own} if roles.role_of(key) != own else {}
            elif key not in self.given and heading != cards.name_column:
                self.given |= {key: "private", f"{group}:": "label"}
                self.labels[f"{group}:"] = group
                self.groups[f"{group}:"].append(key)
            elif repeats[heading] > 1:
                self.labels[key] = f"{group} {heading}"

    def cells(self, row: Row) -> dict[str, str]:
        """A row as the sheet shows it, before any token is replaced."""
        cells = {
            key: str(value).lower() if isinstance(value := row.fields[key], bool) else text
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
