"""Plays many games and keeps only running totals of how they ended."""

from fractions import Fraction
from functools import partial
from typing import Any

from playbench.bots.lineup import Lineup
from playbench.engine.inspect import sides
from playbench.engine.loading.failure import GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.state import State
from playbench.engine.play.deciders import play_out, play_quickly
from playbench.playtest.measuring.runs import Run
from playbench.playtest.measuring.tally import SIDES, Tally
from playbench.playtest.stats.intervals import wilson
from playbench.playtest.stats.ratio import Ratios
from playbench.workers.runner import Workers

MAX_REASONS = 50  # a reason that holds a score would otherwise grow with the run
OTHER = "other reasons"
MAX_SIDES = 40


def _count(tally: Tally, state: State) -> None:
    """Only what the result shows, since an observer would cost more than a quick game does."""
    result = state.result
    assert result
    tally.game.slot("turns").add(result.turns)
    tally.reasons.slot(result.reason).add(1)
    if result.finished:
        tally.winners[result.winners] += 1
    for side in SIDES:
        for player in state.players:
            if hasattr(player, side):
                names = sides(state, side)
                winning = {names[seat] for seat in result.winners}
                for name in filter(None, dict.fromkeys(names)):
                    tally.among_winners.slot((side, name)).add(name in winning)
                break


def _play(run: Run, numbers: range) -> Tally:
    tally = Tally()
    at_random = set(run.lineup.names) == {"random"}
    play = play_quickly if at_random else partial(play_out, bots=run.lineup.bots())
    for number in numbers:
        if failure := run.attempt(number, play, state := run.start(number)):
            raise GameFailedError(failure)
        _count(tally, state)
    tally.games = len(numbers)
    return tally


def simulate(
    variant: Variant,
    lineup: Lineup,
    games: int,
    seed: int,
    workers: Workers,
    training: int | None = None,
) -> Tally:
    tally = Tally()
    tally.reasons, tally.among_winners = Ratios(MAX_REASONS, OTHER), Ratios(MAX_SIDES)
    for part in workers.batch(_play, games, Run(variant, lineup, seed, training)):
        tally.merge(part)
    return tally


def _rate(count: float, games: int) -> dict[str, Any]:
    return {"rate": count / games, "interval": wilson(count, games)}


def summary(tally: Tally, players: int) -> dict[str, Any]:
    """The figures that `simulate --json` prints."""
    games, winners, turns = tally.games, tally.winners.items(), tally.game["turns"]
    seats = range(players)
    wins = [float(sum(Fraction(n, len(w)) for w, n in winners if seat in w)) for seat in seats]
    counts = {
        "shared_rate": sum(n for w, n in winners if len(w) > 1),
        "no_winner_rate": tally.winners[()],
        "unfinished_rate": games - tally.winners.total(),
    }
    by_side: dict[str, list[dict[str, Any]]] = {f"{side}s": [] for side in SIDES}
    for (side, name), won in sorted(tally.among_winners.items()):
        row = {"name": name, "games": won.games, **_rate(won.numerator, won.games)}
        by_side[f"{side}s"].append(row)
    reasons = sorted(tally.reasons.items(), key=lambda pair: -pair[1].games)
    length = turns.value - turns.margin, turns.value + turns.margin
    return {
        "games": games,
        "win_share": [won / games for won in wins],
        **{name: count / games for name, count in counts.items()},
        "mean_turns": turns.value,
        **by_side,
        "endings": [{"reason": reason, **_rate(each.games, games)} for reason, each in reasons],
        "intervals": {
            "win_share": [wilson(won, games) for won in wins],
            **{name: wilson(count, games) for name, count in counts.items()},
            "mean_turns": length if games > 1 else None,
        },
    }
