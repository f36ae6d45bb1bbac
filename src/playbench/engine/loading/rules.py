"""What a loaded game declares."""

import inspect
import re
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.api.declarations import Option
from playbench.engine.api.game import Game
from playbench.engine.loading.files import (
    Watch,
    game_id,
    in_library,
    rulebook_of,
)
from playbench.engine.loading.opening import declared
from playbench.engine.loading.validation import (
    check_names,
    read_best_seats,
    read_layout,
    read_seats,
    read_versions,
)
from playbench.engine.model.goods import Bank
from playbench.engine.model.player import Player
from playbench.engine.model.state import PLAYING

_ABSENT = object()


def title_in(rulebook: str) -> str:
    """The heading that it starts with, if any, without Markdown's marks."""
    heading = re.match(r"\s*# (.+)", rulebook)
    return re.sub(r"\\(\W)|\*\*", r"\1", heading[1]).strip() if heading else ""


def _player_class(game: type) -> type[Player]:
    for parent in game.__mro__:
        for base in vars(parent).get("__orig_bases__", ()):
            for argument in typing.get_args(base):
                if isinstance(argument, type) and issubclass(argument, Player):
                    return argument
    return Player


def _takes_a_player(method: Callable[..., Any]) -> bool:
    return len(inspect.signature(method).parameters) == 2


class _TurnLimit:
    """Takes the place of `max_turns` on a game's class, to notice when the rules use it."""

    def __init__(self, declared: object) -> None:
        self.declared = declared

    def __get__(self, game: Any, owner: type | None = None) -> object:
        value = self.declared if game is None else vars(game).get("max_turns", self.declared)
        if value is _ABSENT:
            raise AttributeError("The game has no max_turns.")
        if state := PLAYING.get() if game is None else game._playbench:
            state.counts_turns = True
        return value

    def __set__(self, game: Any, value: object) -> None:
        vars(game)["max_turns"], game._playbench.counts_turns = value, True


class Rules:
    """One loaded game."""

    files: list[Path]  # all that it is made from, the rules first
    fingerprint: str
    fingerprints: tuple[str, ...]  # that one, and what earlier versions of Playbench made of it
    watch: Watch  # on those files, and on those that it wanted and did not find
    spare: "Rules"  # a private copy, for trial games

    def __init__(self, game: type[Game[Any]], modules: list[Path]) -> None:
        self.game, self.player = game, _player_class(game)
        self.file, self.modules = modules[0], modules
        self.id, self.in_library = game_id(self.file), in_library(self.file)
        self.traits: dict[object, Any] = {}  # what trial games have shown, by setting
        self._argument = ""
        self.blurb = " ".join(inspect.cleandoc(game.__doc__ or "").split("\n\n")[0].split())
        self.members = members = declared(game)
        source = "".join(f.read_text("utf-8", "replace") for f in modules)
        check_names(game, self.player, source)
        self.seats = read_seats(game)
        self.best_seats = read_best_seats(members, self.seats, source)  # for people, not playtests
        self.options = {k: v for k, v in members.items() if isinstance(v, Option)}
        self.versions = read_versions(game, self.options)
        self.layout = read_layout(members, source)
        self.bank = next((k for k, v in members.items() if isinstance(v, Bank)), "")
        methods = {k: vars(v) for k, v in members.items() if inspect.isfunction(v)}
        # Each strategy's method, by the name that `--bots` takes.
        self.strategies = {
            k.replace("_", "-"): k for k, v in methods.items() if "_playbench_strategy" in v
        }
        self.scenes: dict[str, tuple[float, float]] = {
            k: v["_playbench_scene"] for k, v in methods.items() if "_playbench_scene" in v
        }
        self.has_progress = "progress" in methods and _takes_a_player(members["progress"])
        if not hasattr(limit := members.get("max_turns", _ABSENT), "__get__"):
            setattr(game, "max_turns", _TurnLimit(limit))  # noqa: B010

    @property
    def rulebook(self) -> Path | None:
        return rulebook_of(self.file)

    @property
    def title(self) -> str:
        """The rulebook's first heading, or else the name of the class."""
        text = disk.read_text(self.rulebook) if self.rulebook else ""
        return title_in(text) or re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", self.game.__name__)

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
