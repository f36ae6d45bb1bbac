"""Splits a question's options into things to click.

Each member of an option is a target with a number. Whatever draws that thing writes the number
in `data-t`, and the script offers a button for any target that nothing drew.
"""

from collections.abc import Sequence
from typing import Any

from playbench.engine.model.tiles import TURNS
from playbench.engine.observation.view import View
from playbench.engine.words import option_words

PileKey = tuple[str, int | None]
_TURNS = frozenset(turn.name for turns in TURNS.values() for turn in turns)


def pile_key(pile: View) -> PileKey:
    return pile["name"], pile["owner"]


def kind_of(value: object) -> str:
    """The type of a value in a view: card, pile, place and so on, or "" for a plain one."""
    return value.get("type", "") if isinstance(value, dict) else ""


def _members(option: Any) -> list[Any]:
    if isinstance(option, list) and option:
        return [each for member in option for each in _members(member)]
    return [option]


def _identity(member: Any) -> tuple[Any, ...]:
    match member.get("type") if type(member) is dict else "":
        case "card" if "at" in member:
            return "card", pile_key(member["pile"]), member["at"]
        case "place":
            return "place", member["plan"], member["id"]
        case "player":
            return "player", member["seat"]
    return "word", repr(member)


def _looks(piece: View) -> str:
    return repr([piece.get(key) for key in ("name", "fields", "now", "owner", "place")])


class Choices:
    def __init__(self, question: View | None, names: Sequence[str]) -> None:
        self._names = names
        self._numbers: dict[tuple[Any, ...], int] = {}
        self.targets: list[list[str]] = []  # each one's kind and words
        self.cards: dict[PileKey, dict[int, int]] = {}  # by pile, then by position
        self.places: dict[str, dict[int, int]] = {}  # by plan, then by place
        self.pieces: dict[str, int] = {}  # those that stand on a board
        self.seats: dict[int, int] = {}
        self.undrawn: dict[int, View] = {}  # offered cards that the table has not shown yet
        self.picked: dict[PileKey, set[int]] = {}
        self.blind: dict[PileKey, dict[int, View]] = {}  # the backs on offer
        self._offered: list[Any] = question["options"] if question else []
        self._manner = {"unordered": True} if question and "unordered" in question else {}
        self.options = [
            list(map(self._number, _members(each))) if type(each) is list else [self._number(each)]
            for each in self._offered
        ]
        for option in self.options if self.places else ():
            for each in (self.targets[number] for number in option if len(option) > 1):
                if each[0] == "word" and each[1] in _TURNS:  # a tile's, which is chosen last
                    each[0] = "turn"
        if question and "optional" in question:  # "done" would be odd before anything is done
            self.targets[self.options[-1][0]][1] = "none"
        for member in _members(question["picked"]) if question else ():
            if kind_of(member) == "card" and "at" in member and "name" in member:
                self.picked.setdefault(pile_key(member["pile"]), set()).add(member["at"])

    def _number(self, member: Any) -> int:
        identity = _identity(member)
        if (number := self._numbers.get(identity)) is not None:
            return number
        number = self._numbers[identity] = len(self.targets)
        kind = identity[0]
        if kind == "place":  # there may be hundreds
            self.targets.append([kind, member["name"]])
            self.places.setdefault(identity[1], {})[identity[2]] = number
            return number
        standing = kind == "card" and member.get("place")
        self.targets.append(["piece" if standing else kind, option_words(member, self._names)])
        if kind == "card":
            self.cards.setdefault(identity[1], {})[identity[2]] = number
        elif kind == "player":
            self.seats[member["seat"]] = number
        if standing:
            self.pieces[_looks(member)] = number
        if kind_of(member) == "card":
            self.undrawn[number] = member
            if kind == "card" and "name" not in member:
                self.blind.setdefault(identity[1], {})[member["at"]] = member
        return number

    def of_piece(self, piece: View) -> int | None:
        """The target for a piece that is being drawn on a board."""
        number = self.pieces.get(_looks(piece)) if self.pieces else None
        self.undrawn.pop(-1 if number is None else number, None)
        return number

    def of_option(self, option: Any) -> int | None:
        """The target for a whole option, or else for a member of some."""
        if isinstance(option, list) and option in self._offered:
            return -1 - self._offered.index(option)
        return self._numbers.get(_identity(option))

    def of_shape(self, option: Any) -> int | None:
        """The target for a shape of a scene, which may stand for a whole tuple."""
        if option is None or not self._offered:
            return None
        if not isinstance(option, list) and kind_of(option) != "card":
            return self._numbers.get(_identity(option))
        if isinstance(option, list):
            wanted = [self._numbers.get(_identity(member)) for member in _members(option)]
            if None not in wanted and wanted in self.options:
                return -1 - self.options.index(wanted)  # type: ignore[arg-type]
            return None
        for number, card in self.undrawn.items():
            if "name" in option and all(card.get(key) == option[key] for key in option):
                return number
        return None

    def to_json(self) -> View:
        return {"options": self.options, "targets": self.targets, **self._manner}


def target(number: int | None) -> str:
    """The attribute that makes an element clickable. Below 0 it is a whole option: -1 the first."""
    return "" if number is None else f' data-t="{number}"'
