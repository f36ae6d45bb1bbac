"""Mixes what a seat has not seen. Each mix starts from sorted faces, so the true order is lost."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from playbench.engine.api.compound import same
from playbench.engine.model.cards import Card
from playbench.engine.model.chance import Random, shuffle
from playbench.engine.model.changes import marks
from playbench.engine.model.player import Player
from playbench.engine.model.state import State

Name = tuple[str, int]


def back_of(card: Card) -> Name:
    return card._back.name, -1 if card._back.owner is None else card._back.owner


def place_of(card: Card) -> tuple[str, int | None] | None:
    return None if card._pile is None else (card._pile._label.name, card._pile._label.owner)


@dataclass(slots=True)
class Glimpse:
    """A card at one point of a game. It gets a face if the seat sees it, then or later."""

    token: int
    back: Name
    place: tuple[str, int | None] | None
    face: type[Card] | None = None
    marks: tuple[tuple[str, str], ...] = ()  # its changing values, which everyone sees

    @classmethod
    def of(cls, card: Card) -> "Glimpse":
        if card._pile is None:  # made on the spot, so nothing hides it
            return cls(-1, ("", -1), None, type(card))
        return cls(card._id, back_of(card), place_of(card), None, marks(card))


def fits(option: Any, outline: Any) -> bool:
    """Whether an option could be the answer that was outlined in another world."""
    if isinstance(outline, Glimpse):
        if not isinstance(option, Card) or place_of(option) != outline.place:
            return False
        if marks(option) != outline.marks:
            return False
        return type(option) is outline.face if outline.face else back_of(option) == outline.back
    if isinstance(outline, tuple):
        alike = isinstance(option, tuple) and len(option) == len(outline)
        return alike and all(map(fits, option, outline))
    if isinstance(outline, Player):
        return isinstance(option, Player) and option.seat == outline.seat
    return same(option, outline)


def members(option: Any) -> list[Any]:
    if isinstance(option, tuple):
        return [each for member in option for each in members(member)]
    return [option]


def _by_back(cards: Iterable[Card]) -> list[list[Card]]:
    groups: dict[Name, list[Card]] = {}
    for card in cards:
        groups.setdefault(back_of(card), []).append(card)
    return [groups[back] for back in sorted(groups)]


def redeal(state: State, known: Collection[int], random: Random) -> None:
    """Among cards with equal backs, pass around the faces of all but the `known` tokens."""
    unknown = (card for pile in state.piles for card in pile._cards if card._id not in known)
    for cards in _by_back(unknown):
        faces = sorted((type(card) for card in cards), key=lambda face: face._order)
        shuffle(faces, random)
        for card, face in zip(cards, faces, strict=True):
            object.__setattr__(card, "__class__", face)


def mixed(cards: Sequence[Card], eyes: int, random: Random) -> list[Card]:
    """The cards in a new order, with each back where it was."""
    stacks = {}
    for group in _by_back(cards):
        group.sort(key=lambda card: (card._order, card._seen & eyes))
        shuffle(group, random)
        stacks[back_of(group[0])] = group
    return [stacks[back_of(card)].pop() for card in cards]


def arranged(cards: Sequence[Card], wanted: Sequence[Glimpse], random: Random) -> list[Card] | None:
    """An order of the cards that a shuffle could have given, for all that the seat saw of it."""
    if len(cards) != len(wanted):
        return None
    stacks = {back_of(group[0]): group for group in _by_back(cards)}
    placed: dict[int, Card] = {}
    for position, glimpse in enumerate(wanted):
        if glimpse.face:
            alike = [card for card in stacks.get(glimpse.back, ()) if type(card) is glimpse.face]
            if not alike:
                return None
            card = next((card for card in alike if card._id == glimpse.token), alike[0])
            stacks[glimpse.back].remove(card)
            placed[position] = card
    for stack in stacks.values():
        stack.sort(key=lambda card: card._order)
        shuffle(stack, random)
    try:
        return [placed.get(at) or stacks[each.back].pop() for at, each in enumerate(wanted)]
    except (KeyError, IndexError):
        return None
