"""An option to vary, and the values to try."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

from pydantic import Field

from playbench.engine.errors import InputError, unknown
from playbench.engine.loading.variant import Variant, read_option, vary
from playbench.engine.model.frozen import plain
from playbench.playtest.reporting.model import Setting
from playbench.playtest.schema import Model

Wanted = Mapping[str, str | Iterable[object] | None]

PLAYERS = "players"  # no option can have this name
MAX_VALUES = 10_000
FINE_STEPS = 20  # across a range of fractions
NUMBER = r"[-+]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15})"
_RANGE = re.compile(rf"({NUMBER})\s*\.\.\s*({NUMBER})(?:\s*:\s*({NUMBER}))?")


class Axis(Model):
    name: str
    help: str
    current: Any
    values: list[Any]
    listed: bool = Field(exclude=True)  # if not, they stand for a range, and a few will do

    @property
    def numeric(self) -> bool:
        return all(type(value) in (int, float) for value in self.values)

    def thinned(self, most: int) -> "Axis":
        """The ends, round values between them, and the game's own."""
        if self.listed or not self.numeric or len(self.values) <= most:
            return self
        values, last = self.values, len(self.values) - 1
        chosen = {values[round(n * last / (most - 1))] for n in range(most)}
        power = Decimal(10) ** math.floor(math.log10((values[-1] - values[0]) / most))
        for step in ("1", "2", "2.5", "5", "10", "20"):
            multiples = (v for v in values if not Decimal(str(v)) / (power * Decimal(step)) % 1)
            if most // 2 < len(rounded := {values[0], *multiples, values[-1]}) <= most:
                chosen = rounded
                break
        return self.but(values=sorted(chosen | ({self.current} & set(values))))


def parse(arguments: Sequence[str]) -> dict[str, str | None]:
    """`NAME` and `NAME=VALUES` from the command line."""
    wanted: dict[str, str | None] = {}
    for argument in arguments:
        name, equals, values = (part.strip() for part in argument.partition("="))
        if name in wanted:
            raise InputError(f"{name} is named twice. List its values once, as in {name}=1,2,3.")
        wanted[name] = values if equals else None
    return wanted


def _too_many(name: str) -> InputError:
    return InputError(f"{name} has over {MAX_VALUES:,} values. Give a step, as in 0..100000:500.")


def _steps(name: str, low: Decimal, high: Decimal, step: Decimal | None, whole: bool) -> list[Any]:
    if low >= high or (step is not None and step <= 0):
        raise InputError(f"A range for {name} runs upwards, as in {name}=10..50 or 10..50:5.")
    if step is None:
        step = Decimal(1) if whole else (high - low) / FINE_STEPS
        while (high - low) / step >= MAX_VALUES:
            step *= 10
    if (high - low) / step >= MAX_VALUES:
        raise _too_many(name)
    values = (low + n * step for n in range(int((high - low) / step) + 1))
    return [int(value) if whole and value == int(value) else float(value) for value in values]


def _around(name: str, current: Any) -> list[Any]:
    """Half to one and a half times the value, for a number that declares no choices."""
    if type(current) not in (int, float) or not current:
        raise InputError(f"Say which values of {name} to try, as in {name}=0,1,2 or {name}=0..10.")
    whole, value = type(current) is int, Decimal(str(current))
    reach = max(Decimal(1), abs(value) // 2) if whole else abs(value) / 2
    return _steps(name, value - reach, value + reach, None, whole)


def _axis(base: Variant, name: str, given: str | Iterable[object] | None) -> Axis:
    rules = base.rules
    if name != PLAYERS and name not in rules.options:
        raise unknown(f"option of {rules.id} called", name, [*rules.options, PLAYERS])
    option = rules.options.get(name)
    current = plain(base.options[name]) if option else base.players
    choices = option.choices if option else rules.seats
    values: Iterable[object]
    listed = given is not None
    if given is None:
        values = _around(name, current) if choices is None else choices
        if isinstance(values, range):
            values = values[:: -(-len(values) // MAX_VALUES)]
    elif not isinstance(given, str):
        values = given if isinstance(given, Iterable) else [given]
    elif ends := _RANGE.fullmatch(given):
        low, high, listed = Decimal(ends[1]), Decimal(ends[2]), bool(ends[3])
        step = Decimal(ends[3]) if listed else None
        values = _steps(name, low, high, step, whole=not isinstance(current, float))
        if choices is not None and not listed:
            inside = (c for c in islice(choices, 100 * MAX_VALUES) if isinstance(c, int | float))
            values = [choice for choice in inside if float(low) <= choice <= float(high)]
    else:
        values = [value.strip() for value in given.split(",")]
    if len(values := list(islice(values, MAX_VALUES + 1))) > MAX_VALUES:
        raise _too_many(name)
    read = (plain(read_option(name, option, v)) if option else _players(base, v) for v in values)
    about = option.help if option else "How many play"
    found = Axis(
        name=name, help=about, current=current, values=[*dict.fromkeys(read)], listed=listed
    )
    if len(found.values) < 2:
        some = "" if choices is None else " among its choices"
        raise InputError(f"{name} needs at least two values{some} to try. To fix it, use --set.")
    return found.but(values=sorted(found.values)) if found.numeric else found


def _players(base: Variant, given: object) -> int:
    try:
        return vary(base.rules, base.version, int(str(given))).players
    except ValueError:
        raise InputError(f"players takes whole numbers, not {given!r}.") from None


def axes(base: Variant, wanted: Wanted, players: int | None, options: Iterable[str]) -> list[Axis]:
    """`players` and `options` are what was given one value, and so cannot vary."""
    if not isinstance(wanted, Mapping):
        raise InputError('Give the options to vary as a dict, such as {"target": [20, 50]}.')
    fixed = [*options, *[PLAYERS] * (players is not None)]
    if not wanted:
        names = ", ".join([*base.rules.options, *[PLAYERS] * (len(base.rules.seats) > 1)])
        advice = f"Choose from: {names}." if names else "Declare one first: target = option(100)."
        raise InputError(f"Name an option of {base.rules.id} to vary. {advice}")
    if both := [name for name in fixed if name in wanted]:
        raise InputError(f"{both[0]} cannot be both varied and fixed at one value.")
    return [_axis(base, name, given) for name, given in wanted.items()]


def variant_at(base: Variant, setting: Setting) -> Variant:
    options = {name: value for name, value in setting.items() if name != PLAYERS}
    players = setting.get(PLAYERS, base.players)
    return vary(base.rules, base.version, players, base.options | options)


def spelt(value: object) -> str:
    """An option's value, as it is typed after `--set`."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def words(setting: Setting) -> str:
    return ", ".join(f"{name}={spelt(value)}" for name, value in setting.items())
