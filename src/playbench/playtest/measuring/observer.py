"""Hears one game, and passes each thing on to the measures that need it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from playbench.engine.inspect import MAX_NAME, holder_seat, kind_of, plan_of, sides
from playbench.engine.model.boards import Place
from playbench.engine.model.cards import Card
from playbench.engine.model.events import Watcher
from playbench.engine.model.goods import Goods
from playbench.engine.model.piles import Pile
from playbench.engine.model.question import Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import Result, State
from playbench.engine.words import spaced
from playbench.playtest.measuring.cards import Cards
from playbench.playtest.measuring.choices import Choices
from playbench.playtest.measuring.outcomes import MAX_NUMBER, count_outcome, has_secret_sides
from playbench.playtest.measuring.pace import Pace
from playbench.playtest.measuring.tally import Group, Tally, Use

MAX_GROUPS = 60


class Observer(Watcher):
    """Hears what the basic measures need: wins, pace and the game's own events."""

    def __init__(self, state: State) -> None:
        self.state, self.pace = state, Pace(state)
        self.events: dict[str, float] = defaultdict(float)
        self.earned: dict[str, list[float]] = {}  # the events that name a player, by seat

    def began(self, state: State) -> None:
        self.pace.begin_turn()

    def answered(self, question: Decision, index: int) -> None:
        self.pace.ask(question)
        if self.state.phase and len(question.options) > 1:
            self.counted(f"decisions in {self.state.phase}", None, 1)

    def rolled(self, sides: int, value: int, by: int | None, reason: str) -> None:
        self.pace.stirred = True

    def picked(self, value: object, reason: str) -> None:
        self.pace.stirred = True

    def moved(self, cards: Sequence[Card], source: Pile, to: Pile) -> None:
        self.pace.stirred = True

    def counted(self, name: str, seat: int | None, amount: float) -> None:
        if not abs(amount) < MAX_NUMBER:
            raise ValueError(f"The event {name!r} cannot count {amount!r}.")
        self.events[name[:MAX_NAME]] += amount
        if seat is not None:
            self.earned.setdefault(name[:MAX_NAME], [0.0] * len(self.state.players))[seat] += amount

    def altered(self, card: Card, name: str, before: object, value: object) -> None:
        self.pace.stirred = True

    def paid(self, source: Goods | None, to: Goods | None, amounts: dict[str, int]) -> None:
        self.pace.stirred = True
        for goods, verb in ((source, "spent"), (to, "gained")):
            if goods is not None and (seat := holder_seat(goods)) is not None:
                for good, amount in amounts.items():
                    self.counted(f"{spaced(good)} {verb}", seat, amount)

    def eliminated(self, seat: int) -> None:
        self.pace.eliminate(seat)

    def rejoined(self, seat: int) -> None:
        self.pace.out.pop(seat, None)

    def count(self, tally: Tally, result: Result) -> None:
        count_outcome(tally, self.state, result, self.pace.order)
        self.pace.count(tally, result)
        for name, amount in self.events.items():
            tally.add(tally.events, name, amount)

    def _count_earnings(self, tally: Tally, result: Result) -> None:
        groups: dict[Group, list[int]] = defaultdict(list)
        for seat, role in enumerate(sides(self.state, "role")):
            groups["result", "winners" if seat in result.winners else "losers"].append(seat)
            groups["seat", seat].append(seat)
            if role and len(tally.groups) < MAX_GROUPS:
                groups["role", role].append(seat)
        tally.groups.update(groups.keys())
        for name, amounts in self.earned.items():
            for group, seats in groups.items():
                tally.add(tally.earned, (name, group), sum(amounts[s] for s in seats) / len(seats))

    def row(self, number: int, result: Result) -> dict[str, Any]:
        """The game as one line of a table. Seats count from 1, as in a spreadsheet."""
        row: dict[str, Any] = {
            "game": number,
            "players": len(result.scores),
            "finished": result.finished,
            "winners": " ".join(str(seat + 1) for seat in result.winners),
            "reason": result.reason,
            "turns": result.turns,
            "rounds": self.state.round if result.turns else 0,
            "decisions": self.pace.decisions,
        }
        row |= {f"score_{seat}": score for seat, score in enumerate(result.scores, 1)}
        for kind in ("role", "team"):
            names = enumerate(sides(self.state, kind), 1)
            row |= {f"{kind}_{seat}": name for seat, name in names if name is not None}
        return row | {f"event_{name}": amount for name, amount in sorted(self.events.items())}


class CloseObserver(Observer):
    """Also hears choices, cards and boards."""

    def __init__(self, state: State, at_random: bool) -> None:
        super().__init__(state)
        self.choices, self.cards = Choices(), Cards(state, at_random)
        self.visited: Counter[Place] = Counter()
        self.chosen: Counter[Place] = Counter()
        self.secret_sides: bool | None = None  # as the first turn begins

    def began(self, state: State) -> None:
        self.pace.begin_turn()
        if self.secret_sides is None and state.turn:
            self.secret_sides = has_secret_sides(state)
        self.cards.in_flight.clear()
        if self.cards.using:
            self.cards.settle()
        if self.choices.buying:
            self.choices.settle(state)
        if state.current is not None:
            for value in vars(state.players[state.current]).values():
                if type(value) is Place:
                    self.visited[value] += 1

    def answered(self, question: Decision, index: int) -> None:
        super().answered(question, index)
        if self.state.cards:
            self.cards.answer(question, index)
        if len(question.options) > 1:
            self.choices.answer(question, index)
            answer = question.options[index]
            for member in answer if isinstance(answer, tuple) else [answer]:
                if type(member) is Place:
                    self.chosen[member] += 1
        else:
            self.choices.only_option(question)

    def rolled(self, sides: int, value: int, by: int | None, reason: str) -> None:
        self.pace.stirred = True
        self.cards.events += 1

    def altered(self, card: Card, name: str, before: object, value: object) -> None:
        super().altered(card, name, before, value)
        self.cards.events += 1
        self.cards.played.add(card.name)

    def paid(self, source: Goods | None, to: Goods | None, amounts: dict[str, int]) -> None:
        super().paid(source, to, amounts)
        self.cards.events += 1

    def added(self, pile: Pile, cards: Sequence[Card]) -> None:
        if kind_of(pile) != "deck":
            self.cards.seen.update(card.name for card in cards)

    def moved(self, cards: Sequence[Card], source: Pile, to: Pile) -> None:
        self.pace.stirred = True
        self.cards.move(cards, source, to)

    def shuffled(self, pile: Pile) -> None:
        self.cards.shuffle(pile)

    def shown(self, things: Sequence[Card | Secret[Any]], audience: int) -> None:
        for thing in things:
            if isinstance(thing, Card):
                self.cards.show(thing)

    def count(self, tally: Tally, result: Result) -> None:
        super().count(tally, result)
        self._count_earnings(tally, result)
        tally.add(tally.game, "secret sides", bool(self.secret_sides))
        self.choices.count(tally, self.state)
        if self.state.cards:
            self.cards.count(tally, result)
        uses: dict[Use, Counter[Place]] = {"visited": self.visited, "chosen": self.chosen}
        for use, places in uses.items():
            for place, times in places.items():
                plan, number = plan_of(place)
                tally.board(plan)[use, number] += times
