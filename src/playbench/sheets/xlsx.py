"""What the workbook library does not tell: how far a sheet reaches, and which formulas failed."""

import html
import posixpath
import re
from collections.abc import Iterator
from zipfile import ZipFile

from playbench.sheets.model import UNCALCULATED, Grid

_PLACE = rb'<(?:\w+:)?c [^>]{0,200}?\br="([A-Z]{1,3})(\d{1,7})"'
_FILLED = re.compile(_PLACE + rb"[^>]{0,200}(?<!/)>(?!</)")
_FORMULA = re.compile(
    _PLACE + rb"[^>]{0,200}(?<!/)>(<f[^>]*/>|<f[^>]*>[^<]*</f>)?(?:<v>([^<]*)</v>|<v ?/>)?</c>"
)


def _attributes(xml: bytes, tag: str) -> Iterator[dict[str, str]]:
    for found in re.finditer(rf"<(?:\w+:)?{tag} ([^<>]*)>", xml.decode("utf-8", "replace")):
        pairs = re.findall(r'(\w{1,40})="([^"]*)"', found[1])
        yield {name: html.unescape(value) for name, value in pairs}


def sheet_xml(archive: ZipFile, name: str) -> bytes:
    """A sheet's own file, or nothing if this is not an .xlsx."""
    try:
        sheets = _attributes(archive.read("xl/workbook.xml"), "sheet")
        wanted = {sheet["name"]: sheet["id"] for sheet in sheets}[name]
        links = _attributes(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
        target = {link["Id"]: link["Target"] for link in links}[wanted]
        return archive.read(posixpath.normpath(posixpath.join("/xl", target))[1:])
    except KeyError:
        return b""


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def check_reach(xml: bytes, grid: Grid) -> None:
    """The library would fill a whole rectangle, out to one stray cell a million rows down."""
    rows = columns = 0
    for found in _FILLED.finditer(xml):
        row, column = int(found[2]), _column(found[1])
        if row > rows or column > columns:
            rows, columns = max(rows, row), max(columns, column)
            grid.check_size(rows, columns)


def failed_formulas(xml: bytes) -> Iterator[tuple[int, int, str]]:
    """The row, column and error of cells that the library would pass off as empty."""
    if b"<f" not in xml and b't="e"' not in xml:
        return
    for found in _FORMULA.finditer(xml):
        place = int(found[2]) - 1, _column(found[1]) - 1
        if b't="e"' in found[0]:
            yield *place, (found[4] or b"#N/A").decode("utf-8", "replace")
        elif found[3] and not found[4] and b't="str"' not in found[0]:
            yield *place, UNCALCULATED
