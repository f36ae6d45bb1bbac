"""Names what a part of an `assert` is about, and gives its value, in the table's words."""

import ast
from collections.abc import Iterator, Mapping, Sized
from dataclasses import is_dataclass
from itertools import islice
from typing import Any

from playbench.engine import inspect
from playbench.engine.model.boards import Board, Place
from playbench.engine.model.cards import Card
from playbench.engine.model.frozen import plain
from playbench.engine.model.goods import Goods
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.state import Result
from playbench.engine.model.visibility import REFEREE
from playbench.engine.observation.view import pile_name, show
from playbench.engine.words import pile_words, series, spaced
from playbench.testing.examples.asserts import Worked
from playbench.testing.examples.position import Describer
from playbench.testing.script import Asked
from playbench.testing.table import Table

MOST_LETTERS = 300
MOST_ITEMS = 1_000
UNKNOWN: Any = object()
STORY, PLAYERS, EVENTS, SCORES = "the story", "the players", "the events", "the final scores"
_SAME_THINGS = ("sorted", "list", "tuple", "set", "str", "map", "Counter", "dict", "int", "bool")
_SUMMARIES = {"sum": "total", "max": "highest", "min": "lowest"}
_SUMS = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times"}
# Unlike a player or a pile, these keep what they were when the test read them.
_READINGS = (int, float, str, list, set, Place)
_OF_A_TABLE = {"events": EVENTS, "asked": "the questions", "players": PLAYERS}
_OF_A_RESULT = {
    "winners": "the winner",
    "reason": "the reason for the ending",
    "turns": "the number of turns",
    "scores": SCORES,
    "finished": "whether the game was finished",
}


def _shown(value: Any, depth: int = 0) -> Any:
    """Like a view, for a test's own values too. Those may be large, or hold a whole table."""
    if isinstance(value, Asked):
        return f"“{value.prompt}”"
    if isinstance(value, Result):
        return f"over ({value.reason})"
    if depth < 4 and isinstance(value, list | tuple | range):
        return [_shown(each, depth + 1) for each in islice(value, MOST_ITEMS)]
    if depth < 4 and isinstance(value, dict):
        pairs = islice(value.items(), MOST_ITEMS)
        return {"type": "map", "items": [_shown(pair, depth + 1) for pair in pairs]}
    ours = isinstance(value, Player | Goods) or type(value).__module__.startswith(
        "playbench.engine"
    )
    if ours or is_dataclass(value) or isinstance(value, Card | Pile | set | frozenset | float):
        return show(value, REFEREE)
    return plain(value)


