"""Finds a designer's pictures, and copies them to where Typst can read them."""

import hashlib
import io
import warnings
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageOps

from playbench import disk
from playbench.sheets.roles import PICTURE_SUFFIXES

FOLDERS = ("", "images", "img", "art", "pictures", "assets", "icons")
MAX_BYTES = 50_000_000
LONGEST_SIDE = 1500  # pixels: 300 to the inch on a tarot card


class PictureError(Exception):
    """Why a picture cannot be shown. The card is printed without it."""


class Pictures:
    def __init__(self, folder: Path, work: Path) -> None:
        self.folder, self.work = folder, work
        self._copied: dict[Path, str] = {}
        self._icons: dict[str, str | None] = {}

    def find(self, name: str) -> Path | None:
        # A list made on Windows has backslashes, and no care for letter case.
        relative = Path(name.replace("\\", "/"))
        if relative.as_posix().startswith("//"):  # a network share
            return None
        try:
            for folder in FOLDERS:
                path = self.folder / folder / relative
                if path.is_file():
                    return path
                if path.parent.is_dir():
                    for other in path.parent.iterdir():
                        if other.name.casefold() == path.name.casefold() and other.is_file():
                            return other
        except (OSError, ValueError):
            pass
        return None

    def named(self, stem: str) -> str | None:
        """The file meant by a name that has no extension."""
        return next(filter(self.find, (stem + suffix for suffix in PICTURE_SUFFIXES[:4])), None)

    def icon(self, name: str) -> str | None:
        if name not in self._icons:
            file = self.named(f"icons/{name}")
            self._icons[name] = self.add(file) if file else None
        return self._icons[name]

    def add(self, name: str) -> str:
        """The path by which Typst knows a picture. It changes when the picture does."""
        if "://" in name:
            raise PictureError(f"{name} is a web address: save the picture beside the list")
        path = self.find(name)
        if path is None:
            raise PictureError(f"the picture {name!r} is not in {self.folder}")
        if path not in self._copied:
            if path.stat().st_size > MAX_BYTES:
                raise PictureError(f"the picture {name!r} is over {MAX_BYTES // 10**6} MB")
            data = path.read_bytes()
            try:
                copy, suffix = _svg(data) if path.suffix.lower() == ".svg" else _bitmap(data)
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
                raise PictureError(f"the picture {name!r} is damaged or too large") from None
            file = f"picture-{hashlib.sha256(data).hexdigest()[:16]}{suffix}"
            disk.write(self.work / file, copy)
            self._copied[path] = f"/{file}"
        return self._copied[path]


def _svg(data: bytes) -> tuple[bytes, str]:
    if not ElementTree.fromstring(data).tag.endswith("svg"):
        raise ValueError("not an SVG")
    return data, ".svg"


def _bitmap(data: bytes) -> tuple[bytes, str]:
    """Upright and no larger than print needs, as phone photos are neither."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        opened = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
    opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image, copy = ImageOps.exif_transpose(opened), io.BytesIO()
    if opened.format in ("JPEG", "MPO"):
        image.convert("RGB").save(copy, "JPEG", quality=92)
        return copy.getvalue(), ".jpg"
    image.convert("RGBA").save(copy, "PNG", compress_level=3)
    return copy.getvalue(), ".png"
