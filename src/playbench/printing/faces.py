"""Decides where each column goes on a card, from its heading and what it holds."""

import hashlib
import json
import re
from collections import defaultdict
from typing import Any

from PIL import ImageColor

from playbench.printing import richtext
from playbench.printing.decks import Face
from playbench.printing.kit import Kit
from playbench.printing.pictures import PictureError, Pictures
from playbench.sheets import roles
from playbench.sheets.roles import is_picture

Card = dict[str, Any]

MAX_TEXT = 5_000
MAX_STATS = 10
LONGEST_TITLE = 30  # letters; names taken from a column with longer cells are really its text
MAX_CORNER = 14  # letters in the heading of the number in the corner
BRIEF = 130  # letters; a deck with a longer text is set flush left
PALETTE = ("#2f5d8a", "#a8442f", "#3d7a4a", "#7a4b94", "#a8741a", "#1f7a80", "#a03c6c", "#5c6470")
# The roles that have no place of their own on a printed card.
_SET_AS = {"icon": "image", "code": "id", "rank": None, "back": None, "copies": None}
# Screen colours are too bright to carry white text on paper.
_INKS = {
    "red": "#b5352c",
    "blue": "#2459a8",
    "green": "#2e7d43",
    "yellow": "#e6b800",
    "black": "#26282c",
    "white": "#d9d9d4",
    "purple": "#7a4b94",
    "orange": "#d9731a",
}


def ink(name: str) -> str | None:
    """The colour that a word or a hex code means, if any."""
    name = roles.colour_in_english(name).lower().replace(" ", "")
    try:
        return _INKS.get(name) or "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(name))
    except ValueError:
        return None


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def _names(face: Face, key: str) -> bool:
    return face.fields[key].split() == face.name.split()


