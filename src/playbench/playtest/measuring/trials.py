"""Experiments: one player who plays differently takes each seat in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from playbench.bots.lineup import Lineup
from playbench.engine import inspect
from playbench.engine.api.asking import at_random
from playbench.engine.loading.variant import Variant
from playbench.engine.model.boards import Place
from playbench.engine.model.cards import Card
from playbench.engine.model.chance import derive
from playbench.engine.model.question import Decision
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.deciders import Bot, play_out
from playbench.playtest.measuring.choices import choices_in, is_ware
from playbench.playtest.measuring.outcomes import MAX_NUMBER
from playbench.playtest.measuring.runs import attempt
from playbench.playtest.measuring.tally import Choice, Tally
from playbench.workers.runner import Workers

PARTS = 4  # of each trial, to share among the workers
OVERRUN = 1.5  # a part stops early if its games run this many times longer than planned


class Way(NamedTuple):
    """How a restricted bot makes the best of it."""

    instead: Choice | None = None  # what it takes when it wants the choice that is barred
    after: int = 0  # the turn until which it puts off what it must take
    use: Choice | None = None  # a card that it plays whenever it can, as it never learnt when to


class Restricted(Bot):
    """A bot that always takes one choice when it is offered, or never does.

    A `ware` is barred wherever it is on offer, and need only be taken once.
    """

    def __init__(self, free: Bot, choice: Choice, always: bool, ware: bool, way: Way) -> None:
        self.free, self.choice, self.always, self.ware, self.way = free, choice, always, ware, way
        self.determinizes = free.determinizes

    def start(self, seed: int) -> None:
        self.stream, self.freed = [derive(seed, 1)], False
        self.free.start(seed)

    def _places(self, question: Decision, choice: Choice, ware: bool) -> list[int]:
        """Which options are this choice."""
        # A ware can be had at several questions, such as by buying it and by a card's effect.
        elsewhere = ware and isinstance(question.options[0], Card | Place)
        if not (question.site == choice.site or elsewhere):
            return []
        return [
            at
            for at, each in enumerate(choices_in(question))
            if each
            and (each.kind, each.label) == (choice.kind, choice.label)
            and (not ware or is_ware(question.options[at]))
        ]

    def _among(self, question: Decision, allowed: list[int], moment: Moment | None) -> int:
        if among := getattr(self.free, "choose_among", None):
            return int(among(question, allowed, moment))
        index = self.free.choose(question, moment)
        return index if index in allowed else allowed[at_random(self.stream, 0, len(allowed))]

    def choose(self, question: Decision, moment: Moment | None) -> int:
        way = self.way
        if way.use and (cards := self._places(question, way.use, False)):
            return self._among(question, cards, moment)
        places = [] if self.freed else self._places(question, self.choice, self.ware)
        if not places or question.state.turn < way.after:
            return self.free.choose(question, moment)
        if self.always:
            self.freed = self.ware
            return self._among(question, places, moment)
        others = self._places(question, way.instead, self.ware) if way.instead else []
        if others and self.free.choose(question, moment) in places:
            return self._among(question, others, moment)
        allowed = [at for at in range(len(question.options)) if at not in places]
        return self._among(question, allowed or places, moment)


class Ally(Bot):
    """Plays like `friend` while it is on the side of the seat under test, and else like `rival`."""

    def __init__(self, friend: Bot, rival: Bot, seat: int, side: str) -> None:
        self.friend, self.rival, self.seat, self.side = friend, rival, seat, side
        self.determinizes = friend.determinizes or rival.determinizes

    def start(self, seed: int) -> None:
        self.friend.start(seed)
        self.rival.start(seed)

    def choose(self, question: Decision, moment: Moment | None) -> int:
        sides = inspect.sides(question.state, self.side)
        allied = sides[self.seat] is not None and sides[self.seat] == sides[question.seat]
        return (self.friend if allied else self.rival).choose(question, moment)


@dataclass
class Trial:
    """`player` against `rivals`. Where all win or lose together, `player` fills every seat."""

    player: Lineup
    rivals: Lineup | None
    games: int
    steps: float  # that a game is expected to take
    choice: Choice | None = None
    always: bool = False
    side: str | None = None  # "team" or "role", if `player` plays for that whole side
    tally: Tally = field(default_factory=Tally)
    ware: bool = False
    begun: int = 0  # games. Raise `games` to play more.
    way: Way = field(default_factory=Way)
    ways_tried: int | None = None  # besides the first. None until it has had the chance to adapt.

    def bots(self, seat: int) -> list[Bot]:
        own = self.player.bots()
        if self.choice:
            own = [Restricted(bot, self.choice, self.always, self.ware, self.way) for bot in own]
        if self.rivals is None:
            return own
        rest = self.rivals.bots()
        if side := self.side:
            rest = [
                Ally(friend, rival, seat, side) for friend, rival in zip(own, rest, strict=True)
            ]
        return [own[seat] if at == seat else bot for at, bot in enumerate(rest)]


def _play(variant: Variant, trial: Trial, seed: int, numbers: range) -> Tally:
    tally, seats = Tally(), variant.players
    tables = [trial.bots(seat) for seat in range(seats)]
    steps_left = OVERRUN * trial.steps * len(numbers)
    for number in numbers:
        seat = number % seats
        if seat == 0 and steps_left < 0:
            break
        state = variant.start(derive(seed, number))
        failure = attempt(variant, partial(play_out, state, tables[seat]))
        steps_left -= 1 + state.turn + len(state.answers)
        if failure and failure.kind == "never-ends":  # each costs seconds
            break
        if failure or not (result := state.result):  # the ordinary batches report failures
            continue
        tally.games, tally.number, won = tally.games + 1, number, result.winners
        tally.add(tally.game, "won", bool(won))
        took = any(isinstance(bot, Restricted) and bot.freed for bot in tables[seat])
        tally.add(tally.game, "took it", took)
        tally.add(
            tally.game, "score", max(-MAX_NUMBER, min(MAX_NUMBER, sum(result.scores))) / seats
        )
        if won:
            tally.add(tally.game, "share", 1 / len(won) if seat in won else 0)
            tally.add(tally.game, "among winners", seat in won)
            tally.add(tally.game, "lost", seat not in won)
    return tally


def run_trials(variant: Variant, trials: Sequence[Trial], seed: int, workers: Workers) -> None:
    """Play each trial, and fill in its tally. Every seat gets an equal part."""
    tasks, owners, seats = [], [], variant.players
    for trial in trials:
        games = -(-trial.games // seats) * seats
        size = max(1, -(-(games - trial.begun) // (PARTS * seats))) * seats
        blank, first, trial.begun = replace(trial, tally=Tally()), trial.begun, games
        for start in range(first, games, size):
            tasks.append((variant, blank, seed, range(start, min(games, start + size))))
            owners.append(trial)
    if tasks:
        for trial, tally in zip(owners, workers.map(_play, tasks, "Experiments"), strict=True):
            trial.tally.merge(tally)
