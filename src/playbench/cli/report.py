"""`playbench report`: what is wrong with a game, from thousands of bot games."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from playbench.cli import shared
from playbench.engine.errors import InputError

AnyPlayers = Annotated[
    str | None,
    typer.Option("--players", help="How many play, or all for every table size.", metavar="N|all"),
]
Out = Annotated[
    Path | None,
    typer.Option(
        "--out",
        help="The page to write, or a .json file. Default: GAME-report.html.",
        metavar="PATH",
    ),
]
Csv = Annotated[
    Path | None, typer.Option("--csv", help="Also write a row for each game.", metavar="PATH")
]
Data = Annotated[
    Path | None,
    typer.Option("--data", help="Where people's matches and reviews are kept.", metavar="DIR"),
]
Open = Annotated[
    bool, typer.Option("--open/--no-open", help="Open the page in a browser, on a terminal.")
]


def command(
    game: shared.GameArg,
    players: AnyPlayers = None,
    settings: shared.Set = None,
    bots: shared.Bots = None,
    games: shared.Games = None,
    seed: shared.Seed = 0,
    jobs: shared.Jobs = None,
    training: shared.Training = None,
    cluster: shared.Cluster = None,
    out: Out = None,
    csv: Csv = None,
    data: Data = None,
    browse: Open = True,
    as_json: shared.Json = False,
) -> None:
    """Playtest a game with bots, and say what is wrong with it, on a page with charts.

    Example: playbench report my-game --players 3
    """
    from playbench.playtest.notebook import tables
    from playbench.playtest.people import people
    from playbench.playtest.results import playtest, rules_failed
    from playbench.playtest.study import Plan
    from playbench.playtest.workers import Workers
    from playbench.report.spreadsheet import game_rows
    from playbench.report.terminal import summarise

    variants = tables(game, _count(players), shared.settings(settings))
    rules = variants[0].rules
    if out.is_dir() if out else not as_json:
        version = f"-{variants[0].version}" if len(rules.versions) > 1 else ""
        name = "".join(c if c.isalnum() or c in "._" else "-" for c in f"{rules.id}{version}")
        out = (out or Path()) / f"{name}-report.html"
    _check_outputs(out, csv, rules.files)
    played = people(variants[0], data)
    plan = Plan(None if bots is None else shared.bot_names(bots, ""), games, seed, training)
    with ExitStack() as stack:
        each_game = stack.enter_context(game_rows(csv)) if csv else None
        progress = stack.enter_context(shared.progress())
        workers = stack.enter_context(Workers(jobs, cluster, progress))
        report = playtest(variants, plan, workers, each_game) | {"people": played}
    if out:
        save(report, out)
    if as_json:
        shared.emit_json(report)
    else:
        summarise(report, shared.console())
        print(f"\nThe full report is in {out}" + (f", and each game in {csv}" if csv else ""))
        if browse and out and out.suffix.lower() != ".json":
            show(out)
    if rules_failed(report):
        raise typer.Exit(1)


def _count(players: str | None) -> int | Literal["all"] | None:
    if players and players.strip().lower() == "all":
        return "all"
    try:
        return None if players is None else int(players)
    except ValueError:
        raise InputError(f"--players takes a number or all, not {players!r}.") from None


def _check_outputs(out: Path | None, csv: Path | None, own_files: list[Path]) -> None:
    if csv and csv.is_dir():
        raise InputError(f"--csv takes a file's name, and {csv} is a folder.")
    if out and out.suffix.lower() == ".csv":
        raise InputError("--out takes a page or a .json file. For each game's row, use --csv.")
    if out and csv and out.resolve() == csv.resolve():
        raise InputError("--out and --csv need different files.")
    for path in filter(None, (out, csv)):
        if path.suffix == ".py" or path.resolve() in [file.resolve() for file in own_files]:
            raise InputError(f"The report will not write over {path}, which may be your game's.")
        shared.check_writable(path)


def save(report: dict[str, Any], out: Path) -> None:
    from playbench.report.page import to_html

    is_json = out.suffix.lower() == ".json"
    text = json.dumps(report, indent=2) + "\n" if is_json else to_html(report)
    out.write_text(text, encoding="utf-8", errors="replace")


def show(page: Path) -> None:
    """Open a page for a person at a terminal, but never in a browser that would take it over."""
    import os
    import webbrowser

    windowed = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if sys.stdout.isatty() and windowed:
        webbrowser.open(page.resolve().as_uri())