class Designer:
    """Turns a kit's faces into what the Typst templates draw."""

    def __init__(self, kit: Kit, pictures: Pictures) -> None:
        self.kit, self.pictures = kit, pictures
        self.warnings: list[str] = []
        self.backs: dict[str, Card] = {}
        self._headings = kit.faces[0].headings if kit.faces else {}
        self._colors: dict[str, str] = {}
        columns = defaultdict(set)
        for face in kit.faces:
            for key, text in face.fields.items():
                if text:
                    columns[key].add(text)
        self.roles = {key: self._role(key, cells) for key, cells in columns.items()}
        self._sentences = {
            key
            for key, cells in columns.items()
            if self.roles[key] in ("text", "line")
            and max(map(len, cells)) > LONGEST_TITLE
            and all(_names(face, key) for face in kit.faces if face.fields.get(key))
        }
        self.roles |= dict.fromkeys(self._sentences, "text")
        self._leading = self._leading_numbers()

    def _leading_numbers(self) -> dict[str, str]:
        """By back: the column that must show in a fanned hand. It is a rank, or the only number."""
        numbers: dict[str, dict[str, None]] = defaultdict(dict)
        for face in self.kit.faces:
            for key, text in face.fields.items():
                if (
                    text
                    and self.roles[key] == "stat"
                    and key not in face.unsaid
                    and len(key) <= MAX_CORNER
                ):
                    numbers[face.back][key] = None
        return {
            back: chosen
            for back, keys in numbers.items()
            for chosen in ([*keys] if len(keys) == 1 else roles.columns(keys, "rank"))[:1]
        }

    def heading(self, key: str) -> str:
        return richtext.clean(self._headings.get(key, key).replace("_", " ").strip())

    def _width(self, text: str) -> int:
        """In letters, of which an icon is one."""
        try:
            return sum(len(run.get("text", "#")) for run in richtext.runs(text, self.pictures.icon))
        except PictureError:  # told when the card is drawn
            return len(text)

    def _role(self, key: str, cells: set[str]) -> str:
        meant = roles.role_of(key)
        role = meant and _SET_AS.get(meant, meant)
        longest = max(map(self._width if role == "cost" else len, cells))
        if role == "image" and not any(
            is_picture(cell) or "://" in cell or self.pictures.named(cell) for cell in cells
        ):
            return "symbol" if longest <= roles.LONGEST_SYMBOL else "line"
        if all(is_picture(cell) and ". " not in cell for cell in cells):
            return "image"
        if cells <= {"true", "false"}:
            return "flag"
        too_long = {"cost": 6, "type": 30, "id": 12}
        if role and longest <= too_long.get(role, longest):
            return role
        short = longest <= 6 and any(re.search(r"\d", cell) for cell in cells)
        return "stat" if short else "line"

    def cards(self) -> list[Card]:
        """One entry for each distinct card, with its count."""
        merged: dict[str, Card] = {}
        for face in self.kit.faces:
            card = self._card(face)
            merged.setdefault(card["key"], card)["count"] += face.count
        cards = list(merged.values())
        wordy = {
            card["back"]
            for card in cards
            if card["parts"]["letters"] > BRIEF or len(card["parts"]["lines"]) > 1
        }
        for card in cards:  # the cards of one deck are set alike
            card["parts"]["brief"] = card["back"] not in wordy
        return cards

    def _card(self, face: Face) -> Card:
        fields = {key: text[:MAX_TEXT] for key, text in face.fields.items()}
        by_role = defaultdict(list)
        for key, text in fields.items():
            if text and (text != face.name or key in self._sentences) and key not in face.unsaid:
                by_role[self.roles[key]].append(key)
        images = {key: self._picture(face.name, fields[key]) for key in by_role["image"]}
        rich = {key: self._runs(face.name, text) for key, text in fields.items()}
        kinds = [fields[key] for key in by_role["type"]]
        kinds += [fields[key] for key in by_role["color"] if not fields[key].startswith("#")]
        kinds += [self.heading(key) for key in by_role["flag"] if fields[key] == "true"]
        hints = [text for key, text in fields.items() if text and self.roles[key] == "color"]
        suits = [key for key, text in fields.items() if text == face.name and ink(text)]
        suits = [key for key in suits if self.roles[key] in ("type", "color")]
        hints += [fields[key] for key in suits + by_role["type"]]
        corner = next((key for key in by_role["stat"] if key == self._leading.get(face.back)), None)
        stats = by_role["cost"][1:] + [key for key in by_role["stat"] if key != corner]
        lines = by_role["line"] + stats[MAX_STATS:]
        body = " ".join(
            run.get("text", "")
            for key in by_role["text"] + lines + by_role["flavor"]
            for run in rich[key]
        )
        symbol = " ".join(fields[key] for key in by_role["symbol"])
        if suits and corner and not body:  # "Red" or "Hearts" matters less than the number
            symbol = symbol or fields[corner]
        is_rank = len(face.name) <= (2 if face.name.isalpha() else 3)
        rank = face.index or face.name * is_rank
        title = self._runs(face.name, face.name[:MAX_TEXT])
        back = self._back(face.back)
        shown = {k: images.get(k, r) for k, r in rich.items() if r and self.roles[k] != "private"}
        key = digest([title, shown, back["image"] or self._own_back(face)])
        return {
            "key": key,
            "stamp": richtext.clean(f"{self.kit.version} {key[:4]}".strip()),
            "count": 0,
            "name": richtext.plain(face.name[:MAX_TEXT]),
            "title": title,
            "fields": fields,
            "text": rich,
            "images": images,
            "image": next(filter(None, images.values()), None),
            "color": self._color(face, hints),
            "back": face.back,
            "deck": richtext.clean(back["name"] or self.kit.title),
            "parts": {
                "titled": self._sentences.isdisjoint(by_role["text"]),
                "cost": next(iter(by_role["cost"]), None),
                "corner": corner and [self.heading(corner), corner],
                "kind": self._runs(face.name, " · ".join(kinds)),
                "symbol": symbol or (richtext.clean(rank) if body else ""),
                "lines": [[self.heading(key), key] for key in lines],
                "letters": len(body),
                "longest": max(re.findall(r"[!-\u052f]+", body), key=len, default=""),
                "text": by_role["text"],
                "flavor": by_role["flavor"],
                "stats": [[self.heading(key), key] for key in stats[:MAX_STATS]],
                "id": richtext.clean(" ".join(fields[key] for key in by_role["id"])),
            },
        }

    def _own_back(self, face: Face) -> str:
        """Renaming the file is no reason to reprint its cards."""
        return "" if face.back == self.kit.title else face.back

    def _runs(self, card: str, text: str) -> list[richtext.Run]:
        try:
            return richtext.runs(text, self.pictures.icon)
        except PictureError as error:
            self.warnings.append(f"{card!r}: {error}.")
            return richtext.runs(text)

    def _picture(self, card: str, name: str) -> str | None:
        try:
            return self.pictures.add(
                name if is_picture(name) else self.pictures.named(name) or name
            )
        except PictureError as error:
            self.warnings.append(f"{card!r}: {error}.")
            return None

    def _color(self, face: Face, hints: list[str]) -> str:
        suits = [symbol for symbol in "♥♦♠♣" if symbol in face.name]
        if named := next(filter(None, map(ink, hints + suits)), None):
            return named
        if not hints:
            return str(self.backs[face.back]["color"])
        return self._colors.setdefault(hints[0], PALETTE[len(self._colors) % len(PALETTE)])

    def _back(self, name: str) -> Card:
        if name not in self.backs:
            pictured = is_picture(name)
            self.backs[name] = {
                "name": "" if pictured else richtext.clean(name[:200]),
                "game": richtext.clean(self.kit.title),
                "image": self._picture("the back", name) if pictured else None,
                "color": PALETTE[len(self.backs) % len(PALETTE)],
            }
        return self.backs[name]
