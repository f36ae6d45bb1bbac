"""What lies on the table after it has happened: rolls, picks, and answers that were revealed."""

from collections.abc import Sequence
from html import escape
from itertools import groupby, takewhile
from operator import itemgetter
from typing import Any

from playbench.drawing.cards import draw_card
from playbench.drawing.choices import kind_of
from playbench.drawing.context import Context
from playbench.drawing.dice import draw_die
from playbench.drawing.story import batch_start
from playbench.engine.observation.view import View
from playbench.engine.observation.wording import question_in
from playbench.engine.words import option_words, words

MAX_DICE = 8
MAX_CARDS = 4  # of one answer
_THROWS = frozenset({"roll", "pick"})


def _group(things: str, label: str, earlier: bool = False) -> str:
    return (
        f'<div{" data-earlier" * earlier}><div class="pb-dice">{things}</div>'
        f'<span class="pb-label">{escape(label)}</span></div>'
    )


def _when(turn: int) -> str:
    return f"turn {turn}" if turn else "setup"


def _thrown(lines: Sequence[View], news: int) -> list[int]:
    """The throws of the last turn that had any, and each other player's latest in the news."""
    found: list[int] = []
    turns: dict[int | None, int] = {}
    for at in reversed(range(len(lines))):
        line = lines[at]
        if len(found) == MAX_DICE or (
            found and at < news and line["turn"] != lines[found[0]]["turn"]
        ):
            break
        thrown = line["kind"] == "roll" or (line["kind"] == "pick" and not kind_of(line["value"]))
        if thrown and turns.setdefault(line["seat"], line["turn"]) == line["turn"]:
            found.append(at)
    return found[::-1]


def _occasion(line: View) -> tuple[int, int | None, str]:
    return line["turn"], line["seat"], line.get("reason", "")


def _throws(lines: Sequence[View], keys: Sequence[str], news: int, context: Context) -> str:
    """But for dice that an attribute shows."""
    if _THROWS.isdisjoint(map(itemgetter("kind"), lines)):
        return ""
    thrown = [(lines[at], keys[at]) for at in _thrown(lines, news)]
    latest = {line["sides"]: line["value"] for line, _ in thrown if line["kind"] == "roll"}
    shown = {sides for sides, value in latest.items() if value in context.dice}
    thrown = [(line, key) for line, key in thrown if line.get("sides") not in shown]
    html = ""
    for (turn, seat, reason), throws in groupby(thrown, lambda each: _occasion(each[0])):
        dice = ""
        for line, key in throws:
            if line["kind"] == "roll":
                face = draw_die(line["value"], line["sides"])
            else:
                face = f'<b class="pb-coin">{escape(words(line["value"], context.names))}</b>'
            dice += f'<span data-new="throw {key}">{face}</span>'
        # Dice lie there through later turns, so the label must not seem to say whose turn it is.
        earlier = turn != thrown[-1][0]["turn"]
        form = "{}" if earlier else "{} rolled" if line.get("named") else "from {}'s turn"
        whose = f"from {_when(turn)}" if seat is None else form.format(context.names[seat])
        size = f"d{line['sides']}, " if line.get("sides", 6) != 6 else ""
        if reason and not earlier:
            whose = f"{whose} {reason}" if line.get("named") else f"{reason}, {whose}"
        html += _group(dice, size + whose, earlier)
    return html and f'<div class="pb-tray">{html}</div>'


def _members(answer: Any) -> list[Any]:
    return answer if isinstance(answer, list) else [answer]


def _is_face_down(answer: Any) -> bool:
    return any(kind_of(each) == "card" and "name" not in each for each in _members(answer))


def _turned_up(seat: int, following: Sequence[View]) -> View | None:
    """A card is chosen unseen, and the rules then play it or show it."""
    for line in following:
        pile, cards = line.get("from") or line.get("pile"), line.get("cards") or line.get("things")
        alone = pile and pile["owner"] == seat and cards and len(cards) == 1
        if alone and cards and "name" in cards[0]:
            card: View = cards[0]
            return card
    return None


def _revealed(lines: Sequence[View], keys: Sequence[str], news: int, context: Context) -> str:
    """The latest answers that were given all at once, side by side."""
    last = next((at for at in reversed(range(news, len(lines))) if "sealed" in lines[at]), None)
    if last is None:
        return ""
    first, seats = batch_start(lines, last), lines[last]["sealed"]
    batch = {line["seat"]: line for line in lines[first : last + 1]}
    following = [*takewhile(lambda line: line["kind"] not in ("answer", "turn"), lines[last + 1 :])]
    answers = {}
    for seat in seats:
        if seat in batch and not _is_face_down(batch[seat]["answer"]):
            answers[seat] = batch[seat]["answer"]
        elif card := _turned_up(seat, following):
            answers[seat] = card
    if answers.keys() <= {context.seat}:
        return ""
    html = ""
    for seat, answer in answers.items():
        members = _members(answer)
        if 0 < len(members) <= MAX_CARDS and all(kind_of(each) == "card" for each in members):
            face = "".join(draw_card(card, context) for card in members)
        else:
            face = f'<b class="pb-bid">{escape(option_words(answer, context.names))}</b>'
        thing = f'<span data-new="answer {keys[first]} {seat}">{face}</span>'
        html += _group(thing, context.names[seat])
    prompts = (question_in(line["prompt"]) for line in batch.values() if "prompt" in line)
    prompt = next((f": {each}" for each in prompts), "")
    title = f"Revealed in {_when(lines[last]['turn'])}{prompt}"
    return f'<div class="pb-tray pb-revealed"><p class="pb-label">{escape(title)}</p>{html}</div>'


def draw_tray(lines: Sequence[View], keys: Sequence[str], news: int, context: Context) -> str:
    """`news` is where the lines since the viewer's last move begin."""
    return _revealed(lines, keys, news, context) + _throws(lines, keys, news, context)
