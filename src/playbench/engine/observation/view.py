"""The one place where a game becomes what a viewer may know, as JSON.

Views share their unchanging parts, such as faces and plans, so treat them as read-only.
"""

import math
from collections import deque
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from playbench.engine.api.declarations import Shape, label_of
from playbench.engine.api.options import Done
from playbench.engine.model.boards import Board, Place
from playbench.engine.model.cards import Card
from playbench.engine.model.changes import PLACE, values_of
from playbench.engine.model.component import Component
from playbench.engine.model.dice import Dice
from playbench.engine.model.frozen import plain
from playbench.engine.model.goods import Bank, Goods, icons_of
from playbench.engine.model.piles import Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Decision
from playbench.engine.model.secret import Secret
from playbench.engine.model.state import State
from playbench.engine.model.supplies import Market, Supply
from playbench.engine.model.visibility import REFEREE, Viewer, eye, is_closed_hand
from playbench.engine.observation.masking import in_sight_order, masked

View = dict[str, Any]

_AS_IS = frozenset({type(None), bool, int, str})
_OWN = frozenset({"seat", "name", "score"})
MAX_DEPTH = 12  # also ends a designer's objects that refer to each other


def back(card: Card) -> View:
    return {"type": "card", "back": card._back.name, "back_owner": card._back.owner}


def pile_name(pile: Pile) -> View:
    label = pile._label
    named: View = {"name": label.name or "cards", "owner": label.owner}
    title = label_of(pile._state.variant.rules.layout, label.title or label.name)
    return named | {"title": title} if label.title or title != label.name else named


def _card(card: Card, eyes: int, depth: int = 0, *, seen: bool | None = None) -> View:
    """A face or a back, with what lies on it and where it stands."""
    if seen is None:
        seen = card._pile is None or bool(card._seen & eyes)
    shown = card._shown if seen else back(card)
    if not (card._now or (seen and (card._starts or card._stands))):
        return shown
    # One card may lie on another, and that one on the first.
    values = values_of(card, seen) if depth < 2 else {}
    shown = {**shown, "now": {name: show(v, eyes, depth + 1) for name, v in values.items()}}
    place = (card._now or {}).get(PLACE)
    if place or (seen and card._stands):
        owner = None if card._pile is None else card._pile._label.owner
        shown |= {"piece": True, "owner": owner, "place": place and place._shown}
    return shown


def _component(value: Component | Bank, eyes: int) -> View:
    if isinstance(value, Bank):
        return {"type": "goods", "held": dict(value._left), "icons": value._icons, "bank": True}
    if isinstance(value, Dice):
        faces = {"showing": show(value.showing, eyes), "faces": show(value._faces, eyes)}
        return {"type": "dice", "count": value._count, **faces}
    assert isinstance(value, Goods)
    icons, held = icons_of(value), vars(value)
    held = {good: held[good] for good in icons if good in held}
    return {"type": "goods", "held": held, "icons": icons, "bank": False}


def show(value: Any, eyes: int, depth: int = 0) -> Any:
    """Any value of the game, as these eyes see it."""
    if type(value) in _AS_IS:
        return value
    if isinstance(value, Card):
        return _card(value, eyes, depth)
    if isinstance(value, Pile):
        laid = in_sight_order(value, eyes)
        if laid and value._state.changing:
            cards = [_card(card, eyes) for card in laid]
        else:
            cards = [c._shown if c._seen & eyes else back(c) for c in laid]
        opened = bool(value._open & eyes)
        return {
            "type": "pile",
            "kind": value._kind,
            **pile_name(value),
            "open": opened,
            "cards": cards,
            **({"size": value._keep} if isinstance(value, Market) else {}),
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
        marks: list[Any] = [[i, show(value._marks[i], eyes, depth)] for i in value._marked()]
        for pair in marks if value._tiles is not None else ():
            if getattr(value._marks[pair[0]], "_pile", None) is value._tiles:
                pair[1] = {**pair[1], "tile": True}
        return {"type": "board", "plan": value._plan.shown, "marks": marks}
    if isinstance(value, Component | Bank):
        return _component(value, eyes)
    if isinstance(value, Supply):
        value = value._stacks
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
        return {**_card(option, eyes, seen=False), "pile": pile_name(pile), "at": at}
    return {**show(option, eyes), "pile": pile_name(pile), "at": pile._cards.index(option)}


def show_question(question: Decision) -> View:
    eyes, options = eye(question.seat), question.options
    extra: View = {"unordered": True} if question.unordered else {}
    if options and options[-1] is Done.done and not question.picked:
        extra["optional"] = True  # several things may be picked, or none
    if question.counts:
        extra["counts"] = list(question.counts)
    if question.explained:
        extra["explained"] = [
            {"option": show_option(option, eyes, options), "help": text, "closed": why}
            for option, text, why in question.explained
        ]
    return {
        **extra,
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
    named = {"round_name": state.round_name, "phase": state.phase}
    return {
        **{key: name for key, name in named.items() if name},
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
