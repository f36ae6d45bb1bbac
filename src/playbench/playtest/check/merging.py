"""Finds equal cards that merge into one option, though the rules tell them apart.

Where an attribute refers to one of them and not to its equal, a second game takes the equal. If the
two games then part, the choice mattered, and the player was not given it.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from playbench.engine.api.loop import run
from playbench.engine.api.options import likeness_of, listed
from playbench.engine.inspect import Site, eye, identifies, pile_of, trade_places
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.variant import Variant
from playbench.engine.model.boards import Board, Place
from playbench.engine.model.cards import Card
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.observation.view import MAX_DEPTH
from playbench.engine.play.deciders import Bots
from playbench.playtest.check.parts import Part
from playbench.playtest.check.probe import Probe, Task, probe_for
from playbench.playtest.check.transcript import Where, designer_line
from playbench.playtest.kinds import SLIP
from playbench.playtest.measuring.holes import Example, Hole

QUESTIONS = 300  # the furthest into a game that is compared
QUESTION = 40  # the work of one
HINT = (
    'Keep what differs on the card itself: add(cards, changing={"wounds": 0}), and then '
    "card.wounds += 1. Cards whose values differ are separate options."
)
_ENDS = (str, int, float, type, Pile, Place, Player, State)


def _mentions(value: Any, path: str, depth: int = 0) -> Iterator[tuple[Card, str]]:
    """Each card that a value refers to, outside the piles, with the way to it."""
    if isinstance(value, Card):
        yield value, path
    elif isinstance(value, _ENDS) or callable(value) or depth > MAX_DEPTH:
        return
    elif isinstance(value, dict | Board):
        for key, each in value.items():
            yield from _mentions(key, f"{path} with {each!r}", depth + 1)
            yield from _mentions(each, f"{path} under {key!r}", depth + 1)
    elif isinstance(value, list | tuple | set | frozenset):
        for each in value:
            yield from _mentions(each, path, depth + 1)
    elif not hasattr(value, "_playbench"):
        for name, each in getattr(value, "__dict__", {}).items():
            yield from _mentions(each, f"{path} of {id(value)} as {name}", depth + 1)


def _told_apart(question: Decision, card: Card) -> tuple[Card, str] | None:
    """An equal card that merged into this one, and the attribute that treats it differently."""
    if pile_of(card) is None or not identifies(card, eye(question.seat)):
        return None
    offered, like = listed(question.offered), likeness_of(card)
    equals = [c for c in offered if isinstance(c, Card) and likeness_of(c) == like]
    equals = [each for each in equals if each not in question.options]
    state = question.state
    for holder in (state.game, *state.players) if equals else ():
        for name, value in vars(holder).items():
            paths: dict[Card, list[str]] = defaultdict(list)
            for mentioned, path in _mentions(value, name):
                paths[mentioned].append(path)
            for equal in equals:
                if sorted(paths[equal]) != sorted(paths[card]):
                    return equal, name
    return None


class _Noting(Bots):
    """Notes each question. At the site `exchange`, it takes the equal of the card that it chose."""

    def __init__(self, probe: Probe, state: State, exchange: Site | None) -> None:
        super().__init__(state, probe.task.lineup.bots())
        self.exchange, self.course = exchange, list[object]()
        self.doubts: dict[Site, tuple[str, Where, int]] = {}

    def one(self, question: Decision) -> int:
        state, index = question.state, super().one(question)
        self.course.append((question.seat, question.site, sorted(map(str, question.options))))
        if len(self.course) > QUESTIONS:
            state.stop()
        card = question.options[index]
        if isinstance(card, Card) and (found := _told_apart(question, card)):
            message = (
                f"Equal cards merge into one option, so a player cannot choose which {card.name} "
                f"they mean. But the rules tell them apart, in {found[1]}."
            )
            where = designer_line(state.variant.rules.file)
            self.doubts.setdefault(question.site, (message, where, state.turn))
            if question.site == self.exchange:
                trade_places(card, found[0])
                question.options[index] = found[0]
        return index


def _play(probe: Probe, variant: Variant, number: int, exchange: Site | None = None) -> _Noting:
    state = probe.start(variant, number)
    state.decider = bots = _Noting(probe, state, exchange)
    with suppress(Exception):  # a game that fails is reported by another probe
        run(state, probe.between)
    bots.course.append(state.result)
    probe.extra += QUESTION * len(bots.course)
    return bots


def find_merges(task: Task) -> Part:
    with probe_for(task, "merges") as probe:
        variant = probe.copy().variant

        def compare(number: int) -> None:
            first = _play(probe, variant, number)
            for site, (message, where, turn) in first.doubts.items():
                if _play(probe, variant, number, site).course != first.course:
                    failure = Failure.at(SLIP, message, *where)
                    probe.part.add(Hole(failure, HINT, Example(turn, number)))

        for number in probe.numbers():
            probe.failure_in(number, partial(compare, number))
            probe.part.games += 1
    return probe.part
