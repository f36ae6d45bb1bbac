"""Putting questions to whoever decides."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from types import FrameType
from typing import Any, Literal, Protocol

from playbench.engine.api.options import USUAL, distinct, listed, remember
from playbench.engine.errors import NoOptionsError, RulesError
from playbench.engine.model.chance import PRIME, ROOT
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.state import MAX_QUESTIONS, State

Kind = Literal["ask", "sealed", "secret", "race"]


class Question:
    """What one seat is asked. A strategy reads its public attributes."""

    prompt: str
    options: list[Any]
    picked: Sequence[Any] = ()  # so far, in a choice of several things
    terms: Sequence[Any] = ()  # of an offer
    notes: dict[Any, Any]  # a strategy's own memory, kept for one game

    _state: State
    _seat: int
    _kind: Kind
    _line: int  # where the rules ask it
    _waiting: Sequence[int] = ()  # everyone asked at once
    _seconds: float | None = None
    _default: int | None = None
    _keys: Mapping[str, int] | None = None

    def __repr__(self) -> str:
        return f"<Question {self.prompt!r}: {self.options}>"


class Decider(Protocol):
    """Answers with indexes into each question's options."""

    def one(self, question: Question, /) -> int: ...

    def each(self, questions: list[Question], /) -> list[int]: ...

    def first(self, questions: list[Question], /) -> tuple[int, int]:
        """Which question of a race is answered first, and how."""


def rules_line() -> int:
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return frame.f_lineno if frame else 0


def nothing_to_choose(player: Player, prompt: str) -> NoOptionsError:
    return NoOptionsError(
        f'{player.name} is asked "{prompt}" and has no options. Say what happens then.'
    )


def pose(
    state: State,
    player: Player,
    prompt: str,
    options: Iterable[Any],
    kind: Kind = "ask",
    line: int | None = None,
) -> Question:
    if state.stopped:
        state.stop()
    if not isinstance(prompt, str):
        raise RulesError(f"A prompt is text, not {prompt!r}.")
    question = Question()
    question._seat = seat = state.seat_of(player)
    if type(options) is not list and not isinstance(options, Pile):
        options = listed(options)
    question.options = choices = distinct(state, seat, options)
    if not choices and kind != "race":
        raise nothing_to_choose(player, prompt)
    question.prompt, question._state, question._kind = prompt, state, kind
    question._line = (0 if state.quick else rules_line()) if line is None else line
    return question


def vetted(state: State, player: Player, prompt: str, options: Iterable[Any]) -> list[Any]:
    """The options of a question in bulk play that does not match an earlier one."""
    if not isinstance(prompt, str):
        raise RulesError(f"A prompt is text, not {prompt!r}.")
    choices = distinct(state, state.seat_of(player), options)
    if not choices:
        raise nothing_to_choose(player, prompt)
    remember(prompt, choices)
    return choices


def pose_each(
    state: State, prompt: str, options: Mapping[Any, Iterable[Any]], kind: Kind
) -> list[Question]:
    if type(options) is not dict and not isinstance(options, Mapping):
        raise RulesError("Give each player's options in a dict: {player: options}.")
    waiting = []
    for player in options:
        waiting.append(state.seat_of(player))
    waiting.sort()
    questions, line = [], 0 if state.quick else rules_line()
    for seat in waiting:
        player = state.players[seat]
        question = pose(state, player, prompt, options[player], kind, line)
        question._waiting = waiting
        questions.append(question)
    return questions


def at_random(streams: list[int], stream: int, count: int) -> int:
    """The next index from a random bot's stream. `Game.ask` has this inline."""
    streams[stream] = x = streams[stream] * ROOT % PRIME or 1
    return x % count


def _count(state: State) -> None:
    state.asked += 1
    if state.asked > MAX_QUESTIONS:
        state.ran_on()


def _tell(state: State, question: Question, index: int) -> Any:
    state.answers.append(index)
    if state.watcher:
        state.watcher.answered(question, index)
    return question.options[index]


def put(state: State, question: Question) -> Any:
    state.asked = asked = state.asked + 1
    if asked > MAX_QUESTIONS:
        state.ran_on()
    if state.quick:
        return question.options[at_random(state.quick, question._seat, len(question.options))]
    index = state.decider.one(question)
    state.answers.append(index)
    if state.watcher:
        state.watcher.answered(question, index)
    return question.options[index]


def put_each(state: State, questions: list[Question]) -> dict[Any, Any]:
    _count(state)
    answers, players = {}, state.players
    if streams := state.quick:
        for question in questions:
            seat, options = question._seat, question.options
            answers[players[seat]] = options[at_random(streams, seat, len(options))]
    elif questions:
        for at, index in enumerate(state.decider.each(questions)):
            answers[players[questions[at]._seat]] = _tell(state, questions[at], index)
    return answers


def put_usual(state: State, prompt: str, options: object, default: object) -> dict[Any, Any] | None:
    """In bulk play, everyone's answers, if all have the options that this prompt had before."""
    streams, players = state.quick, state.players
    if streams is None or type(options) is not dict or [*options] != players:
        return None
    usual = USUAL.get(prompt) if type(prompt) is str else None
    for offered in options.values():
        if type(offered) is not list or offered != usual or default not in offered:
            return None
    _count(state)
    answers = {}
    for seat, (player, offered) in enumerate(options.items()):
        answers[player] = offered[at_random(streams, seat, len(offered))]
    return answers


def put_race(state: State, prompt: str, questions: list[Question]) -> tuple[Any, Any]:
    _count(state)
    able = [question for question in questions if question.options]
    if not able:
        raise NoOptionsError(f'Nobody has an option in the race "{prompt}".')
    if state.quick:
        question = able[at_random(state.quick, -1, len(able))]
        index = at_random(state.quick, question._seat, len(question.options))
    else:
        which, index = state.decider.first(able)
        question = able[which]
    state.answers.append(question._seat)
    return state.players[question._seat], _tell(state, question, index)
