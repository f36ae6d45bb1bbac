"""The games on offer, loaded again whenever their files change."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.errors import InputError
from playbench.engine.loading.files import LIBRARY, library, locate
from playbench.table.pool import Pool
from playbench.table.protocol import Broken

log = logging.getLogger("playbench.table")


def game_id(file: Path) -> str:
    return file.parent.name if file.name == "rules.py" else file.stem


@lru_cache(maxsize=64)
def _html(text: str) -> str:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return str(markdown.render(text))


def rulebook(file: Path) -> str:
    """The rulebook beside these rules, as HTML in which the designer's own HTML stays text."""
    book = file.with_name("rulebook.md")
    if file.name != "rules.py" or not book.is_file():
        return ""
    return _html(disk.read_text(book))


@dataclass
class Entry:
    file: Path
    about: dict[str, Any] = field(default_factory=dict)  # from the last time that it loaded
    mistake: str | None = None
    _files: list[Path] = field(default_factory=list)
    _stamp: object = None
    _loading: asyncio.Lock = field(default_factory=asyncio.Lock)

    @cached_property
    def in_library(self) -> bool:
        return self.file.parent.parent == LIBRARY.resolve()

    def stamp(self) -> object:
        """Changes when the rules are saved, or a sheet beside them is saved, added or removed."""
        files, stamps = {self.file, *self._files, self.file.with_name("rulebook.md")}, set()
        with contextlib.suppress(OSError):
            if self.mistake:  # rules that do not load cannot say which files they need
                files.update(each for each in self.file.parent.iterdir() if each.is_file())
        for file in files:
            with contextlib.suppress(OSError):
                stat = file.stat()
                stamps.add((file, stat.st_mtime_ns, stat.st_size))
        return stamps

    def to_json(self) -> dict[str, Any]:
        name = game_id(self.file)
        own = {"id": name, "library": self.in_library, "mistake": self.mistake}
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
        async with entry._loading:
            if (stamp := entry.stamp()) != entry._stamp:
                await self._load(entry, stamp)
        return entry

    async def _load(self, entry: Entry, stamp: object) -> None:
        file, before = entry.file, (entry.about.get("fingerprint"), entry.mistake)
        try:
            call = self._pool.call(None, "describe", file, file=file, seconds=self._seconds)
            (entry.about, entry._files), entry.mistake = await call, None
        except Broken as error:
            # Guests read this too, so it names the file without the host's folders.
            entry.mistake = error.detail.replace(str(file.parent), file.parent.name)
            if entry.mistake != before[1]:
                log.error("%s", error.detail)
        else:
            if any(before) and before != (entry.about["fingerprint"], None):
                log.info("Loaded %s again. New matches use it.", file)
        # The stamp is from before the load, so a save during it is noticed next time.
        entry._stamp = stamp
        self.on_change(file)

    async def listed(self) -> list[Entry]:
        return [await self.current(file) for file in self.files.values()]

    def look_soon(self, file: Path) -> None:
        """Load the rules if they have changed, without waiting for any that hang."""
        entry = self.known(file)
        if not entry._loading.locked() and entry.stamp() != entry._stamp:
            self._looks.add(look := asyncio.create_task(self.current(file)))
            look.add_done_callback(self._looks.discard)

    def refresh(self) -> None:
        for file in {*self.files.values(), *self._entries}:
            if not self.known(file).in_library:
                self.look_soon(file)

    async def close(self) -> None:
        for look in self._looks:
            look.cancel()
        await asyncio.gather(*self._looks, return_exceptions=True)
