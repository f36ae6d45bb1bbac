"""A game's helpers. None calls another through `self`, so a designer may reuse any name."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from playbench.engine.api import compound
from playbench.engine.api.asking import pose, pose_each, put, put_race
from playbench.engine.api.core import Core, P
from playbench.engine.api.options import listed
from playbench.engine.errors import NoOptionsError, RulesError
from playbench.engine.model.cards import Card
from playbench.engine.model.fact import fact
from playbench.engine.model.piles import Pile, pass_on
from playbench.engine.model.player import Player
from playbench.engine.model.secret import Secret, make_secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import EVERYONE, REFEREE, eye

T = TypeVar("T")
Hidden = Card | Secret[Any]


def _pick(state: State, options: Iterable[T]) -> tuple[T, list[T]]:
    pool = listed(options)
    if not pool:
        raise NoOptionsError("There is nothing to pick from. Say what happens then.")
    value = pool[int(state.random() * len(pool))]
    return (state.loaded(pool) if state.loaded_dice else value), pool


def _sight(state: State, player: Player | None) -> int:
    return REFEREE if player is None else REFEREE | eye(state.seat_of(player))


def _name(what: str, name: object) -> str:
    if not isinstance(name, str) or not name:
        raise RulesError(f"A {what}'s name is text, not {name!r}.")
    return name


class Game(Core[P]):
    """Subclass it, declare the opening state as class attributes, and write `turn`."""

    # Turn order

    @property
    def round(self) -> int:
        """Counts from 1. It rises when the turn comes back to someone, or by `next_round`."""
        return self._playbench.round

    @property
    def phase(self) -> str:
        """What `next_phase` last named in this round."""
        return self._playbench.phase

    def next_round(self, name: str = "Round", *, numbered: bool = True) -> None:
        """Begin a round. Call it for the first one too: from then on, only it counts rounds."""
        state = self._playbench
        state.round = state.round + 1 if state.round_name else 1
        state.round_name, state.phase = _name("round", name) + f" {state.round}" * numbered, ""
        if state.watcher:
            state.watcher.staged("round")

    def next_phase(self, name: str) -> None:
        """Begin a part of a round or a turn, such as "Harvest"."""
        state = self._playbench
        state.phase = _name("phase", name)
        if state.watcher:
            state.watcher.staged("phase")

    @property
    def remaining(self) -> list[P]:
        """The players who are still in, by seat."""
        return [player for player in self.players if player.seat not in self._playbench.out]

    def others(self, player: P) -> list[P]:
        """Everyone else who is still in, in turn order from this player."""
        state, players = self._playbench, self.players
        seat = state.seat_of(player)
        found = players[seat + 1 :] + players[:seat]
        if state.direction < 0:
            found.reverse()
        return [other for other in found if other.seat not in state.out] if state.out else found

    def next_turn(self, player: P) -> None:
        """Give this player the next turn: to start, to go again or to jump the order."""
        self._playbench.next_seat = self._playbench.seat_of(player)

    def reverse(self) -> None:
        """Turn the direction of play around."""
        state = self._playbench
        state.direction = -state.direction
        if state.watcher and state.turn:
            state.watcher.said(["Play changes direction."], EVERYONE, True)

    def skip(self, player: P) -> None:
        """Make a player miss their next turn. Missed turns add up."""
        self._playbench.skips += (self._playbench.seat_of(player),)

    def eliminate(self, player: P) -> None:
        """Take a player out of the turn order. It does not end the game."""
        state = self._playbench
        if (seat := state.seat_of(player)) not in state.out:
            state.out += (seat,)
            if state.watcher:
                state.watcher.eliminated(seat)

    def rejoin(self, player: P) -> None:
        """Bring a player back into the turn order, as for a new hand."""
        state = self._playbench
        if (seat := state.seat_of(player)) in state.out:
            state.out = tuple(each for each in state.out if each != seat)
            if state.watcher:
                state.watcher.rejoined(seat)

    # Questions

    def choose(self, player: P, prompt: str, options: Iterable[T], count: int | range) -> list[T]:
        """Have a player choose several options, one at a time: so many, or any in a range."""
        return compound.choose(self._playbench, player, prompt, options, count)

    def choose_all(
        self, prompt: str, options: Mapping[P, Iterable[T]], count: int | range
    ) -> dict[P, list[T]]:
        """Like `choose`, for several players at once. Nobody sees a choice until all are in."""
        return compound.choose_all(self._playbench, prompt, options, count)

    def offer(self, player: P, to: P, *terms: object, able: bool = True) -> bool:
        """Ask `to` to accept terms, written as for `log`. They see the cards that `player` can.

        One who is not `able` to meet the terms can only decline, and nobody else learns why.
        """
        return compound.offer(self._playbench, player, to, terms, able)

    def vote(self, prompt: str, options: Iterable[T], voters: Iterable[P] | None = None) -> list[T]:
        """Hold a sealed vote, by default of all still in. Return the options with most votes."""
        return compound.vote(self._playbench, prompt, options, voters)

    def race(self, prompt: str, options: Mapping[P, Iterable[T]]) -> tuple[P, T]:
        """Return the first player to answer, and the answer. Bots are all equally quick."""
        state = self._playbench
        return put_race(state, prompt, pose_each(state, prompt, options, "race"))

    def ask_timed(
        self,
        prompt: str,
        options: Mapping[P, Iterable[T]],
        *,
        seconds: float,
        default: T,
        keys: Mapping[P, Mapping[str, T]] | None = None,
    ) -> dict[P, T]:
        """Like `ask_all`, but whoever is too late answers `default`. `keys` maps key codes."""
        return compound.ask_timed(self._playbench, prompt, options, seconds, default, keys or {})

    # Cards

    def pass_hands(self, hands: Iterable[Pile]) -> None:
        """Pass each hand's cards to the next hand in the list, and the last one's to the first."""
        piles = list(hands)
        if not all(isinstance(each, Pile) for each in piles) or len(set(piles)) < len(piles):
            raise RulesError("List each hand once: self.pass_hands(p.hand for p in self.players).")
        if len(piles) > 1:
            pass_on(piles)

    # Chance

    def pick(self, options: Iterable[T], *, reason: str = "") -> T:
        """One option at random, for everyone to see: a coin, a spinner, a special die."""
        value, _ = _pick(self._playbench, options)
        if self._playbench.watcher:
            self._playbench.watcher.picked(value, reason)
        return value

    def roll_off(self, sides: int, players: Iterable[P] | None = None, *, reason: str = "") -> P:
        """The highest roller, by default of all still in. Those who tie for it roll again."""
        out = self._playbench.out
        tied = [p for p in self.players if p.seat not in out] if players is None else list(players)
        if not tied or sides == 1:
            raise RulesError("A roll-off needs a player, and a die with at least 2 sides.")
        while len(tied) > 1:
            rolls = [self.roll(sides, by=player, reason=reason) for player in tied]
            tied = [player for player, roll in zip(tied, rolls, strict=True) if roll == max(rolls)]
        return tied[0]

    def uniform(self, low: float = 0, high: float = 1) -> float:
        """A number from `low` up to `high`, for physics. It is not logged."""
        state = self._playbench
        if state.loaded_dice and type(state.loaded_dice[0]) is float:
            return float(state.loaded_dice.pop(0))
        return low + (high - low) * state.random()

    def gauss(self, mean: float, spread: float) -> float:
        """A number from a bell curve, for physics. It is not logged."""
        state = self._playbench
        if state.loaded_dice and type(state.loaded_dice[0]) is float:
            return float(state.loaded_dice.pop(0))
        radius = math.sqrt(-2 * math.log(1 - state.random()))
        return mean + spread * radius * math.cos(math.tau * state.random())

    # Secrets

    def secret(self, options: Iterable[T], seen_by: P | None = None) -> Secret[T]:
        """One option at random, which only `seen_by` sees, or nobody: a secret roll."""
        state = self._playbench
        return make_secret(state, *_pick(state, options), _sight(state, seen_by))

    def ask_secretly(self, player: P, prompt: str, options: Iterable[T]) -> Secret[T]:
        """Like `ask`, but the others do not see the answer."""
        state = self._playbench
        question = pose(state, player, prompt, options, "secret")
        value = put(state, question)
        return make_secret(state, value, question.options, _sight(state, player))

    def hide(self, value: T, seen_by: P | None = None, *, among: Iterable[T]) -> Secret[T]:
        """Keep a value that the rules worked out secret. Bots imagine it as one of `among`."""
        state = self._playbench
        if not (pool := listed(among)):
            raise RulesError("Say in `among` what the others could take the hidden value for.")
        return make_secret(state, value, pool, _sight(state, seen_by), heard=False)

    def reveal(self, what: Hidden | Iterable[Hidden], to: P | None = None) -> None:
        """Show cards or secrets where they lie, to everyone or to one player, who peeks."""
        state = self._playbench
        things = [what] if isinstance(what, (Card, Secret)) else list(what)
        compound.show(state, things, EVERYONE if to is None else eye(state.seat_of(to)))

    def introduce(self, side: str, to: str | None = None) -> None:
        """Let the players of a hidden team or role know each other, or be known `to` another.

        The rest do not learn who looked.
        """
        compound.introduce(self._playbench, side, to)

    # The log and the report

    def log(self, *parts: object, to: P | None = None) -> None:
        """Add a line to the log, as `print` would. Give cards as parts, so they stay hidden."""
        state = self._playbench
        if state.watcher:
            audience = EVERYONE if to is None else _sight(state, to)
            state.watcher.said(parts, audience, False)

    def announce(self, *parts: object, to: P | None = None) -> None:
        """Like `log`, for a fact about hidden things that the rules mean to give away."""
        state = self._playbench
        if state.watcher:
            audience = EVERYONE if to is None else _sight(state, to)
            state.watcher.said(parts, audience, True)

    def event(self, name: str, player: P | None = None, amount: float = 1) -> None:
        """Count something for the report, such as "bust". Players do not see it."""
        state = self._playbench
        if not isinstance(name, str):
            raise RulesError(f"An event's name is text, not {name!r}.")
        if state.watcher:
            state.watcher.counted(name, None if player is None else state.seat_of(player), amount)


# Type checkers read the properties above. At run time they must let an attribute replace them.
for _key, _member in list(vars(Game).items()):
    if isinstance(_member, property) and _member.fget:
        setattr(Game, _key, fact(_member.fget))
