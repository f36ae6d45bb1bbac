"""Reads the sheets of an .xlsx, .ods or .xls workbook."""

import csv
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from playbench.engine.errors import InputError
from playbench.sheets import ods, xlsx
from playbench.sheets.looks import Looks
from playbench.sheets.model import MAX_UNPACKED_BYTES, Grid, Line, quote

_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, EOFError, ExpatError, ParseError),
    *(RuntimeError, ValueError, KeyError),
)
_OTHERS = {
    "Index/": "this is a Numbers document. Export it as Excel or CSV.",
    "word/": "this is a Word document. Copy its table into a spreadsheet, and save that.",
    "ppt/": "this is a slide show, not a card list. Give a CSV, .xlsx or .ods file.",
}


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Grid(path).error(
            f"this workbook cannot be opened ({error}). If it has a password or is damaged, save "
            "a fresh copy as .xlsx, .ods or CSV."
        ) from None


class Workbook:
    def __init__(self, data: bytes, path: Path) -> None:
        self.path, self._survey = path, None
        with _opening(path):
            self._archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
            if self._archive:
                _check_kind(self._archive, Grid(path))
                if "content.xml" in self._archive.namelist():
                    with self._archive.open("content.xml") as content:
                        self._survey = ods.Survey(content, Grid(path))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            each for each in self._book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet
        ]
        self.sheets = [each.name for each in sheets]
        shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        self.shown = shown or self.sheets
        if not sheets:
            raise Grid(path).error("this workbook has no sheets.")

    @cached_property
    def _styles(self) -> xlsx.Styles | None:
        return xlsx.Styles(self._archive) if self._archive else None

    def _open(self, name: str) -> tuple[CalamineSheet, str, bytes]:
        file = xlsx.sheet_file(self._archive, name) if self._archive else ""
        xml = xlsx.part(self._archive, file) if self._archive else b""
        xlsx.check_reach(xml, Grid(self.path, sheet=name))
        return self._book.get_sheet_by_name(name), file, xml

    def glance(self, name: str) -> list[list[str]]:
        with _opening(self.path):
            rows = self._open(name)[0].to_python(nrows=30)
        return [[str(cell) for cell in row[:50] if cell != ""] for row in rows]

    def grid(self, name: str) -> Grid:
        grid = Grid(self.path, sheet=name)
        with _opening(self.path):
            sheet, file, xml = self._open(name)
            if sheet.end is None:
                return grid
            grid.check_size(sheet.end[0] + 1, sheet.end[1] + 1)
            looks = Looks()
            if survey := self._survey:
                looks, hidden = survey.looks[name], survey.hidden[name]
                failed, merges = survey.errors[name], survey.merges[name]
            else:
                if xml and self._styles:
                    looks = self._styles.looks(file, xml)
                hidden, failed = xlsx.hidden_rows(xml), [*xlsx.failed_formulas(xml)]
                merges = sheet.merged_cell_ranges or []
            rows = [
                [looks.cell(value, (down, across)) for across, value in enumerate(row)]
                for down, row in enumerate(sheet.to_python(skip_empty_area=False))
            ]
        for down, across, error in failed:
            if down < len(rows):
                rows[down] += [""] * (across + 1 - len(rows[down]))
                rows[down][across] = error
        _spread(grid, rows, merges)
        grid.lines = [Line(number, row) for number, row in enumerate(rows, start=1) if any(row)]
        grid.hidden, grid.pictures = looks.hidden, looks.pictures
        _find_struck(grid, looks)
        grid.faded |= dict.fromkeys(hidden, "hidden")
        if not self._archive:
            grid.warn(
                "An .xls file does not tell Playbench how it shows its numbers, so 25% prints as "
                "0.25, nor what it hides. Save it as .xlsx."
            )
        return grid


def _check_kind(archive: zipfile.ZipFile, grid: Grid) -> None:
    if sum(item.file_size for item in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise grid.error(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")
    names = archive.namelist()
    for folder, what in _OTHERS.items():
        if any(name.startswith(folder) for name in names):
            raise grid.error(what)
    if "content.xml" not in names and not any(name.lower().startswith("xl") for name in names):
        raise grid.error("this is a zip archive, not a workbook. Unpack it, and give the list.")


def _spread(grid: Grid, rows: list[list[str]], merges: list[ods.Span]) -> None:
    """A cell merged down a column is shown beside each of its rows, so each row has its value."""
    for (top, left), (bottom, right) in merges:
        if top < len(rows) and left < len(rows[top]):
            if right > left:
                grid.spans[top + 1, left] = right
            for number, row in enumerate(rows[top + 1 : bottom + 1], start=top + 2):
                if any(row):
                    row[left] = rows[top][left]
                    grid.merged.add((number, left))


def _find_struck(grid: Grid, looks: Looks) -> None:
    for line in grid.lines if looks.runs or looks.struck else ():
        for column, cell in enumerate(line.cells):
            if words := cell and looks.struck_words((line.number - 1, column), cell):
                if words == " ".join(cell.split()) and not any(line.cells[:column]):
                    grid.faded[line.number] = "struck through"
                    break
                grid.struck[line.number, column] = quote(words)


def as_text(path: Path) -> str | None:
    """Every sheet as lines of CSV, to show what an edit changed. None if unreadable."""
    text = io.StringIO()
    try:
        book = Workbook(path.read_bytes(), path)
        for name in book.sheets:
            rows = [[f"[{name}]"], *(line.cells for line in book.grid(name).lines)]
            csv.writer(text, lineterminator="\n").writerows(rows)
    except InputError:
        return None
    return text.getvalue()
