"""Finds the pictures and icons that cards name."""

from collections.abc import Iterable
from contextlib import suppress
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
        self._listings: dict[Path, dict[str, Path]] = {}

    @property
    def searched(self) -> list[Path]:
        """The folders in which a new picture would matter."""
        return list(self._listings)

    def _listing(self, folder: Path) -> dict[str, Path]:
        if folder not in self._listings:
            self._listings[folder] = {}
            with suppress(OSError, ValueError):
                self._listings[folder] = {f.name.casefold(): f for f in sorted(folder.iterdir())}
        return self._listings[folder]

    def _inside(self, folder: Path, name: str) -> Path | None:
        # A list made on Windows has backslashes, and no care for letter case.
        relative = Path(name.replace("\\", "/"))
        if relative.as_posix().startswith("//") or "\n" in name:  # the first is a network share
            return None
        for suffix in [""] if is_picture(name) else PICTURE_SUFFIXES[:4]:
            path = folder / f"{relative}{suffix}"
            if other := self._listing(path.parent).get(path.name.casefold()):
                return next(filter(Path.is_file, (path, other)), None)
        return None

    def picture(self, name: str) -> Path | None:
        """`name` may lack its ending."""
        return next(filter(None, (self._inside(each, name) for each in self.folders)), None)

    def icon(self, name: str) -> Path | None:
        return self.picture(f"icons/{name}") or self.picture(name)

    def elsewhere(self, name: str) -> Path | None:
        """A folder nearby that has this picture, and is not looked in."""
        near = (each for depth in ("[!.]*/", "[!.]*/[!.]*/") for each in self.folder.glob(depth))
        return next((f for f in islice(near, MAX_SEARCHED) if self._inside(f, name)), None)
