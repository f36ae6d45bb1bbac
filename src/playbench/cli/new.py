"""`playbench new`: start a game of your own."""

from pathlib import Path
from typing import Annotated

import typer

from playbench.cli.shared import Json, emit_json
from playbench.engine.errors import InputError
from playbench.engine.words import command_line

_AFTER_A_GAME = """
Change the rules or a list, then try:
  playbench check {game}    finds holes in the rules
  playbench report {game}   playtests it with bots
  playbench play {game}     opens it in your browser
  playbench print {game}    makes a PDF to cut out"""
_AFTER_PROSE = """
The game is blank: rulebook.md has your words, but rules.py has no rules yet.
  1. Read rulebook.md, to see that nothing is missing. From now on, change your rules there.
  2. Open the folder in an AI coding assistant, and say: "Follow AGENTS.md."
     Or write rules.py yourself, with: playbench docs tutorial
  3. See whether the code is your game: playbench examples {game}"""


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
    rulebook: Annotated[
        Path | None,
        typer.Option(
            "--rulebook", help="Your written rules, as .docx, .md or .txt.", metavar="FILE"
        ),
    ] = None,
) -> None:
    """Start a game from your written rules, from a small working game, or from a copy.

    Example: playbench new my-game --rulebook my-rules.docx
    """
    from playbench.cli import starting

    flags = {"--kind": kind, "--from": source, "--rulebook": rulebook}
    if len(given := [flag for flag, value in flags.items() if value is not None]) > 1:
        raise InputError(f"Give either {given[0]} or {given[1]}, not both.")
    folder, rulebook = folder.expanduser(), rulebook and rulebook.expanduser()
    if folder.suffix == ".py":
        raise InputError(f"A game is a folder of files, so leave out .py: {folder.with_suffix('')}")
    if folder.is_file() and not given:
        meant = command_line(["my-game", "--rulebook", folder.as_posix()])
        raise InputError(f"{folder} is a file. If it holds your rules, run: playbench new {meant}")
    starting.check_empty(folder, rulebook)
    version = None
    notices: list[str] = []
    if rulebook is not None:
        files, notices = starting.blank(rulebook, folder)
    elif source is not None:
        files, version = starting.fork(source, folder)
    else:
        files = starting.starter("card" if kind is None else kind, folder)
    files.setdefault(starting.GUIDE, starting.guide())
    starting.write(files, folder)
    if as_json:
        names = [name.as_posix() for name in files]
        emit_json({"folder": str(folder), "files": names, "notices": notices})
        return
    print(f"Wrote {folder}:")
    for name in files:
        print(f"  {name}")
    if notices:
        print(f"\nAbout {rulebook}:", *notices, sep="\n  ")
    if rulebook:
        print(f"\n{starting.title_notice(folder)}")
    game = command_line([folder.as_posix() + (f"@{version}" if version else "")])
    print((_AFTER_PROSE if rulebook else _AFTER_A_GAME).format(game=game))
