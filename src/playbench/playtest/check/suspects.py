"""Statements that could bring chance or state into a game from outside the engine.

A suspect only names the line. The proof is a game that comes out differently, except for calls
that are random by nature.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from playbench.playtest.check.source import Function, Source, Statement, last_name, own_nodes

Cause = Literal["dice", "outside", "shared", "alias", "closure", "set-order", "cache", "set"]

_SEEDED = frozenset({"Random", "default_rng", "RandomState", "Generator", "seed", "getstate"})
_OUTSIDE = ("random.", "numpy.random.", "secrets.", "uuid.", "time.", "os.urandom", "os.getpid")
_CLOCKS = frozenset({"now", "today", "utcnow"})
_CHANGES = frozenset(
    {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "add", "discard"}
    | {"update", "popitem", "popleft", "appendleft", "rotate", "subtract", "write", "write_text"}
)
_DRAWS = frozenset({"random", "randint", "randrange", "choice", "choices", "shuffle", "sample"})
_DRAWS |= {"uniform", "gauss", "integers"}
_ORDERS = frozenset({"list", "tuple", "iter", "enumerate", "zip", "join", "add", "extend"})
_CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.Call)


@dataclass(frozen=True)
class Suspect:
    statement: Statement
    cause: Cause


def imports(tree: ast.Module) -> dict[str, str]:
    names: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {a.asname: a.name for a in node.names if a.asname}
            names |= {a.name: a.name for a in node.names if not a.asname}
        elif isinstance(node, ast.ImportFrom):
            names |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
            if node.module == "random" and node.names[0].name == "*":
                names |= {name: f"random.{name}" for name in _DRAWS}
    return names


def dotted(node: ast.AST, names: dict[str, str]) -> str:
    """The full name of something imported, such as numpy.random.rand, or else nothing."""
    if isinstance(node, ast.Attribute):
        return (parent := dotted(node.value, names)) and f"{parent}.{node.attr}"
    return names.get(node.id, "") if isinstance(node, ast.Name) else ""


def _locals(function: Function | None) -> set[str]:
    if function is None:
        return set()
    nodes = list(ast.walk(function))
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    arguments = function.args
    pairs = [*zip(reversed(arguments.args), reversed(arguments.defaults), strict=False)]
    kept = {name.arg for name, default in pairs if isinstance(default, _CONTAINERS)}
    shared = {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
    return names - kept - shared - {"cls"}


class _Reader:
    def __init__(self, source: Source) -> None:
        self.imports = {file: imports(tree) for file, tree in source.trees.items()}
        self.locals = {f: _locals(f) for f in {s.function for s in source.statements}}
        self.sets: set[str] = set()
        self.containers: set[str] = set()
        for statement in source.statements:
            node = statement.node
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                if self.is_set(node.value):
                    self.sets.update(map(last_name, targets))
                if statement.function is None and isinstance(node.value, _CONTAINERS):
                    self.containers.update(map(last_name, targets))

    def is_set(self, node: ast.AST) -> bool:
        if isinstance(node, ast.BinOp):
            keys = isinstance(node.left, ast.Call) and last_name(node.left) == "keys"
            return keys or self.is_set(node.left) or self.is_set(node.right)
        if isinstance(node, ast.Call):
            made = ("set", "frozenset", "union", "intersection", "difference")
            return last_name(node) in made
        named = isinstance(node, ast.Name | ast.Attribute) and last_name(node) in self.sets
        return named or isinstance(node, ast.Set | ast.SetComp)

    def outlives(self, node: ast.AST, own: set[str]) -> bool:
        """Whether this is part of a module or a class, and so of every game."""
        if isinstance(node, ast.Attribute | ast.Subscript):
            return last_name(node) == "__class__" or self.outlives(node.value, own)
        if isinstance(node, ast.Call):
            return last_name(node) in ("type", "globals")
        return isinstance(node, ast.Name) and node.id not in own

    def _of_call(self, call: ast.Call, statement: Statement) -> Iterator[Cause]:
        own, name = self.locals[statement.function], last_name(call)
        full = "" if name in own else dotted(call.func, self.imports[statement.file])
        holder = call.func.value if isinstance(call.func, ast.Attribute) else None
        if full.startswith(_OUTSIDE[:3]) and name not in _SEEDED and statement.function:
            yield "dice"
        elif full.startswith(_OUTSIDE) or (full.startswith("datetime.") and name in _CLOCKS):
            if name != "sleep" and not (name in _SEEDED and call.args and _fixed(call.args[0])):
                yield "outside"
        elif holder is None and name in ("id", "hash"):
            yield "outside" if name == "id" else "set-order"
        elif statement.function:
            if holder and name in _CHANGES | _DRAWS and self.outlives(holder, own):
                yield "shared"
            if name in ("next", "setattr") and call.args and self.outlives(call.args[0], own):
                yield "shared"
        keyed = name in ("max", "min", "sorted") and any(k.arg == "key" for k in call.keywords)
        if (name in _ORDERS or keyed) and any(map(self.is_set, call.args)):
            yield "set-order"
        if name == "pop" and holder and self.is_set(holder):
            yield "set-order"

    def causes(self, statement: Statement) -> Iterator[Cause]:
        own, whole = self.locals[statement.function], statement.node
        for node in own_nodes(whole):
            if isinstance(node, ast.Call):
                yield from self._of_call(node, statement)
            if isinstance(node, ast.For | ast.comprehension) and self.is_set(node.iter):
                yield "set-order"
            if isinstance(node, ast.Set | ast.SetComp | ast.Call | ast.BinOp) and self.is_set(node):
                yield "set"
            stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
            if stored and statement.function and self.outlives(node, own):
                filled = isinstance(node, ast.Subscript) and isinstance(whole, ast.Assign)
                yield "cache" if filled else "shared"
            if isinstance(node, ast.Lambda) and statement.function and _keeps(whole, node):
                yield "closure"
        if statement.function and isinstance(whole, ast.Assign | ast.AnnAssign) and whole.value:
            value = whole.value
            if isinstance(value, ast.Name) and value.id in self.containers - own:
                yield "alias"
            lazy = isinstance(value, ast.Call) and last_name(value) in ("iter", "cycle", "map")
            if (lazy or isinstance(value, ast.GeneratorExp)) and _keeps(whole, value):
                yield "closure"
        if statement.function and isinstance(whole, Function):
            yield "closure"


def _fixed(seed: ast.AST) -> bool:
    return isinstance(seed, ast.Name) or (isinstance(seed, ast.Constant) and seed.value is not None)


def _keeps(statement: ast.stmt, value: ast.AST) -> bool:
    """Whether the statement puts `value` in an attribute or a list, rather than using it."""
    if isinstance(statement, ast.Assign):
        return statement.value is value and not isinstance(statement.targets[0], ast.Name)
    call = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(call, ast.Call) and last_name(call) in _CHANGES and value in call.args


def suspects(source: Source) -> list[Suspect]:
    reader = _Reader(source)
    return [
        Suspect(statement, cause)
        for statement in source.statements
        if statement.function not in source.aside
        for cause in dict.fromkeys(reader.causes(statement))
    ]
