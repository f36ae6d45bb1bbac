"""Loads a rules file and reads what its game declares."""

import dis
import inspect
import itertools
import re
import sys
import threading
import typing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from playbench import disk
from playbench.engine.api.declarations import Option
from playbench.engine.api.game import Game
from playbench.engine.errors import InputError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.files import LIBRARY, files_of, fingerprint
from playbench.engine.loading.opening import declared
from playbench.engine.loading.validation import (
    Misdeclared,
    check_names,
    read_layout,
    read_seats,
    read_versions,
)
from playbench.engine.model.player import Player
from playbench.engine.model.state import PLAYING

Runner = Callable[[Path, dict[str, Any]], None]  # runs a rules file in these globals

_loaded: dict[Path, "Rules"] = {}
_loading = threading.RLock()
_numbers = itertools.count()


def _player_class(game: type) -> type[Player]:
    for parent in game.__mro__:
        for base in vars(parent).get("__orig_bases__", ()):
            for argument in typing.get_args(base):
                if isinstance(argument, type) and issubclass(argument, Player):
                    return argument
    return Player


def _takes_a_player(method: Callable[..., Any]) -> bool:
    return len(inspect.signature(method).parameters) == 2


def _ignores_player(turn: Callable[..., None]) -> bool:
    code = getattr(turn, "__code__", None)
    if code is None or code.co_argcount != 2:
        return False
    name = code.co_varnames[1]
    used = (step.argval for step in dis.get_instructions(code) if step.opcode in dis.haslocal)
    named = any(name in (each if isinstance(each, tuple) else [each]) for each in used)
    return not named and name not in code.co_cellvars


class Rules:
    """One loaded game."""

    def __init__(self, game: type[Game[Any]], file: Path, files: list[Path], mark: str) -> None:
        self.game, self.player = game, _player_class(game)
        self.file, self.files, self.fingerprint = file, files, mark
        self.id = file.parent.name if file.name == "rules.py" else file.stem
        self.in_library = file.parent.parent == LIBRARY.resolve()
        self._argument = ""
        self.blurb = " ".join(inspect.cleandoc(game.__doc__ or "").split("\n\n")[0].split())
        members = declared(game)
        source = "".join(f.read_text("utf-8", "replace") for f in files if f.suffix == ".py")
        check_names(game, self.player, source)
        self.seats = read_seats(game)
        self.options = {k: v for k, v in members.items() if isinstance(v, Option)}
        self.versions = read_versions(game, self.options)
        self.layout = read_layout(members, source)
        methods = {k: vars(v) for k, v in members.items() if inspect.isfunction(v)}
        # Each strategy's method, by the name that `--bots` takes.
        self.strategies = {
            k.replace("_", "-"): k for k, v in methods.items() if "_playbench_strategy" in v
        }
        self.scenes: dict[str, tuple[float, float]] = {
            k: v["_playbench_scene"] for k, v in methods.items() if "_playbench_scene" in v
        }
        self.together = _ignores_player(game.turn)  # each turn is everyone's
        self.has_progress = "progress" in methods and _takes_a_player(members["progress"])
        # Rules that read `max_turns` count something of their own by it, and end the game.
        self.own_limit = ".max_turns" in source

    @property
    def rulebook(self) -> Path | None:
        book = self.file.with_name("rulebook.md")
        return book if self.file.name == "rules.py" and book.is_file() else None

    @property
    def title(self) -> str:
        """The rulebook's first heading, or else the name of the class."""
        text = disk.read_text(self.rulebook) if self.rulebook else ""
        if heading := re.match(r"\s*# (.+)", text):
            return heading[1].strip()
        return re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", self.game.__name__)

    @property
    def argument(self) -> str:
        """What names this game on the command line."""
        if self._argument or self.in_library:
            return self._argument or self.id
        path = self.file.parent if self.file.name == "rules.py" else self.file
        if path.is_relative_to(Path.cwd()):
            path = path.relative_to(Path.cwd())
        return path.as_posix()

    @argument.setter
    def argument(self, name: str) -> None:
        self._argument = name

    def summary(self) -> dict[str, Any]:
        names = {"id": self.id, "title": self.title, "blurb": self.blurb}
        return {**names, "versions": list(self.versions), "seats": self.seats}


def _run(file: Path, names: dict[str, Any]) -> None:
    exec(compile(file.read_bytes(), str(file), "exec", dont_inherit=True), names)


def _execute(file: Path, files: list[Path], run: Runner) -> type[Game[Any]]:
    module = ModuleType(f"playbench_rules_{next(_numbers)}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    # Another game may have a module of the same name beside it.
    beside = [each.stem for each in files[1:] if each.suffix == ".py"]
    shadowed = {name: sys.modules.pop(name) for name in beside if name in sys.modules}
    token, cached = PLAYING.set(None), sys.dont_write_bytecode
    sys.path.insert(0, str(file.parent))
    sys.dont_write_bytecode = True  # a cached copy can miss an edit within the same second
    try:
        run(file, vars(module))
    finally:
        sys.dont_write_bytecode = cached
        sys.path.remove(str(file.parent))
        for name in beside:
            sys.modules.pop(name, None)
        sys.modules.update(shadowed)
        PLAYING.reset(token)
    games = [v for v in vars(module).values() if isinstance(v, type) and issubclass(v, Game)]
    games = [game for game in dict.fromkeys(games) if game.__module__ == module.__name__]
    games = [game for game in games if not any(game in other.__mro__[1:] for other in games)]
    if len(games) != 1:
        found = ", ".join(game.__name__ for game in games) or "none"
        raise InputError(f"{file} must define one class that extends Game. It has: {found}.")
    return games[0]


def _line_of(name: str, file: Path) -> tuple[int | None, str]:
    for number, line in enumerate(file.read_text("utf-8", "replace").splitlines(), 1):
        if re.match(rf"\s+((async )?def {name}\(|{name}\s*[:=])", line):
            return number, line.strip()
    return None, ""


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Misdeclared as error:
        failure = Failure("crash", str(error), str(file), *_line_of(error.name, file))
        raise GameFailedError(failure) from None
    except (Exception, SystemExit) as error:
        raise GameFailedError(Failure.of(error, file)) from None


def read_afresh(file: Path, run: Runner = _run) -> Rules:
    """The game in `file`, with globals of its own."""
    with _loading, _explained(file):
        files = files_of(file)
        mark = fingerprint(files)
        return Rules(_execute(file, files, run), file, files, mark)


def read_rules(file: Path) -> Rules:
    """The game in `file`, loaded again only if it or its sheets have changed."""
    with _loading, _explained(file):
        if file not in _loaded or _loaded[file].fingerprint != fingerprint(files_of(file)):
            _loaded[file] = read_afresh(file)
        return _loaded[file]
