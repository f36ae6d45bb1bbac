"""Everything that the engine keeps about one game. The game holds it as `_playbench`."""

from collections.abc import Iterable
from contextvars import ContextVar
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

from playbench.engine.errors import RulesError

if TYPE_CHECKING:
    from playbench.engine.api.game import Game
    from playbench.engine.loading.variant import Variant
    from playbench.engine.model.cards import Card
    from playbench.engine.model.events import Watcher
    from playbench.engine.model.piles import Pile
    from playbench.engine.model.player import Player
    from playbench.engine.model.question import Decider
    from playbench.engine.model.recent import Recent

T = TypeVar("T")

MAX_QUESTIONS = 5_000  # in one turn

# Lets a pile that is made inside `setup` find its game.
PLAYING: "ContextVar[State | None]" = ContextVar("playing", default=None)


class Unwind(BaseException):
    """Leaves the rules at once. A designer's `except Exception` cannot swallow it."""


class Result(NamedTuple):
    winners: tuple[int, ...]
    reason: str
    turns: int
    scores: tuple[int, ...]
    finished: bool  # False when a limit stopped the game

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "winners": list(self.winners), "scores": list(self.scores)}


class State:
    game: "Game[Any]"
    players: "list[Player]"
    decider: "Decider"

    def __init__(self, variant: "Variant", seed: int) -> None:
        self.variant = variant
        self.seed = seed
        self.cards: list[Card] = []
        self.piles: list[Pile] = []
        self.loose = False  # whether a new pile still lacks its name and owner
        self.spares = False  # whether this turn made a pile
        self.secrets = 0
        self.changing = False  # whether any card is a piece, or has values that change
        self.markets = False  # whether any pile is a market

        self.turn = 0
        self.ready = False  # whether setup is over
        self.current: int | None = None
        self.next_seat: int | None = None
        self.direction = 1
        self.round = 1
        self.round_name = ""  # such as "Year 2". Once the rules name rounds, only they count them.
        self.phase = ""
        self.played = 0  # a bit for each seat that has had its turn this round
        self.out: tuple[int, ...] = ()  # in the order that they left
        self.skips: tuple[int, ...] = ()  # a seat appears once for each turn it will miss
        self.result: Result | None = None

        self.generator: Random | None = None
        self.random = self._first_random
        self.loaded_dice: list[Any] | None = None  # a test's scripted rolls and picks
        self.watcher: Watcher | None = None
        # Set to one generator state a seat, and `ask` answers at random with no decider.
        self.quick: list[int] | None = None
        self.answers: list[int] = []
        self.recent: Recent = ()
        self.asked = 0
        self.stopped = False
        self.counts_turns = False  # whether the rules have used their own `max_turns`

    def paused(self) -> "State":
        """A new state at the same point in the turn order, with nothing on the table yet."""
        made = State(self.variant, self.seed)
        made.spares, made.secrets, made.result = self.spares, self.secrets, self.result
        made.turn, made.ready, made.round = self.turn, self.ready, self.round
        made.current, made.next_seat, made.direction = self.current, self.next_seat, self.direction
        made.played, made.out, made.skips = self.played, self.out, self.skips
        made.asked, made.stopped, made.counts_turns = self.asked, self.stopped, self.counts_turns
        made.recent, made.changing, made.markets = self.recent, self.changing, self.markets
        made.round_name, made.phase = self.round_name, self.phase
        return made

    @property
    def whose(self) -> int | None:
        """Whose turn people would call it."""
        return None if self.variant.simultaneous else self.current

    def _first_random(self) -> float:
        # Seeding is slow, and some games need no chance.
        if self.generator is None:
            self.use(Random(self.seed))
        return self.random()

    def use(self, generator: Random) -> None:
        """Take all further chance from `generator`."""
        self.generator = generator
        self.random = generator.random

    def loaded(self, outcomes: Iterable[T]) -> T:
        """The next outcome that a test has scripted."""
        assert self.loaded_dice
        wanted = self.loaded_dice.pop(0)
        for outcome in outcomes:
            if wanted == outcome or wanted == str(outcome):
                return outcome
        raise RulesError(f"The scripted outcome {wanted!r} is not among {outcomes!r}.")

    def adopt(self) -> None:
        if self.loose:
            from playbench.engine.model.naming import name_piles

            name_piles(self)

    def seat_of(self, player: "Player") -> int:
        try:
            if self.players[player.seat] is player:
                return player.seat
        except (AttributeError, IndexError, TypeError):
            pass
        raise RulesError(f"Expected one of self.players, not {player!r}.")

    def seat_after(self, seat: int) -> int:
        count = len(self.players)
        for _ in range(count):
            seat = (seat + self.direction) % count
            if seat not in self.out:
                break
        return seat

    def stop(self) -> NoReturn:
        """Leave the rules. Whatever their `finally` blocks do is neither heard nor answered."""
        self.stopped = True
        self.quick = self.watcher = None
        raise Unwind

    def ending(self, winners: tuple[int, ...], reason: str, finished: bool = True) -> Unwind:
        """Settle the result, and return what to raise. Each call that it leaves costs time."""
        if not self.stopped:
            scores = []
            for player in self.players:
                if not isinstance(score := player.score, int):
                    raise RulesError(f"A score is a whole number, not {score!r}.")
                scores.append(score)
            self.result = tuple.__new__(
                Result, (winners, reason, self.turn, tuple(scores), finished)
            )
            if self.watcher:
                self.watcher.ended(self.result)
        self.stopped = True
        self.quick = self.watcher = None
        return Unwind()

    def finish(self, winners: tuple[int, ...], reason: str, finished: bool = True) -> NoReturn:
        raise self.ending(winners, reason, finished)

    def clear_away(self) -> None:
        """Untie a game that nobody will look at again, which spares the garbage collector."""
        for pile in self.piles:
            pile._cards.clear()
        for holder in (self.game, *self.players):
            vars(holder).clear()
        del self.game, self.players, self.piles, self.cards, self.random
        self.watcher = None
        vars(self).pop("decider", None)

    def ran_on(self) -> NoReturn:
        self.finish((), f"one turn passed {MAX_QUESTIONS:,} questions", finished=False)
