"""Answers and deck orders that a test has written down."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from playbench.engine import inspect
from playbench.engine.model.boards import Place
from playbench.engine.model.cards import Card
from playbench.engine.model.events import Watcher
from playbench.engine.model.pieces import Piece
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision
from playbench.engine.model.visibility import eye
from playbench.engine.play.strategies import find, matches
from playbench.engine.words import series

MOST_LISTED = 30  # options in a message


class Asked(NamedTuple):
    player: Any
    prompt: str
    options: list[Any]


class MisfitError(AssertionError):
    """The script and the game disagree. `plainly` tells it to someone who reads no code."""

    def __init__(self, message: str, plainly: str = "", refusal: str = "") -> None:
        super().__init__(message)
        self.plainly = plainly or message
        self.refusal = refusal  # what was tried, if the game does not allow it


def _name(option: Any) -> Any:
    """An option as a test would write it."""
    if isinstance(option, tuple):
        return tuple(map(_name, option))
    if isinstance(option, Piece) and option.place:
        return f"{option} at {option.place}"
    return option.name if isinstance(option, Card | Player | Place | Enum) else option


def _options(question: Decision) -> str:
    more = len(question.options) - MOST_LISTED
    names = [*map(_name, question.options[:MOST_LISTED])]
    return f"The options are {names}{f' and {more} more' if more > 0 else ''}."


def in_words(option: Any) -> str:
    name = _name(option)
    return " ".join(map(in_words, name)) if isinstance(name, tuple | list) else str(name)


def unseen(option: Any, seat: int) -> list[Card]:
    """The cards in an option that this seat is offered as backs."""
    if isinstance(option, tuple):
        return [card for member in option for card in unseen(member, seat)]
    return [option] * (isinstance(option, Card) and not inspect.identifies(option, eye(seat)))


def _offered(question: Decision) -> str:
    names = [
        in_words(option) + " (unseen)" * bool(unseen(option, question.seat))
        for option in question.options[:MOST_LISTED]
    ]
    more = len(question.options) - len(names)
    return series(names + [f"{more:,} more"] * (more > 0))


def _asking(question: Decision) -> str:
    return f'"{question.prompt}" (line {question.site.asked_at} of the rules)'


def _called(option: Any, wanted: Any) -> bool:
    if isinstance(option, tuple) and isinstance(wanted, tuple):
        return len(option) == len(wanted) and all(map(_called, option, wanted))
    if isinstance(option, Piece) and option.place and wanted == f"{option} at {option.place}":
        return True
    name = option.name if isinstance(option, Enum) else str(option)
    return matches(option, wanted) or (isinstance(wanted, str) and name == wanted)


def _in_any_order(members: Sequence[Any], wanted: Sequence[Any]) -> bool:
    left = list(members)
    for each in wanted:
        found = next((at for at, member in enumerate(left) if _called(member, each)), None)
        if found is None:
            return False
        del left[found]
    return not left


def _index(question: Decision, wanted: Any) -> int:
    options = question.options
    if callable(wanted):
        wanted = wanted(options)
    if question.unordered and isinstance(wanted, list | tuple):
        for at, option in enumerate(options):
            if _in_any_order(option, wanted):
                return at
    if (index := find(options, wanted)) is not None:
        return index
    for index, option in enumerate(options):
        if _called(option, wanted):
            return index
    who, tried = question.state.players[question.seat], in_words(wanted)
    only = f"“{question.prompt}” offers only {_offered(question)}."
    raise MisfitError(
        f"{wanted!r} is no answer to {_asking(question)}. {_options(question)}",
        f"Expected that {who} could choose {tried}, but {only}",
        f"{who} may not choose {tried}: {only}",
    )


class Answers:
    """A decider that gives a test's answers in order."""

    def __init__(self, answers: Iterable[object]) -> None:
        self.left = list(answers)
        self.asked: list[Asked] = []

    def _note(self, questions: list[Decision]) -> None:
        self.asked += [Asked(q.state.players[q.seat], q.prompt, q.options) for q in questions]

    def _next(self, question: Decision) -> Any:
        if not self.left:
            who = question.state.players[question.seat]
            raise MisfitError(
                f"{who} is asked {_asking(question)}, and the test has no answer left. "
                + _options(question),
                f"Expected no more questions, but {who} is asked “{question.prompt}”, with the "
                f"choice of {_offered(question)}.",
            )
        return self.left.pop(0)

    def one(self, question: Decision) -> int:
        return self.each([question])[0]

    def each(self, questions: list[Decision]) -> list[int]:
        self._note(questions)
        return [_index(question, self._next(question)) for question in questions]

    def first(self, questions: list[Decision]) -> tuple[int, int]:
        self._note(questions)
        given = self._next(questions[0])
        if not (isinstance(given, tuple) and len(given) == 2 and isinstance(given[0], Player)):
            raise MisfitError(f"Answer a race with (player, answer), not {given!r}.")
        for which, question in enumerate(questions):
            if question.seat == given[0].seat:
                return which, _index(question, given[1])
        no_move = f"{given[0]} has no move in the race"
        told = f"{no_move} “{questions[0].prompt}”."
        raise MisfitError(f"{no_move} {_asking(questions[0])}.", told, told)


def named(cards: Iterable[Card], names: Sequence[str | Card]) -> list[Card]:
    """A different card for each name, as far as they can be found."""
    left, found = list(cards), []
    for name in names:
        card = next((each for each in left if each is name or each.name == name), None)
        if card is None:
            break
        left.remove(card)
        found.append(card)
    return found


class Stacker(Watcher):
    """Keeps named cards on top of a deck, however it is shuffled, until one is taken."""

    def __init__(self, decks: Mapping[str, Sequence[str]]) -> None:
        self.waiting = dict(decks)
        self.unmet = dict(decks)

    def added(self, pile: Pile, cards: Sequence[Card]) -> None:
        self.shuffled(pile)

    def shuffled(self, pile: Pile) -> None:
        names = self.waiting.get(inspect.label_of(pile).name, ())
        top = named([*pile], names)
        if names and len(top) == len(names):
            inspect.stack(pile, top)
            self.unmet.pop(inspect.label_of(pile).name, None)

    def moved(self, cards: Sequence[Card], source: Pile, to: Pile) -> None:
        if inspect.label_of(source).name not in self.unmet:
            self.waiting.pop(inspect.label_of(source).name, None)
