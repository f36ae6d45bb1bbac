"""Copies a designer's pictures to where Typst can read them."""

import hashlib
import io
import warnings
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageOps

from playbench import disk
from playbench.sheets.model import in_toml
from playbench.sheets.pictures import Finder

MAX_BYTES = 50_000_000
LONGEST_SIDE = 1500  # pixels: 300 to the inch on a tarot card


class PictureError(Exception):
    """Why a picture cannot be shown. The card is printed without it."""


class Pictures:
    def __init__(self, finder: Finder, work: Path) -> None:
        self.finder, self.work = finder, work
        self.solid: set[str] = set()  # those with nothing transparent, which may fill a frame
        self.copied: dict[Path, str] = {}
        self._icons: dict[str, str | None] = {}

    def icon(self, name: str) -> str | None:
        if name not in self._icons:
            path = self.finder.icon(name)
            self._icons[name] = self._copy(path, name) if path else None
        return self._icons[name]

    def add(self, name: str) -> str:
        """The path by which Typst knows a picture. It changes when the picture does."""
        if "://" in name:
            raise PictureError(f"{name} is a web address: save the picture beside the list")
        if path := self.finder.picture(name):
            return self._copy(path, name)
        told = f"the picture {name!r} is not in {self.finder.folder.resolve()}"
        if folder := self.finder.elsewhere(name):
            line = f"pictures = [{in_toml(folder.relative_to(self.finder.folder).as_posix())}]"
            told = f"the picture {name!r} is in {folder}. To use it, write {line} in the settings"
        raise PictureError(told)

    def _copy(self, path: Path, name: str) -> str:
        if path not in self.copied:
            if path.stat().st_size > MAX_BYTES:
                raise PictureError(f"the picture {name!r} is over {MAX_BYTES // 10**6} MB")
            data = path.read_bytes()
            try:
                copy, suffix, solid = (_svg if path.suffix.lower() == ".svg" else _bitmap)(data)
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
                if data.startswith(b"version https://git-lfs"):
                    told = f"the picture {name!r} is a Git LFS pointer: run git lfs pull"
                    raise PictureError(told) from None
                raise PictureError(f"the picture {name!r} is damaged or too large") from None
            file = f"picture-{hashlib.sha256(data).hexdigest()[:16]}{suffix}"
            disk.write(self.work / file, copy)
            self.copied[path] = f"/{file}"
            self.solid.update([f"/{file}"] * solid)
        return self.copied[path]


def _svg(data: bytes) -> tuple[bytes, str, bool]:
    if not ElementTree.fromstring(data).tag.endswith("svg"):
        raise ValueError("not an SVG")
    return data, ".svg", False


def _bitmap(data: bytes) -> tuple[bytes, str, bool]:
    """Upright and no larger than print needs, as phone photos are neither."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        opened = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
    opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image, copy = ImageOps.exif_transpose(opened), io.BytesIO()
    if opened.format in ("JPEG", "MPO"):
        image.convert("RGB").save(copy, "JPEG", quality=92)
        return copy.getvalue(), ".jpg", True
    image = image.convert("RGBA")
    image.save(copy, "PNG", compress_level=3)
    return copy.getvalue(), ".png", image.getchannel("A").getextrema()[0] == 255
