"""What the workbook library does not tell of an .ods: its reach, failed formulas and merges."""

from collections import defaultdict
from typing import IO
from xml.parsers import expat

from playbench.sheets.model import Grid

Span = tuple[tuple[int, int], tuple[int, int]]

_CELLS = ("table:table-cell", "table:covered-table-cell")


class Survey:
    """Must run first, since the library fills out every sheet as soon as it opens the file."""

    def __init__(self, content: IO[bytes], grid: Grid) -> None:
        self.errors: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        self.merges: dict[str, list[Span]] = defaultdict(list)
        self.hidden: dict[str, list[int]] = defaultdict(list)
        self._sheet = Grid(grid.path)
        self._row = self._rows = self._column = self._width = 0
        self._failed: tuple[int, int] | None = None
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.ParseFile(content)

    def _start(self, tag: str, facts: dict[str, str]) -> None:
        if tag == "table:table":
            self._sheet.sheet = facts.get("table:name", "")
            self._rows = self._width = 0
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
            if (down := int(facts.get("table:number-rows-spanned", 1))) > 1:
                across = int(facts.get("table:number-columns-spanned", 1))
                end = (row + down - 1, column + across - 1)
                self.merges[self._sheet.sheet].append(((row, column), end))

    def _text(self, text: str) -> None:
        if self._failed and text.strip():
            self.errors[self._sheet.sheet].append((*self._failed, text.strip()))
            self._failed = None
