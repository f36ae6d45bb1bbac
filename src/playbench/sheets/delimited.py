"""Splits CSV and TSV text into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from playbench import disk
from playbench.sheets import words
from playbench.sheets.model import MAX_ROWS, Grid, Line
from playbench.sheets.values import tidy

SEPARATORS = "\t;,|"
_SAVE = "Download or save the sheet itself as CSV, .xlsx or .ods."
_POINTERS = {
    r"version https://git-lfs": "this is a Git LFS pointer, which only says where the real file "
    "is kept. Fetch the file with git lfs pull.",
    r"(?:\.\./)*\.git/annex/|/annex/objects/": "this is a git-annex pointer, which only says where "
    "the real file is kept. Fetch the file with git annex get.",
    r'\{.*"doc_id"|\[InternetShortcut\]': "this is a shortcut to a sheet on the web, and holds no "
    "cards. Give the sheet's link instead.",
}
_NO_TABLES = {
    r"<[!?a-z]+[ >]": f"this is a web page or XML, not a table. {_SAVE}",
    r"\{\\rtf": f"this is a document, not a table. {_SAVE}",
    r'\[\s*\{\s*"|\{\s*"': "this is JSON, not a table. If it lists cards, end its name in .json.",
}


def decoded(data: bytes, grid: Grid) -> str:
    try:
        # DOS programs end a file with Ctrl-Z.
        text, guess = disk.decode(data.removesuffix(b"\x1a"), "strict", "CSV UTF-8")
    except UnicodeDecodeError as error:
        raise grid.error(
            "this is damaged, mixes encodings or is not a card list. Save it as CSV UTF-8, or as "
            ".xlsx.",
            data.count(b"\n", 0, error.start) + 1,
        ) from None
    if found := re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise grid.error(
            f"this holds a control character ({found[0]!r}), so it is damaged or is not a card "
            "list. Playbench reads CSV, TSV, .xlsx and .ods.",
            text.count("\n", 0, found.start()) + 1,
        )
    _refuse(_POINTERS, text, grid)
    if guess:
        grid.note(guess)
    return text.rstrip("\x1a")


def _refuse(starts: dict[str, str], text: str, grid: Grid) -> None:
    for start, what in starts.items():
        if re.match(rf"\s*(?:{start})", text[:400], re.IGNORECASE | re.DOTALL):
            raise grid.error(what)


def load(data: bytes, grid: Grid) -> None:
    text = decoded(data, grid)
    _refuse(_NO_TABLES, text, grid)
    if "\n=======\n" in text and (conflict := re.search(r"^<{7} ", text, re.MULTILINE)):
        raise grid.error(
            "Git left two versions of these rows here. Keep one, and delete the lines of <<<<<<<, "
            "======= and >>>>>>>.",
            text.count("\n", 0, conflict.start()) + 1,
        )
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        grid.separator, text = hint[1], "\n" + text[hint.end() :]
    else:
        grid.separator = _separator(text[:50_000], grid)
        if grid.separator == "," and re.match(r"[^\n;]*;+\n", text):  # saved again with semicolons
            text = "\n".join(line.rstrip(";") for line in text.split("\n"))
    width = 0
    for number, cells in enumerate(_records(text, grid), start=1):
        if any(cells):
            used = len(cells)
            while not cells[used - 1]:
                used -= 1
            width = max(width, used)
            grid.check_size(number, width)
            grid.lines.append(Line(number, [tidy(cell) for cell in cells[: width + 16]]))
        elif number > 25 * MAX_ROWS:  # Excel can save a million empty rows
            grid.check_size(number, width)
    if grid.separator == "|":
        _unframe(grid)


def _separator(sample: str, grid: Grid) -> str:
    """The separator that gives a familiar header, and then the most even rows."""

    def merit(separator: str) -> tuple[bool, int, float]:
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        rows = [row for row in islice(reader, 200) if any(row) and not row[0].startswith("# ")]
        split = [row for row in rows if len(row) > 1]
        if not split:
            return False, 0, 0
        even = Counter(map(len, split)).most_common(1)[0][1] / len(rows)
        familiar = max(words.familiarity(row[:50]) for row in split[:30])
        return even > 0.5 or familiar > 0, familiar, even

    best = max(SEPARATORS, key=merit)
    if merit(best)[0]:
        return best
    return "\t" if grid.path.suffix.lower() == ".tsv" else ","


def _records(text: str, grid: Grid) -> Iterator[list[str]]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text):
            taken.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=grid.separator, skipinitialspace=True, strict=True)
    row = 0
    while True:
        row += 1
        taken.clear()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "limit" in str(error) and len(taken) == 1:
                raise grid.error(
                    f"a cell can hold at most {csv.field_size_limit():,} characters.", row
                ) from None
            yield _typed_by_hand("".join(taken), grid, row)


def _typed_by_hand(record: str, grid: Grid, row: int) -> list[str]:
    """A row whose quotes break the CSV rules, as in: "Lucky" Joe,2."""
    between = re.escape(grid.separator)
    cell = re.compile(rf' *(?:"((?:[^"]|"")*+)" *|([^{between}\n]*))(?:{between}|\n?\Z)')
    cells, at = [], 0
    while at < len(record):
        found = cell.match(record, at)
        if not found or (found[2] and found[2].startswith('"') and found[2].count('"') % 2):
            raise grid.error(
                'a cell opens with a quotation mark (") that is never closed. Close it, or '
                "remove it.",
                row,
            )
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        at = found.end()
    return cells


def _unframe(grid: Grid) -> None:
    """Drop the rule under a Markdown table's header."""
    grid.lines = [
        line for line in grid.lines if not all(re.fullmatch(":?--+:?", c) for c in line.filled)
    ]
