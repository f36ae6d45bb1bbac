"""Plays many games and keeps only running totals of how they ended."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from playbench.bots.lineup import Lineup
from playbench.engine.chance import derive
from playbench.engine.errors import InputError
from playbench.engine.failure import Failure, GameFailedError
from playbench.engine.playing import play_out, play_random
from playbench.engine.state import Result
from playbench.engine.variant import Variant
from playbench.playtest.check.hangs import guard
from playbench.playtest.intervals import Mean, wilson
from playbench.playtest.workers import Workers

MAX_REASONS = 50  # a reason that holds a score would otherwise grow with the run
OTHER = "other reasons"


def replay_command(
    variant: Variant, names: Sequence[str], seed: int, number: int, training: int | None = None
) -> str:
    """The command that tells one game of a run again."""
    words = []
    if set(names) != {"random"}:
        words += ["--bots", names[0] if len(set(names)) == 1 else ",".join(names)]
    if training is not None and "trained" in names:
        words += ["--training", str(training)]
    words += ["--seed", str(seed), "--game", str(number)]
    return f"playbench replay {variant.arguments} {shlex.join(words)}"


def failed(
    error: BaseException,
    variant: Variant,
    names: Sequence[str],
    seed: int,
    number: int,
    training: int | None = None,
) -> GameFailedError:
    """What the rules raised, with the designer's line and the way to see it happen."""
    replay = replay_command(variant, names, seed, number, training)
    return GameFailedError(replace(Failure.of(error, variant.rules.file), replay=replay))


@dataclass
class Totals:
    players: int
    winners: Counter[tuple[int, ...]] = field(default_factory=Counter)  # of finished games
    reasons: Counter[str] = field(default_factory=Counter)
    turns: Mean = field(default_factory=Mean)

    def add(self, result: Result) -> None:
        self.turns.add(result.turns)
        self.reasons[result.reason] += 1
        if result.finished:
            self.winners[result.winners] += 1

    def merge(self, other: "Totals") -> None:
        self.turns.merge(other.turns)
        self.winners.update(other.winners)
        for reason, count in other.reasons.items():
            known = reason in self.reasons or len(self.reasons) < MAX_REASONS
            self.reasons[reason if known else OTHER] += count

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


def _play(
    variant: Variant, lineup: Lineup, seed: int, training: int | None, numbers: range
) -> Totals:
    totals = Totals(variant.players)
    bots = None if set(lineup.names) == {"random"} else lineup.bots()
    try:
        with guard(variant.rules.file):
            for number in numbers:
                if bots is None:
                    totals.add(play_random(variant, derive(seed, number)))
                else:
                    totals.add(play_out(variant.start(derive(seed, number)), bots))
    except InputError:
        raise
    except Exception as error:
        raise failed(error, variant, lineup.names, seed, number, training) from None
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
    for part in workers.batch(_play, games, variant, lineup, seed, training):
        totals.merge(part)
    return totals
