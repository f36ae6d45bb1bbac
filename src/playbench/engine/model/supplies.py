"""Where cards come from: a supply of stacks, a market row, and the standard deck."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from playbench.engine.errors import RulesError, unknown
from playbench.engine.model.cards import Card, Changes
from playbench.engine.model.piles import MAX_CARDS, Pile
from playbench.engine.model.state import State

SUITS = ("Spades", "Hearts", "Diamonds", "Clubs")
RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")


class Supply:
    """A face-up stack for each name of card. `supply["Penny"]` is a pile.

    A loop runs over the top card of each stack that has one.
    """

    __slots__ = ("_stacks",)

    def __init__(self) -> None:
        self._stacks: dict[str, Pile] = {}

    def add(
        self,
        cards: Iterable[Card],
        *,
        back: str | None = None,
        changing: Changes | None = None,
        limits: Mapping[str, int] | None = None,
    ) -> None:
        """Bring new cards into the game, each to the stack of its name. All get the same back.

        `limits` gives the most that some stacks take. The rest of those cards stay out of the game.
        """
        stacks: dict[str, list[Card]] = {}
        for card in [cards] if isinstance(cards, Card) else islice(cards, MAX_CARDS + 1):
            stacks.setdefault(getattr(card, "name", ""), []).append(card)
        for name, most in (limits or {}).items():
            if name not in stacks:
                raise RulesError(str(unknown("card called", name, stacks)))
            if type(most) is not int or most < 0:
                raise RulesError(f"The limit of {name} is a whole number from 0 up, not {most!r}.")
            del stacks[name][most:]
        for name, alike in stacks.items():
            if name not in self._stacks:
                self._stacks[name] = Pile()
            self._stacks[name].add(alike, back=back or "cards", changing=changing)

    @property
    def sold_out(self) -> list[str]:
        """The names of the stacks that have run out."""
        return [name for name, stack in self._stacks.items() if not stack._cards]

    def __getitem__(self, name: str) -> Pile:
        if name not in self._stacks:
            raise RulesError(str(unknown("stack called", name, self._stacks)))
        return self._stacks[name]

    def __iter__(self) -> Iterator[Card]:
        return iter([stack._cards[-1] for stack in self._stacks.values() if stack._cards])

    def __len__(self) -> int:
        return len(self._stacks) - len(self.sold_out)

    def __repr__(self) -> str:
        return f"<Supply of {', '.join(self._stacks)}>"


class Market(Pile):
    """A face-up row. Before each turn it is filled to `size` cards, as far as the deck lasts.

    If it is not `automatic`, only `refill` fills it.
    """

    __slots__ = ()

    def __init__(self, deck: Pile, size: int, *, automatic: bool = True) -> None:
        super().__init__()
        if not isinstance(deck, Pile):
            raise RulesError(f"A market fills from a deck declared above it, not {deck!r}.")
        if type(size) is not int or size < 1:
            raise RulesError(
                f"A market's size is a whole number above 0, not {size!r}. "
                "To size it by an option, make it in setup."
            )
        self._refill, self._keep = deck, size
        if not automatic:
            self.__class__ = _Manual
        if self._state is not None:
            self._state.markets = True

    def refill(self) -> None:
        """Fill it now."""
        assert self._refill is not None
        if len(self._cards) < self._keep:
            self._refill.deal_up_to(self, self._keep - len(self._cards))

    def _supply(self) -> int:
        return len(self._cards)


class _Manual(Market):
    __slots__ = ()


def refill_markets(state: State) -> None:
    for pile in state.piles:
        if isinstance(pile, Market) and not isinstance(pile, _Manual):
            Market.refill(pile)


def standard_deck(*, aces_high: bool = False, jokers: int = 0) -> list[Card]:
    """New playing cards, such as "Queen of Hearts", each with a `suit` and a `rank`.

    Ranks run from 1 for an ace to 13 for a king. A high ace is 14. A joker has rank 0 and no suit.
    """
    cards = [
        Card(f"{name} of {suit}", suit=suit, rank=14 if aces_high and rank == 1 else rank)
        for suit in SUITS
        for rank, name in enumerate(RANKS, 1)
    ]
    return cards + [Card("Joker", suit="", rank=0) for _ in range(min(jokers, MAX_CARDS))]
