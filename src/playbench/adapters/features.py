"""A seat's view as named numbers, and its options as keys that mean the same in every game.

Seats are counted on from the viewer's, so that one policy can play any of them.
"""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from playbench.engine.observation.view import View
from playbench.engine.words import option_words, words

_NUMBER = re.compile(r"\d{1,9}")


class Key(NamedTuple):
    """Where something is on the table, and which of a family, such as the cards, it is."""

    where: str
    family: str = ""
    member: Any = ""


def face(card: View) -> tuple[str, str]:
    return card["name"], repr(card["fields"])


def seat_names(seat: int, players: int) -> list[str]:
    return [f"+{(other - seat) % players}" for other in range(players)]


def option_key(option: Any, names: list[str]) -> Key:
    if isinstance(option, list):
        return Key("several", "", repr([tuple(option_key(each, names)) for each in option]))
    if not isinstance(option, dict):
        number = isinstance(option, int | float) and not isinstance(option, bool)
        return Key("number", "", option) if number else Key("word", "", repr(option))
    if option["type"] == "place":
        return Key("place", option["plan"], option["id"])
    if option["type"] == "card" and "name" in option:
        pile = words({"type": "pile", **option["pile"]}, names) if "pile" in option else ""
        return Key(f"card in {pile}", "card", face(option))
    return Key(option["type"], "", option_words(option, names))


class Features:
    def __init__(self, view: View) -> None:
        self.numbers: dict[Key, float] = defaultdict(float)
        self.plans: dict[str, View] = {}
        seat, players = view["seat"], view["players"]
        self._names = names = seat_names(seat, len(players))
        self.numbers[Key("seat", "", seat)] = 1
        self._add_each("", {name: view[name] for name in ("turn", "round", "direction")})
        if view["current"] is not None:
            self._add("current", names[view["current"]])
        self._add_each("game.", view["game"])
        for name, player in zip(names, players, strict=True):
            own = {fact: player[fact] for fact in ("score", "out", "skips")}
            self._add_each(f"{name}.", own | player["has"])
        if question := view["question"]:
            self._add_question(question)

    def _add_question(self, question: View) -> None:
        self._add("question", f"line {question['line']}")
        # A number in a prompt, as in "Bid more than 5", may be shown nowhere else.
        self._add("question.prompt", _NUMBER.sub("#", question["prompt"]))
        self._add("question.numbers", [*map(int, _NUMBER.findall(question["prompt"]))])
        self._add("question.about", question["about"])
        for option in question["picked"]:
            self._add("question.picked", str(option) if type(option) is int else option)

    def _add_each(self, start: str, values: View) -> None:
        for name, value in values.items():
            self._add(start + name, value)

    def _add(self, where: str, value: Any) -> None:
        if isinstance(value, int | float):
            self.numbers[Key(where)] += value
        elif isinstance(value, str):
            self.numbers[Key(where, "", value)] += 1
        elif isinstance(value, list):
            self.numbers[Key(f"{where}.size")] += len(value)
            for position, each in enumerate(value):
                self._add(f"{where}[{position}]", each)
        elif isinstance(value, dict):
            self._add_thing(where, value)

    def _add_thing(self, where: str, thing: View) -> None:
        match thing.get("type"):
            case "card" if "name" in thing:
                self.numbers[Key(where, "card", face(thing))] += 1
            case "card":
                self._add(f"{where}.back", thing["back"])
            case "pile":
                cards = thing["cards"]
                self.numbers[Key(f"{where}.size")] += len(cards)
                for card in cards:
                    self._add_thing(where, card)
                if cards and thing["kind"] != "hand" and "name" in cards[-1]:
                    self._add_thing(f"{where}.top", cards[-1])
            case "place":
                self.numbers[Key(where, thing["plan"], thing["id"])] += 1
            case "player":
                self._add(where, self._names[thing["seat"]])
            case "board":
                self._add_board(where, thing)
            case "secret":
                self.numbers[Key(f"{where}.{'known' if 'value' in thing else 'unknown'}")] += 1
                self._add(where, thing.get("value"))
            case "map":
                for key, each in thing["items"]:
                    self._add(f"{where}[{option_words(key, self._names)}]", each)
            case "object":
                self._add_each(f"{where}.", thing["fields"])
            case _:
                self._add_each(f"{where}.", thing)

    def _add_board(self, where: str, board: View) -> None:
        plan = board["plan"]
        self.plans[plan["key"]] = plan
        for place, mark in board["marks"]:
            if isinstance(mark, int | float):
                self.numbers[Key(f"{where}.marked", plan["key"], place)] += 1
                self.numbers[Key(where, plan["key"], place)] += mark
            elif isinstance(mark, str) or (isinstance(mark, dict) and mark["type"] == "player"):
                self.numbers[Key(f"{where}={words(mark, self._names)}", plan["key"], place)] += 1
            else:
                self._add(f"{where}[{plan['places'][place]['name']}]", mark)
