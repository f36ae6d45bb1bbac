"""What print and export share: a kit's cards, ready for Typst, and what is wrong with them."""

import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.drawing.colours import pale
from playbench.engine.errors import InputError
from playbench.printing.faces import MAX_TEXT, Card, Designer, heading
from playbench.printing.kit import MAX_CARDS, Kit
from playbench.printing.layout import MAX_BLEED
from playbench.printing.pictures import Pictures
from playbench.printing.richtext import clean, cleaned
from playbench.printing.typeset import Press
from playbench.sheets.markup import runs
from playbench.sheets.model import in_toml
from playbench.sheets.roles import role_of
from playbench.sheets.sizes import CardSize

TEMPLATE_NAME = "card.typ"
_AREAS = re.compile(r'(<(?:rect|ellipse) [^>]*fill=")(#[0-9a-f]{6})')
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Look:
    size: CardSize | None = None  # for every card, whatever its deck's is
    bleed: float = 0
    low_ink: bool = False
    template: Path | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.bleed <= MAX_BLEED:
            raise InputError(f"--bleed takes 0 to {MAX_BLEED:g} millimetres, not {self.bleed:g}.")


class Job:
    def __init__(self, kit: Kit, look: Look, work: Path) -> None:
        total = sum(face.count for face in kit.faces if face.chosen)
        if total > MAX_CARDS:
            raise InputError(
                f"{kit.title} has {total:,} cards, and one print holds at most {MAX_CARDS:,}. "
                "Check the quantities with playbench cards, or print a deck at a time with --deck."
            )
        self.kit, self.look, self.work = kit, look, work
        beside = kit.folder / TEMPLATE_NAME
        self.press = Press(
            work, kit.folder, look.template or (beside if beside.is_file() else None)
        )
        self.pictures = Pictures(kit.finder(), work)
        designer = Designer(kit, self.pictures, look.size, self.press.template is not None)
        self.every_card, self.backs = designer.cards(), designer.backs
        self.cards = [card for card in self.every_card if card["chosen"]]
        self.notices, self.warnings = list(kit.notices), list(kit.warnings)
        self.faults: dict[str, list[str]] = defaultdict(list)  # the warnings of each card, by key
        for card, warning in designer.faults:
            self._warn(card, warning)
        if self.press.template:
            self.notices.append(f"Cards are drawn by the template {self.press.template}.")
        else:
            private = (
                heading(face, key)
                for face in kit.faces
                for key, text in face.fields.items()
                if text and face.roles[key] == "private" == role_of(key) and not face.looks.columns
            )
            self.notices += [
                f"{each!r} is not printed, as it looks like your own notes. If it is for players, "
                f'write {in_toml(each, key=True)} = "text" under [columns] in the list\'s settings.'
                for each in dict.fromkeys(private)
            ]

    def _warn(self, card: Card | None, warning: str) -> None:
        if not card or card["chosen"]:
            self.warnings.append(warning)
        if card and warning not in self.faults[card["key"]]:
            self.faults[card["key"]].append(warning)

    def boards(self) -> list[dict[str, Any]]:
        found = []
        for index, board in enumerate(self.kit.boards):
            file = f"board-{index}.svg"
            picture = _NOT_XML.sub(" ", board.svg)
            if self.look.low_ink:
                picture = _AREAS.sub(lambda area: area[1] + pale(area[2], 0.3), picture)
            disk.write(self.work / file, picture)
            key = [[clean(name), cleaned(runs(text[:MAX_TEXT]))] for name, text in board.key]
            size = {"width": board.width, "height": board.height}
            found.append({"name": clean(board.name), "file": file, "key": key, **size})
        return found

    def run(
        self, main: str, cards: list[Card], data: dict[str, Any], **output: Any
    ) -> tuple[Any, list[Any]]:
        shared = {
            "title": clean(self.kit.title),
            "version": clean(self.kit.version),
            "bleed": self.look.bleed,
            "low_ink": self.look.low_ink,
            "templated": self.press.template is not None,
            "cards": cards,
            "backs": {card["back"]: self.backs[card["back"]] for card in cards},
        }
        made, notes = self.press.run(main, shared | data, **output)
        self._check_overflow(cards, notes)
        self._check_glyphs(cards, data)
        self.warnings = list(dict.fromkeys(self.warnings + self.press.warnings))
        return made, notes

    def _check_overflow(self, cards: list[Card], notes: list[Any]) -> None:
        card, subject = None, ""
        behind = {card["back"]: card for card in reversed(cards)}
        for note in notes:
            if "card" in note:
                card = cards[note["card"]]
                subject = _called(card)
            elif "back" in note:
                card = behind[note["back"]]
                subject = f"The back of {_called(card)}"
            elif "token" in note:
                card, subject = None, f"The token {note['token']!r}"
            elif "overflow" in note:
                self._warn(
                    card,
                    f"{subject}: its text overflows even at the smallest size, and is cut off. "
                    "Shorten it, or choose a larger --size.",
                )

    def _check_glyphs(self, cards: list[Card], data: dict[str, Any]) -> None:
        shown: list[tuple[Card | None, str, object]] = [
            (c, _called(c), [c["title"], c["text"], c["parts"], self.backs[c["back"]]["words"]])
            for c in cards
        ]
        shown += [
            (None, f"The {part}", data.get(part)) for part in ("rulebook", "tokens", "sheets")
        ]
        shown += [(None, "A board", board.svg) for board in self.kit.boards if data.get("boards")]
        texts = [json.dumps(content, ensure_ascii=False) for *_, content in shown]
        missing = self.press.missing_glyphs(texts)
        for (card, subject, _), text in zip(shown, texts, strict=True):
            if lacking := sorted(missing.intersection(text)):
                listed = ", ".join(f"{each} (U+{ord(each):04X})" for each in lacking[:5])
                self._warn(
                    card,
                    f"{subject}: no font here has {listed}{' and more' * (len(lacking) > 5)}. "
                    f"Install one that does, or put it in {self.kit.folder / 'fonts'}.",
                )


def _called(card: Card) -> str:
    return repr(card["name"][:60].replace("\u200b", ""))


@contextmanager
def started(kit: Kit, look: Look) -> Iterator[Job]:
    with tempfile.TemporaryDirectory(prefix="playbench-") as work:
        yield Job(kit, look, Path(work).resolve())
