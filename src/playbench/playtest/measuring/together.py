"""Tells from the rules' text whether players can only win and lose together.

Games alone cannot: one that is always won looks just like one that is always tied.
"""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path

from playbench.playtest.check.source import Source, last_name


def _winners(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.IfExp):
        yield from _winners(node.body)
        yield from _winners(node.orelse)
    elif isinstance(node, ast.List | ast.Tuple) and not node.elts:
        yield "nobody"
    else:
        yield "everyone" if isinstance(node, ast.Attribute) and node.attr == "players" else "some"


def all_or_nobody(files: Sequence[Path]) -> bool:
    """Whether one ending is a win for everyone, one is a loss, and there is no other sort."""
    try:
        trees = Source(files).trees.values()
    except (OSError, SyntaxError, ValueError):  # it is being edited
        return False
    found: set[str] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Call) and last_name(node) == "end":
            match node.args:
                case []:
                    found.add("nobody")
                case [ast.Starred(value=winners)]:
                    found.update(_winners(winners))
                case _:
                    found.add("some")
    return found == {"everyone", "nobody"}
