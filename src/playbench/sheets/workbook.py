"""Reads one sheet of an .xlsx, .ods or .xls workbook."""

import csv
import datetime
import io
import zipfile
import zlib
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from playbench.engine.errors import InputError, unknown
from playbench.sheets import ods, words, xlsx
from playbench.sheets.model import MAX_UNPACKED_BYTES, Grid, Line, Stored
from playbench.sheets.values import tidy

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, ExpatError, RuntimeError)


class _Book:
    def __init__(self, data: bytes, grid: Grid) -> None:
        self.grid = grid
        self.archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        items = self.archive.infolist() if self.archive else []
        if sum(item.file_size for item in items) > MAX_UNPACKED_BYTES:
            raise grid.error(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")
        if any(item.filename.startswith("Index/") for item in items):
            raise grid.error("this is a Numbers document. Export it as Excel or CSV.")
        self.survey = None
        if self.archive and "content.xml" in self.archive.namelist():
            with self.archive.open("content.xml") as content:
                self.survey = ods.Survey(content, grid)
        self.book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def open(self, name: str) -> tuple[CalamineSheet, bytes]:
        xml = xlsx.sheet_xml(self.archive, name) if self.archive else b""
        xlsx.check_reach(xml, Grid(self.grid.path, sheet=name))
        return self.book.get_sheet_by_name(name), xml


def load(data: bytes, grid: Grid, sheet: str | None) -> None:
    try:
        book = _Book(data, grid)
        grid.sheet = _choose(book, grid, sheet)
        grid.lines = _lines(book, grid)
    except (*_DAMAGE, ValueError) as error:
        raise grid.error(
            f"this workbook cannot be opened ({error}). If it has a password or is damaged, save "
            "a fresh copy as .xlsx, .ods or CSV."
        ) from None


def as_text(path: Path) -> str | None:
    """Every sheet as lines of CSV, to show what an edit changed. None if unreadable."""
    text, grid = io.StringIO(), Grid(path)
    try:
        book = _Book(path.read_bytes(), grid)
        for sheet in book.book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                grid.sheet = sheet.name
                rows = [[f"[{sheet.name}]"], *(line.cells for line in _lines(book, grid))]
                csv.writer(text, lineterminator="\n").writerows(rows)
    except (*_DAMAGE, ValueError, InputError):
        return None
    return text.getvalue()


def _choose(book: _Book, grid: Grid, wanted: str | None) -> str:
    sheets = [each for each in book.book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    if wanted is not None:
        for name in names:
            if name.strip().casefold() == wanted.strip().casefold():
                return name
        if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(names):
            return names[int(wanted) - 1]
        raise grid.error(str(unknown("sheet", wanted, names)))
    shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible] or names
    if not shown:
        raise grid.error("this workbook has no sheets.")
    if len(shown) == 1:
        return shown[0]

    def merit(name: str) -> tuple[int, bool, int]:
        try:
            rows = book.open(name)[0].to_python(nrows=30)
        except InputError:  # too large to be the list, but worth naming
            return 0, False, 1
        cells = [[str(cell) for cell in row[:50] if cell != ""] for row in rows]
        table = [row for row in cells if len(row) > 1]
        familiar = max(map(words.familiarity, table), default=0)
        return min(familiar, 4), len(table) > 1, min(sum(map(bool, cells)), 2)

    merits = {name: merit(name) for name in shown}
    best = max(shown, key=merits.__getitem__)
    if others := [name for name in shown if name != best and merits[name][2]]:
        grid.note(
            f"Read the sheet {best!r} and not {', '.join(map(repr, others))}. Choose another "
            "with --sheet NAME (sheet= in a rules file)."
        )
    return best


def _lines(book: _Book, grid: Grid) -> list[Line]:
    sheet, xml = book.open(grid.sheet)
    if sheet.end is None:
        return []
    grid.check_size(sheet.end[0] + 1, sheet.end[1] + 1)
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    failed = book.survey.errors[grid.sheet] if book.survey else xlsx.failed_formulas(xml)
    merges = book.survey.merges[grid.sheet] if book.survey else sheet.merged_cell_ranges
    for down, across, error in failed:
        if down < len(rows):
            rows[down] += [""] * (across + 1 - len(rows[down]))
            rows[down][across] = error
    # A cell merged down a column is shown beside each of its rows, so each row has its value.
    for (top, left), (bottom, _) in merges or []:
        if top < len(rows) and left < len(rows[top]):
            for number, row in enumerate(rows[top + 1 : bottom + 1], start=top + 2):
                if any(row):
                    row[left] = rows[top][left]
                    grid.merged.add((number, left))
    if book.survey:
        grid.faded = dict.fromkeys(book.survey.hidden[grid.sheet], "hidden")
    elif book.archive:
        grid.faded = xlsx.faded_rows(book.archive, xml)
    return [Line(number, row) for number, row in enumerate(rows, start=1) if any(row)]


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return Stored(f"{cell:.15g}")
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return tidy(str(cell))
