"""Plays a turn again in an imagined world, up to the question that a seat faces."""

from collections.abc import Callable
from typing import Any

from playbench.engine.determinize.history import Answer, History
from playbench.engine.determinize.resample import (
    Glimpse,
    arranged,
    fits,
    members,
    mixed,
)
from playbench.engine.model.cards import Card
from playbench.engine.model.chance import Random
from playbench.engine.model.events import Watcher
from playbench.engine.model.piles import Pile
from playbench.engine.model.question import Decider, Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import is_closed_hand

# Given the open questions, it names who answers them and all that follow.
Arrival = Callable[[list[Decision]], Decider]


def _plain_order(option: Any) -> list[str]:
    return [each._order if isinstance(each, Card) else "" for each in members(option)]


class ConstrainedReplay(Watcher):
    """Repeats what the seat saw, and draws afresh what it did not. A dead end stops the game."""

    def __init__(
        self, state: State, history: History, random: Random, arrive: Arrival, unlogged: bool
    ) -> None:
        self.state, self.history, self.random, self.arrive = state, history, random, arrive
        self.repeated = ("public", "unlogged") if unlogged else ("public",)
        self.draws, self.shuffles = iter(history.draws), iter(history.shuffles)
        self.used = 0
        self.chosen: int | None = None  # the latest secret that is an answer
        state.random, state.decider = self._draw, self

    def _draw(self) -> float:
        draw = next(self.draws, None)
        return draw.value if draw and draw.use in self.repeated else self.random()

    def _any_of(self, indexes: list[int]) -> int:
        if not indexes:
            self.state.stop()
        if len(indexes) == 1:  # how it was narrowed down must not shift the later draws
            return indexes[0]
        return indexes[int(self.random() * len(indexes))]

    def shuffled(self, pile: Pile) -> None:
        order = arranged(pile._cards, next(self.shuffles, ()), self.random)
        if order is None:
            self.state.stop()
        pile._cards[:] = order

    def hid(self, secret: Secret[Any]) -> None:
        kept = self.history.secrets.get(secret._id)
        if kept is None:
            self.state.stop()
        if secret._id != self.chosen:
            secret._value = secret._pool[self._any_of(self._possible(secret._id, secret._pool))]

    def _possible(self, number: int, pool: Any) -> list[int]:
        """Which of `pool` a secret could be. In this world its pool may be another."""
        history = self.history
        kept = history.secrets[number]
        left = kept.possible(history.eyes)
        if len(left) == len(kept.pool) and not kept.secret._seen & history.eyes:
            return list(range(len(pool)))
        if len(pool) == len(kept.pool) and all(pool[at] == kept.pool[at] for at in left):
            return left
        outlines = [_outline(kept.pool[at]) for at in left]
        return [at for at, each in enumerate(pool) if any(fits(each, o) for o in outlines)]

    def _answer(self, question: Decision, answer: Answer) -> int:
        history, options = self.history, question.options
        if (question.seat, question.site.asked_at) != (answer.seat, answer.line):
            self.state.stop()
        self.chosen = answer.secret
        secret = None if answer.secret is None else history.secrets[answer.secret].secret
        if secret and not secret._seen & history.eyes:
            return self._any_of(self._possible(secret._id, options))
        glimpses = [each for each in members(answer.outline) if isinstance(each, Glimpse)]
        if answer.index < len(options) and fits(option := options[answer.index], answer.outline):
            cards = [each for each in members(option) if isinstance(each, Card)]
            blind = any(is_closed_hand(card._pile, history.eyes) for card in cards)
            if not blind and (answer.seat == history.seat or all(g.face for g in glimpses)):
                return answer.index
        fitting = [at for at, option in enumerate(options) if fits(option, answer.outline)]
        return self._any_of(sorted(fitting, key=lambda at: _plain_order(options[at])))

    def _take(self, count: int) -> list[Answer]:
        self.used += count
        if self.used > len(self.history.answers):
            self.state.stop()
        return self.history.answers[self.used - count : self.used]

    def _present(self, questions: list[Decision]) -> Decider:
        """Forget where remembered cards lie in other hands, and hand over."""
        state, eyes = self.state, self.history.eyes
        if state.cards:
            for pile in state.piles:
                if len(pile._cards) > 1 and is_closed_hand(pile, eyes):
                    pile._cards[:] = mixed(pile._cards, eyes, self.random)
            for question in questions:
                if question.seat == self.history.seat:
                    self._mix_blind_options(question)
        return self.arrive(questions)

    def _mix_blind_options(self, question: Decision) -> None:
        eyes = self.history.eyes
        offered: dict[Pile | None, dict[Card, None]] = {}
        for card in members(tuple(question.options)):
            if isinstance(card, Card) and is_closed_hand(card._pile, eyes):
                offered.setdefault(card._pile, {})[card] = None
        swaps: dict[Card, Card] = {}
        for cards in offered.values():
            swaps |= zip(cards, mixed(list(cards), eyes, self.random), strict=True)
        if swaps:
            question.options = [_swapped(option, swaps) for option in question.options]

    def one(self, question: Decision) -> int:
        if self.used == len(self.history.answers):
            return self._present([question]).one(question)
        return self._answer(question, *self._take(1))

    def each(self, questions: list[Decision]) -> list[int]:
        if self.used == len(self.history.answers):
            return self._present(questions).each(questions)
        return list(map(self._answer, questions, self._take(len(questions))))

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        if self.used == len(self.history.answers):
            return self._present(questions).first(questions)
        (answer,) = self._take(1)
        which = self._any_of([at for at, each in enumerate(questions) if each.seat == answer.seat])
        return which, self._answer(questions[which], answer)


def _outline(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_outline, value))
    return Glimpse.of(value) if isinstance(value, Card) else value


def _swapped(option: Any, swaps: dict[Card, Card]) -> Any:
    if isinstance(option, Card):
        return swaps.get(option, option)
    if isinstance(option, tuple) and any(isinstance(each, Card) for each in members(option)):
        rebuild = getattr(type(option), "_make", tuple)  # a named tuple keeps its names
        return rebuild(_swapped(member, swaps) for member in option)
    return option
