"""A numbered run of games between the same bots, and the one net under each of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from playbench.bots.lineup import Lineup, Progress, line_up
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.chance import derive
from playbench.engine.model.state import State
from playbench.engine.words import command_line
from playbench.workers.child import note
from playbench.workers.watchdog import guard


def attempt(variant: Variant, play: Callable[[], object], replay: str = "") -> Failure | None:
    """How the rules crashed or hung in `play`, if they did. `replay` is the way to see it."""
    note(replay)
    try:
        with guard():
            play()
    except InputError:
        raise
    except Exception as error:
        return replace(Failure.of(error, variant.rules.file), replay=replay)
    return None


def trained(
    variant: Variant,
    names: Sequence[str],
    seed: int,
    training: int | None,
    progress: Progress | None = None,
) -> Lineup | Failure:
    """The bots, trained if need be, or else where the rules hung. Training outlasts crashes."""
    try:
        with guard():
            return line_up(
                variant, names, seed=seed, training=training, progress=progress, forgiving=True
            )
    except GameFailedError as error:
        return error.failure


def bots_label(names: Sequence[str]) -> str:
    """As `--bots` takes them."""
    return names[0] if len(set(names)) == 1 else ",".join(names)


def replay_command(
    variant: Variant, names: Sequence[str], seed: int, number: int, training: int | None = None
) -> str:
    """The command that tells one game of a run again."""
    words = []
    if set(names) != {"random"}:
        words += ["--bots", bots_label(names)]
    if training is not None and "trained" in names:
        words += ["--training", str(training)]
    words += ["--seed", str(seed), "--game", str(number)]
    return f"playbench replay {variant.arguments} {command_line(words)}"


class GameId(NamedTuple):
    """Enough to play one game of a report again."""

    bots: tuple[str, ...]
    seed: int
    number: int


@dataclass(frozen=True)
class Run:
    variant: Variant
    lineup: Lineup
    seed: int
    training: int | None = None

    @cached_property
    def _command(self) -> str:
        return replay_command(self.variant, self.lineup.names, self.seed, 0, self.training)[:-1]

    def replay(self, number: int) -> str:
        return f"{self._command}{number}"

    def start(self, number: int) -> State:
        return self.variant.start(derive(self.seed, number))

    def attempt(self, number: int, play: Callable[..., object], *args: object) -> Failure | None:
        """How game `number` failed, if it did in `play(*args)`."""
        return attempt(self.variant, lambda: play(*args), self.replay(number))
