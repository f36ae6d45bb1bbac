"""Reads one sheet of an .xlsx, .ods or .xls workbook."""

import datetime
import io
import zipfile
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from playbench.engine.errors import unknown
from playbench.sheets import words
from playbench.sheets.model import MAX_UNPACKED_BYTES, Grid, Line, Stored
from playbench.sheets.values import tidy


def load(data: bytes, grid: Grid, sheet: str | None) -> None:
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(item.file_size for item in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise grid.error(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grid.sheet = _choose(book, grid, sheet)
        grid.lines = _lines(book, grid.sheet, grid)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise grid.error(
            f"this workbook cannot be opened ({error}). If it has a password or is damaged, save "
            "a fresh copy as .xlsx, .ods or CSV."
        ) from None


def _choose(book: CalamineWorkbook, grid: Grid, wanted: str | None) -> str:
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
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
        rows = book.get_sheet_by_name(name).to_python(nrows=30)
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


def _lines(book: CalamineWorkbook, name: str, grid: Grid) -> list[Line]:
    sheet = book.get_sheet_by_name(name)
    if sheet.end is None:
        return []
    grid.check_size(sheet.end[0] + 1, sheet.end[1] + 1)
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell merged down a column is shown beside each of its rows, so each row has its value.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                if any(row):
                    row[left] = rows[top][left]
    return [Line(number, row) for number, row in enumerate(rows, start=1) if any(row)]


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return Stored(f"{cell:.15g}")
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return tidy(str(cell))
