"""`playbench list`: the library."""

from playbench.cli import shared


def command(as_json: shared.Json = False) -> None:
    """List the library's games, with their players and versions.

    Example: playbench list
    """
    from rich.table import Table

    from playbench.engine.loading.files import LIBRARY, library
    from playbench.engine.loading.loader import read_rules
    from playbench.engine.words import span

    games = [read_rules((LIBRARY / name / "rules.py").resolve()) for name in library()]
    if as_json:
        shared.emit_json({"games": [rules.summary() for rules in games]})
        return
    table = Table(box=None, pad_edge=False)
    table.add_column("Game", style="bold", no_wrap=True)
    table.add_column("Players", no_wrap=True)
    table.add_column("Versions")
    table.add_column("About")
    for rules in games:
        table.add_row(rules.id, span(rules.seats), ", ".join(rules.versions), rules.blurb)
    out = shared.console()
    out.print(table)
    out.print("\nThe first version is the default. Read one with: playbench rules GAME")
