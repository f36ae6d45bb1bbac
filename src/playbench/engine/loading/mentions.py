"""The modules and sheets that rules name in their text.

Running the rules finds most of a game's files. This finds those that only a rare turn or option
reads. It also gives the files that the fingerprints of version 0.1.0 covered, in their order.
"""

import ast
from collections.abc import Iterable, Iterator
from glob import escape
from pathlib import Path

from playbench.engine.loading.files import TEXT, settings_of
from playbench.engine.loading.importer import parse

_FIRST_SHEETS = (*TEXT[1:], ".xlsx", ".ods")
_SHEETS = (*_FIRST_SHEETS, ".xls", ".xlsm")


def _sheets(tree: ast.AST, folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for node in ast.walk(tree):
        pattern = ""
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            pattern = escape(node.value)
            if node.value.lower() in suffixes:  # the end of a name that the rules put together
                pattern = f"*{pattern}"
        elif isinstance(node, ast.JoinedStr):
            parts = (
                escape(str(p.value)) if isinstance(p, ast.Constant) else "*" for p in node.values
            )
            pattern = "".join(parts).replace("**", "*")
        if pattern.lower().endswith(suffixes) and len(pattern) < 200 and "\n" not in pattern:
            yield from [Path(pattern)] if Path(pattern).anchor else folder.glob(pattern)


def _imported(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield str(node.module)


def named_beside(rules_file: Path) -> list[Path]:
    """The rules, and the modules and sheets that they name from their own folder."""
    folder, found = rules_file.parent, [rules_file]
    for file in found:
        if file.suffix == ".py":
            tree = parse(file)
            named = {folder / f"{name}.py" for name in _imported(tree)}
            named.update(_sheets(tree, folder, _FIRST_SHEETS))
            found += sorted(filter(Path.is_file, named.difference(found)))
    return found


def named_in(folders: Iterable[Path], modules: Iterable[Path]) -> set[Path]:
    """The sheets in these folders that these modules name, and their settings."""
    trees = [parse(module) for module in modules]
    named = (file for each in folders for tree in trees for file in _sheets(tree, each, _SHEETS))
    with_settings = (each for file in named for each in (file, settings_of(file)))
    return set(filter(Path.is_file, with_settings))
