"""Flags of the commands that start a table or read what it has kept."""

from pathlib import Path
from typing import Annotated

import typer

Host = Annotated[
    str,
    typer.Option(
        "--host", help="Where to listen. 0.0.0.0 lets in your network.", metavar="ADDRESS"
    ),
]
Port = Annotated[
    int | None,
    typer.Option(
        "--port", help="Default: the first free one from 8000.", metavar="N", min=0, max=65535
    ),
]
Data = Annotated[
    Path | None,
    typer.Option(
        "--data",
        help="The folder for matches and reviews. Default: PLAYBENCH_DATA, or else your own "
        "folder for application data.",
        metavar="DIR",
    ),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(
        "--public-url", help="The address of a tunnel or proxy that friends use.", metavar="URL"
    ),
]
Browser = Annotated[
    bool | None,
    typer.Option(
        "--browser/--no-browser", help="Open a browser. Default: when run from a terminal."
    ),
]
