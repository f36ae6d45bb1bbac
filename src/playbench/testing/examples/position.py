"""A game's position as named facts, and the difference between two positions in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from playbench.engine.api.declarations import label_of
from playbench.engine.model.state import State
from playbench.engine.model.visibility import REFEREE
from playbench.engine.observation.view import View, show, view
from playbench.engine.words import (
    counted,
    option_words,
    series,
    spaced,
    value_words,
    values_shown,
    words,
)

MOST_NAMED = 12  # cards or other things in a list
# The paths of facts that the engine keeps
SKIPS, OUT, NEXT = ("turns to miss",), ("being out",), ("next to play",)


@dataclass(frozen=True)
class Fact:
    owner: str  # a player's name, or "" for the table's
    path: tuple[str, ...]

    @property
    def name(self) -> str:
        told = ", ".join(self.path)
        return f"{self.owner}'s {told}" if self.owner else f"The {told}"


Position = dict[Fact, Any]


def kind_of(value: Any) -> str:
    return str(value.get("type", "")) if isinstance(value, dict) else ""


def _steps(spaces: list[View], way: str, start: int, end: int) -> int:
    """The fewest in one direction, or 0 if that does not lead there."""
    far, queue = {start: 0}, [start]
    for at in queue:
        for step in spaces[at][way]:
            if step not in far:
                far[step] = far[at] + 1
                queue.append(step)
    return far.get(end, 0)


class Describer:
    """Puts one game's values into words."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.layout = layout = state.variant.rules.layout
        self.score = spaced(layout.score if layout and layout.score else "score")
        self.blind: list[list[Any]] = []  # the options of each question that offered backs
        self._repeated: dict[str, set[str]] = {}  # by board, the names of several places
        self._tracks: dict[str, list[View]] = {}  # the spaces of each

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.state.players]

    def label(self, attribute: str) -> str:
        """What the table calls it."""
        return spaced(label_of(self.layout, attribute))

    def position(self) -> Position:
        state, seen = self.state, view(self.state, "all")
        # A view leaves the options out, but a test can set one by hand.
        options = {name: getattr(state.game, name, None) for name in state.variant.options}
        table = {name: show(value, REFEREE) for name, value in options.items()} | seen["game"]
        found = dict(self._facts("", (), table))
        found[Fact("", ("direction of play",))] = "usual" if seen["direction"] > 0 else "reversed"
        usual = 0 if state.current is None else state.seat_after(state.current)
        found[Fact("", NEXT)] = self.names[usual if state.next_seat is None else state.next_seat]
        for player in seen["players"]:
            has = {self.score: player["score"], **player["has"]}
            has |= {SKIPS[0]: player["skips"], OUT[0]: player["out"]}
            found |= self._facts(player["name"], (), has)
        return found

    def _facts(self, owner: str, path: tuple[str, ...], parts: View) -> Iterator[tuple[Fact, Any]]:
        for name, value in parts.items():
            here = (*path, spaced(name) if path else self.label(name))
            match kind_of(value):
                case "board":
                    places = value["plan"]["places"]
                    times = Counter(place["name"] for place in places)
                    self._repeated[value["plan"]["key"]] = {n for n in times if times[n] > 1}
                    if value["plan"]["kind"] == "track":
                        self._tracks[value["plan"]["key"]] = places
                    marks = {f"at {self._place(value, at)}": mark for at, mark in value["marks"]}
                    yield from self._facts(owner, here, marks)
                case "map":
                    items = {self.words(key): each for key, each in value["items"]}
                    yield from self._facts(owner, here, items)
                case "object":
                    yield from self._facts(owner, here, value["fields"])
                case "goods":
                    yield from self._facts(owner, here if value["bank"] else path, value["held"])
                case _ if isinstance(value, list) and any(kind_of(v) == "pile" for v in value):
                    piles = {f"number {n}": each for n, each in enumerate(value, 1)}
                    yield from self._facts(owner, here, piles)
                case _:
                    yield Fact(owner, here), value

    def _place(self, board: View, at: int) -> str:
        plan = board["plan"]
        name = plan["places"][at]["name"]
        return self.words({"type": "place", "plan": plan["key"], "id": at, "name": name})

    def exact(self, value: Any) -> Any:
        """A view in which places that share a name have their numbers too."""
        if isinstance(value, list):
            return [self.exact(each) for each in value]
        if not isinstance(value, dict) or kind_of(value) == "board":
            return value
        if kind_of(value) == "place" and value["name"] in self._repeated.get(value["plan"], ()):
            return {**value, "name": f"{value['name']} (space {value['id']})"}
        return {key: self.exact(each) for key, each in value.items()}

    def how_far(self, start: Any, end: Any) -> str:
        """As in ", 4 spaces ahead", if both are on one track."""
        if not (kind_of(start) == kind_of(end) == "place" and start["plan"] == end["plan"]):
            return ""
        if not (spaces := self._tracks.get(start["plan"])):
            return ""
        ahead, back = (_steps(spaces, way, start["id"], end["id"]) for way in ("next", "previous"))
        ways = [f"{counted(ahead, 'space')} ahead"] * bool(ahead)
        if back and not 0 < ahead <= back:  # round a loop, the long way may have been meant
            ways.insert(0, f"{counted(back, 'space')} back")
        forks = any(len(space["next"]) > 1 for space in spaces)
        return f", {' or '.join(ways)}{' by the shortest way' * forks}" if ways else ""

    def listed(self, things: list[Any]) -> str:
        told = [self.words(each) for each in things]
        if all(kind_of(each) == "card" for each in things):
            times = Counter(told)
            told = [name if n == 1 else f"{name} \u00d7{n}" for name, n in times.items()]
        more = len(told) - MOST_NAMED
        return series([*told[:MOST_NAMED], f"{more:,} more"] if more > 1 else told) or "nothing"

    def words(self, value: Any) -> str:
        if isinstance(value, list):
            nested = any(isinstance(each, list) for each in value)
            return self.listed([f"({self.words(v)})" for v in value] if nested else value)
        if kind_of(value) == "pile":
            return self.listed(value["cards"]) if value["cards"] else "empty"
        if kind_of(value) == "card":
            return self._card(value)
        return words(self.exact(value), self.names) or ("blank" if value == "" else "nothing")

    def _card(self, card: View) -> str:
        values = [
            value_words(name, self.exact(value), self.names)
            for name, value in values_shown(card).items()
        ]
        name = words(self.exact(card), self.names)
        return f"{name} ({', '.join(values)})" if values else name

    def face(self, card: View) -> str:
        """What is printed on a card, or "" if that is only its name."""
        printed = [
            f"“{value.replace('**', '')}”"
            if isinstance(value, str) and (len(value.split()) > 2 or value.endswith("."))
            else f"{spaced(name)} {self.words(value)}"
            for name, value in card.get("fields", {}).items()
            if value not in (None, "", []) and not isinstance(value, dict)
        ]
        return f"{card['name']}: {', '.join(printed)}" if printed else ""

    def option(self, option: Any) -> str:
        return option_words(self.exact(option), self.names)

    def briefly(self, value: Any) -> str:
        """A deck, or any large pile, by its size alone."""
        if is_large(value):
            return counted(len(value["cards"]), "card")
        if kind_of(value) == "pile" and value["kind"] == "deck" and len(value["cards"]) > 1:
            return f"{series([*map(self.words, value['cards'][::-1])])}, from the top"
        return self.words(value)

    def changes(self, before: Position, now: Position) -> Iterator[tuple[Fact, Any, Any]]:
        """Each fact that differs, with its value before and now. One that is not there is None."""
        for fact in {**before, **now}:
            if (old := before.get(fact)) != (new := now.get(fact)):
                yield fact, old, new

    def changed(self, fact: Fact, old: Any, new: Any) -> str:
        was = f"{self.words(old)} → " * (old is not None)
        return f"{fact.name}: {was}{self.words(new)}{self.how_far(old, new)}."

    def arranged(self, fact: Fact, old: Any, new: Any) -> str:
        """What a test has set by hand, or "" if it only fetched cards from a deck or a supply."""
        told = f"{fact.name}: {self.briefly(new)}"
        if kind_of(old) != "pile" or kind_of(new) != "pile":
            return f"{told}."
        was, now = (Counter(map(self.words, pile["cards"])) for pile in (old, new))
        gained = [*(now - was).elements()]
        stock = not fact.owner and len(fact.path) > 1 and now and not gained
        if stock or (is_large(new) and new["kind"] == "deck"):
            return ""
        if is_large(new) and 0 < len(gained) <= MOST_NAMED:
            return f"{told}, now with {series(gained)}."
        return f"{told}." if self.briefly(old) != self.briefly(new) else ""

    def standing(self, position: Position, name: str) -> str:
        """A player's numbers, places and sizes of piles: whatever could decide a tie."""
        told = []
        for fact, value in position.items():
            label = ", ".join(fact.path)
            if fact.owner != name or (fact.path == SKIPS and not value):
                continue
            if kind_of(value) == "pile":
                told.append(f"{counted(len(value['cards']), 'card')} in {label}")
            elif type(value) in (int, float) or kind_of(value) == "place":
                told.append(f"{label} {self.words(value)}")
        return f"{name}: {', '.join(told[:MOST_NAMED])}."


def cards_in(value: Any) -> Iterator[View]:
    """The faces in any part of a view."""
    if kind_of(value) == "card":
        yield from [value] * ("name" in value)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from cards_in(each)


def is_large(value: Any) -> bool:
    most = MOST_NAMED // 2 if kind_of(value) == "pile" and value["kind"] == "deck" else MOST_NAMED
    return kind_of(value) == "pile" and len(value["cards"]) > most
