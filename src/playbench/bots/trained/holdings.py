"""How a card relates to the others in sight: its matches, and the lists that want it."""

from bisect import bisect, bisect_left, insort
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playbench.bots.trained.tokens import EXACT, Features, Made, Slot, is_trait, rounded
from playbench.engine.model.cards import Card

Face = type[Card]
MOST_TOPS = 4
MOST_GROUPS = 500  # that are remembered


class Print(NamedTuple):
    """What is printed on a face, sorted for comparing."""

    name: str
    traits: tuple[tuple[str, Any], ...]  # the fields that another card may share
    numbers: tuple[tuple[str, int], ...]
    wants: tuple[tuple[str, int], ...]  # the names in its lists, such as a recipe's or a price's


def read_face(face: Face) -> Print:
    traits, wants = list[tuple[str, Any]](), Counter[str]()
    for key, value in face._shown["fields"].items():
        if isinstance(value, list):
            wants.update(each for each in value if isinstance(each, str))
        elif isinstance(value, dict):
            wants.update({name: count for name, count in value.items() if type(count) is int})
        elif type(value) is int or (type(value) is str and is_trait(key, value)):
            traits.append((key, value))
    numbers = [trait for trait in traits if type(trait[1]) is int and abs(trait[1]) <= EXACT]
    return Print(face._shown["name"], tuple(traits), tuple(numbers), tuple(wants.items()))


def against(name: str, pair: tuple[Face, Face]) -> Features:
    """A card beside one on the table: what matches, and which is higher."""
    mine, theirs = (face._shown for face in pair)
    if mine["name"] == theirs["name"]:
        yield f"{name} twin", 1
    for key, value in mine["fields"].items():
        other = theirs["fields"].get(key)
        if type(value) is int and type(other) is int:
            gap = rounded(value - other)
            yield f"{name}.{key} gap={max(-3, min(3, gap)):g}", 1
            yield f"{name}.{key} {'over' if gap > 0 else 'under'}", abs(gap)
        elif type(value) is str and value == other and is_trait(key, value):
            yield f"{name}.{key} same", 1


def total(name: str, number: int) -> Features:
    """A sum of card values, where hitting an exact number is often the point."""
    yield name, number
    yield f"{name}={number}", 1
    for width in (4, 16):
        yield f"{name}/{width}={number // width}", 1


@dataclass
class Sighting:
    """The faces that one seat sees at one moment, filled in as the table is read."""

    hand: list[Face] = field(default_factory=list)
    laid: list[Face] = field(default_factory=list)  # the seat's own face-up cards
    rivals: list[Face] = field(default_factory=list)
    spent: list[Face] = field(default_factory=list)  # face up in the piles that are nobody's
    tops: list[tuple[str, Face]] = field(default_factory=list)
    # The piles whose cards have lists: the name, whether it is another player's, and the faces.
    lists: list[tuple[str, bool, list[Face]]] = field(default_factory=list)


class Group:
    """Some cards, counted."""

    def __init__(self, faces: tuple[Face, ...], prints: Made[Face, Print]) -> None:
        self.names: dict[str, int] = {}
        self.traits: dict[tuple[str, Any], int] = {}  # different cards with each
        self.numbers: dict[str, list[int]] = {}  # in order
        self.largest: dict[str, int] = {}
        self.wants: dict[str, list[tuple[Face, int]]] = {}
        names, traits, largest = self.names, self.traits, self.largest
        for face in faces:
            name, printed, numbers, wants = prints[face]
            names[name] = copies = names.get(name, 0) + 1
            for key, number in numbers:
                insort(self.numbers.setdefault(key, []), number)
            if copies == 1:
                for trait in printed:
                    traits[trait] = count = traits.get(trait, 0) + 1
                    if count > largest.get(trait[0], 0):
                        largest[trait[0]] = count
            for wanted, count in wants:
                self.wants.setdefault(wanted, []).append((face, count))
        self.sums = {key: sum(numbers) for key, numbers in self.numbers.items()}


