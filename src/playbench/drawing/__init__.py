"""A view of a game, drawn as HTML and SVG."""

from pathlib import Path

from playbench.drawing.memo import Memo
from playbench.drawing.table import frame

STATIC = Path(__file__).with_name("static")

__all__ = ["STATIC", "Memo", "frame"]
