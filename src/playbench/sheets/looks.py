"""How a workbook shows its cells: number formats, and words in bold or struck through."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from xlfmt import format_value

from playbench.sheets.model import Cell, Stored
from playbench.sheets.values import tidy

MAX_FORMAT = 255  # letters, as in Excel

Place = tuple[int, int]  # a row and a column, from 0
Run = tuple[str, str]  # text, and a letter for each of its tags: b, i, u and s


@dataclass
class Looks:
    """What one sheet shows, beyond its values."""

    formats: dict[Place, str] = field(default_factory=dict)
    runs: dict[Place, list[Run]] = field(default_factory=dict)
    struck: set[Place] = field(default_factory=set)  # whole cells
    hidden: set[int] = field(default_factory=set)  # columns
    pictures: bool = False

    def cell(self, value: Any, place: Place) -> str:
        """A value as text. It also carries what the sheet shows, if that differs."""
        if value == "":
            return ""
        text = shown = _text(value)
        if not isinstance(value, str | bool):
            shown = _formatted(value, self.formats.get(place, "")) or text
        if runs := self.runs.get(place) or [(shown, "s")] * (place in self.struck):
            shown = _tagged(runs)
        if shown == text or not text:
            return text
        cell = text if isinstance(text, Cell) else Cell(text)
        cell.shown = shown
        return cell

    def struck_words(self, place: Place, cell: str) -> str:
        runs = self.runs.get(place) or [(cell, "s" * (place in self.struck))]
        return " ".join("".join(text for text, tags in runs if "s" in tags).split())


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Stored(f"{value:.15g}")
    if isinstance(value, datetime.date):
        return value.isoformat()
    return tidy(str(value))


def _formatted(value: Any, code: str) -> str:
    if not code and (not isinstance(value, float) or len(f"{value:.15g}") < 11):
        return ""
    if isinstance(value, datetime.timedelta):
        value /= datetime.timedelta(days=1)
    try:
        text = str(format_value(value, code if len(code) <= MAX_FORMAT else ""))
    except (ValueError, ArithmeticError, LookupError):  # a spreadsheet would show ####
        return ""
    return " ".join(text.split()) or " "  # a format such as 0;; shows nothing for a zero


def _tagged(runs: list[Run]) -> str:
    # Bold all through is the look of a column, and no emphasis.
    common = set("biu").intersection(*(tags for text, tags in runs if text.strip()))
    marked = ""
    for text, tags in runs:
        own = [tag for tag in tags if tag not in common] if text.strip() else []
        marked += "".join([*(f"<{t}>" for t in own), text, *(f"</{t}>" for t in own[::-1])])
    return tidy(marked.replace("_x000D_", ""))