class Subjects:
    """`assigned` has the test's variables set since the game last ran, and `earlier` the rest."""

    def __init__(
        self,
        worked: Worked,
        assigned: Mapping[str, Worked],
        earlier: Mapping[str, Worked],
        describer: Describer,
    ) -> None:
        self.describer, self.assigned, self.earlier = describer, assigned, earlier
        every = (*earlier.values(), *assigned.values(), worked)
        self.values = {node: value for each in every for node, value in each.values.items()}

    def value(self, node: ast.AST) -> Any:
        return self.values.get(node, UNKNOWN)

    def core(self, node: ast.expr) -> ast.expr:
        """Past variables, and calls that only rearrange the same things."""
        for _ in range(20):
            match node:
                case ast.Name(name) if (given := self.assigned.get(name)) and (
                    self.value(given.node) is self.value(node)
                ):
                    node = given.node
                case ast.Call(ast.Name(how), [*_, things]) if how in _SAME_THINGS:
                    node = things
                case ast.Call(ast.Name("round"), [number, *_]):
                    node = number
                case ast.Call(ast.Name(), [things]) if self._lists_names(node, things):
                    node = things
                case _:
                    break
        return node

    def _lists_names(self, call: ast.expr, things: ast.expr) -> bool:
        """As a test's own `names(pile)` does."""
        pile, names = self.value(things), self.value(call)
        if not (isinstance(pile, Pile) and isinstance(names, list)):
            return False
        return sorted(map(str, names)) == sorted(card.name for card in pile)

    def is_of_the_game(self, node: ast.expr) -> bool:
        kinds = (Table, Player, Card, Pile, Place, Result, Asked, type(self.describer.state.game))
        return any(isinstance(self.value(each), kinds) for each in ast.walk(self.core(node)))

    def compared(self, node: ast.expr) -> str | None:
        """Its name, if it is a thing of the game whose value does not say which."""
        core = self.core(node)
        if isinstance(self.value(node), Player | Card) and not isinstance(core, ast.Attribute):
            return None
        return self._name(core)

    def words(self, node: ast.expr, subject: ast.expr | None = None) -> str | None:
        """A part's value. The subject of the check says whether its numbers are seats."""
        value, names = self.value(node), self.describer.names
        if isinstance(value, Iterator) and (core := self.core(node)) is not node:
            return self.words(core)
        if value is UNKNOWN or isinstance(value, Iterator):
            return None
        if type(value).__module__.startswith("_pytest") and hasattr(value, "expected"):
            return f"about {self.describer.words(_shown(value.expected))}"
        match self.core(subject or node):
            case ast.Attribute(_, "winners" | "seat"):
                seats = value if isinstance(value, tuple | list | set) else [value]
                if all(type(seat) is int and 0 <= seat < len(names) for seat in seats):
                    return self.describer.listed([names[at] for at in seats]) if seats else "nobody"
            case ast.Attribute(base, "index") if isinstance(self.value(base), Place):
                numbers = value if isinstance(value, tuple | list | set) else [value]
                if all(type(number) is int for number in numbers):
                    return self.describer.listed([f"space {number}" for number in numbers])
        told = self.describer.words(_shown(value))
        if isinstance(value, str) and " " in value.strip() and not value.istitle():
            told = f"“{told}”"
        return told if len(told) <= MOST_LETTERS else f"{told[:MOST_LETTERS]}…"

    def located(self, node: ast.expr) -> str | None:
        """A card with its pile, or a secret with its holder, since there may be others like it."""
        value = self.value(node)
        if isinstance(value, Card) and (pile := inspect.pile_of(value)) is not None:
            return f"the {value.name} in {pile_words(pile_name(pile), self.describer.names)}"
        return self._name(self.core(node))

    def name(self, node: ast.expr) -> str | None:
        """None if it is too tangled for words."""
        if told := self._name(self.core(node)):
            return told
        match node if isinstance(node, ast.Name) else self.core(node):
            case ast.Name(name) | ast.Call(ast.Name(name)) if name not in (
                *_SUMMARIES,
                *_SAME_THINGS,
                "len",
                "round",
                "next",
            ):
                return f"what the test calls “{spaced(name)}”"
        return None

    def _name(self, node: ast.expr) -> str | None:
        if isinstance(value := self.value(node), Pile):
            return pile_words(pile_name(value), self.describer.names)
        match node:
            case ast.Name(name) if (given := self.earlier.get(name)) and (
                self.value(given.node) is value and isinstance(value, _READINGS)
            ):
                then = Subjects(given, {}, {}, self.describer)
                return (whole := then._name(then.core(given.node))) and f"{whole} beforehand"
            case ast.BinOp(left, op, right) if type(op) in _SUMS and type(value) in (int, float):
                parts = [self._name(self.core(each)) for each in (left, right)]
                one, other = parts[0] or self.words(left), parts[1] or self.words(right)
                if any(parts) and ast.BinOp not in map(type, map(self.core, (left, right))):
                    return f"{one} {_SUMS[type(op)]} {other}"
            case ast.Attribute(base, attribute):
                return self._attribute(base, attribute)
            case ast.Subscript(base, ast.Slice()):
                return (whole := self.name(base)) and f"part of {whole}"
            case ast.Subscript(base, key) | ast.Call(ast.Attribute(base, "get"), [key, *_]):
                return self._item(base, self.value(key))
            case ast.Call(ast.Name("len"), [things]) if whole := self.name(things):
                if isinstance(self.value(things), Pile):
                    return f"the number of cards in {whole}"
                if isinstance(self.value(things), Board) or not whole.startswith("the "):
                    return f"the size of {whole}"
                return f"the number of {whole.removeprefix('the ')}"
            case ast.Call(ast.Name(how), [things]) if how in _SUMMARIES:
                return (whole := self.name(things)) and f"the {_SUMMARIES[how]} of {whole}"
            case ast.Call(ast.Attribute(base, how), seat) if isinstance(self.value(base), Table):
                if how == "log" and seat:
                    viewer = self.value(seat[0])
                    who = self.describer.names[viewer] if type(viewer) is int else viewer
                    return f"{STORY} as {who} saw it"
                return {"log": STORY, "turn": "the player whose turn it was"}.get(how)
            case ast.Call(ast.Attribute(base, how), given) if isinstance(self.value(base), Board):
                return self._of_a_board(base, how, given)
            case ast.Call(ast.Attribute(base, how), []) if isinstance(self.value(base), Player):
                return self._attribute(base, how)
            case ast.Call(ast.Attribute(ast.Constant(), "join"), [lines]):
                return self.name(lines)
            case (
                ast.ListComp(each, [source])
                | ast.SetComp(each, [source])
                | ast.GeneratorExp(each, [source])
            ) if not source.ifs:
                return self.each(each, source.iter)
        return None

    def each(self, each: ast.expr, source: ast.expr) -> str | None:
        """What a comprehension takes from each of some things."""
        size = ""
        match each:
            case ast.Tuple(parts):
                names = [self.each(part, source) for part in parts]
                return series([*filter(None, names)]) if all(names) else None
            case ast.Call(ast.Name("str" | "len" as how), [part]):
                each, size = part, "the size of " * (how == "len")
        path: list[str] = []
        while isinstance(each, ast.Attribute):
            path, each = [each.attr, *path], each.value
        if not (isinstance(each, ast.Name) and (whole := self.name(source))):
            return None
        if not (path := [name for name in path if name not in ("name", "prompt")]):
            return f"{size}each of {whole}" if size else whole
        fields = " ".join(self._field(name, whole == PLAYERS) for name in path)
        fields = "space number" if fields == "number" else fields
        if whole == PLAYERS:
            return f"{size}each player's {fields}"
        return f"{size}the {fields} of each of {whole}"

    def _of_a_board(self, board: ast.expr, how: str, given: list[ast.expr]) -> str | None:
        whole, parts = self.name(board), [self._name(self.core(n)) or self.words(n) for n in given]
        if not whole or None in parts:
            return None
        match how, [*map(self.value, given)]:
            case "at", [int(number)]:
                return f"space {number} of {whole}" if number >= 0 else f"{whole} at {number}"
            case "at", [_, *_]:
                return f"{whole} at {', '.join(map(str, parts))}"
            case "ahead", [_, int(steps)]:
                return f"the space {abs(steps)} {'behind' if steps < 0 else 'ahead of'} {parts[0]}"
            case "distance", [_, _]:
                return f"the distance from {parts[0]} to {parts[1]}"
            case "pieces_at", [_]:
                return f"the pieces on {parts[0]}"
        return None

    def _field(self, name: str, of_a_player: bool) -> str:
        if name == "score" and of_a_player:
            return self.describer.score
        return "number" if name == "index" else self.describer.label(name)

    def _attribute(self, base: ast.expr, name: str) -> str | None:
        owner = self.value(base)
        if isinstance(owner, Table):
            return _OF_A_TABLE.get(name, f"the {name}")
        if isinstance(owner, Result):
            return _OF_A_RESULT.get(name)
        if owner is self.describer.state.game:
            return f"the {self.describer.label(name)}"
        if isinstance(owner, Asked):
            blind = any(owner.options is each for each in self.describer.blind)
            choices = f"the choices for “{owner.prompt}”{' (some or all of them unseen)' * blind}"
            asked = {"options": choices, "prompt": "the question"}
            return asked.get(name, f"the player who is asked “{owner.prompt}”")
        if name in ("name", "seat") and isinstance(owner, Card | Place | Player):
            return self.name(base)
        if name == "index" and isinstance(owner, Place):  # its value reads "space 4"
            return self.name(base)
        if isinstance(owner, Goods) and isinstance(goods := self.core(base), ast.Attribute):
            return self._attribute(goods.value, name)
        field = self._field(name, isinstance(owner, Player))
        if isinstance(owner, Player | Card):
            return f"{owner.name}'s {field}"
        if isinstance(owner, Pile) and name == "top":
            field = "top card"
        if isinstance(owner, Pile) and name in ("placed", "unplaced"):
            field += " pieces"
        return (whose := self.name(base)) and f"the {field} of {whose}"

    def _item(self, base: ast.expr, index: Any) -> str | None:
        whole, owner = self.name(base), self.value(base)
        if not whole or index is UNKNOWN:
            return None
        key = self.describer.words(_shown(index))
        if whole == EVENTS:
            return f"the count of “{key}”"
        if isinstance(owner, Board):
            return f"{whole} at {key}"
        if isinstance(owner, Mapping) or type(index) is not int or not isinstance(owner, Sized):
            return f"“{key}” in {whole}"
        if whole == SCORES:
            return f"{self.describer.names[index]}'s final {self.describer.score}"
        place = {0: "the first", -1: "the last"}.get(index, f"number {index % len(owner) + 1}")
        return f"{place} of {whole}"
