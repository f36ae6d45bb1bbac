"""Plays a batch of games under observation. A game that fails is counted, not fatal."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from playbench.bots.lineup import Lineup
from playbench.engine.loading.variant import Variant
from playbench.engine.play.deciders import play_out
from playbench.playtest.measuring.alliances import unite
from playbench.playtest.measuring.holes import Example, Hole
from playbench.playtest.measuring.observer import CloseObserver, Observer
from playbench.playtest.measuring.runs import GameId, Run, attempt
from playbench.playtest.measuring.tally import Tally
from playbench.workers.runner import Workers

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
    begun: int = 0  # games, so that more can follow

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.lineup.names))

    def game(self, number: int | None) -> GameId | None:
        return None if number is None else GameId(self.lineup.names, self.seed, number)

    @property
    def run(self) -> Run:
        return Run(self.variant, self.lineup, self.seed, self.training)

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
        """So many more. It stops early if they run much longer than the `steps` expected."""
        setting = (self.run, closely, each_game is not None, self.begun)
        self.begun += games
        label = label or f"Playing {' and '.join(self.names)} bots"
        for tally, rows in workers.batch(_play, games, *setting, label=label):
            self.tally.merge(tally)
            if each_game:
                for row in rows:
                    each_game(row)
            if self.tally.hangs >= MAX_HANGS or self.tally.steps > OVERRUN * steps * self.begun:
                workers.progress(label, games, games)
                break
        unite(self.tally)
        return self


def _play(
    run: Run, closely: bool, with_rows: bool, first: int, numbers: range
) -> tuple[Tally, list[Row]]:
    tally, rows, bots, variant = Tally(), [], run.lineup.bots(), run.variant
    at_random = set(run.lineup.names) == {"random"}
    for number in range(first + numbers.start, first + numbers.stop):
        state = run.start(number)
        observer = CloseObserver(state, at_random) if closely else Observer(state)
        if failure := run.attempt(number, play_out, state, bots, observer):
            example = Example(state.turn, number, answers=len(state.answers))
            tally.fail(Hole(failure, example=example))
            if with_rows:
                failed = {"finished": False, "reason": f"{failure.kind}: {failure.message}"}
                rows.append({"game": number, "players": variant.players, **failed})
            if failure.kind == "never-ends":
                tally.hangs += 1
                break
        elif result := state.result:
            tally.games, tally.number = tally.games + 1, number
            observer.count(tally, result)
            if with_rows:
                rows.append(observer.row(number, result))
        tally.steps += 1 + state.turn + len(state.answers)

    def note_traits() -> None:
        tally.simultaneous, tally.endings = variant.simultaneous, variant.endings

    if tally.games and not tally.hangs:
        attempt(variant, note_traits)  # finding them out runs the rules, so a worker does it
    return tally, rows
