"""How the cost of reading and printing grows with a card list. Linear growth is a ratio of 10."""

import csv
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import openpyxl  # type: ignore[import-untyped]

from playbench.printing.gather import from_list
from playbench.printing.history import History
from playbench.printing.job import Look
from playbench.printing.pdf import Order, write_pdf
from playbench.sheets.decks import read_decks

RUNS = 5


def rows(count: int, label: str) -> list[list[object]]:
    found: list[list[object]] = [["Name", "Type", "Cost", "Power", "Text", "Qty"]]
    for n in range(count):
        text = f"Draw **{n}** cards for {label}. " + "Then discard one. " * (n % 6)
        found.append([f"{label}-{n}", f"Type {n % 5}", n % 9, n % 7, text, 1])
    return found


def write(path: Path, sheets: int, count: int, label: str) -> None:
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows(count, label))
        return
    book = openpyxl.Workbook(write_only=True)
    for number in range(sheets):
        sheet = book.create_sheet(f"Deck {number}")
        for row in rows(count, f"{label}.{number}"):
            sheet.append(row)
    book.save(path)


def read(path: Path) -> int:
    return sum(deck.total for deck in read_decks(path).decks)


def print_list(path: Path) -> int:
    kit, out = from_list(read_decks(path)), path.with_suffix(".pdf")
    return write_pdf(kit, Look(), Order(backs="duplex"), out, History(path.parent)).cards


def seconds(work: Callable[[Path], int], path: Path, size: tuple[int, int], run: int) -> float:
    """Processor time, on cards that are all new, so that Typst's cache is no help."""
    write(path, *size, f"Card {run}.{size[0]}")
    start = time.process_time()
    if (cards := work(path)) != size[0] * size[1]:
        raise SystemExit(f"Expected {size[0] * size[1]} cards, and got {cards}.")
    return time.process_time() - start


def main() -> None:
    jobs = [  # a size is so many sheets of so many cards
        ("Read CSV", read, "cards.csv", (1, 500), (1, 5000)),
        ("Read .xlsx", read, "cards.xlsx", (1, 500), (10, 500)),
        ("Print .xlsx", print_list, "cards.xlsx", (1, 50), (10, 50)),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for label, work, file, *sizes in jobs:
            path = Path(folder, file)
            seconds(work, path, (1, 5), RUNS)  # imports and fonts would flatter the ratio
            pairs = [[seconds(work, path, size, run) for size in sizes] for run in range(RUNS)]
            small, large = (statistics.median(times) for times in zip(*pairs, strict=True))
            ratios = sorted(after / before for before, after in pairs)
            print(
                f"{label:<12} {small:.3f} s, ten times the cards {large:.3f} s, ratio "
                f"{statistics.median(ratios):.1f} ({ratios[0]:.1f} to {ratios[-1]:.1f})"
            )


if __name__ == "__main__":
    main()
