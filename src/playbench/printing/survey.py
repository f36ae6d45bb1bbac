"""Plays a few games to find what a game is played with: rules declare no list of components."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from playbench.bots.lineup import Lineup
from playbench.drawing.choices import kind_of
from playbench.drawing.values import parts
from playbench.engine import inspect
from playbench.engine.api.loop import run
from playbench.engine.loading.failure import GameFailedError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.events import Watcher
from playbench.engine.model.question import Decision
from playbench.engine.model.state import Result, State
from playbench.engine.observation import view
from playbench.engine.observation.view import View
from playbench.engine.play.deciders import Bots
from playbench.playtest.check.backs import MARKED, has_marked_cards
from playbench.playtest.measuring.runs import Run

GAMES = 4
MAX_TURNS = 250  # of each game

Thing = tuple[int | None, str, Any]  # an owner, a name and a value


def things(seen: View) -> Iterator[Thing]:
    """Every attribute in a view, and everything inside those that are lists, dicts or objects."""
    names = [player["name"] for player in seen["players"]]

    def within(seat: int | None, name: str, value: Any) -> Iterator[Thing]:
        yield seat, name, value
        for part, each, whose in parts(name, value, names):
            yield from within(seat if whose is None else whose, part, each)

    holders = [(None, seen["game"]), *((p["seat"], p["has"]) for p in seen["players"])]
    for seat, attributes in holders:
        for name, value in attributes.items():
            yield from within(seat, name, value)


@dataclass
class Survey(Watcher):
    openings: list[View] = field(default_factory=list)  # each game's, after setup
    scenes: list[dict[str, View]] = field(default_factory=list)
    later: list[View] = field(default_factory=list)  # a sample of turns, and each ending
    cards: dict[str, tuple[View, View, int]] = field(default_factory=dict)  # face, back, copies
    dice: set[int] = field(default_factory=set)
    live: bool = False
    notices: list[str] = field(default_factory=list)
    state: State = field(init=False)
    opened: bool = False

    def began(self, state: State) -> None:
        self.state = state
        if not state.turn:
            self.opened = False
        elif not self.opened:
            self._open()
        elif state.turn <= 20 or state.turn % 5 == 0:
            self.later.append(view.view(state, "all"))
        if state.turn > MAX_TURNS:
            state.stop()

    def _open(self) -> None:
        state, self.opened = self.state, True
        self.openings.append(seen := view.view(state, "all"))
        self.scenes.append(view.scenes(state, None))
        found = [(inspect.face_of(card), view.back(card)) for card in state.cards]
        dealt = {id(face) for face, _ in found}
        found += [  # a card that is held as an attribute and lies in no pile
            (value, {"back": name.split()[0].rstrip(":"), "back_owner": None})
            for _, name, value in things(seen)
            if kind_of(value) == "card" and id(value) not in dealt
        ]
        copies = Counter(map(repr, found))
        for pair in found:
            most = max(copies[key := repr(pair)], self.cards[key][2] if key in self.cards else 0)
            self.cards[key] = (*pair, most)

    def answered(self, question: Decision, index: int) -> None:
        self.live |= question.is_tick

    def rolled(self, sides: int, value: int, by: int | None) -> None:
        self.dice.add(sides)

    def ended(self, result: Result) -> None:
        if not self.opened:
            self._open()
        self.later.append(view.view(self.state, "all"))


def survey(variant: Variant) -> Survey:
    """Rules that fail after setup still print, since a paper test is one way to finish them."""
    found, marked = Survey(), False
    games = Run(variant, Lineup(("random",) * variant.players), 0)
    for number in range(GAMES):
        state = games.start(number)
        state.watcher = found
        state.decider = Bots(state, games.lineup.bots())
        if failure := games.attempt(number, run, state):
            if not found.openings:
                raise GameFailedError(failure)
            found.notices = [
                f"The rules failed in a trial game ({failure.where}), so some tokens may "
                "be missing. Try playbench check."
            ]
        marked = marked or has_marked_cards(state)
    found.notices += [MARKED] * marked
    return found
