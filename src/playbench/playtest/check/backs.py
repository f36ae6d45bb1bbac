"""Finds marked cards: a back that only one kind of card has, in a deck with other backs."""

from collections import defaultdict

from playbench.engine.model.state import State

MARKED = (
    "Some cards in a deck can be told by their backs. A card has the back of the pile that it was "
    'added to, such as its stack in a supply. To make them alike, use add(cards, back="Name").'
)


def has_marked_cards(state: State) -> bool:
    names = defaultdict(set)
    for card in state.cards:
        names[card._back.name].add(card.name)
    decks = (
        {card._back.name for card in (*pile, *(pile._refill or ()))}
        for pile in state.piles
        if pile._kind == "deck"
    )
    return any(len(backs) > 1 and any(len(names[b]) == 1 for b in backs) for backs in decks)
