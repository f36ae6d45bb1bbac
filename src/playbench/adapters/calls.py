"""Whether the rules could ever use chance or secrets. OpenSpiel must be told before any game."""

import ast
from collections.abc import Iterator

from playbench.engine.loading.importer import parse
from playbench.engine.loading.rules import Rules

_CHANCE = {"roll", "roll_off", "pick", "uniform", "gauss", "shuffle", "secret", "race"}
_SECRETS = {"ask_all", "ask_secretly", "vote", "secret", "hide", "race"}


class Calls:
    def __init__(self, rules: Rules) -> None:
        methods: list[str] = []
        for file in rules.modules:
            methods += _methods_called(parse(file))
        self.chance = not _CHANCE.isdisjoint(methods)
        self.secrets = not _SECRETS.isdisjoint(methods)


def _methods_called(node: ast.AST) -> Iterator[str]:
    """Outside strategies, whose chance is a player's and not the game's."""
    if any("strategy" in ast.unparse(each) for each in getattr(node, "decorator_list", [])):
        return
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        yield node.func.attr
    for child in ast.iter_child_nodes(node):
        yield from _methods_called(child)
