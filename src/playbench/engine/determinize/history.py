"""What one seat has seen since a checkpoint, found by playing that stretch again."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, NoReturn

from playbench.engine.api.loop import run
from playbench.engine.determinize.resample import Glimpse
from playbench.engine.model.cards import Card
from playbench.engine.model.copying import Memo, copy_state
from playbench.engine.model.events import Watcher, Watchers
from playbench.engine.model.piles import Pile
from playbench.engine.model.question import Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import eye, identifies
from playbench.engine.observation import view
from playbench.engine.observation.log import Log
from playbench.engine.play.checkpoint import Moment, Script


@dataclass(slots=True)
class Draw:
    """One number taken from the game's chance."""

    value: float
    use: Literal["public", "hidden", "unlogged"] = "unlogged"


@dataclass(slots=True)
class Answer:
    seat: int
    line: int
    index: int
    outline: Any  # the answer, with a glimpse for each card
    secret: int | None  # the number of the secret that it became


@dataclass(slots=True)
class Kept:
    """A secret, with the values that it could have had when it was first met."""

    secret: Secret[Any]
    pool: tuple[Any, ...]

    def possible(self, eyes: int) -> list[int]:
        """Where the values lie in `pool` that the seat cannot rule out by now."""
        secret = self.secret
        left = {id(each) for each in ([secret._value] if secret._seen & eyes else secret._pool)}
        return [index for index, each in enumerate(self.pool) if id(each) in left]


def secrets_in(memo: Memo) -> list[Secret[Any]]:
    return sorted((each for each in memo.values() if type(each) is Secret), key=lambda s: s._id)


class History(Watcher):
    """Watches a game for one seat, and notes which cards and secrets it comes to see."""

    def __init__(self, state: State, seat: int | None, secrets: Sequence[Secret[Any]] = ()) -> None:
        self.state, self.seat, self.eyes = state, seat, eye(seat)
        self.draws: list[Draw] = []
        self.answers: list[Answer] = []
        self.shuffles: list[list[Glimpse]] = []
        self.secrets = {secret._id: Kept(secret, secret._pool) for secret in secrets}
        self.sighted: set[int] = set()
        self._waiting: dict[int, list[Glimpse]] = {}  # by token, until its face is seen
        self._source = (state.generator or Random(state.seed)).random
        state.random = self._draw

    def _draw(self) -> float:
        self.draws.append(Draw(self._source()))
        return self.draws[-1].value

    def _glimpse(self, card: Card, visible: bool) -> Glimpse:
        glimpse = Glimpse.of(card)
        if visible:
            glimpse.face = type(card)
        elif not glimpse.face:
            self._waiting.setdefault(card._id, []).append(glimpse)
        return glimpse

    def _sight(self, card: Card) -> None:
        self.sighted.add(card._id)
        for glimpse in self._waiting.pop(card._id, ()):
            glimpse.face = type(card)

    def outline(self, answer: Any) -> Any:
        if isinstance(answer, tuple):
            return tuple(map(self.outline, answer))
        if not isinstance(answer, Card):
            return answer
        # Remembering a card in a hand does not tell the seat that it was the one chosen.
        return self._glimpse(answer, identifies(answer, self.eyes))

    def answered(self, question: Decision, index: int) -> None:
        secret = self.state.secrets if question.kind == "secret" else None
        outline = self.outline(question.options[index])
        self.answers.append(Answer(question.seat, question.site.asked_at, index, outline, secret))

    def rolled(self, sides: int, value: int, by: int | None, reason: str) -> None:
        self.draws[-1].use = "public"

    def picked(self, value: object, reason: str) -> None:
        self.draws[-1].use = "public"

    def moved(self, cards: Sequence[Card], source: Pile, to: Pile) -> None:
        for card in cards:
            if card._seen & self.eyes:
                self._sight(card)

    def shown(self, things: Sequence[Card | Secret[Any]], audience: int) -> None:
        for thing in things:
            if audience & self.eyes and isinstance(thing, Card) and thing._pile is not None:
                self._sight(thing)

    def shuffled(self, pile: Pile) -> None:
        for draw in self.draws[len(self.draws) - len(pile) + 1 :]:
            draw.use = "hidden"
        for card in pile._cards:
            self._waiting.pop(card._id, None)
        self.shuffles.append([self._glimpse(c, bool(c._seen & self.eyes)) for c in pile._cards])

    def hid(self, secret: Secret[Any]) -> None:
        self.secrets[secret._id] = Kept(secret, secret._pool)
        if not self.answers or self.answers[-1].secret != secret._id:
            self.draws[-1].use = "hidden"


@dataclass(frozen=True)
class Recalled:
    history: History
    log: Log
    view: view.View


def recall(moment: Moment, seat: int) -> Recalled | None:
    """The turn so far, as `seat` saw it. None if playing it again does not come back to them."""
    memo: Memo = {}
    state = copy_state(moment.checkpoint, memo)
    history, log = History(state, seat, secrets_in(memo)), Log(state, [seat], numbers=False)
    seen: list[view.View] = []

    def arrive(questions: list[Decision]) -> NoReturn:
        seen.extend(view.asked(question) for question in questions if question.seat == seat)
        # What `finally` blocks reveal while the rules unwind was never seen.
        for kept in history.secrets.values():
            kept.secret = _as_it_stands(kept.secret)
        state.stop()

    state.watcher, state.decider = Watchers(history, log), Script(moment.answers, arrive)
    run(state)
    return Recalled(history, log, seen[0]) if seen else None


def _as_it_stands(secret: Secret[Any]) -> Secret[Any]:
    twin: Secret[Any] = object.__new__(Secret)
    twin._id, twin._value, twin._pool = secret._id, secret._value, secret._pool
    twin._seen = secret._seen
    return twin
