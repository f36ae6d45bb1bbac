"""How the cost of reading and printing grows with a card list. Linear growth is a ratio of 10."""

import csv
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import openpyxl  # type: ignore[import-untyped]

from playbench.printing.gather import from_list
from playbench.printing.history import History
from playbench.printing.job import Look
from playbench.printing.pdf import Order, write_pdf
from playbench.sheets.reader import read_list


def write(path: Path, count: int, label: str) -> None:
    rows: list[list[object]] = [["Name", "Type", "Cost", "Power", "Text", "Qty"]]
    rows += [
        [f"{label} {n}", f"Type {n % 5}", n % 9, n % 7, f"Draw **{n}** cards. " * (1 + n % 6), 1]
        for n in range(count)
    ]
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)


def print_list(path: Path) -> None:
    kit = from_list(read_list(path), path, None)
    write_pdf(kit, Look(), Order(), path.with_suffix(".pdf"), History(path.parent))


def seconds(work: Callable[[Path], object], path: Path, count: int) -> float:
    """The least CPU time of three runs, each on new cards so that Typst's cache is no help."""
    times = []
    for run in range(3):
        write(path, count, f"Card {count}.{run}")
        start = time.process_time()
        work(path)
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    jobs: list[tuple[str, Callable[[Path], object], str, int]] = [
        ("Read CSV", read_list, "cards.csv", 500),
        ("Read .xlsx", read_list, "cards.xlsx", 500),
        ("Print", print_list, "cards.csv", 54),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for label, work, file, rows in jobs:
            small, large = (seconds(work, Path(folder, file), n) for n in (rows, rows * 10))
            print(
                f"{label:<11} {rows} rows {small:.3f} s, {rows * 10} rows {large:.3f} s, "
                f"ratio {large / small:.1f}"
            )


if __name__ == "__main__":
    main()
