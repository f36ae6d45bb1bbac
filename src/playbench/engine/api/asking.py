"""Putting questions to whoever decides."""

from collections.abc import Iterable, Mapping
from typing import Any

from playbench.engine.api.options import (
    FEW,
    MAX_KNOWN,
    USUAL,
    Choice,
    distinct,
    explained,
    remember,
    written,
)
from playbench.engine.api.sites import NOWHERE, site_of_caller
from playbench.engine.errors import NoOptionsError, RulesError
from playbench.engine.model.chance import PRIME, ROOT
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision, Kind, Site
from playbench.engine.model.recent import KEPT, outline
from playbench.engine.model.state import MAX_QUESTIONS, State

# The words of each short list of choices that bulk play has met. A `Choice` equals only itself.
_OPENED: dict[tuple[Any, ...], list[Any]] = {}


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
    site: Site | None = None,
) -> Decision:
    if state.stopped:
        state.stop()
    if not isinstance(prompt, str):
        raise RulesError(f"A prompt is text, not {prompt!r}.")
    question = Decision()
    question.seat = seat = state.seat_of(player)
    if type(options) is not list and not isinstance(options, Pile):
        options = written(options)
    question.options = choices = distinct(state, seat, options)
    question.offered = options  # type: ignore[assignment]
    if type(options) is list and Choice in map(type, options):
        question.explained = explained(options)
    if not choices and kind != "race":
        raise nothing_to_choose(player, prompt)
    question.prompt, question.state, question.kind = prompt, state, kind
    question.site = site or (NOWHERE if state.quick else site_of_caller(prompt))
    return question


def vetted(state: State, player: Player, prompt: str, options: Iterable[Any]) -> list[Any]:
    """The options of a question in bulk play that does not match an earlier one."""
    if not isinstance(prompt, str):
        raise RulesError(f"A prompt is text, not {prompt!r}.")
    worded = type(options) is list and len(options) <= FEW and {*map(type, options)} == {Choice}
    if worded and (known := _OPENED.get(tuple(options))):
        return known
    choices = distinct(state, state.seat_of(player), options)
    if not choices:
        raise nothing_to_choose(player, prompt)
    if worded and {*map(type, choices)} == {str}:
        if len(_OPENED) > MAX_KNOWN:
            _OPENED.clear()
        _OPENED[tuple(options)] = choices
    remember(prompt, choices)
    return choices


def pose_each(
    state: State, prompt: str, options: Mapping[Any, Iterable[Any]], kind: Kind
) -> list[Decision]:
    if type(options) is not dict and not isinstance(options, Mapping):
        raise RulesError("Give each player's options in a dict: {player: options}.")
    waiting = []
    for player in options:
        waiting.append(state.seat_of(player))
    waiting.sort()
    questions, site = [], NOWHERE if state.quick else site_of_caller(prompt)
    for seat in waiting:
        player = state.players[seat]
        question = pose(state, player, prompt, options[player], kind, site)
        question.waiting = waiting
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


def _tell(state: State, question: Decision, index: int) -> Any:
    state.answers.append(index)
    answer = question.options[index]
    told = state.turn, question.seat, question.site, question.kind, outline(answer)
    state.recent = (*state.recent[1 - KEPT :], told)
    if state.watcher:
        state.watcher.answered(question, index)
    return answer


def put(state: State, question: Decision) -> Any:
    state.asked = asked = state.asked + 1
    if asked > MAX_QUESTIONS:
        state.ran_on()
    if state.quick:
        return question.options[at_random(state.quick, question.seat, len(question.options))]
    if state.watcher:
        state.watcher.paused()
    return _tell(state, question, state.decider.one(question))


def put_each(state: State, questions: list[Decision]) -> dict[Any, Any]:
    _count(state)
    answers, players = {}, state.players
    if streams := state.quick:
        for question in questions:
            seat, options = question.seat, question.options
            answers[players[seat]] = options[at_random(streams, seat, len(options))]
    elif questions:
        if state.watcher and not questions[0].is_tick:
            state.watcher.paused()
        for at, index in enumerate(state.decider.each(questions)):
            answers[players[questions[at].seat]] = _tell(state, questions[at], index)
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


def put_race(state: State, prompt: str, questions: list[Decision]) -> tuple[Any, Any]:
    _count(state)
    able = [question for question in questions if question.options]
    if not able:
        raise NoOptionsError(f'Nobody has an option in the race "{prompt}".')
    if state.quick:
        question = able[at_random(state.quick, -1, len(able))]
        index = at_random(state.quick, question.seat, len(question.options))
    else:
        if state.watcher:
            state.watcher.paused()
        which, index = state.decider.first(able)
        question = able[which]
    state.answers.append(question.seat)
    return state.players[question.seat], _tell(state, question, index)
