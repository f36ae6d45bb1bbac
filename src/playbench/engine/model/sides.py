"""Who plays with whom, and who is ahead."""

import math
from enum import Enum

from playbench.engine.errors import RulesError
from playbench.engine.model.cards import Card
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import REFEREE

MAX_NAME = 120


def side_of(player: Player, attribute: str = "team", eyes: int = REFEREE) -> str | None:
    """The name of a player's team or role, if they have one that these eyes have seen."""
    value = getattr(player, attribute, None)
    if isinstance(value, Pile):
        value = value._cards[-1] if value._cards else None
    hidden = isinstance(value, Secret) or (isinstance(value, Card) and value._pile is not None)
    if value is None or (hidden and not value._seen & eyes):
        return None
    if isinstance(value, Secret):
        value = value._value
    plain = isinstance(value, str | int) and not isinstance(value, Enum)
    name = str(value) if plain else getattr(value, "name", None)
    return name[:MAX_NAME] if isinstance(name, str) and name else None


def sides(state: State, attribute: str = "team") -> list[str | None]:
    return [side_of(player, attribute) for player in state.players]


def teams(state: State) -> list[str | int]:
    """Equal for team mates. A player with no team has their seat for one."""
    return [side_of(player) or player.seat for player in state.players]


def progress_of(state: State, player: Player) -> float:
    """What the game's `progress` says, or else the score."""
    if not state.variant.rules.has_progress:
        return player.score
    counted = state.counts_turns  # only some bots ask, so asking must not change the game
    value = getattr(type(state.game), "progress")(state.game, player)  # noqa: B009
    state.counts_turns = counted
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise RulesError(f"progress(player) must return a number, not {value!r}.")
    return value


def standings(state: State) -> list[float]:
    return [progress_of(state, player) for player in state.players]
