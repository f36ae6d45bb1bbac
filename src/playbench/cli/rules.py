"""`playbench rules`: a game's rulebook, versions, options and strategies."""

import sys
from typing import TYPE_CHECKING, Any

from playbench import disk
from playbench.cli import shared

if TYPE_CHECKING:
    from playbench.engine.loading.variant import Variant


def command(game: shared.GameArg, as_json: shared.Json = False) -> None:
    """Show a game's rulebook, and the versions, options and strategies that it offers.

    Example: playbench rules my-game
    """
    from rich.markdown import Markdown
    from rich.table import Table

    from playbench.engine.words import span

    variant = shared.variant(game, None, None)
    rules, options = variant.rules, _options(variant)
    book, guess = disk.decode(rules.rulebook.read_bytes()) if rules.rulebook else (None, "")
    if guess:
        print(f"{rules.rulebook}: {guess}", file=sys.stderr)
    if as_json:
        shared.emit_json(
            {
                **rules.summary(),
                "version": variant.version,
                "options": options,
                "strategies": list(rules.strategies),
                "rulebook": book,
            }
        )
        return
    out = shared.console()
    out.print(Markdown(book or f"# {rules.title}\n\n{rules.blurb}"), width=min(out.width, 100))
    out.print(f"\nPlayers: {span(rules.seats)}")
    out.print(f"Versions: {', '.join(rules.versions)}")
    if rules.strategies:
        out.print(f"Strategies, for --bots: {', '.join(rules.strategies)}")
    out.print(f"Rules file: {rules.file}", soft_wrap=True)
    if options:
        table = Table("Option, for --set", f"In {variant.version}", "Takes", "Meaning", box=None)
        table.pad_edge, table.columns[0].no_wrap = False, True
        for option in options:
            table.add_row(option["name"], str(option["value"]), option["takes"], option["help"])
        out.print("", table)


def _options(variant: "Variant") -> list[dict[str, Any]]:
    from playbench.engine.loading.variant import describe_choices
    from playbench.engine.model.frozen import plain

    return [
        {
            "name": name,
            "value": plain(variant.options[name]),
            "takes": describe_choices(option.choices) if option.choices else "",
            "help": option.help,
        }
        for name, option in variant.rules.options.items()
    ]
