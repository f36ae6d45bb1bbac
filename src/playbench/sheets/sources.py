"""Opens a card list of any kind, as one or more sheets of cells."""

import difflib
from pathlib import Path
from typing import Protocol

from playbench.engine.errors import InputError, unknown
from playbench.sheets import delimited, records, words
from playbench.sheets.model import MAX_BYTES, Grid

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", *records.SUFFIXES)
# Files that designers may well give, and that get a better answer than "this is not a game".
REFUSED = (".gsheet", ".numbers", ".docx", ".pdf", ".zip", ".html", ".toml")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHERS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"SQLite format": "a database",
}


class Source(Protocol):
    path: Path
    sheets: list[str]
    shown: list[str]  # the sheets that are not hidden

    def glance(self, name: str) -> list[list[str]]:
        """The filled cells of a sheet's first rows."""

    def grid(self, name: str) -> Grid: ...


class _Text:
    def __init__(self, data: bytes, path: Path) -> None:
        self.path, self._data = path, data
        self.sheets = self.shown = [""]

    def glance(self, name: str) -> list[list[str]]:
        return [line.filled for line in self.grid(name).lines[:30]]

    def grid(self, name: str) -> Grid:
        delimited.load(self._data, grid := Grid(self.path))
        return grid


def open_list(path: Path) -> Source:
    grid = Grid(path)
    if path.name.endswith(".settings.toml"):
        raise grid.error("these are a card list's settings. Give the list that they stand beside.")
    if path.suffix.lower() in (".py", ".html", ".toml"):
        raise grid.error(
            "this is not a card list. Give a CSV, TSV, .xlsx, .ods, JSON or YAML file."
        )
    if path.is_dir():
        raise grid.error("this is a folder, not a card list.")
    if not path.is_file():
        beside = {file.name: file for file in path.parent.glob("*.*")}
        near = difflib.get_close_matches(path.name, beside, n=1)
        raise grid.error("no such file." + (f" Did you mean {beside[near[0]]}?" if near else ""))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise grid.error(f"it cannot be read ({error.strerror}).") from None
    return from_bytes(data, path)


def from_bytes(data: bytes, path: Path) -> Source:
    grid = Grid(path)
    if len(data) > MAX_BYTES:
        raise grid.error(
            f"a card list can be at most {MAX_BYTES // 10**6} MB. Keep pictures in files beside "
            "it, or save it as CSV."
        )
    if is_workbook(data):
        from playbench.sheets.workbook import Workbook

        return Workbook(data, path)
    if path.name.startswith("~$"):
        raise grid.error(f"this is Excel's note that a file is open. Give {path.name[2:]} itself.")
    for start, what in _OTHERS.items():
        if data.startswith(start):
            raise grid.error(f"this is {what}, not a card list. Give a CSV, .xlsx or .ods file.")
    if path.suffix.lower() in records.SUFFIXES:
        return records.Records(data, path)
    return _Text(data, path)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOKS)


def sheet_called(source: Source, wanted: str) -> str:
    """A sheet by its name or its number."""
    if source.sheets == [""]:
        raise Grid(source.path).error(f"this is a text file, so it has no sheet {wanted!r}.")
    for name in source.sheets:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(source.sheets):
        return source.sheets[int(wanted) - 1]
    raise Grid(source.path).error(str(unknown("sheet", wanted, source.sheets)))


def likeliest(source: Source, among: list[str]) -> tuple[str, list[str]]:
    """The sheet that is most like a card list, and the others that have anything on them."""
    if len(among) == 1:
        return among[0], []

    def merit(name: str) -> tuple[int, bool, int]:
        try:
            cells = source.glance(name)
        except InputError:  # too large to be the list, but worth naming
            return 0, False, 1
        table = [row for row in cells if len(row) > 1]
        familiar = max(map(words.familiarity, table), default=0)
        return min(familiar, 4), len(table) > 1, min(sum(map(bool, cells)), 2)

    merits = {name: merit(name) for name in among}
    best = max(among, key=merits.__getitem__)
    return best, [name for name in among if name != best and merits[name][2]]
