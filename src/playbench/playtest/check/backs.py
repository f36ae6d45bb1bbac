"""Finds marked cards: a back that only one kind of card has, in a deck with other backs."""

from collections import defaultdict

from playbench.engine.inspect import back_of, kind_of, refill_of
from playbench.engine.model.state import State

MARKED = (
    "Some cards in a deck can be told by their backs. A card has the back of the pile that it was "
    'added to, such as its own stack. To make them alike, use a Supply or add(cards, back="Name").'
)


def has_marked_cards(state: State) -> bool:
    names = defaultdict(set)
    for card in state.cards:
        names[back_of(card).name].add(card.name)
    decks = (
        {back_of(card).name for card in (*pile, *(refill_of(pile) or ()))}
        for pile in state.piles
        if kind_of(pile) == "deck"
    )
    return any(len(backs) > 1 and any(len(names[b]) == 1 for b in backs) for backs in decks)
