"""Finds the pictures and icons that cards name."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from playbench.sheets.roles import PICTURE_SUFFIXES, is_picture

FOLDERS = ("", "images", "img", "art", "pictures", "assets", "icons")
MAX_SEARCHED = 200  # folders, for a hint at where a missing picture is


class Finder:
    """Looks in the designer's own folders, and then in the usual ones."""

    def __init__(self, folder: Path, own: Iterable[Path] = ()) -> None:
        self.folder = folder
        self.folders = list(dict.fromkeys([*own, *(folder / each for each in FOLDERS)]))
        self._listings: dict[tuple[Path, str], dict[str, Path]] = {}
        self._icons: dict[str, Path | None] = {}

    @property
    def searched(self) -> list[Path]:
        """The folders in which a new picture would matter."""
        return [folder / inner for folder, inner in self._listings]

    def _listing(self, folder: Path, inner: str) -> dict[str, Path]:
        if (found := self._listings.get((folder, inner))) is None:
            found = self._listings[folder, inner] = {}
            with suppress(OSError, ValueError):
                found |= {file.name.casefold(): file for file in sorted((folder / inner).iterdir())}
        return found

    def _inside(self, folder: Path, name: str) -> Path | None:
        # A list made on Windows has backslashes, and no care for letter case.
        inner, slash, last = name.replace("\\", "/").rpartition("/")
        if (inner + slash).startswith("//") or not (files := self._listing(folder, inner + slash)):
            return None  # the first is a network share
        for suffix in [""] if is_picture(name) else PICTURE_SUFFIXES[:4]:
            if other := files.get(f"{last}{suffix}".casefold()):
                return next(filter(Path.is_file, (other.with_name(last + suffix), other)), None)
        return None

    def picture(self, name: str) -> Path | None:
        """`name` may lack its ending."""
        return next(filter(None, (self._inside(each, name) for each in self.folders)), None)

    def icon(self, name: str) -> Path | None:
        if name not in self._icons:
            self._icons[name] = self.picture(f"icons/{name}") or self.picture(name)
        return self._icons[name]

    def elsewhere(self, name: str) -> Path | None:
        """A folder nearby that has this picture, and is not looked in."""
        return next((folder for folder in self._near if self._inside(folder, name)), None)

    @cached_property
    def _near(self) -> list[Path]:
        near = (each for depth in ("[!.]*/", "[!.]*/[!.]*/") for each in self.folder.glob(depth))
        return list(islice(near, MAX_SEARCHED))