class Holdings:
    """What follows from a sighting. One serves until a card moves."""

    def __init__(self, seen: Sighting, cards: "Cards") -> None:
        prints, groups = cards.prints, cards.groups
        self.seen, self.prints, self.copies = seen, prints, cards.copies
        self.hand, self.laid = groups[tuple(seen.hand)], groups[tuple(seen.laid)]
        self.own = [pair for pair in (("held", self.hand), ("laid", self.laid)) if pair[1].names]
        self.rivals = [prints[face].name for face in seen.rivals]
        self.lists = [(pile, theirs, groups[tuple(faces)]) for pile, theirs, faces in seen.lists]
        self.lacking: dict[Face, tuple[int, int]] = {}
        self.summed: list[int] | None = None

    def lacks(self, face: Face) -> tuple[int, int]:
        """How much of a card's list is not laid out, and how much is not in hand either."""
        if face not in self.lacking:
            laid, held, unlaid, missing = self.laid.names, self.hand.names, 0, 0
            for name, count in self.prints[face].wants:
                if (short := count - laid.get(name, 0)) > 0:
                    unlaid += short
                    if (short := short - held.get(name, 0)) > 0:
                        missing += short
            self.lacking[face] = unlaid, missing
        return self.lacking[face]

    def summary(self, slot: Slot) -> list[int]:
        """The seat's largest sets, its sums, and how near each list is to being met."""
        if self.summed is None:
            self.summed = out = []
            for where, group in self.own:
                parts = slot.under[where].under
                out += [parts[key][count] for key, count in group.largest.items()]
                out += [parts[key].under[total][number] for key, number in group.sums.items()]
            for pile, theirs, faces in self.seen.lists:
                if not theirs:
                    parts, lacks = slot.under[pile].under, list(map(self.lacks, faces))
                    out.append(parts["nearest"][min(lacks)[0]])
                    for unlaid, missing in lacks:
                        out += (parts["unlaid"][unlaid], parts["missing"][missing])
        return self.summed

    def relate(self, face: Face, slot: Slot, out: list[int], lies: str = "") -> None:
        """A card as an option, which `lies` among the "held", the "laid" or elsewhere."""
        name, traits, numbers, wants = self.prints[face]
        parts = slot.under
        out.append(slot[face])
        if copies := self.copies.get(name):
            seen = self.seen
            owned = seen.hand.count(face) + seen.laid.count(face) + seen.rivals.count(face)
            out.append(parts["unowned"][copies - owned])
            out.append(parts["unseen"][copies - owned - seen.spent.count(face)])
        for where, group in self.own:
            shared, counts = parts[where].under, group.traits
            out += [shared[trait[0]][counts[trait]] for trait in traits if trait in counts]
            for key, number in numbers:
                after = group.sums.get(key, 0) + (-number if lies == where else number)
                out.append(shared[key].under[total][after])
                if lies == where:
                    ranks = group.numbers[key]
                    out.append(shared[key].under["lower"][bisect_left(ranks, number)])
                    out.append(shared[key].under["higher"][len(ranks) - bisect(ranks, number)])
        for pile, top in self.seen.tops[:MOST_TOPS]:
            out.append(parts[pile].under[against][face, top])
        if wants:
            unlaid, missing = self.lacks(face)
            out += (parts["unlaid"][unlaid], parts["missing"][missing])
            self._rivalled(face, parts["replaces"], out)
        self._relate_name(name, slot, out, lies)

    def _rivalled(self, face: Face, slot: Slot, out: list[int]) -> None:
        """How its list compares with those of like cards that the seat has laid already."""
        for other in self.seen.laid:
            if other is not face and self.prints[other].wants:
                better = self.lacks(other)[0] - self.lacks(face)[0]
                for trait in self.prints[face].traits:
                    if trait in self.prints[other].traits:
                        out.append(slot.under[trait[0]][better])

    def _relate_name(self, name: str, slot: Slot, out: list[int], lies: str = "") -> None:
        """A card that the seat has does not count as its own copy."""
        parts = slot.under
        laid = self.laid.names.get(name, 0) - (lies == "laid")
        held = self.hand.names.get(name, 0) - (lies == "held")
        if held:
            out.append(parts["copies held"][held])
        if laid:
            out.append(parts["copies laid"][laid])
        if name in self.rivals:
            out.append(parts["rivals' copies"][self.rivals.count(name)])
        for pile, theirs, group in self.lists:
            if wanting := group.wants.get(name):
                need = parts[pile].under
                asked = sum([count for _, count in wanting])
                if theirs or asked <= laid:
                    out.append(need["listed"][None])
                else:
                    out.append(need["needed"][min([self.lacks(face)[0] for face, _ in wanting])])
                    if not laid + held:
                        out.append(need["sought"][None])
                    if asked - laid > 1:
                        out.append(need["short"][asked - laid])

    def relate_text(self, text: str, slot: Slot, out: list[int]) -> None:
        """Text may name a card, or a trait such as a suit."""
        self._relate_name(text, slot, out)
        for where, group in self.own:
            for key in group.largest:
                if count := group.traits.get((key, text)):
                    out.append(slot.under[where].under[key][count])


class Cards:
    """Remembers what is costly to work out about cards."""

    def __init__(self, copies: dict[str, int]) -> None:
        self.copies, self.prints = copies, Made(read_face)
        self.groups: Made[tuple[Face, ...], Group] = Made(lambda faces: Group(faces, self.prints))
        self.last: dict[int, Holdings] = {}

    def holdings(self, seat: int, seen: Sighting) -> Holdings:
        if seat not in self.last or self.last[seat].seen != seen:
            if len(self.groups) > MOST_GROUPS:
                self.groups.clear()
            self.last[seat] = Holdings(seen, self)
        return self.last[seat]
