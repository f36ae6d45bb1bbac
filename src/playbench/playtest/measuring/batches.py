"""Plays a batch of games under observation. A game that fails is counted, not fatal."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from playbench.bots.lineup import Lineup
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.play.deciders import play_out
from playbench.playtest.measuring.alliances import unite
from playbench.playtest.measuring.observer import CloseObserver, Observer
from playbench.playtest.measuring.simulation import replay_command
from playbench.playtest.measuring.tally import Broken, Tally
from playbench.workers import isolation
from playbench.workers.runner import Workers
from playbench.workers.watchdog import guard

MAX_HANGS = 2  # each costs seconds, so a batch stops there
OVERRUN = 1.25

Row = dict[str, Any]


@dataclass
class Batch:
    """Games between the same bots, and their totals."""

    variant: Variant
    lineup: Lineup
    seed: int
    training: int | None = None
    tally: Tally = field(default_factory=Tally)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.lineup.names))

    def replay(self, number: int | None) -> str | None:
        if number is None:
            return None
        return replay_command(self.variant, self.lineup.names, self.seed, number, self.training)

    def play(
        self,
        games: int,
        workers: Workers,
        *,
        closely: bool = True,
        each_game: Callable[[Row], None] | None = None,
        label: str = "",
        steps: float = math.inf,
    ) -> "Batch":
        """It stops early if the games run much longer than the `steps` expected of each."""
        setting = (self.variant, self.lineup, self.seed, closely, each_game is not None)
        label = label or f"Playing {' and '.join(self.names)} bots"
        for tally, rows in workers.batch(_play, games, *setting, label=label):
            self.tally.merge(tally)
            if each_game:
                for row in rows:
                    each_game(row)
            if self.tally.hangs >= MAX_HANGS or self.tally.steps > OVERRUN * steps * games:
                workers.progress(label, games, games)
                break
        unite(self.tally)
        return self


def _play(
    variant: Variant, lineup: Lineup, seed: int, closely: bool, with_rows: bool, numbers: range
) -> tuple[Tally, list[Row]]:
    tally, rows, bots = Tally(), [], lineup.bots()
    at_random = set(lineup.names) == {"random"}
    for number in numbers:
        isolation.note(variant, lineup.names, seed, number)
        state = variant.start(derive(seed, number))
        observer = CloseObserver(state, at_random) if closely else Observer(state)
        try:
            with guard(variant.rules.file):
                result = play_out(state, bots, observer)
        except InputError:
            raise
        except Exception as error:
            failure = Failure.of(error, variant.rules.file)
            tally.fail(Broken(failure, 1, number, state.turn + len(state.answers)))
            if with_rows:
                failed = {"finished": False, "reason": f"{failure.kind}: {failure.message}"}
                rows.append({"game": number, "players": variant.players, **failed})
            if failure.kind == "never-ends":
                tally.hangs += 1
                break
        else:
            tally.games, tally.number = tally.games + 1, number
            observer.count(tally, result)
            if with_rows:
                rows.append(observer.row(number, result))
        tally.steps += 1 + state.turn + len(state.answers)
    return tally, rows
