"""Finds a game's files, and fingerprints them."""

import ast
import hashlib
from collections.abc import Iterator
from glob import escape
from pathlib import Path

from playbench.engine.errors import InputError, unknown

LIBRARY = Path(__file__).parents[2] / "games"
MAX_RULES_BYTES = 1_000_000
_TEXT = (".py", ".csv", ".tsv", ".txt", ".json", ".toml")
_DATA = (*_TEXT[1:], ".xlsx", ".ods")


def library() -> list[str]:
    return sorted(file.parent.name for file in LIBRARY.glob("*/rules.py"))


def locate(game: str) -> tuple[Path, str | None]:
    """The rules file and the version that `GAME[@version]` names."""
    name, version = game, None
    if "@" in game and not Path(game).exists():
        name, version = game.rsplit("@", 1)
    path = Path(name).expanduser()
    if path.is_file() and path.suffix == ".py":
        return path.resolve(), version
    if name and (path / "rules.py").is_file():
        return (path / "rules.py").resolve(), version
    if name in library():
        return (LIBRARY / name / "rules.py").resolve(), version
    if name and path.exists():
        raise InputError(f"{name} is not a game. Give a .py file, or a folder with a rules.py.")
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"There is no file or folder {name}.")
    own = sorted(file.parent.name for file in Path().glob("*/rules.py"))[:20]
    raise unknown("game", name, [*own, *library()])


def _mentioned(file: Path, folder: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_bytes(), str(file))):
        pattern = ""
        if isinstance(node, ast.Import):
            yield from (folder / f"{alias.name}.py" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield folder / f"{node.module}.py"
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            pattern = escape(node.value)
            if node.value.lower() in _DATA:  # the end of a name that the rules put together
                pattern = f"*{pattern}"
        elif isinstance(node, ast.JoinedStr):
            parts = (
                escape(str(p.value)) if isinstance(p, ast.Constant) else "*" for p in node.values
            )
            pattern = "".join(parts).replace("**", "*")
        if pattern.lower().endswith(_DATA) and len(pattern) < 200 and "\n" not in pattern:
            yield from [Path(pattern)] if Path(pattern).anchor else folder.glob(pattern)


def files_of(rules_file: Path) -> list[Path]:
    """The rules, the modules beside them that they import, and the sheets that they name."""
    if rules_file.stat().st_size > MAX_RULES_BYTES:
        raise InputError(f"{rules_file} is over the limit of {MAX_RULES_BYTES:,} bytes for rules.")
    found = [rules_file]
    for file in found:
        if file.suffix == ".py":
            named = {path for path in _mentioned(file, rules_file.parent) if path.is_file()}
            found += sorted(named.difference(found))
    return found


def fingerprint(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        content = file.read_bytes()
        if file.suffix.lower() in _TEXT:  # the same on a machine with other line ends
            content = content.replace(b"\r\n", b"\n")
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]
