"""Dealings that are built from plain questions: several picks, offers, votes and timed answers."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from playbench.engine.api.asking import pose, pose_each, put, put_each, put_usual
from playbench.engine.api.options import (
    MAX_OPTIONS,
    Done,
    explained,
    grouped,
    listed,
    remember,
    written,
)
from playbench.engine.errors import NoOptionsError, RulesError
from playbench.engine.model.cards import Card
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.secret import Secret
from playbench.engine.model.sides import side_of
from playbench.engine.model.state import State
from playbench.engine.model.visibility import EVERYONE, REFEREE, eye


def same(a: object, b: object) -> bool:
    return a is b or (a == b and isinstance(a, bool) == isinstance(b, bool))


def _counts(player: Player, prompt: str, count: int | range, offered: int) -> range:
    """How many of the options may be chosen."""
    allowed = range(count, count + 1) if isinstance(count, int) else count
    if not isinstance(allowed, range) or not allowed or allowed[0] < 0 or allowed.step < 0:
        raise RulesError(f"Choose a number of options, or a range such as range(1, 4): {count!r}.")
    if offered < allowed[0]:
        raise NoOptionsError(
            f'{player} must choose {allowed[0]} for "{prompt}" and has {offered} to choose '
            "from. Say what happens then."
        )
    return range(allowed.start, min(allowed.stop, offered + 1), allowed.step)


def choose(
    state: State, player: Player, prompt: str, options: Iterable[Any], count: int | range
) -> list[Any]:
    left = listed(items := written(options))
    allowed, notes = _counts(player, prompt, count, len(left)), explained(items)
    picked: list[Any] = []
    while len(picked) < allowed[-1]:
        question = pose(state, player, prompt, left + [Done.done] * (len(picked) in allowed))
        question.picked, question.explained, question.counts = tuple(picked), notes, allowed
        answer = put(state, question)
        if answer is Done.done:
            break
        at = left.index(answer)
        while not same(left[at], answer):  # True equals 1
            at = left.index(answer, at + 1)
        picked.append(left.pop(at))
    return picked


def choose_all(
    state: State, prompt: str, options: Mapping[Any, Iterable[Any]], count: int | range
) -> dict[Any, list[Any]]:
    """Each whole selection is one option, since picks made one by one would tell their number."""
    if not isinstance(options, Mapping):
        raise RulesError("Give each player's options in a dict: {player: options}.")
    state.adopt()
    selections, notes, counts = {}, {}, {}
    for player, given in options.items():
        seat, items = state.seat_of(player), written(given)
        pool, notes[seat] = grouped(listed(items), eye(seat)), explained(items)
        counts[seat] = allowed = _counts(player, prompt, count, len(pool))
        if sum(math.comb(len(pool), size) for size in allowed) > MAX_OPTIONS:
            raise RulesError(
                f'"{prompt}" can be answered in over {MAX_OPTIONS:,} ways. Ask it in two steps.'
            )
        selections[player] = [each for size in allowed for each in combinations(pool, size)]
    questions = pose_each(state, prompt, selections, "sealed")
    for question in questions:
        question.unordered, question.explained = True, notes[question.seat]
        question.counts = counts[question.seat]
    answers = put_each(state, questions)
    return {player: list(answers[player]) for player in options}


def seen_by(thing: Card | Secret[Any]) -> int:
    if not isinstance(thing, (Card, Secret)):
        raise RulesError(f"Only cards and secrets can be hidden or shown, not {thing!r}.")
    return EVERYONE if isinstance(thing, Card) and thing._pile is None else thing._seen


def _let_see(state: State, things: Sequence[Card | Secret[Any]], audience: int) -> None:
    state.adopt()
    for thing in things:
        thing._seen = seen_by(thing) | audience
        if isinstance(thing, Card) and thing._pile is not None:
            thing._pile._told = True


def show(state: State, things: Sequence[Card | Secret[Any]], audience: int) -> None:
    _let_see(state, things, audience)
    if things and state.watcher:
        state.watcher.shown(things, audience)


def _on_side(state: State, name: str) -> dict[Player, Any]:
    """The players with this team or role, each with the thing that says so."""
    if not isinstance(name, str):
        raise RulesError(f'Give the name of a team or role, as in introduce("Spy"), not {name!r}.')
    return {
        player: getattr(player, side)
        for player in state.players
        for side in ("role", "team")
        if side_of(player, side) == name
    }


def introduce(state: State, name: str, to: str | None) -> None:
    members = _on_side(state, name)
    audience = REFEREE | sum(eye(p.seat) for p in (members if to is None else _on_side(state, to)))
    held = [each.top if isinstance(each, Pile) else each for each in members.values()]
    hidden = [each for each in held if isinstance(each, Card | Secret)]
    _let_see(state, hidden, audience)
    if state.watcher:
        who = "who the others are" if to is None else f"who is {name}"
        state.watcher.said([f"Players who are {to or name} learn {who}."], EVERYONE, True)
        state.watcher.met(hidden, audience)
        state.watcher.said([f"{name}:", [*members]], audience, True)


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
    ballot = listed(items := written(options))
    if voters is None:
        voters = [player for player in state.players if player.seat not in state.out]
    questions = pose_each(state, prompt, dict.fromkeys(voters, items), "sealed")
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
