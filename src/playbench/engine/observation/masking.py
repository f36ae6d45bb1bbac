"""A game-shaped copy with the unseen faces rubbed out, for strategies and scenes."""

from playbench.engine.model.cards import Card, blank
from playbench.engine.model.changes import marks
from playbench.engine.model.copying import Memo, copy_state
from playbench.engine.model.piles import Pile
from playbench.engine.model.secret import UNKNOWN, Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import Viewer, eye, is_closed_hand


def in_sight_order(pile: Pile, eyes: int) -> list[Card]:
    """A pile's cards. Another's hand has no order that can be seen: known cards come first."""
    if not is_closed_hand(pile, eyes):
        return pile._cards
    return sorted(
        pile._cards,
        key=lambda c: (
            (0, c._order) if c._seen & eyes else (1, c._back.name, c._back.owner or 0),
            marks(c),
        ),
    )


def masked(
    state: State, viewer: Viewer, memo: Memo | None = None, *, own_deck: bool = False
) -> State:
    """An unseen card is named "?" and has no fields. The dice to come are not the real ones.

    With `own_deck`, the cards that the viewer knows to be in their deck show, in sorted order.
    """
    memo = {} if memo is None else memo
    made, eyes = copy_state(state, memo, chance=False), eye(viewer)
    made.seed = 0
    for pile in made.piles:
        if not pile._open & eyes:
            pile._cards = in_sight_order(pile, eyes)
            own = own_deck and pile._kind == "deck" and pile._label.owner == viewer
            listed = [card for card in pile._owner_knows() if not card._seen & eyes] if own else []
            faces = sorted([type(card) for card in listed], key=lambda face: face._order)
            for card in pile._cards:
                if not card._seen & eyes:
                    card.__class__ = blank(type(card))
            for card, face in zip(listed, faces, strict=True):
                card.__class__ = face
    if made.secrets:
        for thing in memo.values():
            if type(thing) is Secret and not thing._seen & eyes:
                thing._value = UNKNOWN
    return made
