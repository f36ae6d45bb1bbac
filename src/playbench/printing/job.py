"""What print and export share: a kit's cards, ready for Typst, and what is wrong with them."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.drawing.colours import pale
from playbench.engine.errors import InputError
from playbench.printing.faces import MAX_TEXT, Card, Designer
from playbench.printing.kit import MAX_CARDS, Kit
from playbench.printing.layout import CARDS, MAX_BLEED, Size
from playbench.printing.pictures import Pictures
from playbench.printing.richtext import clean, runs
from playbench.printing.typeset import Press

TEMPLATE_NAME = "card.typ"
_AREAS = re.compile(r'(<(?:rect|ellipse) [^>]*fill=")(#[0-9a-f]{6})')
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Look:
    size: Size = CARDS["poker"]
    bleed: float = 0
    low_ink: bool = False
    template: Path | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.bleed <= MAX_BLEED:
            raise InputError(f"--bleed takes 0 to {MAX_BLEED:g} millimetres, not {self.bleed:g}.")


class Job:
    def __init__(self, kit: Kit, look: Look, work: Path) -> None:
        total = sum(face.count for face in kit.faces)
        if total > MAX_CARDS:
            raise InputError(
                f"{kit.title} has {total:,} cards, and one print holds at most {MAX_CARDS:,}. "
                "Check the quantities with playbench cards, or split the list."
            )
        self.kit, self.look, self.work = kit, look, work
        beside = kit.folder / TEMPLATE_NAME
        self.press = Press(
            work, kit.folder, look.template or (beside if beside.is_file() else None)
        )
        self.pictures = Pictures(kit.folder, work)
        designer = Designer(kit, self.pictures)
        self.cards = designer.cards()
        self.backs, self.warnings = designer.backs, designer.warnings
        self.notices = list(kit.notices)
        if self.press.template:
            self.notices.append(f"Cards are drawn by the template {self.press.template}.")
        else:
            self.notices += [
                f"{designer.heading(key)!r} is not printed, as it looks like your own notes."
                for key, role in designer.roles.items()
                if role == "private"
            ]

    def boards(self) -> list[dict[str, Any]]:
        found = []
        for index, board in enumerate(self.kit.boards):
            file = f"board-{index}.svg"
            picture = _NOT_XML.sub(" ", board.svg)
            if self.look.low_ink:
                picture = _AREAS.sub(lambda area: area[1] + pale(area[2], 0.3), picture)
            disk.write(self.work / file, picture)
            key = [[clean(name), runs(text[:MAX_TEXT])] for name, text in board.key]
            size = {"width": board.width, "height": board.height}
            found.append({"name": clean(board.name), "file": file, "key": key, **size})
        return found

    def run(
        self, main: str, cards: list[Card], data: dict[str, Any], **output: Any
    ) -> tuple[Any, list[Any]]:
        shared = {
            "title": clean(self.kit.title),
            "version": clean(self.kit.version),
            "size": self.look.size,
            "bleed": self.look.bleed,
            "low_ink": self.look.low_ink,
            "templated": self.press.template is not None,
            "cards": cards,
            "backs": self.backs,
        }
        made, notes = self.press.run(main, shared | data, **output)
        self._check_overflow(cards, notes)
        self._check_glyphs(cards, data)
        self.warnings = list(dict.fromkeys(self.warnings + self.press.warnings))
        return made, notes

    def _check_overflow(self, cards: list[Card], notes: list[Any]) -> None:
        subject = ""
        for note in notes:
            if "card" in note:
                subject = "A back" if note["card"] is None else _called(cards[note["card"]])
            elif "token" in note:
                subject = f"The token {note['token']!r}"
            elif "overflow" in note:
                self.warnings.append(
                    f"{subject}: its text overflows even at the smallest size, and is cut off. "
                    "Shorten it, or choose a larger --size."
                )

    def _check_glyphs(self, cards: list[Card], data: dict[str, Any]) -> None:
        shown: list[tuple[str, object]] = []
        shown += [(_called(c), [c["title"], c["text"], c["parts"], c["deck"]]) for c in cards]
        shown += [(f"The {part}", data.get(part)) for part in ("rulebook", "tokens", "sheets")]
        shown += [("A board", board.svg) for board in self.kit.boards if data.get("boards")]
        texts = [(subject, json.dumps(content, ensure_ascii=False)) for subject, content in shown]
        missing = self.press.missing_glyphs(text for _, text in texts)
        for subject, text in texts:
            if lacking := sorted(missing.intersection(text)):
                listed = ", ".join(f"{each} (U+{ord(each):04X})" for each in lacking[:5])
                self.warnings.append(
                    f"{subject}: no font here has {listed}{' and more' * (len(lacking) > 5)}. "
                    f"Install one that does, or put it in {self.kit.folder / 'fonts'}."
                )


def _called(card: Card) -> str:
    return repr(card["name"][:60].replace("\u200b", ""))


@contextmanager
def started(kit: Kit, look: Look) -> Iterator[Job]:
    with tempfile.TemporaryDirectory(prefix="playbench-") as work:
        yield Job(kit, look, Path(work).resolve())
