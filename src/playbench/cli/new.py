"""`playbench new`: start a game of your own."""

from pathlib import Path
from typing import Annotated

import typer

from playbench.cli.shared import Json, emit_json
from playbench.engine.errors import InputError
from playbench.engine.words import command_line


def command(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.")],
    kind: Annotated[
        str | None,
        typer.Option("--kind", help="card, dice or board. Default: card.", metavar="KIND"),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--from", help="Copy a library game, or one of your own.", metavar="GAME"),
    ] = None,
    as_json: Json = False,
) -> None:
    """Start from a small working game, with rules, a list, a rulebook and tests.

    Example: playbench new my-game --kind dice
    """
    from playbench.cli import starting

    if kind is not None and source is not None:
        raise InputError("Give either --kind or --from, not both.")
    folder = folder.expanduser()
    if folder.suffix == ".py":
        raise InputError(f"A game is a folder of files, so leave out .py: {folder.with_suffix('')}")
    starting.check_empty(folder)
    if source is None:
        files, version = starting.starter("card" if kind is None else kind, folder), None
    else:
        files, version = starting.fork(source, folder)
    starting.write(files, folder)
    if as_json:
        emit_json({"folder": str(folder), "files": [name.as_posix() for name in files]})
        return
    print(f"Wrote {folder}:")
    for name in files:
        print(f"  {name}")
    game = folder.as_posix() + (f"@{version}" if version else "")
    game = command_line([game])
    print("\nChange the rules or a list, then try:")
    print(f"  playbench check {game}    finds holes in the rules")
    print(f"  playbench report {game}   playtests it with bots")
    print(f"  playbench play {game}     opens it in your browser")
    print(f"  playbench print {game}    makes a PDF to cut out")
