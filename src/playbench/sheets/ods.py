"""What the workbook library does not tell of an .ods: its reach, failed formulas and looks."""

import re
from collections import defaultdict
from itertools import product
from typing import IO
from xml.parsers import expat

from playbench.sheets.looks import Looks, Run
from playbench.sheets.model import MAX_COLUMNS, Grid

Span = tuple[tuple[int, int], tuple[int, int]]

_CELLS = ("table:table-cell", "table:covered-table-cell")


def _tags(facts: dict[str, str]) -> str:
    return (
        "b" * (facts.get("fo:font-weight") == "bold")
        + "i" * (facts.get("fo:font-style") == "italic")
        + "u" * (facts.get("style:text-underline-style", "none") != "none")
        + "s"
        * any(
            facts.get(f"style:text-line-through-{key}", "none") != "none"
            for key in ("style", "type")
        )
    )


class Survey:
    """Must run first, since the library fills out every sheet as soon as it opens the file."""

    def __init__(self, content: IO[bytes], grid: Grid) -> None:
        self.errors: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        self.merges: dict[str, list[Span]] = defaultdict(list)
        self.hidden: dict[str, list[int]] = defaultdict(list)
        self.looks: dict[str, Looks] = defaultdict(Looks)
        self._styles: dict[str, str] = {}  # by name: the tags that a style's text is shown in
        self._style = ""  # the one being defined
        self._defaults: list[str] = []  # each column's style
        self._runs: list[Run] = []  # of the cell in hand
        self._tags = [""]  # of the cell, and then of each open element inside it
        self._cell: dict[str, str] | None = None
        self._aside = 0  # how deep inside a comment or a picture
        self._sheet = Grid(grid.path)
        self._row = self._rows = self._column = self._width = 0
        self._failed: tuple[int, int] | None = None
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.EndElementHandler = self._end
        parser.ParseFile(content)

    def _start(self, tag: str, facts: dict[str, str]) -> None:
        if tag == "draw:image":
            self.looks[self._sheet.sheet].pictures = True
        if self._aside or tag == "office:annotation" or tag.startswith("draw:"):
            self._aside += 1
        elif self._cell is not None:
            self._inside(tag, facts)
        elif tag == "style:style":
            self._style = facts.get("style:name", "")
        elif tag == "style:text-properties":
            self._styles[self._style] = _tags(facts)
        elif tag == "table:table":
            self._sheet.sheet = facts.get("table:name", "")
            self._rows = self._width = 0
            self._defaults = []
        elif tag == "table:table-column":
            start, count = len(self._defaults), int(facts.get("table:number-columns-repeated", 1))
            count = min(count, MAX_COLUMNS - start)
            self._defaults += [facts.get("table:default-cell-style-name", "")] * count
            if facts.get("table:visibility", "visible") != "visible":
                self.looks[self._sheet.sheet].hidden.update(range(start, start + count))
        elif tag == "table:table-row":
            self._row, self._column = self._rows, 0
            self._rows += int(facts.get("table:number-rows-repeated", 1))
            if facts.get("table:visibility", "visible") != "visible":
                self.hidden[self._sheet.sheet].append(self._row + 1)
        elif tag in _CELLS:
            row, column = self._row, self._column
            self._column += int(facts.get("table:number-columns-repeated", 1))
            self._failed = (row, column) if facts.get("calcext:value-type") == "error" else None
            if any(name.startswith("office:") for name in facts):
                self._width = max(self._width, self._column)
                self._sheet.check_size(self._rows, self._width)
                style = facts.get("table:style-name") or "".join(
                    self._defaults[column : column + 1]
                )
                self._cell, self._runs = facts, []
                self._tags = ["s" * ("s" in self._styles.get(style, ""))]
            down = int(facts.get("table:number-rows-spanned", 1))
            across = int(facts.get("table:number-columns-spanned", 1))
            if down > 1 or across > 1:
                end = (row + down - 1, column + across - 1)
                self.merges[self._sheet.sheet].append(((row, column), end))

    def _inside(self, tag: str, facts: dict[str, str]) -> None:
        self._tags.append(self._styles.get(facts.get("text:style-name", ""), self._tags[-1]))
        if tag == "text:s":
            self._runs.append((" ", ""))
        elif tag == "text:line-break" or (tag == "text:p" and self._runs):
            self._runs.append(("\n", ""))

    def _end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
        elif self._cell is not None and tag not in _CELLS:
            self._tags.pop()
        elif self._cell is not None:
            worded = self._cell.get("office:value-type") in ("string", "boolean")
            # A number with no format is saved with more digits than its column shows.
            plain = worded or re.fullmatch(r"-?\d+[.,]\d{11,}", "".join(t for t, _ in self._runs))
            if self._runs and (not plain or any(tags for _, tags in self._runs)):
                first = self._column - int(self._cell.get("table:number-columns-repeated", 1))
                places = product(range(self._row, self._rows), range(first, self._column))
                self.looks[self._sheet.sheet].runs |= dict.fromkeys(places, self._runs)
            self._cell = None

    def _text(self, text: str) -> None:
        if self._cell is not None and not self._aside and len(self._tags) > 1:
            self._runs.append((text, self._tags[-1]))
        if self._failed and text.strip():
            self.errors[self._sheet.sheet].append((*self._failed, text.strip()))
            self._failed = None
