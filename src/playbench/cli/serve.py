import sys
from typing import Annotated

import typer

from playbench.cli import hosting


def command(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME]...", help="The games to offer. Default: the library."),
    ] = None,
    host: hosting.Host = "127.0.0.1",
    port: hosting.Port = None,
    data: hosting.Data = None,
    public_url: hosting.PublicUrl = None,
    browser: hosting.Browser = None,
) -> None:
    """Start a table in the browser, for friends and bots.

    Example: playbench serve my-game --host 0.0.0.0
    """
    from playbench.table.launch import Hosting, serve

    opens = sys.stdout.isatty() if browser is None else browser
    serve(games or [], Hosting(host, port, data, public_url, opens))
