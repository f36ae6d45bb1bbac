"""The one place where a game becomes what a viewer may know, as JSON.

Views share their unchanging parts, such as faces and plans, so treat them as read-only.
"""

import math
from collections import deque
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from playbench.engine.api.declarations import Shape
from playbench.engine.model.boards import Board, Place
from playbench.engine.model.cards import Card
from playbench.engine.model.frozen import plain
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.visibility import REFEREE, Viewer, eye, is_closed_hand
from playbench.engine.observation.masking import in_sight_order, masked

View = dict[str, Any]

_AS_IS = frozenset({type(None), bool, int, str})
_OWN = frozenset({"seat", "name", "score"})
MAX_DEPTH = 12  # also ends a designer's objects that refer to each other


def back(card: Card) -> View:
    return {"type": "card", "back": card._back.name, "back_owner": card._back.owner}


def pile_name(pile: Pile) -> View:
    return {"name": pile._label.name or "cards", "owner": pile._label.owner}


def show(value: Any, eyes: int, depth: int = 0) -> Any:
    """Any value of the game, as these eyes see it."""
    if type(value) in _AS_IS:
        return value
    if isinstance(value, Card):
        return value._shown if value._pile is None or value._seen & eyes else back(value)
    if isinstance(value, Pile):
        cards = [c._shown if c._seen & eyes else back(c) for c in in_sight_order(value, eyes)]
        opened = bool(value._open & eyes)
        return {
            "type": "pile",
            "kind": value._kind,
            **pile_name(value),
            "open": opened,
            "cards": cards,
        }
    if isinstance(value, Place):
        return value._shown
    if isinstance(value, Player):
        return {"type": "player", "seat": value.seat}
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Enum):
        return value.name
    if (depth := depth + 1) > MAX_DEPTH:
        return "..."
    if isinstance(value, list | tuple | deque):
        return [show(each, eyes, depth) for each in value]
    if isinstance(value, Board):
        marks = [[i, show(m, eyes, depth)] for i, m in enumerate(value._marks) if m is not None]
        return {"type": "board", "plan": value._plan.shown, "marks": marks}
    if isinstance(value, Secret):
        if value._seen & eyes:
            return {"type": "secret", "value": show(value._value, eyes, depth)}
        return {"type": "secret"}
    if isinstance(value, dict):
        items = [[show(k, eyes, depth), show(v, eyes, depth)] for k, v in value.items()]
        return {"type": "map", "items": items}
    if isinstance(value, set | frozenset):
        return sorted((show(each, eyes, depth) for each in value), key=repr)
    if callable(value) or hasattr(value, "_playbench"):
        return plain(value)
    if is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
    elif not (parts := getattr(value, "__dict__", {})):
        return plain(value)
    shown = {name: show(each, eyes, depth) for name, each in parts.items()}
    return {"type": "object", "name": type(value).__name__, "fields": shown}


def show_option(option: Any, eyes: int, offered: list[Any]) -> Any:
    """An option. A card says where it lies: `at` counts along that pile in the view."""
    if isinstance(option, tuple):
        return [show_option(member, eyes, offered) for member in option]
    if not isinstance(option, Card) or (pile := option._pile) is None:
        return show(option, eyes)
    if is_closed_hand(pile, eyes):  # a blind pick
        among = [each for each in offered if isinstance(each, Card) and each._pile is pile]
        at = (among if option in among else pile._cards).index(option)
        return {**back(option), "pile": pile_name(pile), "at": at}
    return {**show(option, eyes), "pile": pile_name(pile), "at": pile._cards.index(option)}


def show_question(question: Decision) -> View:
    eyes, options = eye(question.seat), question.options
    return {
        "kind": question.kind,
        "line": question.site.asked_at,
        "prompt": question.prompt,
        "about": [show(term, eyes) for term in question.terms],
        "options": [o if type(o) is str else show_option(o, eyes, options) for o in options],
        "picked": [show_option(each, eyes, list(question.picked)) for each in question.picked],
        "seconds": question.seconds,
        "default": question.default,
        "keys": question.keys,
    }


def view(state: State, viewer: Viewer, question: Decision | None = None) -> View:
    """The table as `viewer` sees it. `question` shows only if it is put to them."""
    state.adopt()
    eyes, skip = eye(viewer), state.variant.not_shown
    mine = question is not None and (question.seat == viewer or eyes == REFEREE)
    return {
        "seat": viewer,
        "turn": state.turn,
        "round": own if type(own := vars(state.game).get("round")) is int else state.round,
        "current": state.whose,
        "direction": state.direction,
        "game": {k: show(v, eyes) for k, v in vars(state.game).items() if k not in skip},
        "players": [
            {
                "seat": seat,
                "name": player.name,
                "score": player.score,
                "out": seat in state.out,
                "skips": state.skips.count(seat),
                "has": {k: show(v, eyes) for k, v in vars(player).items() if k not in _OWN},
            }
            for seat, player in enumerate(state.players)
        ],
        "question": show_question(question) if question and mine else None,
        "result": state.result.to_json() if state.result else None,
    }


def asked(question: Decision) -> View:
    """All that the asked seat knows."""
    return view(question.state, question.seat, question)


def scenes(state: State, viewer: Viewer) -> dict[str, View]:
    """The game's pictures, painted from a copy that lacks what the viewer has not seen."""
    declared = state.variant.rules.scenes
    if not declared or not (state.ready or state.result or state.asked):
        return {}
    hides = state.cards or state.secrets
    game, eyes = (masked(state, viewer) if hides else state).game, eye(viewer)
    return {
        name: {
            "width": width,
            "height": height,
            "shapes": [_shape(shape, eyes) for shape in getattr(game, name)()],
        }
        for name, (width, height) in declared.items()
    }


def _shape(shape: Shape, eyes: int) -> View:
    shown = dict(vars(shape))
    for name, value in shown.items():
        # A scene has hundreds of shapes, mostly of plain numbers.
        if type(value) not in _AS_IS and not (type(value) is float and math.isfinite(value)):
            shown[name] = show(value, eyes) if value != () else []
    if shape.height is None:
        shown["height"] = shown["width"]
    return shown
