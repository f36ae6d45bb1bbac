"""What each card did in one game.

Winners often hold more cards, so a card's holders prove nothing by winning. Instead, each random
pick among cards is a small experiment: the card that came up scores 1, every candidate gives
back its chance of coming up, and only a real effect ties that surprise to winning.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from playbench.engine.inspect import (
    Site,
    back_of,
    holder_of,
    identifies,
    is_piece,
    kind_of,
    label_of,
    pile_of,
    refill_of,
)
from playbench.engine.model.cards import Card
from playbench.engine.model.piles import Pile
from playbench.engine.model.question import Decision
from playbench.engine.model.state import Result, State
from playbench.engine.model.visibility import eye
from playbench.playtest.measuring.outcomes import MAX_NUMBER
from playbench.playtest.measuring.tally import Choice, Tally
from playbench.playtest.stats.ratio import Ratios


def _price(card: Card) -> float | None:
    """What a card on offer to everyone costs."""
    if pile_of(card) is None or holder_of(card) is not None:
        return None
    price = getattr(card, "cost", None) or getattr(card, "price", None)
    return price if isinstance(price, int | float) and 0 < price < MAX_NUMBER else None


class Surprises:
    """For each card and seat, how often it came up less how often it should have."""

    def __init__(self) -> None:
        self.surplus: dict[tuple[Any, int], float] = defaultdict(float)
        self.expected: dict[Any, float] = defaultdict(float)

    def came_up(self, key: Any, seat: int) -> None:
        self.surplus[key, seat] += 1

    def might_have(self, key: Any, seat: int, chance: float) -> None:
        self.surplus[key, seat] -= chance
        self.expected[key] += chance

    def count(self, tally: Tally, effects: Ratios[Any], gains: list[float]) -> None:
        gained: dict[Any, float] = defaultdict(float)
        for (key, seat), surplus in self.surplus.items():
            gained[key] += surplus * gains[seat]
        for key, expected in self.expected.items():
            tally.add(effects, key, gained[key], expected)


class _Shuffled:
    """The cards of a deck that nobody has seen since it was shuffled."""

    def __init__(self, cards: list[Card], drawn: Surprises) -> None:
        self.cards, self.drawn = cards, drawn
        self.chances: dict[int, float] = defaultdict(float)  # so far, of any one card, by seat

    def take(self, seat: int | None) -> None:
        if seat is not None:
            self.chances[seat] += 1 / len(self.cards)
            self.drawn.came_up(self.cards[-1].name, seat)
        self._settle(self.cards.pop().name, 1)

    def close(self) -> None:
        if self.chances:
            for name, copies in Counter(card.name for card in self.cards).items():
                self._settle(name, copies)

    def _settle(self, name: str, copies: int) -> None:
        for seat, chance in self.chances.items():
            self.drawn.might_have(name, seat, chance * copies)


class _Pick(NamedTuple):
    site: Site
    names: list[str]
    owner: int | None


class _Use(NamedTuple):
    """A card that a seat has just chosen, and how things stood."""

    card: Card
    site: Site
    own: bool
    first: bool  # in its turn. What a later card seems to score may be what it paid for.
    score: int
    numbers: list[object]
    events: int


class Cards:
    """`at_random` says that every answer is random, so that picks are experiments too."""

    def __init__(self, state: State, at_random: bool) -> None:
        self.state, self.at_random = state, at_random
        self.seen: set[str] = set()
        self.held: set[str] = set()
        self.played: set[str] = set()
        self.laid: set[str] = set()  # from a hand to another pile of the same player
        self.decks: dict[Pile, _Shuffled] = {}
        self.drawn, self.picked, self.received = Surprises(), Surprises(), Surprises()
        self.holders: set[tuple[str, int]] = set()
        self.in_flight: dict[Card, _Pick] = {}
        self.picks: Counter[Site] = Counter()
        self.handed_over: Counter[Site] = Counter()
        self.prices: dict[str, float] = {}
        self.using: dict[int, list[_Use]] = {}  # by seat, until its next question or the next turn
        self.last_used: dict[int, int] = {}  # the turn, by seat
        self.events = 0  # rolls, and moves that were neither draws nor the chosen card's own
        self.chosen: dict[Site, set[str]] = defaultdict(set)
        self.lively: set[Site] = set()  # where choosing a card did more than move it
        self.shed: set[Card] = set()
        self.gained: dict[tuple[Site, str], list[bool]] = defaultdict(list)
        self.owned: dict[Site, set[str]] = defaultdict(set)
        self.fresh: Card | None = None  # just drawn, with no move or question since

    def _close(self, pile: Pile) -> None:
        if deck := self.decks.pop(pile, None):
            deck.close()

    def shuffle(self, pile: Pile) -> None:
        self._close(pile)
        if kind_of(pile) == "deck":
            self.decks[pile] = _Shuffled([*pile], self.drawn)

    def _leave(self, card: Card, pile: Pile, seat: int | None) -> None:
        deck = self.decks.get(pile)
        if deck and deck.cards and deck.cards[-1] is card:
            deck.take(seat)
            if seat is not None:
                self.holders.add((card.name, seat))
        elif deck and card in deck.cards:  # picked out, so what is left is no longer random
            self._close(pile)

    def show(self, card: Card) -> None:
        self.seen.add(card.name)
        if (pile := pile_of(card)) is not None:
            self._leave(card, pile, None)

    def move(self, cards: Sequence[Card], source: Pile, to: Pile) -> None:
        owner = label_of(to).owner
        if len(cards) > 1:
            self._close(source)
        elif cards and cards[0] is self.fresh:  # the rules play it at once, without asking
            self.played.add(cards[0].name)
        drawn = len(cards) == 1 and kind_of(source) == "deck" and owner is not None
        self.fresh = cards[0] if drawn else None
        chosen = [use.card for uses in self.using.values() for use in uses]
        self.events += kind_of(source) != "deck" and any(card not in chosen for card in cards)
        for card in cards:
            if card in self.shed and kind_of(to) != "deck":  # such as a trick that is gathered up
                self.played.add(card.name)
            if kind_of(to) != "deck":
                self.seen.add(card.name)
            if owner is not None:
                self.held.add(card.name)
                if kind_of(source) == "hand" and label_of(source).owner == owner:
                    self.laid.add(card.name)
            if source in self.decks:
                self._leave(card, source, self.state.current if owner is None else owner)
            pick = self.in_flight.pop(card, None)
            if pick and owner is not None and owner != pick.owner:
                self.handed_over[pick.site] += 1
                self._surprise(self.received, pick, card, owner)

    def _numbers(self) -> list[object]:
        holders = (self.state.game, *self.state.players)
        return [each for holder in holders for each in vars(holder).values() if type(each) is int]

    def _is_laid(self, card: Card, seat: int) -> bool:
        pile = pile_of(card)
        if pile is None or holder_of(card) != seat or kind_of(pile) != "pile":
            return False
        return not any(refill_of(each) is pile for each in self.state.piles)

    def settle(self, seat: int | None = None) -> None:
        """See what the chosen cards did. A prompt's words are never taken as a sign of that."""
        for each in [each for each in self.using if seat in (None, each)]:
            for use in self.using.pop(each):
                scored = use.first and self.state.players[each].score > use.score
                gained = not use.own or scored or self._is_laid(use.card, each)
                self.gained[use.site, use.card.name].append(gained)
                stirred = self.events > use.events or self._numbers() != use.numbers
                if gained or stirred or holder_of(use.card) == each:
                    self.lively.add(use.site)
                else:
                    self.shed.add(use.card)

    def answer(self, question: Decision, index: int) -> None:
        chosen, seat, self.fresh = question.options[index], question.seat, None
        if self.using and not question.picked:
            self.settle(seat)
        for card in chosen if isinstance(chosen, tuple) else [chosen]:
            if isinstance(card, Card):
                own, score = holder_of(card) == seat, self.state.players[seat].score
                first, self.last_used[seat] = (
                    self.last_used.get(seat) != self.state.turn,
                    self.state.turn,
                )
                use = _Use(card, question.site, own, first, score, self._numbers(), self.events)
                self.using.setdefault(seat, []).append(use)
                self.chosen[question.site].add(card.name)
                if own and not question.picked:
                    self.owned[question.site].add(card.name)
        if not self.at_random or not isinstance(chosen, Card):
            return
        if price := _price(chosen):
            self.prices[chosen.name] = price
        names = [option.name for option in question.options if isinstance(option, Card)]
        if len(names) > 1:
            owner = holder_of(chosen)
            pick = self.in_flight[chosen] = _Pick(question.site, names, owner)
            self.picks[pick.site] += 1
            if identifies(chosen, eye(seat)):
                self._surprise(self.picked, pick, chosen, seat)

    def _surprise(self, surprises: Surprises, pick: _Pick, card: Card, seat: int) -> None:
        surprises.came_up((pick.site, card.name), seat)
        self.holders.add((card.name, seat))
        for name in pick.names:
            surprises.might_have((pick.site, name), seat, 1 / len(pick.names))

    def count(self, tally: Tally, result: Result) -> None:
        for pile in list(self.decks):
            self._close(pile)
        self.settle()
        # A question that only ever moved the card away is a discard, if the game has another kind.
        for site, names in self.chosen.items():
            if site in self.lively or not self.lively:
                self.played |= names
        for site in sorted(self.lively):
            for name in sorted(self.owned[site]):
                tally.for_playing.note(Choice(site, "card", name), True)
        for key, gains in self.gained.items() if self.at_random else ():
            tally.add(tally.gained, key, sum(gains), len(gains))
        won, seats = result.winners, len(self.state.players)
        # A piece that nobody ever picks, such as a worker, is no card to a designer.
        picked = set[str]().union(*self.chosen.values())
        cards = (c for c in self.state.cards if c.name in picked or not is_piece(c))
        backs = {card.name: back_of(card).name for card in cards}
        for name, back in backs.items():
            tally.add(tally.seen, name, name in self.seen)
            tally.backs.note(name, back)
            if name in self.seen:
                tally.add(tally.played, name, name in self.played)
                tally.add(tally.held, name, name in self.held)
                tally.add(tally.laid, name, name in self.laid)
                tally.add(tally.unplayed, name, name not in self.played)
        for name, price in self.prices.items():
            tally.add(tally.price, name, price)
        # Taking away a constant leaves the estimate as it is, with less noise.
        usual = 1 / max(2, seats)
        wins = [(seat in won) - usual for seat in range(seats)]
        self.drawn.count(tally, tally.drawn, wins)
        self.picked.count(tally, tally.picked, wins)
        self.received.count(tally, tally.received, wins)
        for site, picks in self.picks.items():
            tally.add(tally.handed_over, site, self.handed_over[site], picks)
        for name, seat in sorted(self.holders):
            (tally.won_with if seat in won else tally.lost_with).note(name, tally.number)
