"""Plays many games and keeps only running totals of how they ended."""

from collections import Counter
from dataclasses import dataclass, field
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
from playbench.playtest.stats.intervals import Mean, wilson
from playbench.workers.runner import Workers

MAX_REASONS = 50  # a reason that holds a score would otherwise grow with the run
OTHER = "other reasons"
SIDES = ("team", "role")
MAX_SIDES = 40


@dataclass
class Totals:
    players: int
    winners: Counter[tuple[int, ...]] = field(default_factory=Counter)  # of finished games
    reasons: Counter[str] = field(default_factory=Counter)
    turns: Mean = field(default_factory=Mean)
    played: Counter[tuple[str, str]] = field(default_factory=Counter)  # by ("team", its name)
    won: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, state: State) -> None:
        result = state.result
        assert result
        self.turns.add(result.turns)
        self.reasons[result.reason] += 1
        if result.finished:
            self.winners[result.winners] += 1
        for side in SIDES:
            for player in state.players:
                if hasattr(player, side):
                    self._add_sides(side, sides(state, side), result.winners)
                    break

    def _add_sides(self, side: str, names: list[str | None], winners: tuple[int, ...]) -> None:
        winning = {names[seat] for seat in winners}
        for name in dict.fromkeys(names):
            if name is not None:
                self.played[side, name] += 1
                self.won[side, name] += name in winning

    def merge(self, other: "Totals") -> None:
        self.turns.merge(other.turns)
        self.winners.update(other.winners)
        for reason, count in other.reasons.items():
            known = reason in self.reasons or len(self.reasons) < MAX_REASONS
            self.reasons[reason if known else OTHER] += count
        for key, count in other.played.items():
            if key in self.played or len(self.played) < MAX_SIDES:
                self.played[key] += count
                self.won[key] += other.won[key]

    def _sides(self, side: str) -> list[dict[str, Any]]:
        rows = sorted(
            (key[1], self.won[key], n) for key, n in self.played.items() if key[0] == side
        )
        return [
            {"name": name, "games": games, "rate": won / games, "interval": wilson(won, games)}
            for name, won, games in rows
        ]

    def to_json(self) -> dict[str, Any]:
        games, winners = self.turns.n, self.winners.items()
        seats = range(self.players)
        wins = [float(sum(Fraction(n, len(w)) for w, n in winners if seat in w)) for seat in seats]
        counts = {
            "shared_rate": sum(n for w, n in winners if len(w) > 1),
            "no_winner_rate": self.winners[()],
            "unfinished_rate": games - self.winners.total(),
        }
        return {
            "games": games,
            "win_share": [won / games for won in wins],
            **{name: count / games for name, count in counts.items()},
            "mean_turns": self.turns.mean,
            **{f"{side}s": self._sides(side) for side in SIDES},
            "endings": [
                {"reason": reason, "rate": count / games, "interval": wilson(count, games)}
                for reason, count in self.reasons.most_common()
            ],
            "intervals": {
                "win_share": [wilson(won, games) for won in wins],
                **{name: wilson(count, games) for name, count in counts.items()},
                "mean_turns": self.turns.interval(),
            },
        }


def _play(run: Run, numbers: range) -> Totals:
    totals = Totals(run.variant.players)
    at_random = set(run.lineup.names) == {"random"}
    play = play_quickly if at_random else partial(play_out, bots=run.lineup.bots())
    for number in numbers:
        if failure := run.attempt(number, play, state := run.start(number)):
            raise GameFailedError(failure)
        totals.add(state)
    return totals


def simulate(
    variant: Variant,
    lineup: Lineup,
    games: int,
    seed: int,
    workers: Workers,
    training: int | None = None,
) -> Totals:
    totals = Totals(variant.players)
    for part in workers.batch(_play, games, Run(variant, lineup, seed, training)):
        totals.merge(part)
    return totals
