"""Piles own visibility: where a card lies decides who sees it, and moves update who remembers."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar

from playbench.engine.errors import EmptyPileError, RulesError
from playbench.engine.model.cards import Card, Changes, Label, let_change
from playbench.engine.model.chance import shuffle
from playbench.engine.model.changes import PLACE, wipe
from playbench.engine.model.fact import fact
from playbench.engine.model.state import PLAYING, State
from playbench.engine.model.visibility import EVERYONE, REFEREE, eye

MAX_CARDS = 20_000
_move = Card.move_to  # a card's own field may have that name


def rebound(name: str) -> RulesError:
    return RulesError(
        f"The pile {name} cannot be replaced. Move its cards with swap, move_all or move_to."
    )


def _a_pile(to: object) -> "Pile":
    if not isinstance(to, Pile):
        raise RulesError(f"Cards move to a pile, not to {to!r}.")
    return to


class Pile:
    """Cards that lie face up. They run from the bottom to the top."""

    __slots__ = (
        "_cards",
        "_keep",
        "_known",
        "_label",
        "_open",
        "_refill",
        "_state",
        "_told",
        "_top_up",
        "_unlike",
    )
    _kind: ClassVar[str] = "pile"

    def __init__(self) -> None:
        self._cards: list[Card] = []
        self._label = Label()
        self._open = EVERYONE if self._kind == "pile" else REFEREE  # who sees every face
        self._told = False  # whether anyone else may remember a card here
        self._unlike = False  # whether it is known that no two faces here are equal
        self._known: frozenset[int] = frozenset()  # cards that its owner knows went in unsorted
        self._top_up = False
        self._refill: Pile | None = None
        self._keep = 0
        self._state: State = PLAYING.get(None)  # type: ignore[assignment]
        if self._state is not None:
            self._state.piles.append(self)
            self._state.loose = self._state.spares = True

    if not TYPE_CHECKING:
        # With no __get__, reading the attribute stays a plain lookup.
        def __set__(self, holder, value):
            raise rebound(self._label.name)

        def __set_name__(self, holder, name):
            self._label.name = name

    def add(
        self,
        cards: Iterable[Card] | Card,
        *,
        back: str | None = None,
        changing: Changes | None = None,
    ) -> None:
        """Bring new cards into the game. The last one lands on top. After setup, all see them.

        `changing` names the values that can change on each card: in a dict with their starts, or
        in a list if they are fields.
        """
        state = self._playing()
        label = self._label if back is None else Label(back)
        new = [cards] if isinstance(cards, Card) else [*islice(cards, MAX_CARDS + 1)]
        seen, number = EVERYONE if state.turn else self._open, len(state.cards)
        if number + len(new) > MAX_CARDS:
            raise RulesError(f"A game holds at most {MAX_CARDS:,} cards.")
        for card in new:
            if not isinstance(card, Card):
                raise RulesError(f"A pile holds cards, not {card!r}. Write Card(name).")
            if card._pile is not None:
                raise RulesError(
                    f"{card!r} was added before. Move it with move_to, or make a new Card "
                    "for each copy, inside setup."
                )
            card._pile = self
            card._back = label
            card._seen = seen
            card._id = number
            number += 1
            if changing:
                let_change(card, changing)
            if changing or card._stands:
                state.changing = True
        if self._label.owner is not None:
            self._known |= frozenset(range(len(state.cards), number))
        state.cards += new
        self._cards += new
        self._told = self._told or seen != self._open
        self._unlike = False
        if self._top_up:
            self._show_top()
        if state.watcher:
            state.watcher.added(self, new)

    def shuffle(self) -> None:
        """Mix the cards. Everyone forgets the faces that they cannot see."""
        state = self._playing()
        if self._label.owner is not None and self._kind == "deck":
            sure = len(self._owner_knows()) == len(self._cards)
            self._known = frozenset([card._id for card in self._cards] if sure else ())
        shuffle(self._cards, state.random)
        if state.changing and self._kind != "pile":  # or a counter would mark its card
            for card in self._cards:
                wipe(card, True)
        if self._told:
            self._told = False
            for card in self._cards:
                card._seen = self._open
        if state.watcher:
            state.watcher.shuffled(self)
        if self._top_up:
            self._show_top()

    @property
    def top(self) -> Card:
        """The top card, which stays where it is."""
        if not self._cards:
            raise EmptyPileError(f"{self._title()} is empty, so it has no top card.")
        return self._cards[-1]

    @fact
    def unplaced(self) -> list[Any]:
        """The pieces here that are not on a board."""
        return [card for card in self._cards if not (card._now and PLACE in card._now)]

    def draw(self, to: "Pile") -> Card:
        """Move the top card to another pile, and return it."""
        if not self._cards:
            self._need(1)
            self._restock()
        card = self._cards[-1]
        _move(card, to)
        return card

    def deal(self, to: "Pile", count: int) -> list[Card]:
        """Draw several cards, and return them."""
        self._need(count)
        return [self.draw(to) for _ in range(count)]

    def deal_up_to(self, to: "Pile", count: int) -> list[Card]:
        """Like `deal`, but when the cards run out, stop there."""
        return self.deal(to, min(count, self._supply()))

    def move_all(self, to: "Pile") -> None:
        """Put every card on top of another pile, in the same order."""
        if to is not self:
            self._land(self._lift(to), to)

    def swap(self, other: "Pile") -> None:
        """Exchange all cards with another pile."""
        if other is not self:
            pass_on([self, _a_pile(other)])

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.copy())

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    def __getitem__(self, position: int) -> Card:
        return self._cards[position]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._label.name}: {', '.join(map(str, self._cards))}>"

    def _playing(self) -> State:
        if self._state is None:
            raise RulesError("Declare a pile on the game or a player, and fill it in setup.")
        return self._state

    def _owner_knows(self) -> list[Card]:
        """The cards that its owner can list, though not in order, as in a deck-builder."""
        eyes, known, cards = eye(self._label.owner), self._known, self._state.cards
        if any(cards[n]._pile is not self and not cards[n]._seen & eyes for n in known):
            known = frozenset()  # one left unseen, and it could have been any
        return [card for card in self._cards if card._seen & eyes or card._id in known]

    def _title(self) -> str:
        self._playing().adopt()
        name, owner = self._label.name or "pile", self._label.owner
        if title := self._label.title:
            name = f"{name.removeprefix(title).strip()} stack of the {title}"
        return f"The {name}" if owner is None else f"Seat {owner + 1}'s {name}"

    def _supply(self) -> int:
        spare = 0 if self._refill is None else len(self._refill) - self._keep
        return len(self._cards) + max(0, spare)

    def _need(self, count: int) -> None:
        if count < 0:
            raise RulesError(f"Cannot deal {count} cards.")
        if count > len(self._cards) and count > (held := self._supply()):
            has = f"holds only {held}" if held else "is empty"
            raise EmptyPileError(
                f"{self._title()} {has}, and the rules take {count} from it. "
                "Say what happens when it runs out, as with deal_up_to or Deck(refill=...)."
            )

    def _restock(self) -> None:
        source = self._refill
        assert source is not None
        count = len(source) - self._keep
        cards, source._cards = source._cards[:count], source._cards[count:]
        source._land(cards, self)
        self.shuffle()

    def _show_top(self) -> None:
        if self._cards and self._cards[-1]._seen != EVERYONE:
            self._cards[-1]._seen = EVERYONE
            self._told = True
            if self._state.watcher:
                self._state.watcher.shown([self._cards[-1]], EVERYONE)

    def _lose_track(self, card: Card, sees: int) -> None:
        """A card left this hand. Those who cannot see into it do not know which one."""
        if not self._cards:
            return
        follows = self._open | sees
        surprised = sees & ~card._seen
        card._seen &= follows
        face = type(card)
        for other in self._cards:
            other._seen &= follows
            # It looked like the card that they remember, so they must assume that it was.
            if type(other) is face and (fooled := other._seen & surprised):
                other._seen &= ~fooled
                surprised &= ~fooled

    def _lift(self, to: "Pile") -> list[Card]:
        _a_pile(to)
        self._playing().adopt()
        cards, self._cards = self._cards, []
        if self._kind == "hand" and to._kind in ("deck", "outward") and len(cards) > 1:
            for card in cards:  # only its holder knew the order of the hand
                card._seen &= self._open
        return cards

    def _land(self, cards: list[Card], to: "Pile") -> None:
        for card in cards:
            card._pile = to
            card._seen |= to._open
        to._cards += cards
        to._told, to._unlike = True, False
        if cards and self._state.watcher:
            self._state.watcher.moved(cards, self, to)
        if self._state.changing:
            for card in cards:
                wipe(card, to._kind != "pile")
        if to._top_up:
            to._show_top()


class Deck(Pile):
    """Cards that lie face down.

    When a draw finds it empty, it takes the `refill` pile, but for the top `keep` cards, and
    shuffles. With `top_up`, its top card lies face up.
    """

    __slots__ = ()
    _kind = "deck"

    def __init__(self, *, refill: Pile | None = None, keep: int = 0, top_up: bool = False) -> None:
        super().__init__()
        if refill is not None and not isinstance(refill, Pile):
            raise RulesError(f"A deck refills from a pile declared above it, not {refill!r}.")
        self._refill, self._keep, self._top_up = refill, keep, top_up


class Hand(Pile):
    """Cards that only their owner sees. If it faces `outward`, only the other players do."""

    __slots__ = ()
    _kind = "hand"

    def __init__(self, *, outward: bool = False) -> None:
        super().__init__()
        if outward:
            self.__class__ = _Outward


class _Outward(Hand):
    """Unlike a closed hand it has an order that all can follow, since hints point at its cards."""

    __slots__ = ()
    _kind = "outward"


def pass_on(piles: list[Pile]) -> None:
    """Move each pile's cards to the next pile, all at once. The last one's go to the first."""
    targets = piles[1:] + piles[:1]
    lifted = [pile._lift(to) for pile, to in zip(piles, targets, strict=True)]
    for pile, cards, to in zip(piles, lifted, targets, strict=True):
        pile._land(cards, to)
