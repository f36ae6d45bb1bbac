"""A game with its version, options and number of players settled."""

import math
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from playbench.engine.api.declarations import Option
from playbench.engine.errors import InputError, unknown
from playbench.engine.loading.opening import lay_out
from playbench.engine.loading.rules import Rules
from playbench.engine.model.copying import Prototype
from playbench.engine.model.frozen import plain
from playbench.engine.model.state import State
from playbench.engine.words import command_line

if TYPE_CHECKING:
    from playbench.engine.loading.traits import Endings

T = TypeVar("T")

MAX_TURNS = 2_000  # unless the game sets `max_turns`
_YES_NO = {"true": True, "yes": True, "on": True, "1": True}
_YES_NO |= {"false": False, "no": False, "off": False, "0": False}


class Variant:
    def __init__(self, rules: Rules, version: str, players: int, options: dict[str, Any]) -> None:
        self.rules, self.version, self.players, self.options = rules, version, players, options
        limit = options.get("max_turns", rules.members.get("max_turns"))
        self.declared_turns = limit if type(limit) is int and limit > 0 else None
        self.max_turns: int = self.declared_turns or MAX_TURNS
        # For rules that use `max_turns` themselves, and so may count rounds by it.
        self.own_limit = max(MAX_TURNS, (self.max_turns + 1) * players)
        traits = [
            name for name in ("cooperative", "simultaneous") if self.declared(name) is not None
        ]
        self.not_shown = frozenset({"players", "_playbench", "max_turns", *traits, *options})

    def declared(self, trait: str) -> bool | None:
        value = self.options.get(trait, self.rules.members.get(trait))
        return value if type(value) is bool else None

    @cached_property
    def simultaneous(self) -> bool:
        """Whether each turn is everyone's. It may run the rules."""
        from playbench.engine.loading.traits import ignores_player

        declared = self.declared("simultaneous")
        return self._tried(ignores_player) if declared is None else declared

    @cached_property
    def endings(self) -> "Endings":
        """What tells whether the players cooperate. It may run the rules."""
        from playbench.engine.loading.traits import survey_endings

        return self._tried(survey_endings)

    def _tried(self, trial: "Callable[[Variant], T]") -> T:
        spare, key = self.rules.spare, (trial, repr(self.setting))
        if key not in spare.traits:
            spare.traits[key] = trial(vary(spare, *self.setting))
        return cast(T, spare.traits[key])

    @property
    def setting(self) -> tuple[str, int, dict[str, Any]]:
        """What `vary` needs to make this variant of any copy of its rules."""
        return self.version, self.players, plain(self.options)

    @cached_property
    def _opening(self) -> Prototype:
        return Prototype(lay_out(self))

    def start(self, seed: int, names: Sequence[str] = ()) -> State:
        """A fresh game, before setup."""
        state = self._opening.fill(State(self, seed))
        if names:
            for player, name in zip(state.players, names, strict=False):
                player.name = name
        return state

    @property
    def changed(self) -> dict[str, Any]:
        """The options that differ from the version's."""
        usual = vary(self.rules, self.version, self.players).options
        return {name: value for name, value in self.options.items() if value != usual[name]}

    @property
    def arguments(self) -> str:
        """What names this variant on the command line."""
        game = self.rules.argument
        words = [f"{game}@{self.version}" if len(self.rules.versions) > 1 else game]
        words += ["--players", str(self.players)]
        for name, value in self.changed.items():
            words += ["--set", f"{name}={plain(value)}"]
        return command_line(words)

    def __reduce__(self) -> tuple[Any, ...]:
        return _reload, (self.rules.file, self.rules.fingerprint, *self.setting)

    def __repr__(self) -> str:
        return f"<Variant {self.arguments}>"


def _reload(file: Path, mark: str, version: str, players: int, options: dict[str, Any]) -> Variant:
    from playbench.engine.loading.loader import read_rules

    rules = read_rules(file)
    if rules.fingerprint != mark:
        raise InputError(f"{file} or its sheets changed during the run. Start it again.")
    return vary(rules, version, players, options)


def describe_choices(choices: Sequence[Any]) -> str:
    if isinstance(choices, range) and len(choices) > 2:
        steps = f" in steps of {choices.step}" if choices.step != 1 else ""
        return f"{choices[0]} to {choices[-1]}{steps}"
    return ", ".join(str(plain(choice)) for choice in choices)


def _read(kind: type, text: str) -> Any:
    if kind is bool:
        return _YES_NO[text.lower()]
    if kind is type(None):
        return {"none": None}[text.lower()]
    if issubclass(kind, Enum):
        return {member.name.lower(): member for member in kind}[text.lower()]
    read: Any = kind
    value = read(text)
    if kind is float and not math.isfinite(value):
        raise ValueError(text)
    return value


def read_option(name: str, option: Option, given: object) -> Any:
    """The value that `given` stands for, whether it is typed text or the value itself."""
    choices = option.choices
    samples = [option.default, *(() if choices is None or isinstance(choices, range) else choices)]
    kinds: list[type] = [type(sample) for sample in samples]
    if option.default is None and choices is None:
        kinds += [int, float, str]
    for kind in dict.fromkeys(kinds):
        try:
            value = _read(kind, str(plain(given)))
        except (KeyError, ValueError):
            continue
        if choices is None or value in choices:
            return value
    wanted = "a whole number" if kinds[0] is int else "a number"
    valid = wanted if choices is None else describe_choices(choices)
    raise InputError(f"The option {name} cannot be {given!r}. It takes {valid}.")


def vary(
    rules: Rules,
    version: str | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Variant:
    """By default the first version, at the smallest table of more than one."""
    version = next(iter(rules.versions)) if version is None else version
    if version not in rules.versions:
        raise unknown(f"version of {rules.id} called", version, rules.versions)
    if players is None:
        players = next((count for count in rules.seats if count > 1), 1)
    if players not in rules.seats:
        counts = ", ".join(map(str, rules.seats))
        raise InputError(f"{rules.id} is not for {players} players. Choose from: {counts}.")
    values = {name: option.default for name, option in rules.options.items()}
    values |= rules.versions[version]
    for name, given in (options or {}).items():
        if name not in values:
            raise unknown(f"option of {rules.id} called", name, values)
        if type(given) is not type(values[name]) or given != values[name]:
            values[name] = read_option(name, rules.options[name], given)
    return Variant(rules, version, players, values)
