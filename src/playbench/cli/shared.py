"""Flags and output that every command shares."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from playbench.engine.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console

    from playbench.engine.loading.variant import Variant

JSON_FORMAT = 1
MAX_GAMES = 100_000_000
MAX_TRAINING = 1_000_000_000
MAX_JOBS = 61  # as in workers.runner, which is too slow to import for --help

_json_out: ContextVar[TextIO] = ContextVar("json_out")

GameArg = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A library id, a rules file or a folder, with an optional @version."
    ),
]
Players = Annotated[int | None, typer.Option("--players", help="How many play.", metavar="N")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", help="Change one of the game's options.", metavar="NAME=VALUE"),
]
Bots = Annotated[
    str | None,
    typer.Option(
        "--bots",
        help="Who plays, by seat: random, trained, search, search:PLAYOUTS or one of the game's "
        "strategies. One name fills every seat.",
        metavar="A,B",
    ),
]
Games = Annotated[
    int | None, typer.Option("--games", help="How many games.", metavar="N", min=1, max=MAX_GAMES)
]
Seed = Annotated[
    int, typer.Option("--seed", help="The same seed gives the same games.", metavar="N")
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", help="Processes to use. Default: every core.", metavar="N", min=1, max=MAX_JOBS
    ),
]
Training = Annotated[
    int | None,
    typer.Option(
        "--training",
        help="Decisions that the trained bot learns from. Default: about 30 seconds' worth.",
        metavar="N",
        min=1,
        max=MAX_TRAINING,
    ),
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", help="Play on a Dask cluster's workers.", metavar="ADDRESS"),
]
Out = Annotated[Path | None, typer.Option("--out", help="Where to write.", metavar="PATH")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]


def settings(pairs: list[str] | None) -> dict[str, str]:
    """The `--set` flags by name."""
    found = {}
    for pair in pairs or []:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, as in --set target=50, not {pair!r}.")
        found[name.strip()] = value.strip()
    return found


def variant(
    game: str, players: int | None, pairs: list[str] | None, warn: bool = True
) -> "Variant":
    """What GAME, `--players` and `--set` name together. `warn` tells of its card lists' faults."""
    from playbench.engine.loading.loader import load
    from playbench.sheets import display
    from playbench.workers.watchdog import guard

    with guard():
        found = load(game, players=players, options=settings(pairs))
    if warn:
        display.warn(found.rules)
    return found


def bot_names(bots: str | None) -> list[str] | None:
    """The `--bots` flag as a list."""
    return None if bots is None else [name.strip() for name in bots.split(",")]


def check_writable(out: Path | None) -> None:
    """Refuse a bad `--out` file before the work starts, not after it."""
    if out and out.is_dir():
        raise InputError(f"--out takes a file's name, and {out} is a folder.")
    if out and out.suffix == ".py":
        raise InputError(f"--out will not write over Python code: {out}.")
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def only_json() -> Iterator[None]:
    """Keep standard output for `emit_json`, whatever the designer's rules print."""
    token = _json_out.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _json_out.reset(token)


def emit_json(content: dict[str, Any]) -> None:
    text = json.dumps({"format": JSON_FORMAT, **content}, indent=2, allow_nan=False)
    print(text, file=_json_out.get(sys.stdout), flush=True)


def console() -> "Console":
    """Standard output, where square brackets and colons in users' text stay as they are."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """Bars on standard error. Call what this yields with a label, the work done and its total."""
    if not sys.stderr.isatty():
        yield lambda label, done, total: None
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as shown:
        tasks: dict[str, bars.TaskID] = {}

        def advance(label: str, done: int, total: int) -> None:
            if label not in tasks:
                tasks[label] = shown.add_task(label)
            shown.update(tasks[label], completed=done, total=total, visible=done < total)

        yield advance
