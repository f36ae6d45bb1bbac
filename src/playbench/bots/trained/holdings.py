"""How a card relates to the others in sight: its matches, and the lists that want it."""

from collections import Counter
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from playbench.bots.trained.tokens import LONGEST_TRAIT, Features, Made, Slot
from playbench.engine.cards import Card

Face = type[Card]
MOST_TOPS = 4
MOST_LISTS = 8  # read from the top of each pile


class Print(NamedTuple):
    """What is printed on a face, sorted for comparing."""

    name: str
    traits: tuple[tuple[str, Any], ...]  # the fields that another card may share
    wants: tuple[tuple[str, int], ...]  # the names in its lists, such as a recipe's or a price's


def read_face(face: Face) -> Print:
    traits, wants = [], Counter[str]()
    for field, value in face._shown["fields"].items():
        if isinstance(value, list):
            wants.update(each for each in value if isinstance(each, str))
        elif isinstance(value, dict):
            wants.update({name: count for name, count in value.items() if type(count) is int})
        elif type(value) is int or (type(value) is str and 0 < len(value) <= LONGEST_TRAIT):
            traits.append((field, value))
    return Print(face._shown["name"], tuple(traits), tuple(wants.items()))


def against(name: str, pair: tuple[Face, Face]) -> Features:
    """A card beside one on the table: what matches, and which is higher."""
    mine, theirs = (face._shown for face in pair)
    if mine["name"] == theirs["name"]:
        yield f"{name} twin", 1
    for field, value in mine["fields"].items():
        other = theirs["fields"].get(field)
        if type(value) is int and type(other) is int:
            gap = max(-1000, min(1000, value - other))
            yield f"{name}.{field} gap={max(-3, min(3, gap))}", 1
            yield f"{name}.{field} {'over' if gap > 0 else 'under'}", abs(gap)
        elif type(value) is str and value == other:
            yield f"{name}.{field} same", 1


class Holdings:
    """The faces that one seat sees at one moment, filled in as the table is read."""

    def __init__(self, prints: Made[Face, Print]) -> None:
        self.prints = prints
        self.hand: list[Face] = []
        self.laid: list[Face] = []  # the seat's own face-up cards
        self.rivals: list[Face] = []
        self.tops: list[tuple[str, Face]] = []
        self.lists: list[tuple[str, bool, list[Face]]] = []  # pile, whether a rival's, faces

    def _names(self, faces: list[Face]) -> dict[str, int]:
        counts: dict[str, int] = {}
        for face in faces:
            name = self.prints[face].name
            counts[name] = counts.get(name, 0) + 1
        return counts

    @cached_property
    def in_hand(self) -> dict[str, int]:
        return self._names(self.hand)

    @cached_property
    def on_table(self) -> dict[str, int]:
        return self._names(self.laid)

    @cached_property
    def with_rivals(self) -> dict[str, int]:
        return self._names(self.rivals)

    @cached_property
    def groups(self) -> list[tuple[str, dict[tuple[str, Any], int]]]:
        """How many different cards share each trait, in the hand and on the table."""
        found = []
        for where, faces in (("held", self.hand), ("laid", self.laid)):
            if faces:
                counts: dict[tuple[str, Any], int] = {}
                for trait in chain(*[self.prints[face].traits for face in dict.fromkeys(faces)]):
                    counts[trait] = counts.get(trait, 0) + 1
                found.append((where, counts))
        return found

    def lacks(self, face: Face) -> tuple[int, int]:
        """How much of a card's list is not laid out, and how much is not in hand either."""
        laid, held, unlaid, missing = self.on_table, self.in_hand, 0, 0
        for name, count in self.prints[face].wants:
            if (short := count - laid.get(name, 0)) > 0:
                unlaid += short
                missing += max(0, short - held.get(name, 0))
        return unlaid, missing

    @cached_property
    def wanted(self) -> dict[str, dict[str, tuple[int, int]]]:
        """By name, then by pile: the copies that its lists ask for, and the least one lacks."""
        found: dict[str, dict[str, tuple[int, int]]] = {}
        for pile, theirs, faces in self.lists:
            for face in faces[-MOST_LISTS:]:
                lack = 0 if theirs else self.lacks(face)[0]
                for name, count in self.prints[face].wants:
                    piles = found.setdefault(name, {})
                    copies, least = piles.get(pile, (0, lack))
                    piles[pile] = (copies + count, min(least, lack))
        return found

    def summary(self, slot: Slot, out: list[int]) -> None:
        """The seat's largest sets, and how near each list is to being met."""
        for where, counts in self.groups:
            largest: dict[str, int] = {}
            for (field, _), count in counts.items():
                if count > largest.get(field, 0):
                    largest[field] = count
            sets = slot.under[where].under
            out += [sets[field][count] for field, count in largest.items()]
        for pile, theirs, faces in self.lists:
            if not theirs:
                parts = slot.under[pile].under
                lacks = [self.lacks(face) for face in faces[-MOST_LISTS:]]
                out.append(parts["nearest"][min(lacks)[0]])
                for unlaid, missing in lacks:
                    out += (parts["unlaid"][unlaid], parts["missing"][missing])

    def relate(self, face: Face, slot: Slot, out: list[int], laid: bool = False) -> None:
        """A card as an option. One that is `laid` does not count as its own copy."""
        name, traits, wants = self.prints[face]
        parts = slot.under
        out.append(slot[face])
        for where, counts in self.groups:
            shared = parts[where].under
            out += [shared[trait[0]][counts.get(trait, 0)] for trait in traits]
        for pile, top in self.tops[:MOST_TOPS]:
            out.append(parts[pile].under[against][face, top])
        if wants:
            unlaid, missing = self.lacks(face)
            out += (parts["unlaid"][unlaid], parts["missing"][missing])
        self.relate_name(name, slot, out, laid)

    def relate_name(self, name: str, slot: Slot, out: list[int], laid: bool = False) -> None:
        parts, copies = slot.under, self.on_table.get(name, 0) - laid
        if self.hand:
            out.append(parts["copies held"][self.in_hand.get(name, 0)])
        if self.laid:
            out.append(parts["copies laid"][copies])
        if theirs := self.with_rivals.get(name):
            out.append(parts["rivals' copies"][theirs])
        if self.lists and name in self.wanted:
            for pile, (asked, least) in self.wanted[name].items():
                need = parts[pile].under
                out.append(need["needed"][least] if asked > copies else need["spare"][None])
                if asked > copies + self.in_hand.get(name, 0):
                    out.append(need["sought"][None])

    def relate_text(self, text: str, slot: Slot, out: list[int]) -> None:
        """Text may name a card, or a trait such as a suit."""
        if text in self.in_hand or text in self.on_table or (self.lists and text in self.wanted):
            self.relate_name(text, slot, out)
        for where, counts in self.groups:
            for (field, value), count in counts.items():
                if value == text:
                    out.append(slot.under[where].under[field][count])
