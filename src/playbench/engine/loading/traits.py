"""What kind of game this is, where the rules do not declare it.

It goes by trial games of a private copy of the rules, from fixed seeds, so every process agrees.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from playbench.engine.api.loop import run
from playbench.engine.loading.sandbox import allowance, sandbox
from playbench.engine.loading.variant import Variant
from playbench.engine.meter import Meter
from playbench.engine.model.chance import branches, derive
from playbench.engine.model.events import Watcher
from playbench.engine.model.sides import sides, standings
from playbench.engine.model.state import State
from playbench.engine.observation.view import view

TURN_GAMES, TURNS, TURN_LINES = 3, 40, 100_000
ENDING_GAMES, ENDING_LINES = 20, 300_000
HEAD_START = 1_000


def _start(variant: Variant, number: int) -> State:
    state = variant.start(derive(0, number))
    state.quick = branches(state.seed, variant.players + 1)
    return state


class _Stranger:
    """Takes the place of `player`, and notes any use of it."""

    def __init__(self, uses: list[bool]) -> None:
        def used(*_: object) -> NoReturn:
            uses.append(True)
            raise TypeError

        names = "getattribute", "setattr", "eq", "hash", "repr", "bool"
        self.__class__ = type("Stranger", (_Stranger,), {f"__{name}__": used for name in names})


class _Listener(Watcher):
    def said(self, parts: Sequence[object], audience: int, on_purpose: bool) -> None:
        repr(parts)


def _tables(variant: Variant, number: int, meter: Meter, stand_in: object = None) -> list[Any]:
    """The table after setup and after each turn."""
    state, seen = _start(variant, number), list[Any]()
    state.watcher, turn = _Listener(), state.game.turn

    def look(state: State) -> None:
        if state.ready:
            table = view(state, "all")
            table["game"].pop("turn", None)
            seen.append(table)
        if state.turn >= TURNS:
            state.stop()

    if stand_in is not None:
        vars(state.game)["turn"] = lambda player: turn(stand_in)
    with sandbox(meter):
        run(state, look)
        seen += [state.result] * bool(state.result and state.turn)
    return seen


def ignores_player(variant: Variant) -> bool:
    """Whether turns go the same way when `turn` is not told whose they are."""
    uses, meter, turns = list[bool](), allowance(TURN_LINES), 0
    variant.simultaneous = False  # or looking at the table would ask this again
    for number in range(TURN_GAMES):
        untold = _tables(variant, number, meter, _Stranger(uses))
        if uses:
            return False
        told = _tables(variant, number, meter)
        if any(one != other for one, other in zip(untold, told, strict=False)):
            return False
        turns += len(untold) > 1
    return bool(turns)


@dataclass
class Endings:
    """The ways in which trial games ended."""

    declared: bool | None = None  # the rules' `cooperative`, which settles it
    one_team: bool = False
    split: bool = False  # some won, and some did not
    shared: bool = False  # everyone won
    lost: bool = False  # nobody won
    uneven: bool = False  # some were ahead of others

    def cooperative(self, *, split: bool = False, shared: bool = False) -> bool:
        """Whether players win and lose together. The arguments tell of other games than these."""
        if self.declared is not None:
            return self.declared
        if self.one_team or self.split or split:
            return self.one_team
        return self.shared or shared or (self.lost and not self.uneven)

    def _add(self, state: State) -> None:
        if state.result and state.result.finished:
            winners = len(state.result.winners)
            self.split |= 0 < winners < len(state.players)
            self.shared |= winners == len(state.players)
            self.lost |= not winners


def _shift(holder: Callable[[State], object], amount: int) -> Callable[[State], None]:
    """Adds to every count of the game or of one player, once setup is over."""

    def between(state: State) -> None:
        if state.ready and not state.turn:
            own, fixed = vars(holder(state)), {"seat", *state.variant.not_shown}
            own |= {k: v + amount for k, v in own.items() if type(v) is int and k not in fixed}

    return between


def survey_endings(variant: Variant) -> Endings:
    found = Endings(variant.players == 1 or variant.declared("cooperative"))
    if found.declared is not None:
        return found
    alike, meter = list[bool](), allowance(ENDING_LINES)
    for number in range(ENDING_GAMES):
        with sandbox(meter):
            state = _start(variant, number)
            try:
                run(state)
            finally:
                teams = set(sides(state))
                alike += [len(teams) == 1 and None not in teams] * state.ready
            found._add(state)
            found.uneven |= len(set(standings(state))) > 1
        if meter.spent or (found.split and not all(alike)):
            break
    found.one_team = bool(alike) and all(alike)
    if found.one_team or found.split or (found.shared and found.lost):
        return found
    # A game that is always won looks like one that is always tied, and one that is never won shows
    # nothing. So one player, or the table, gets a head start.
    shifts = [_shift(lambda state: state.players[0], HEAD_START)]
    shifts += [_shift(lambda state: state.game, amount) for amount in (HEAD_START, -HEAD_START)]
    for number, between in enumerate(shifts * 2):
        with sandbox(allowance(ENDING_LINES // 6)):
            run(state := _start(variant, number), between)
            if not state.out:  # a count may be one of wounds
                found._add(state)
    return found
