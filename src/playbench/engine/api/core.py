"""The part of a game that every rules file uses. These names cannot be overridden."""

from collections.abc import Callable, Iterable, Mapping
from math import floor
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from playbench.engine.api.asking import (
    nothing_to_choose,
    pose,
    pose_each,
    put,
    put_each,
    vetted,
)
from playbench.engine.api.options import DISTINCT, FEW, USUAL, distinct
from playbench.engine.errors import NameTakenError, RulesError
from playbench.engine.model.chance import PRIME, ROOT
from playbench.engine.model.piles import Hand
from playbench.engine.model.player import Player
from playbench.engine.model.state import MAX_QUESTIONS, State

if TYPE_CHECKING:
    import typing_extensions

    P = typing_extensions.TypeVar("P", bound=Player, default=Player)
else:
    P = TypeVar("P", bound=Player)
T = TypeVar("T")

RESERVED = frozenset({"after", "leaders", "ask", "ask_all", "roll", "end"})


def taken(name: str) -> RulesError:
    return NameTakenError(f"Playbench needs the name {name!r} itself. Give yours another.", name)


class Core(Generic[P]):
    seats: int | range = 2
    versions: Mapping[str, Mapping[str, object]] = {}
    players: list[P]
    _playbench: State

    def setup(self) -> None:
        """Turn zero: lay out the table. It may ask questions, or even end the game."""

    def turn(self, player: P) -> None:
        """One player's turn. It is called seat by seat until the game ends."""
        raise RulesError("A game needs a method turn(self, player).")

    def after(self, player: P) -> P:
        """The next player who is still in, in the direction of play."""
        state = self._playbench
        return self.players[state.seat_after(state.seat_of(player))]

    def leaders(self, key: Callable[[P], Any] | None = None) -> list[P]:
        """Of those still in, the players with the highest key, by default their score."""
        players, out = self.players, self._playbench.out
        if out:
            players = [player for player in players if player.seat not in out] or players
        found: list[P] = []
        best: Any = None
        for player in players:
            value = player.score if key is None else key(player)
            if not found or value > best:
                found, best = [player], value
            elif value == best:
                found.append(player)
        return found

    def ask(self, player: P, prompt: str, options: Iterable[T]) -> T:
        """Ask one player, and return the option that they choose."""
        state = self._playbench
        streams = state.quick
        if streams is None:
            return put(state, pose(state, player, prompt, options))  # type: ignore[no-any-return]
        # Bulk random play spends most of its time here, so nothing is built or called.
        try:
            seat = player.seat
            new = options != USUAL[prompt] and (
                type(options) is not list or len(options) > FEW or tuple(options) not in DISTINCT
            )
        except Exception:
            new = True
        if new:
            options = vetted(state, player, prompt, options)
        state.asked = asked = state.asked + 1
        if asked > MAX_QUESTIONS:
            state.ran_on()
        streams[seat] = x = streams[seat] * ROOT % PRIME or 1
        return options[x % len(options)]  # type: ignore[arg-type,index,no-any-return]

    def ask_all(self, prompt: str, options: Mapping[P, Iterable[T]]) -> dict[P, T]:
        """Ask several players at once. Nobody sees an answer until all are in."""
        state = self._playbench
        streams = state.quick
        if streams is None or type(options) is not dict or [*options] != state.players:
            answers = put_each(state, pose_each(state, prompt, options, "sealed"))
            return {player: answers[player] for player in options}
        state.asked = asked = state.asked + 1
        if asked > MAX_QUESTIONS:
            state.ran_on()
        answers, seat = {}, 0
        for player in options:
            offered = options[player]
            if type(offered) is Hand and offered._unlike and offered._label.owner == seat:
                choices: list[Any] = offered._cards
            else:
                choices = distinct(state, seat, offered)
            if not choices:
                raise nothing_to_choose(player, prompt)
            streams[seat] = x = streams[seat] * ROOT % PRIME or 1
            answers[player] = choices[x % len(choices)]
            seat += 1  # noqa: SIM113
        return answers

    def roll(self, sides: int, *, by: P | None = None, reason: str = "") -> int:
        """Roll one die, for everyone to see. `by` says whose it is, and `reason` what it is for.

        A reason follows "Ada rolls 4", as in reason="to move".
        """
        state = self._playbench
        if type(sides) is not int or sides < 1:
            raise RulesError(f"A die has a whole number of sides, at least 1, not {sides!r}.")
        random = state.random
        value = floor(random() * sides) + 1
        if state.watcher:
            if state.loaded_dice:
                value = state.loaded(range(1, sides + 1))
            state.watcher.rolled(sides, value, None if by is None else state.seat_of(by), reason)
        return value

    def end(self, *winners: P, reason: str = "") -> NoReturn:
        """End the game now. With no winners nobody won; several share the win."""
        state = self._playbench
        if winners and isinstance(winners[0], (list, tuple)):
            raise RulesError("Put a star before a list of winners: self.end(*winners).")
        if len(winners) == 1:
            raise state.ending((state.seat_of(winners[0]),), str(reason))
        raise state.ending(tuple(sorted({*map(state.seat_of, winners)})), str(reason))
