"""The one door to what designers do not see. Nothing outside the engine reads a private field.

All of it tells the truth. A bot must pass what it reads through `sees` or `identifies`.
"""

from collections.abc import Sequence
from typing import Any

from playbench.engine.api.compound import seen_by
from playbench.engine.model.boards import Place
from playbench.engine.model.cards import Card, Label
from playbench.engine.model.component import Component
from playbench.engine.model.piles import Hand, Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision, Site
from playbench.engine.model.secret import Secret
from playbench.engine.model.sides import MAX_NAME, progress_of, side_of, sides, standings, teams
from playbench.engine.model.state import State
from playbench.engine.model.visibility import eye, identifies, is_closed_hand

__all__ = [
    "MAX_NAME",
    "Decision",
    "Site",
    "eye",
    "identifies",
    "is_closed_hand",
    "progress_of",
    "side_of",
    "sides",
    "standings",
    "teams",
]


def sees(thing: Card | Secret[Any], eyes: int) -> bool:
    """Whether these eyes see or remember a card's face, or a secret."""
    return bool(seen_by(thing) & eyes)


def is_open(pile: Pile, eyes: int) -> bool:
    """Whether these eyes see every face in a pile."""
    return bool(pile._open & eyes)


def hides_anything(state: State) -> bool:
    """Whether one seat may know what another does not."""
    everyone = sum(eye(player.seat) for player in state.players)
    return bool(state.secrets) or any(
        isinstance(pile, Hand)
        or (pile._told and any(c._seen & everyone not in (0, everyone) for c in pile._cards))
        for pile in state.piles
    )


def is_open_table(state: State) -> bool:
    """Whether every seat knows all that any seat does, and only decks hide anything."""
    return not state.secrets and (len(state.players) == 1 or not hides_anything(state))


def token_of(thing: Card | Secret[Any]) -> int:
    """A number that follows one card or secret through a game and its copies."""
    return thing._id


def face_of(card: Card) -> dict[str, Any]:
    """As a view gives it. Equal faces share one dict."""
    return card._shown


def back_of(card: Card) -> Label:
    return card._back


def pile_of(card: Card) -> Pile | None:
    return card._pile


def holder_of(card: Card) -> int | None:
    """The seat whose pile a card lies in."""
    return None if card._pile is None else card._pile._label.owner


def label_of(pile: Pile) -> Label:
    if pile._state.loose:
        pile._state.adopt()
    return pile._label


def kind_of(pile: Pile) -> str:
    """One of "pile", "deck", "hand" and "outward"."""
    return pile._kind


def refill_of(pile: Pile) -> Pile | None:
    return pile._refill


def holder_seat(component: Component) -> int | None:
    """The seat that has some goods or dice, if one does."""
    holder = component._holder
    if isinstance(holder, Card):
        return holder_of(holder)
    return holder.seat if isinstance(holder, Player) else None


def is_piece(card: Card) -> bool:
    return card._stands


def trade_places(card: Card, twin: Card) -> None:
    """Exchange two equal cards of a pile, with nobody noticing."""
    assert card._pile is not None
    cards = card._pile._cards
    one, other = cards.index(card), cards.index(twin)
    cards[one], cards[other] = twin, card
    card._seen, twin._seen, card._back, twin._back = twin._seen, card._seen, twin._back, card._back


def plan_of(place: Place) -> tuple[dict[str, Any], int]:
    """A place's board as a view gives it, and its number there."""
    return place._plan.shown, place._id


def stack(pile: Pile, top: Sequence[Card]) -> None:
    """Bring these cards of a pile to its top, the first uppermost, with nobody noticing."""
    pile._cards = [card for card in pile._cards if card not in top] + [*reversed(top)]


def plant(pile: Pile, cards: Sequence[Card]) -> None:
    """Move cards to a pile, the first uppermost, as if they had always lain there."""
    for card in reversed(cards):
        card.move_to(pile)
        card._seen = pile._open
    if pile._top_up:
        pile._show_top()
