"""What was last printed, so that the next print can hold only what changed."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from playbench import disk
from playbench.engine.errors import InputError

FORMAT = 1
FILE_NAME = ".playbench-prints.json"


@dataclass(frozen=True)
class Held:
    """Copies of one card that the designer has on paper."""

    name: str
    stamp: str
    count: int


@dataclass
class Printed:
    look: str = ""  # the card size and template
    cards: dict[str, Held] = field(default_factory=dict)
    parts: dict[str, list[str]] = field(default_factory=dict)  # digests of the other components


class History:
    """One file for a folder, with the last print of each list or game in it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.prints: dict[str, Printed] = {}
        if self.path.exists():
            self._load()

    def _load(self) -> None:
        try:
            stored = json.loads(self.path.read_text(encoding="utf-8"))
            if stored["format"] > FORMAT:
                raise InputError(
                    f"{self.path}: a newer Playbench wrote this print history. Upgrade, or delete "
                    "the file to start afresh."
                )
            for source, last in stored["prints"].items():
                cards = {
                    key: Held(str(held["name"]), str(held["stamp"]), int(held["count"]))
                    for key, held in last["cards"].items()
                }
                parts = {name: list(digests) for name, digests in last["parts"].items()}
                self.prints[source] = Printed(last["look"], cards, parts)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(
                f"{self.path}: this print history is damaged. Delete it to start afresh."
            ) from None

    def save(self) -> None:
        prints = {source: asdict(last) for source, last in self.prints.items()}
        disk.write(self.path, json.dumps({"format": FORMAT, "prints": prints}, indent=1))
