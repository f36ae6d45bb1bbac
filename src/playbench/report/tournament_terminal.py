"""The grid and the sentences that `playbench tournament` prints."""

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from playbench.engine.words import counted, series
from playbench.playtest.reporting.tournament import Cell, Tournament
from playbench.report.terminal import indented, plain

GAP, NARROWEST, WIDEST = 2, 12, 16  # between columns, and of each: an interval must fit


def _figures(cell: Cell) -> list[str]:
    if not (share := cell.share):
        return ["no winner in", counted(cell.played, "game")]
    within = f"{100 * share.low:.1f}-{share.high:.1%}"
    return [f"{share.estimate:.1%}", within, counted(share.sample, "game")]


def _column(found: Tournament, out: Console) -> None:
    who = "plays alone" if found.contest == "solo" else "fills the table, as all win or lose as one"
    out.print(f"Each bot {who}.\n")
    table = Table(box=None, pad_edge=False)
    table.add_column(overflow="fold")
    for heading in ("Wins", "95% interval", "Games"):
        table.add_column(heading, justify="right")
    for cell in found.cells:
        table.add_row(plain(cell.bot), *_figures(cell)[:2], f"{cell.played:,}")
    out.print(table)
    out.print()


def _key(found: Tournament, players: int) -> str:
    rivals = "the column's" if players == 2 else "a table of the column's"
    how = f"The row's bot takes each seat in turn against {rivals}"
    if found.side:
        how += f", and plays for everyone of its {found.side}"
    what = "how often its side wins" if found.side else "its share of the wins"
    evens = {bot: f"{even:.1%}" for bot, even in found.even.items()}
    even = evens[found.bots[0]]
    if len(set(evens.values())) > 1:
        even = series([f"{share} against {bot}" for bot, share in evens.items()])
    return f"{how}. A cell has {what}, the 95% interval and the games. An even match is {even}."


def _grid(found: Tournament, players: int, out: Console) -> None:
    out.print(plain(_key(found, players)))
    cells = {(cell.bot, cell.against): cell for cell in found.cells}
    names = min(WIDEST, max(map(cell_len, found.bots)))
    width = max(NARROWEST, names)
    across = max(1, (out.width - names) // (width + GAP))
    for start in range(0, len(found.bots), across):  # in blocks, so that no figure is cut short
        rivals = found.bots[start : start + across]
        table = Table(box=None, pad_edge=False, padding=(0, 0, 0, GAP))
        table.add_column(width=names, overflow="fold")
        for rival in rivals:
            table.add_column(plain(rival), justify="right", width=width, overflow="fold")
        for bot in found.bots:
            row = [Text("-") for _ in rivals]
            for at, rival in enumerate(rivals):
                if cell := cells.get((bot, rival)):
                    share, *rest = _figures(cell)
                    row[at] = Text.assemble(share, ("\n" + "\n".join(rest), "dim"))
            if rivals != [bot]:
                table.add_row(plain(bot, "bold"), *row)
        out.print()
        out.print(table)
    out.print()
    once = [cell for cell in found.cells if players > 2 or cell.bot < (cell.against or "")]
    if left_out := sum(cell.no_winner for cell in once):
        played = counted(sum(cell.played for cell in once), "game")
        out.print(
            f"Left out, as nobody won or a limit stopped them: {left_out:,} of the {played}.\n"
        )


def summarise(heading: str, found: Tournament, players: int, out: Console) -> None:
    out.print(plain(heading, "bold"))
    out.print()
    if found.contest == "competitive":
        _grid(found, players, out)
    else:
        _column(found, out)
    for sentence in found.sentences:
        out.print(plain(sentence))
    for bot, habits in found.habits.items():
        out.print()
        out.print(plain(f"The {bot} bot plays by priorities, and takes the first that it can:"))
        for habit in habits:
            out.print(indented(out, plain(f"{habit}.")))
