"""`playbench simulate`: who wins, over many games."""

import json
from collections.abc import Sequence
from typing import Any

from playbench import disk
from playbench.cli import shared

GAMES = 1_000
SHOWN_ENDINGS = 8


def command(
    game: shared.GameArg,
    players: shared.Players = None,
    settings: shared.Set = None,
    bots: shared.Bots = None,
    games: shared.Games = None,
    seed: shared.Seed = 0,
    jobs: shared.Jobs = None,
    training: shared.Training = None,
    cluster: shared.Cluster = None,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Play many games, by default 1,000 with random bots, and count who wins.

    Example: playbench simulate my-game --players 3 --games 10000 --bots trained,random,random
    """
    from playbench.bots.lineup import seated
    from playbench.engine.loading.failure import Failure, GameFailedError
    from playbench.engine.loading.files import locate
    from playbench.engine.model.frozen import plain
    from playbench.playtest.measuring.runs import trained
    from playbench.playtest.measuring.simulation import simulate, summary
    from playbench.workers.runner import Workers

    with shared.progress() as progress, Workers(jobs, cluster, progress) as workers:
        workers.try_loading(locate(game)[0])
        variant = shared.variant(game, players, settings)
        shared.check_writable(out)
        task = variant, seated(variant, shared.bot_names(bots) or ["random"]), seed, training
        [lineup] = workers.map(trained, [task], "Getting the bots ready")
        if isinstance(lineup, Failure):
            raise GameFailedError(lineup)
        tally = simulate(variant, lineup, games or GAMES, seed, workers, training)
    found = {
        "game": variant.rules.id,
        "version": variant.version,
        "players": variant.players,
        "options": plain(variant.options),
        "bots": list(lineup.names),
        "seed": seed,
        **summary(tally, variant.players),
    }
    if out:
        text = json.dumps({"format": shared.JSON_FORMAT, **found}, indent=2)
        disk.write(out, text + "\n")
    if as_json:
        shared.emit_json(found)
    else:
        _describe(variant.rules.title, found)


def _describe(title: str, found: dict[str, Any]) -> None:
    from rich.table import Table

    from playbench.engine.words import counted
    from playbench.report.terminal import plain

    intervals = found["intervals"]
    table = Table("", "Share", "95% interval", box=None, pad_edge=False)
    table.columns[1].justify = table.columns[2].justify = "right"

    def share(label: str, value: float, interval: Sequence[float]) -> None:
        table.add_row(plain(label), f"{value:.1%}", f"{interval[0]:.1%} to {interval[1]:.1%}")

    for seat, bot in enumerate(found["bots"]):
        label = f"Seat {seat + 1} ({bot}) wins"
        share(label, found["win_share"][seat], intervals["win_share"][seat])
    for side in ("team", "role"):
        for each in found[f"{side}s"]:
            some = f", in its {each['games']:,} games" * (each["games"] < found["games"])
            share(f"The {side} {each['name']} wins{some}", each["rate"], each["interval"])
    for key, label in (
        ("shared_rate", "The win is shared"),
        ("no_winner_rate", "Nobody wins"),
        ("unfinished_rate", "Unfinished"),
    ):
        share(label, found[key], intervals[key])
    table.add_row()
    for ending in found["endings"][:SHOWN_ENDINGS]:
        share(f"Ends: {ending['reason'] or 'no reason given'}", ending["rate"], ending["interval"])

    out, turns = shared.console(), intervals["mean_turns"]
    setting = f"{counted(found['players'], 'player')}, {counted(found['games'], 'game')}"
    out.print(f"{title} ({found['version']}), {setting}\n", style="bold")
    out.print(table)
    within = f" ({turns[0]:,.1f} to {turns[1]:,.1f})" if turns else ""
    out.print(f"\nA game lasts {found['mean_turns']:,.1f} turns on average{within}.")
    if found["shared_rate"]:
        whole = ", and counts in full for a team or role" * bool(found["teams"] or found["roles"])
        out.print(f"A shared win is split evenly among its seats{whole}.")
