"""Writing output safely."""

import os
import re
from pathlib import Path


def replace(path: Path, data: bytes) -> None:
    """Write a whole file or leave the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def slug(text: str) -> str:
    """Text as part of a file name, on any system."""
    for symbol, suit in zip("♠♥♦♣", ("spades", "hearts", "diamonds", "clubs"), strict=True):
        text = text.replace(symbol, f" {suit} ")
    return re.sub(r"[\W_]+", "-", text.lower().replace("'", ""))[:50].strip("-") or "untitled"
