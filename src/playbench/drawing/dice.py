"""Dice, and the attributes that hold them."""

import re
from collections import Counter
from functools import lru_cache
from html import escape
from typing import Any

from playbench.drawing import colours, svg
from playbench.drawing.choices import kind_of, target
from playbench.drawing.context import Context, label
from playbench.engine.observation.view import View
from playbench.engine.words import words

MAX_HELD = 40  # in an attribute
_ABOUT_DICE = re.compile(r"\b(die|dice|keep|(re-?)?roll)\b", re.IGNORECASE)
_OUTLINES = {
    4: "20,1 39,36 1,36",
    8: "20,0 39,20 20,40 1,20",
    10: "20,0 39,16 39,25 20,40 1,25 1,16",
    12: "20,1 39,15 32,38 8,38 1,15",
    20: "20,0 38,10 38,30 20,40 2,30 2,10",
}


def _worded(face: str) -> str:
    """A die that is as wide as its words need."""
    return f'<b class="pb-die pb-worded" role="img" aria-label="{escape(face)}">{escape(face)}</b>'


@lru_cache(maxsize=1024)
def draw_die(value: int, sides: int = 6) -> str:
    if len(str(value)) > 2:
        return _worded(str(value))
    if sides == 6:
        body = svg.die((20, 20), 38, str(value))
    else:
        shape = f'<polygon points="{_OUTLINES[sides]}"/>' if sides in _OUTLINES else ""
        body = f'<g fill="#fff" stroke="#8b929b">{shape or svg.disc((20, 20), 19, "")}</g>'
        body += svg.fitted((20, 24 if sides == 4 else 20), str(value), 28, 24, 17, colours.INK)
    return svg.picture((0, 0, 40, 40), body, f' class="pb-die" role="img" aria-label="{value}"')


def draw_face(face: Any, sides: list[Any]) -> str:
    """One die of a pool."""
    if sides == [*range(1, len(sides) + 1)]:
        return draw_die(face, len(sides))
    return _worded(words(face, ()))


def faces_of(name: str, value: Any) -> list[int]:
    """The dice that an attribute holds, if it holds dice that the viewer can see."""
    if "dice" not in name and "rolls" not in name:
        return []
    held = value.get("value") if kind_of(value) == "secret" else value
    few = isinstance(held, list) and len(held) <= MAX_HELD
    return held if few and all(type(each) is int and each > 0 for each in held) else []


def _on_offer(faces: list[int], question: View) -> tuple[set[int], Counter[int]]:
    """The faces that may be chosen and those already picked, if the question is about these dice.

    A bid of 1 or 2 is not, though the dice may happen to show both.
    """
    offered = {option for option in question["options"] if type(option) is int}
    picked = Counter(each for each in question["picked"] if type(each) is int)
    meant = offered | picked.keys() == set(faces) or _ABOUT_DICE.search(question["prompt"])
    if meant and picked + Counter(offered) <= Counter(faces):
        return offered, picked
    return set(), Counter()


def draw_pool(pool: View, name: str, owner: int | None, context: Context) -> str:
    """Its dice are clicked if the question offers just what they show."""
    faces, question = pool["showing"][:MAX_HELD], context.question
    offered, picked = set[Any](), Counter[Any]()
    if question and owner in (None, context.seat):
        plain = [o for o in question["options"] if type(o) in (int, str) and o in pool["faces"]]
        chosen = Counter(each for each in question["picked"] if type(each) in (int, str))
        if {*plain, *chosen} == set(faces):
            offered, picked = set(plain), chosen
    drawn = [draw_face(face, pool["faces"]) for face in faces]
    return _row(name, faces, drawn, offered, picked, context) if faces else ""


def draw_dice(name: str, faces: list[int], owner: int | None, context: Context) -> str:
    offered, picked = set[int](), Counter[int]()
    if context.question and owner in (None, context.seat):
        offered, picked = _on_offer(faces, context.question)
    return _row(name, faces, [*map(draw_die, faces)], offered, picked, context)


def _row(
    name: str,
    faces: list[Any],
    drawn: list[str],
    offered: set[Any],
    picked: Counter[Any],
    context: Context,
) -> str:
    html = ""
    for face, die in zip(faces, drawn, strict=True):
        choice = target(context.choices.of_shape(face)) if face in offered else ""
        if picked[face]:
            picked[face] -= 1
            choice = " data-picked"
        html += f"<span{choice}>{die}</span>"
    dice = f'<div><div class="pb-dice">{html}</div></div>'
    return f'<div class="pb-counter"><span>{label(name)}</span>{dice}</div>'
