"""The games on offer, loaded again whenever their files change."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.errors import InputError
from playbench.engine.loading.files import (
    LIBRARY,
    Watch,
    game_id,
    in_library,
    library,
    locate,
    rulebook_of,
)
from playbench.table.pool import Pool
from playbench.table.protocol import Broken

log = logging.getLogger("playbench.table")


@lru_cache(maxsize=64)
def _html(text: str) -> str:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return str(markdown.render(text))


def rulebook(file: Path) -> str:
    """The rulebook beside these rules, as HTML in which the designer's own HTML stays text."""
    book = rulebook_of(file)
    return _html(disk.read_text(book)) if book else ""


@dataclass
class Entry:
    file: Path
    about: dict[str, Any] = field(default_factory=dict)  # from the last time that it loaded
    mistake: str | None = None
    fingerprints: tuple[str, ...] = ()
    watch: Watch | None = None
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def stale(self) -> bool:
        return self.watch is None or self.watch.changed()

    def to_json(self) -> dict[str, Any]:
        name = game_id(self.file)
        own = {"id": name, "library": in_library(self.file), "mistake": self.mistake}
        return {"title": name, **self.about, **own}


class Catalogue:
    def __init__(self, games: Sequence[str], pool: Pool, seconds: float) -> None:
        self._pool, self._seconds = pool, seconds
        self._entries: dict[Path, Entry] = {}
        self._looks: set[asyncio.Task[Entry]] = set()
        self.on_change: Callable[[Path], None] = lambda file: None
        self.files: dict[str, Path] = {}
        for file, _ in map(locate, games):
            if self.files.setdefault(game_id(file), file) != file:
                raise InputError(
                    f"{file} and {self.files[game_id(file)]} would both be called "
                    f"{game_id(file)!r}. Rename one of them."
                )
        for name in library():
            self.files.setdefault(name, (LIBRARY / name / "rules.py").resolve())

    def known(self, file: Path) -> Entry:
        """As it was last seen."""
        return self._entries.setdefault(file, Entry(file))

    async def current(self, file: Path) -> Entry:
        entry = self.known(file)
        async with entry.loading:
            if entry.stale:
                await self._load(entry)
        return entry

    async def _load(self, entry: Entry) -> None:
        file, before = entry.file, (entry.about.get("fingerprint"), entry.mistake)
        # From before the load, so that a save during it is noticed next time.
        book = Watch([file.with_name("rulebook.md")])
        around = Watch.around(file, entry.watch.stamps if entry.watch else ())
        try:
            call = self._pool.call(None, "describe", file, file=file, seconds=self._seconds)
            (entry.about, entry.fingerprints, entry.watch), entry.mistake = await call, None
            entry.watch.stamps |= book.stamps
        except Broken as error:
            entry.watch = around
            # Guests read this too, so it names the file without the host's folders.
            entry.mistake = error.detail.replace(str(file.parent), file.parent.name)
            if entry.mistake != before[1]:
                log.error("%s", error.detail)
        else:
            if any(before) and before != (entry.about["fingerprint"], None):
                log.info("Loaded %s again. New matches use it.", file)
        self.on_change(file)

    async def listed(self) -> list[Entry]:
        return [await self.current(file) for file in self.files.values()]

    def look_soon(self, file: Path) -> None:
        """Load the rules if they have changed, without waiting for any that hang."""
        entry = self.known(file)
        if not entry.loading.locked() and entry.stale:
            self._looks.add(look := asyncio.create_task(self.current(file)))
            look.add_done_callback(self._looks.discard)

    def refresh(self) -> None:
        for file in {*self.files.values(), *self._entries}:
            if not in_library(file):
                self.look_soon(file)

    async def close(self) -> None:
        for look in self._looks:
            look.cancel()
        await asyncio.gather(*self._looks, return_exceptions=True)
