"""What the rules' own text says may happen, which random games may never reach."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from playbench.engine.loading.rules import Rules

_CHANCE = {"roll", "roll_off", "pick", "uniform", "gauss", "shuffle", "secret", "race"}
_SECRETS = {"ask_all", "ask_secretly", "vote", "secret", "hide", "race"}


class Calls:
    def __init__(self, rules: Rules) -> None:
        methods: list[tuple[str, ast.Call]] = []
        for file in rules.files:
            if file.suffix == ".py":
                with suppress(SyntaxError):  # a module that the rules name and never import
                    methods += _methods_called(ast.parse(file.read_bytes()))
        self.chance = any(name in _CHANCE for name, _ in methods)
        self.secrets = any(name in _SECRETS for name, _ in methods)
        wins = [call.args for name, call in methods if name == "end" and call.args]
        # `end(player)` or `end(*self.leaders())`, against `end(*self.players)`
        self.singles_out = any(_is_some(winners) for winners in wins)
        self.only_all_win = bool(wins) and all(_is_everyone(winners) for winners in wins)


def _methods_called(node: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    """Outside strategies, whose chance is a player's and not the game's."""
    if any("strategy" in ast.unparse(each) for each in getattr(node, "decorator_list", [])):
        return
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        yield node.func.attr, node
    for child in ast.iter_child_nodes(node):
        yield from _methods_called(child)


def _is_some(winners: list[ast.expr]) -> bool:
    first = winners[0]
    alone = len(winners) == 1 and not isinstance(first, ast.Starred)
    return alone or ".leaders(" in ast.unparse(first)


def _is_everyone(winners: list[ast.expr]) -> bool:
    first = winners[0]
    return isinstance(first, ast.Starred) and getattr(first.value, "attr", "") == "players"
