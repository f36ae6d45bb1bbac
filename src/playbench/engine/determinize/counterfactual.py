"""A second game that could really have been played, and that one seat should not tell apart.

It has the first game's dice and public answers. Only shuffles, secrets and answers that the seat
never saw come out differently.
"""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random
from typing import Any

from playbench.engine.determinize.history import Answer, History
from playbench.engine.determinize.resample import Glimpse, back_of, fits, members
from playbench.engine.model.cards import Card
from playbench.engine.model.events import Watcher
from playbench.engine.model.piles import Pile
from playbench.engine.model.question import Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State


@dataclass(frozen=True)
class Change:
    """How much differs. A big change finds an early leak, and a small one survives a long game."""

    seed: int
    tokens: Collection[int] | None  # the cards to exchange at a shuffle, or None for all
    chance: float  # that any one secret or hidden answer differs
    roles: Collection[int] | None = None  # the secrets that differ, if only hidden roles do


class Counterfactual(Watcher):
    """The watcher and decider of the second game. It stops where the answers no longer fit."""

    def __init__(self, state: State, history: History, change: Change) -> None:
        self.state, self.history, self.change = state, history, change
        self.generator = Random(change.seed)
        self.answers, self.shuffles = iter(history.answers), iter(history.shuffles)
        self.stands_for: dict[int, int] = {}  # by token of the first game, the one in its place
        # A card that is meant to differ does so at its last shuffle only.
        glimpses = (glimpse for shuffle in history.shuffles for glimpse in shuffle)
        self.latest = {g.token: g for g in glimpses if g.token in (change.tokens or ())}
        self.chosen: int | None = None
        self.changed = False

    def _pick(self, items: list[Any]) -> Any:
        return items[int(self.generator.random() * len(items))]

    def _differs(self) -> bool:
        return self.generator.random() < self.change.chance

    def shuffled(self, pile: Pile) -> None:
        cards, wanted = pile._cards, next(self.shuffles, [])
        latest = self.latest
        if len(cards) != len(wanted):
            return
        astray = [at for at, each in enumerate(wanted) if type(cards[at]) is not each.face]
        for at in astray:
            face = wanted[at].face
            for other in astray if face and type(cards[at]) is not face else ():
                spare = type(cards[other]) is not wanted[other].face
                if (
                    spare
                    and type(cards[other]) is face
                    and back_of(cards[other]) == wanted[at].back
                ):
                    cards[at], cards[other] = cards[other], cards[at]
                    break
        free = [at for at, each in enumerate(wanted) if not each.face]
        tokens = self.change.tokens
        for at in free:
            if tokens is None or latest.get(wanted[at].token) is wanted[at]:
                other = self._pick(free)
                if back_of(cards[at]) == back_of(cards[other]):
                    self.changed |= type(cards[at]) is not type(cards[other])
                    cards[at], cards[other] = cards[other], cards[at]
        self.stands_for |= {each.token: card._id for each, card in zip(wanted, cards, strict=True)}

    def _possible(self, number: int, size: int) -> list[int]:
        kept = self.history.secrets.get(number)
        if kept is None or len(kept.pool) != size or kept.secret._seen & self.history.eyes:
            return []
        differs = self._differs() or number in (self.change.roles or ())
        return kept.possible(self.history.eyes) if differs else []

    def hid(self, secret: Secret[Any]) -> None:
        if secret._id != self.chosen and (left := self._possible(secret._id, len(secret._pool))):
            secret._value, self.changed = secret._pool[self._pick(left)], True

    def _token(self, glimpse: Glimpse) -> int:
        return self.stands_for.get(glimpse.token, glimpse.token)

    def _answer(self, question: Decision, answer: Answer | None) -> int:
        options = question.options
        if answer is None or (question.seat, question.site.asked_at) != (answer.seat, answer.line):
            self.state.stop()
        self.chosen = answer.secret
        if answer.secret is not None and (left := self._possible(answer.secret, len(options))):
            self.changed = True
            return int(self._pick(left))
        glimpses = [each for each in members(answer.outline) if isinstance(each, Glimpse)]
        same_place = answer.index < len(options) and fits(options[answer.index], answer.outline)
        if same_place and (not glimpses or answer.seat == self.history.seat):
            return answer.index
        fitting = [at for at, option in enumerate(options) if fits(option, answer.outline)]
        if not fitting:
            self.state.stop()
        if not glimpses:
            return fitting[0]
        cards = [self.state.cards[self._token(g)] if g.token >= 0 else None for g in glimpses]
        alike = [at for at in fitting if _faces(options[at]) == list(map(type, cards))]
        index: int = alike[0] if alike and not self._differs() else self._pick(fitting)
        self.changed |= index not in alike
        chosen = [each for each in members(options[index]) if isinstance(each, Card)]
        for glimpse, card in zip(glimpses, chosen, strict=True):
            if glimpse.token >= 0:
                self._exchange(glimpse, card)
        return index

    def _exchange(self, glimpse: Glimpse, card: Card) -> None:
        """From now on `card` plays the part of the glimpsed one, which takes over its part."""
        parts = self.stands_for
        other = next((token for token, now in parts.items() if now == card._id), card._id)
        parts[other], parts[glimpse.token] = self._token(glimpse), card._id

    def one(self, question: Decision) -> int:
        return self._answer(question, next(self.answers, None))

    def each(self, questions: list[Decision]) -> list[int]:
        return [self.one(question) for question in questions]

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        answer = next(self.answers, None)
        seats = [question.seat for question in questions]
        if answer is None or answer.seat not in seats:
            self.state.stop()
        which = seats.index(answer.seat)
        return which, self._answer(questions[which], answer)


def _faces(option: Any) -> list[type]:
    return [type(each) for each in members(option) if isinstance(each, Card)]
