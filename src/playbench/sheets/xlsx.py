"""What the workbook library does not tell: a sheet's reach, failed formulas and looks."""

import html
import io
import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from playbench.sheets.looks import Looks
from playbench.sheets.model import MAX_COLUMNS, UNCALCULATED, Grid

_YES, _NO = ("1", "true"), ("0", "false", "none")
_TAGS = {"b": "b", "i": "i", "u": "u", "s": "strike"}
# The formats that a file gives only by number. The short dates differ by country, and are left out.
_FORMATS = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)", 9: "0%", 10: "0.00%", 11: "0.00E+00",
    12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)", 41: "#,##0;(#,##0);-",
    42: "$#,##0;($#,##0);$-", 43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;($#,##0.00);$-",
    45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
}  # fmt: skip
_PLACE = rb'<(?:\w+:)?c [^>]{0,200}?\br="([A-Z]{1,3})(\d{1,7})"'
_FILLED = re.compile(_PLACE + rb"[^>]{0,200}(?<!/)>(?!</)")
_FORMULA = re.compile(
    _PLACE + rb"[^>]{0,200}(?<!/)>(<f[^>]*/>|<f[^>]*>[^<]*</f>)?(?:<v>([^<]*)</v>|<v ?/>)?</c>"
)


def _attributes(xml: bytes, tag: str) -> Iterator[dict[str, str]]:
    for found in re.finditer(rf"<(?:\w+:)?{tag} ([^<>]*)>", xml.decode("utf-8", "replace")):
        pairs = re.findall(r'(\w{1,40})="([^"]*)"', found[1])
        yield {name: html.unescape(value) for name, value in pairs}


def sheet_file(archive: ZipFile, name: str) -> str:
    """The name of a sheet's own file, or nothing if this is not an .xlsx."""
    try:
        sheets = _attributes(archive.read("xl/workbook.xml"), "sheet")
        wanted = {sheet["name"]: sheet["id"] for sheet in sheets}[name]
        return _links(archive, "xl/workbook.xml")[wanted]
    except KeyError:
        return ""


def part(archive: ZipFile, file: str) -> bytes:
    try:
        return archive.read(file)
    except KeyError:
        return b""


def _links(archive: ZipFile, file: str) -> dict[str, str]:
    folder, name = posixpath.split(file)
    links = _attributes(part(archive, f"{folder}/_rels/{name}.rels"), "Relationship")
    return {
        link["Id"]: posixpath.normpath(posixpath.join("/", folder, link["Target"]))[1:]
        for link in links
    }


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


def hidden_rows(xml: bytes) -> list[int]:
    rows = _attributes(xml, "row") if b" hidden=" in xml else ()
    return [int(row["r"]) for row in rows if row.get("hidden") in _YES and "r" in row]


def _tags(font: Element | None) -> str:
    found = {
        tag: None if font is None else font.find(f"{{*}}{name}") for tag, name in _TAGS.items()
    }
    return "".join(t for t, e in found.items() if e is not None and e.get("val") not in _NO)


class Styles:
    """What all the sheets of a workbook share."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        styles = fromstring(part(archive, "xl/styles.xml") or b"<none/>")
        own = styles.iterfind("{*}numFmts/{*}numFmt")
        codes = _FORMATS | {int(e.get("numFmtId", 0)): e.get("formatCode", "") for e in own}
        fonts = dict(enumerate(map(_tags, styles.iterfind("{*}fonts/{*}font"))))
        self.cells = {
            str(number): (
                codes.get(int(style.get("numFmtId", 0)), ""),
                "s" * ("s" in fonts.get(int(style.get("fontId", 0)), "")),
            )
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }
        texts = part(archive, "xl/sharedStrings.xml")
        shared = fromstring(texts).iterfind("{*}si") if b"rPr" in texts else ()
        self.texts = {
            str(n): text for n, text in enumerate(shared) if text.find("{*}r") is not None
        }

    def looks(self, file: str, xml: bytes) -> Looks:
        looks = Looks()
        for column in _attributes(xml.partition(b"sheetData")[0], "col"):
            if column.get("hidden") in _YES:
                last = min(int(column["max"]), MAX_COLUMNS)
                looks.hidden.update(range(int(column["min"]) - 1, last))
        drawings = (each for each in _links(self.archive, file).values() if "/drawings/" in each)
        drawn = any(
            "/media/" in each for d in drawings for each in _links(self.archive, d).values()
        )
        looks.pictures = drawn or b' vm="' in xml or b"IMAGE(" in xml
        for _, element in iterparse(io.BytesIO(xml)):
            if element.tag.endswith("}c") and len(element):
                self._read(element, looks)
            elif element.tag.endswith("}row"):
                element.clear()
        return looks

    def _read(self, cell: Element, looks: Looks) -> None:
        if not (at := re.fullmatch(rb"([A-Z]{1,3})(\d{1,7})", cell.get("r", "").encode())):
            return
        place = int(at[2]) - 1, _column(at[1]) - 1
        code, struck = self.cells.get(cell.get("s", "0"), ("", ""))
        text = cell.find("{*}is")
        if cell.get("t") == "s":
            text = self.texts.get(cell.findtext("{*}v", ""))
        if text is not None and (runs := text.findall("{*}r")):
            fonts = [run.find("{*}rPr") for run in runs]
            looks.runs[place] = [
                (run.findtext("{*}t", ""), struck if font is None else _tags(font))
                for run, font in zip(runs, fonts, strict=True)
            ]
        elif struck:
            looks.struck.add(place)
        if code:
            looks.formats[place] = code
