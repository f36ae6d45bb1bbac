"""A designer's picture of a board, as plain pixels that a page or a PDF can hold."""

import base64
import io
from functools import lru_cache
from pathlib import Path

MAX_BYTES = 20_000_000
MAX_PIXELS = 50_000_000
LONGEST = 3_000  # pixels: about 250 to the inch on a sheet of A4


@lru_cache(maxsize=8)
def _read(file: Path, changed: int) -> tuple[str, tuple[int, int]] | None:
    from PIL import Image, ImageOps

    try:
        with Image.open(file, formats=["PNG", "JPEG", "WEBP"]) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                return None
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    size = image.size
    image.thumbnail((LONGEST, LONGEST))
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    paper.save(copy := io.BytesIO(), "JPEG", quality=88)
    return f"data:image/jpeg;base64,{base64.b64encode(copy.getvalue()).decode()}", size


class Backdrops:
    """The pictures in one game's folder. It has none for cards."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __call__(self, name: str) -> None:
        return None

    def backdrop(self, name: str) -> tuple[str, tuple[int, int]] | None:
        try:
            file = (self.folder / name).resolve()
            facts = file.stat()
        except (OSError, ValueError, RuntimeError):  # the last is a loop of links
            return None
        fits = file.is_relative_to(self.folder.resolve()) and facts.st_size <= MAX_BYTES
        return _read(file, facts.st_mtime_ns) if fits else None
