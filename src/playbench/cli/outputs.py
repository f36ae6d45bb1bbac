"""Where the playtest commands write their pages, and how they hand them over."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from playbench import disk
from playbench.cli import shared
from playbench.engine.errors import InputError

if TYPE_CHECKING:
    from playbench.playtest.reporting.model import Document

AnyPlayers = Annotated[
    str | None,
    typer.Option("--players", help="How many play, or all for every table size.", metavar="N|all"),
]
Page = Annotated[
    Path | None,
    typer.Option(
        "--out",
        help="The page to write, or a .json file. Default: a page named after the game.",
        metavar="PATH",
    ),
]
Open = Annotated[
    bool, typer.Option("--open/--no-open", help="Open the page in a browser, on a terminal.")
]


def count(players: str | None) -> int | Literal["all"] | None:
    if players and players.strip().lower() == "all":
        return "all"
    try:
        return None if players is None else int(players)
    except ValueError:
        raise InputError(f"--players takes a number or all, not {players!r}.") from None


def check_free(path: Path, inputs: Iterable[Path]) -> None:
    if path.suffix == ".py" or path.resolve() in [file.resolve() for file in inputs]:
        raise InputError(f"Playbench will not write over {path}, which may be your game's.")
    shared.check_writable(path)


def destination(out: Path | None, as_json: bool, name: str, inputs: Iterable[Path]) -> Path | None:
    """The file for `--out`, checked before the work starts. With `--json` there need be none."""
    if out.is_dir() if out else not as_json:
        safe = "".join(c if c.isalnum() or c in "._" else "-" for c in name)
        out = (out or Path()) / f"{safe}.html"
    if out and out.suffix.lower() == ".csv":
        raise InputError(
            "--out takes a page or a .json file. For each game's row, use --csv on report."
        )
    if out:
        check_free(out, inputs)
    return out


def save(result: "Document", out: Path) -> None:
    from playbench.report.page import to_html

    is_json = out.suffix.lower() == ".json"
    text = json.dumps(result.to_json(), indent=2) + "\n" if is_json else to_html(result)
    disk.write(out, text)


def show(page: Path | None) -> None:
    """Open a page for a person at a terminal, but never in a browser that would take it over."""
    import os
    import webbrowser

    windowed = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if page and page.suffix.lower() != ".json" and sys.stdout.isatty() and windowed:
        webbrowser.open(page.resolve().as_uri())


def deliver(result: "Document", out: Path | None, as_json: bool, browse: bool) -> None:
    """Save and print a comparison, a sweep or a tuning."""
    from playbench.report import what_if_terminal

    if out:
        save(result, out)
    if as_json:
        shared.emit_json(result.to_json())
    else:
        what_if_terminal.SUMMARIES[result.kind](result, shared.console())
        print(f"\nThe full {result.kind} is in {out}")
        if browse:
            show(out)
