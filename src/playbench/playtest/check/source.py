"""The rules as numbered statements, so that a run can count which of them it reaches."""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from playbench.engine.loading.importer import parse

Function = ast.FunctionDef | ast.AsyncFunctionDef

_NOT_RULES = frozenset({"progress", "__str__", "__repr__"})
_MARKS = frozenset({"strategy", "scene"})
_IDLE = (ast.Pass, ast.Global, ast.Nonlocal, ast.Raise, ast.Assert)


@dataclass(frozen=True)
class Statement:
    number: int
    file: Path
    node: ast.stmt
    function: Function | None  # None at the top of a module or a class

    @property
    def line(self) -> int:
        return self.node.lineno


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """The runs of statements directly inside `node`."""
    for name in ("body", "orelse", "finalbody"):
        if isinstance(block := getattr(node, name, None), list) and block:
            yield block
    for part in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        yield part.body


def own_nodes(statement: ast.AST) -> Iterator[ast.AST]:
    """A statement and its expressions, without the statements inside it."""
    yield statement
    for child in ast.iter_child_nodes(statement):
        if not isinstance(child, ast.stmt):
            yield from own_nodes(child)


def last_name(node: ast.AST) -> str:
    if isinstance(node, ast.Call):
        return last_name(node.func)
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _does_nothing(node: ast.stmt) -> bool:
    """Guards and placeholders are meant never to run."""
    return isinstance(node, _IDLE) or is_text(node)


class Source:
    def __init__(self, modules: Sequence[Path]) -> None:
        self.trees = {file: parse(file) for file in modules}
        self.statements: list[Statement] = []
        for file, tree in self.trees.items():
            self._number(tree, file, None)
        self.of = {statement.node: statement for statement in self.statements}
        self.aside = self._aside()

    def _number(self, node: ast.AST, file: Path, function: Function | None) -> None:
        for block in blocks(node):
            for each in block:
                if not is_text(each):
                    self.statements.append(Statement(len(self.statements), file, each, function))
                    self._number(each, file, each if isinstance(each, Function) else function)

    def _aside(self) -> set[Function]:
        """Strategies, scenes and the like, with the helpers that only they use."""
        functions = [s for s in self.statements if isinstance(s.node, Function)]
        users: dict[str, set[Function | None]] = {}
        for statement in self.statements:
            for node in own_nodes(statement.node):
                if isinstance(node, ast.Name | ast.Attribute):
                    users.setdefault(last_name(node), set()).add(statement.function)
        aside: set[Function] = set()
        while True:
            before = len(aside)
            for statement in functions:
                node = statement.node
                assert isinstance(node, Function)
                marked = not _MARKS.isdisjoint(map(last_name, node.decorator_list))
                used_by = users.get(node.name, set()) - {node}
                serves = used_by and used_by <= aside and node.name not in ("setup", "turn")
                if marked or node.name in _NOT_RULES or statement.function in aside or serves:
                    aside.add(node)
            if len(aside) == before:
                return aside

    def hook(self, name: str) -> Statement | None:
        """Where the rules define `setup` or `turn`."""
        found = [s for s in self.statements if isinstance(s.node, Function) and s.node.name == name]
        return next((s for s in reversed(found) if s.file == found[0].file), None)

    def unreached(self, reached: Collection[int]) -> list[list[Statement]]:
        """Each outermost run of the rules' statements that was never reached."""
        runs: list[list[Statement]] = []
        main = next(iter(self.trees))

        def look(node: ast.AST) -> None:
            for block in blocks(node):
                known = [self.of[each] for each in block if each in self.of]
                missed = [s for s in known if s.function and s.number not in reached]
                for statement in known:
                    if statement not in missed and statement.node not in self.aside:
                        look(statement.node)
                if not missed or all(_does_nothing(s.node) for s in missed):
                    continue
                if len(missed) < len(known):
                    # A habit from other programs: `self.end(...)`, and then `return`.
                    if isinstance(missed[0].node, ast.Return | ast.Break | ast.Continue):
                        continue
                elif isinstance(missed[-1].node, ast.Raise):
                    continue
                elif isinstance(node, Function) and missed[0].file != main:
                    continue  # a module beside the rules may serve other games too
                runs.append(missed)

        for tree in self.trees.values():
            look(tree)
        return sorted(runs, key=lambda run: run[0].number)
