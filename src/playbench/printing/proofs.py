"""Pictures of a kit's cards for the preview, kept up to date with the designer's files."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.errors import InputError, PlaybenchError
from playbench.engine.loading.files import Watch, settings_of
from playbench.printing.faces import Card, digest
from playbench.printing.job import TEMPLATE_NAME, Job, Look, started
from playbench.printing.kit import Kit

DPI = 150


def _dates(files: Iterable[Path]) -> dict[Path, object]:
    """Pictures may be large and many, so they are not read at each look."""
    found: dict[Path, object] = {}
    for file in files:
        try:
            found[file] = (facts := file.stat()).st_mtime_ns, facts.st_size
        except OSError:
            found[file] = None
    return found


class Proofs:
    """`page` and `images` are replaced whole, so that another thread may read them."""

    def __init__(self, gather: Callable[[], Kit], look: Look, file: Path) -> None:
        self._gather, self._look, self.file = gather, look, file
        self.page: dict[str, Any] = {"edition": 0, "title": file.stem, "decks": [], "error": None}
        self.page |= {"warnings": [], "notices": []}
        self.images: dict[str, bytes] = {}
        self._faults: dict[str, list[str]] = {}  # by the name of a front's image
        own = [file, settings_of(file), look.template or file.with_name(TEMPLATE_NAME)]
        self._watch, self._pictures = Watch(own), _dates([])

    def changed(self) -> bool:
        return self._watch.changed() or _dates(self._pictures) != self._pictures

    def draw(self) -> None:
        """After a mistake, the last good cards stay below its message."""
        # From before the work, so that a save during it is noticed afterwards.
        self._watch, self._pictures = Watch(self._watch.stamps), _dates(self._pictures)
        try:
            kit = self._gather()
            self._follow(kit.files)
            if not kit.faces:
                raise InputError(f"{kit.title} has no cards to show.")
            with started(kit, self._look) as job:
                self._follow(job.press.files)
                self._pictures = (
                    _dates([*job.pictures.copied, *kit.finder().searched]) | self._pictures
                )
                page = self._drawn(job) | {"error": None}
        except (PlaybenchError, OSError) as error:
            page = {"error": disk.explain(error) if isinstance(error, OSError) else str(error)}
            if self.file.suffix == ".py":  # rules that do not load cannot say what they need
                self._follow(Watch.around(self.file).stamps)
        self.page = self.page | page | {"edition": self.page["edition"] + 1}

    def _follow(self, files: Iterable[Path]) -> None:
        self._watch.stamps = Watch(files).stamps | self._watch.stamps

    def _drawn(self, job: Job) -> dict[str, Any]:
        """Only the cards that have changed go to Typst."""

        def front(card: Card) -> str:
            return digest([card | {"count": 0}, job.press.look, job.backs[card["back"]]])

        def back(card: Card) -> str:
            return digest([job.backs[card["back"]], job.press.look])

        new = [card for card in job.cards if front(card) not in self.images]
        images, faults = dict(self.images), dict(self._faults)
        if new:
            made, _ = job.run("images.typ", new, {"boards": []}, format="png", ppi=DPI)
            backs = {card["back"]: back(card) for card in new}
            images |= zip([*map(front, new), *backs.values()], made, strict=True)
            faults |= {front(card): job.faults[card["key"]] for card in new}
        decks: dict[str, list[dict[str, Any]]] = {}
        for card in job.cards:
            shown = {"name": card["name"], "count": card["count"], "width": card["size"].width}
            shown |= {"front": front(card), "back": back(card), "shape": card["size"].shape}
            shown |= {"own_back": job.backs[card["back"]]["own"], "warnings": faults[front(card)]}
            decks.setdefault(card["deck"], []).append(shown)
        used = {
            card[side] for cards in decks.values() for card in cards for side in ("front", "back")
        }
        self.images = {name: images[name] for name in used}
        self._faults = {name: faults[name] for name in used & faults.keys()}
        return {
            "title": job.kit.title,
            "decks": [{"name": name, "cards": cards} for name, cards in decks.items()],
            "warnings": job.kit.warnings + job.press.warnings,
            "notices": job.notices,
        }
