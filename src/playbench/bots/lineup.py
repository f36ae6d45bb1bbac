"""Turns the names in `--bots` into players."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from playbench.engine.errors import InputError, unknown
from playbench.engine.loading.variant import Variant
from playbench.engine.play.deciders import Bot, RandomBot
from playbench.engine.play.strategies import StrategyBot
from playbench.engine.words import counted

if TYPE_CHECKING:
    from playbench.bots.training.model import Trained

Progress = Callable[[str, int, int], None]

BUILT_IN = ("random", "trained", "search")
MAX_PLAYOUTS = 1_000_000


@dataclass(frozen=True)
class Lineup:
    """Who sits where. It pickles, so workers can make their own bots."""

    names: tuple[str, ...]
    policy: "Trained | None" = None  # what the trained seats play by

    def bots(self) -> list[Bot]:
        """A fresh bot for each seat."""
        return [self._bot(name) for name in self.names]

    def _bot(self, name: str) -> Bot:
        if name == "random":
            return RandomBot()
        if name == "trained":
            from playbench.bots.trained.bot import TrainedBot

            assert self.policy
            return TrainedBot(self.policy)
        kind, _, playouts = name.partition(":")
        if kind == "search":
            from playbench.bots.search import SearchBot

            return SearchBot(int(playouts)) if playouts else SearchBot()
        return StrategyBot(name, RandomBot())


def bot_names(variant: Variant) -> list[str]:
    """Every bot that can play this game."""
    return list(dict.fromkeys([*BUILT_IN, *variant.rules.strategies]))


def _checked(variant: Variant, name: str) -> str:
    kind, colon, playouts = name.strip().partition(":")
    if kind == "search" and colon:
        readable = playouts.isascii() and playouts.isdigit() and len(playouts) < 10
        if not readable or not 1 <= int(playouts) <= MAX_PLAYOUTS:
            raise InputError(
                f"search takes from 1 to {MAX_PLAYOUTS:,} playouts, as in search:200, "
                f"not {playouts!r}."
            )
        return f"search:{int(playouts)}"
    # A strategy's method is written with underscores, and its bot with hyphens.
    if (spelt := name.strip().replace("_", "-")) not in bot_names(variant):
        raise unknown(f"bot for {variant.rules.id} called", name, bot_names(variant))
    return spelt


def seated(variant: Variant, names: Sequence[str]) -> tuple[str, ...]:
    """A checked name for each seat. Nothing is trained."""
    checked = tuple(_checked(variant, name) for name in names)
    if len(checked) not in (1, variant.players):
        raise InputError(
            f"{len(checked)} bots cannot fill {counted(variant.players, 'seat')}. "
            "Name one for each seat, or one for all."
        )
    return checked * (variant.players // len(checked))


def line_up(
    variant: Variant,
    names: Sequence[str],
    *,
    seed: int = 0,
    training: int | None = None,
    progress: Progress | None = None,
    forgiving: bool = False,
) -> Lineup:
    """Check the names, one a seat or one for all, and train if the cache has no answer.

    Rules that crash in training raise `GameFailedError`. With `forgiving`, training goes on.
    """
    seats = seated(variant, names)
    if "trained" not in seats:
        return Lineup(seats)
    from playbench.bots.trained.cache import policy_for

    return Lineup(seats, policy_for(variant, seed, training, progress, forgiving))
