"""Each library game's lines of code, and its random games a second of CPU."""

import argparse
import ast
import statistics
import time
from pathlib import Path

from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.play.deciders import play_random

SHORT = 150


def span(node: ast.stmt | ast.expr) -> set[int]:
    return set(range(node.lineno, (node.end_lineno or node.lineno) + 1))


def lines_of_code(file: Path) -> tuple[int, int]:
    """Lines that are not blank, a comment or a docstring: all, and those outside any strategy."""
    source = file.read_text("utf-8")
    lines = enumerate(map(str.strip, source.splitlines()), 1)
    code = {number for number, line in lines if line and not line.startswith("#")}
    strategies: set[int] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            if ast.get_docstring(node):
                code -= span(node.body[0])
            for decorator in getattr(node, "decorator_list", []):
                if ast.unparse(decorator) == "strategy" and isinstance(node, ast.FunctionDef):
                    strategies |= span(decorator) | span(node)
    return len(code), len(code - strategies)


def speed(variant: Variant, seconds: float) -> str:
    """Games a second with a 95% interval, and the games timed."""
    from scipy.stats import t

    play_random(variant, derive(1, 0))  # reads the card lists
    times: list[float] = []
    start = last = time.process_time()
    while last - start < seconds or len(times) < 10:
        play_random(variant, derive(0, len(times)))
        times.append((now := time.process_time()) - last)
        last = now
    mean, count = statistics.fmean(times), len(times)
    error = t.ppf(0.975, count - 1) * statistics.stdev(times) / count**0.5
    return f"{float(f'{1 / mean:.3g}'):,g} ± {error / mean:.0%} | {count:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default, the whole library")
    parser.add_argument("--seconds", type=float, default=1, help="CPU time for each game")
    given = parser.parse_args()
    print("| Game | Lines | Without strategies | Random games a second | Games timed |")
    print("|---|--:|--:|--:|--:|")
    sizes = []
    for game in given.games or library():
        variant = load(game)
        whole, bare = lines_of_code(variant.rules.file)
        sizes.append((whole, bare))
        print(f"| `{game}` | {whole} | {bare} | {speed(variant, given.seconds)} |", flush=True)
    short, short_when_bare = (sum(n < SHORT for n in column) for column in zip(*sizes, strict=True))
    print(
        f"\nUnder {SHORT} lines: {short} of {len(sizes)}, or {short_when_bare} without strategies."
    )


if __name__ == "__main__":
    main()
