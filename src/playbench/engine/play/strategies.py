"""A game's own named strategy, as a bot."""

from random import Random
from typing import Any

from playbench.engine.api.compound import same
from playbench.engine.api.options import Done, likeness_of
from playbench.engine.errors import RulesError
from playbench.engine.model.cards import Card
from playbench.engine.model.chance import derive
from playbench.engine.model.copying import Memo
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision, Question
from playbench.engine.observation.masking import masked
from playbench.engine.play.checkpoint import Moment, copy_question
from playbench.engine.play.deciders import Bot


def matches(option: Any, wanted: Any) -> bool:
    """Whether an option stands for `wanted`, which may be a twin that was merged into it."""
    if isinstance(option, Card) and isinstance(wanted, Card):
        return likeness_of(option) == likeness_of(wanted)
    if isinstance(option, tuple) and isinstance(wanted, tuple):
        return len(option) == len(wanted) and all(map(matches, option, wanted))
    return wanted == "done" if option is Done.done else same(option, wanted)


def find(options: list[Any], wanted: Any) -> int | None:
    for test in (same, matches):
        for index, option in enumerate(options):
            if test(option, wanted):
                return index
    return None


class StrategyBot(Bot):
    """Leaves the questions that the strategy does not answer to `rest`."""

    def __init__(self, name: str, rest: Bot) -> None:
        self.name, self.rest = name, rest
        self.determinizes = rest.determinizes

    def start(self, seed: int) -> None:
        self.notes: dict[Any, Any] = {}
        self.players: list[Player] = []  # the same objects all game, so that notes can hold them
        self.generator = Random(derive(seed, 0))
        self.rest.start(seed)

    def choose(self, question: Decision, moment: Moment | None) -> int:
        memo: Memo = dict(zip(map(id, question.state.players), self.players, strict=False))
        seen = masked(question.state, question.seat, memo, own_deck=True)
        self.players = seen.players
        seen.use(self.generator)
        put, copy = Question(), copy_question(question, memo)
        put.prompt, put.picked, put.terms = copy.prompt, copy.picked, copy.terms
        put.notes, put.options, options = self.notes, copy.options.copy(), copy.options
        method = getattr(seen.game, seen.variant.rules.strategies[self.name])
        wanted = method(seen.players[question.seat], put)
        index = find(options, wanted)
        if index is None and wanted is not None:
            raise RulesError(
                f'The strategy {self.name} answered {wanted!r} to "{question.prompt}", '
                "which is not one of the options."
            )
        return self.rest.choose(question, moment) if index is None else index
