"""Dealings that are built from plain questions: several picks, offers, votes and timed answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from playbench.engine.api.asking import pose, pose_each, put, put_each, put_usual
from playbench.engine.api.options import Done, listed, remember
from playbench.engine.errors import NoOptionsError, RulesError
from playbench.engine.model.cards import Card
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import EVERYONE, eye


def same(a: object, b: object) -> bool:
    return a is b or (a == b and isinstance(a, bool) == isinstance(b, bool))


def choose(
    state: State, player: Player, prompt: str, options: Iterable[Any], count: int | range
) -> list[Any]:
    allowed = range(count, count + 1) if isinstance(count, int) else count
    if not isinstance(allowed, range) or not allowed or allowed[0] < 0 or allowed.step < 0:
        raise RulesError(f"Choose a number of options, or a range such as range(1, 4): {count!r}.")
    left = listed(options)
    if len(left) < allowed[0]:
        raise NoOptionsError(
            f'{player} must choose {allowed[0]} for "{prompt}" and has {len(left)} to choose '
            "from. Say what happens then."
        )
    most = range(allowed.start, min(allowed.stop, len(left) + 1), allowed.step)[-1]
    picked: list[Any] = []
    while len(picked) < most:
        question = pose(state, player, prompt, left + [Done.done] * (len(picked) in allowed))
        question.picked = tuple(picked)
        answer = put(state, question)
        if answer is Done.done:
            break
        at = left.index(answer)
        while not same(left[at], answer):  # True equals 1
            at = left.index(answer, at + 1)
        picked.append(left.pop(at))
    return picked


def seen_by(thing: Card | Secret[Any]) -> int:
    if not isinstance(thing, (Card, Secret)):
        raise RulesError(f"Only cards and secrets can be hidden or shown, not {thing!r}.")
    return EVERYONE if isinstance(thing, Card) and thing._pile is None else thing._seen


def show(state: State, things: Sequence[Card | Secret[Any]], audience: int) -> None:
    state.adopt()
    for thing in things:
        thing._seen = seen_by(thing) | audience
        if isinstance(thing, Card) and thing._pile is not None:
            thing._pile._told = True
    if things and state.watcher:
        state.watcher.shown(things, audience)


def _cards(terms: Iterable[object]) -> Iterator[Card]:
    for term in terms:
        if isinstance(term, Card):
            yield term
        elif isinstance(term, (list, tuple, Pile)):
            yield from _cards(term)


def offer(state: State, player: Player, to: Player, terms: Sequence[object], able: bool) -> bool:
    state.adopt()
    mine, theirs = eye(state.seat_of(player)), eye(state.seat_of(to))
    if state.watcher:
        state.watcher.said([player, "offers", to, *terms], EVERYONE, False)
    news = [c for c in _cards(terms) if c._pile is not None and c._pile._open & mine]
    news = [card for card in news if card._seen != EVERYONE]
    show(state, [card for card in news if card._pile and not card._pile._open & theirs], theirs)
    question = pose(
        state, to, f"{player} offers you", ["accept", "decline"] if able else ["decline"]
    )
    question.terms = terms
    return bool(put(state, question) == "accept")


def vote(
    state: State, prompt: str, options: Iterable[Any], voters: Iterable[Player] | None
) -> list[Any]:
    ballot = listed(options)
    if voters is None:
        voters = [player for player in state.players if player.seat not in state.out]
    questions = pose_each(state, prompt, dict.fromkeys(voters, ballot), "sealed")
    votes = list(put_each(state, questions).values())
    counts = [sum(same(each, cast) for cast in votes) for each in ballot]
    top: list[Any] = []
    for each, count in zip(ballot, counts, strict=True):
        if count == max(counts) and not any(same(each, other) for other in top):
            top.append(each)
    return top


def ask_timed(
    state: State,
    prompt: str,
    options: Mapping[Any, Iterable[Any]],
    seconds: float,
    default: object,
    keys: Mapping[Any, Mapping[str, object]],
) -> dict[Any, Any]:
    if not seconds >= 1 / 240:
        raise RulesError(f"A timed question lasts at least 1/240 of a second, not {seconds!r}.")
    if answers := put_usual(state, prompt, options, default):
        return answers
    questions = pose_each(state, prompt, options, "sealed")
    for question in questions:
        choices = question.options
        if default not in choices:
            raise RulesError(f"The default {default!r} must be one of each player's options.")
        question.seconds, question.default = seconds, choices.index(default)
        if state.quick:
            remember(prompt, choices)
        elif bound := keys.get(state.players[question.seat]):
            question.keys = {key: choices.index(v) for key, v in bound.items() if v in choices}
    return put_each(state, questions)
