"""What the workbook library does not tell: a sheet's reach, failed formulas and faded rows."""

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


def faded_rows(archive: ZipFile, xml: bytes) -> dict[int, str]:
    """Rows that are hidden or start with a struck cell, as a designer may mark a card as cut."""
    faded = {}
    if struck := _struck_styles(archive):
        started = set()
        for found in _FILLED.finditer(xml):
            row, style = int(found[2]), re.search(rb' s="(\d{1,9})"', found[0])
            if row not in started and style and int(style[1]) in struck:
                faded[row] = "struck through"
            started.add(row)
    if b" hidden=" in xml:
        for facts in _attributes(xml, "row"):
            if facts.get("hidden") in ("1", "true") and "r" in facts:
                faded[int(facts["r"])] = "hidden"
    return faded


def _struck_styles(archive: ZipFile) -> set[int]:
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    fonts = re.split(rb"<font[ />]", styles.partition(b"</fonts>")[0])[1:]
    strike = re.compile(rb'<strike(?: val="(?:1|true)")? ?/>')
    struck = {str(number) for number, font in enumerate(fonts) if strike.search(font)}
    formats = _attributes(styles.partition(b"<cellXfs")[2], "xf")
    return {number for number, facts in enumerate(formats) if facts.get("fontId") in struck}
