"""The bar under the table: the question, whom the game waits for, or the result."""

from html import escape
from typing import Any

from playbench.drawing.cards import draw_card, rich
from playbench.drawing.choices import kind_of, target
from playbench.drawing.context import Context
from playbench.drawing.laying import draw_laying
from playbench.drawing.result import draw_result
from playbench.engine.api.declarations import Layout
from playbench.engine.model.question import TICK
from playbench.engine.observation.view import View
from playbench.engine.observation.wording import parted
from playbench.engine.words import option_words, sentence, series

MAX_OFFERED = 60  # cards drawn in the bar; the script has buttons for the rest
_MANNERS = {
    "sealed": "Hidden until all have chosen",
    "secret": "Only you will see your choice",
    "race": "No need to take turns: a rival may act before you",
}


def is_live(question: View) -> bool:
    """Whether it is a tick of a real-time game, which keys answer and the table does not."""
    return question["seconds"] is not None and question["seconds"] < TICK


def _cards(terms: list[Any]) -> list[View]:
    found = []
    for term in terms:
        if kind_of(term) == "card":
            found.append(term)
        elif isinstance(term, list) or kind_of(term) == "pile":
            found += _cards(term if isinstance(term, list) else term["cards"])
    return found


def _explained(question: View, context: Context) -> str:
    """Each option that has help, as a button, and then each one that is closed, with why."""
    open_, closed = "", ""
    for each in question.get("explained", ()):
        name = escape(option_words(each["option"], context.names))
        if each["closed"]:
            closed += f'<li class="pb-closed"><b>{name}</b> {escape(each["closed"])}</li>'
        elif (number := context.choices.of_option(each["option"])) is not None:
            help_ = rich(each["help"], context.pictures)
            open_ += f"<li{target(number)}><b>{name}</b> {help_}</li>"
    return f'<ul class="pb-helps">{open_}{closed}</ul>' if open_ or closed else ""


def _how_many(counts: list[int]) -> str:
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0] or 'up'} to {counts[-1]}"
    return " or ".join(map(str, counts))


def _question(question: View, alone: bool, context: Context) -> str:
    """Draw it after the table, since it shows the offered cards that the table does not."""
    names, prompt = context.names, question["prompt"]
    if question["about"]:
        prompt = sentence([prompt, *question["about"]], names)
    asks, rest = parted(prompt)
    rest += "." * (rest[-1:].isascii() and rest[-1:].isalnum())
    html = f'<p class="pb-prompt">{escape(asks)}{rest and f" <small>{escape(rest)}</small>"}</p>'
    told = question["kind"] in _MANNERS and not (alone and question["kind"] == "race")
    notes = [_MANNERS[question["kind"]]] if told else []
    if question["about"] and question["options"] == ["decline"]:
        notes.append("You cannot accept, as you lack what they want.")
    if (counts := question.get("counts", [1]))[-1] > 1:
        notes.append(f"Pick {_how_many(counts)}{' in all' * bool(question['picked'])}")
    if picked := question["picked"]:
        blind = all(kind_of(each) == "card" and "name" not in each for each in picked)
        named = series([option_words(each, names) for each in picked])
        notes.append(f"So far: {len(picked) if blind else named}")
    if notes:
        html += f'<p class="pb-manner">{escape(". ".join(notes))}</p>'
    html += draw_laying(question, context)
    cards = [draw_card(card, context) for card in _cards(question["about"])]
    cards += [draw_card(card, context, target(n)) for n, card in context.choices.undrawn.items()]
    if cards:
        html += f'<div class="pb-spread pb-row">{"".join(cards[:MAX_OFFERED])}</div>'
    html += _explained(question, context)
    if question["seconds"]:
        html += f'<div class="pb-clock" data-seconds="{float(question["seconds"])}"></div>'
    return html


def draw_ask(view: View, question: View | None, layout: Layout, context: Context) -> str:
    """The script fills the news and the buttons, and the page may fill `pb-extra`."""
    if view["result"]:
        mood, html = "pb-result", draw_result(view, layout, context)
    elif question:
        hurried = question["kind"] == "race" or bool(question["seconds"])
        alone = len(view.get("waiting", ())) == 1
        mood, html = "pb-asked" + " pb-hurried" * hurried, _question(question, alone, context)
    else:
        waiting = series([context.names[seat] for seat in view.get("waiting", ())])
        mood, html = "pb-waits", f"Waiting for {escape(waiting)}" if waiting else ""
        html = f'<p class="pb-prompt">{html}</p>'
    return (
        f'<section class="pb-ask {mood}"><div class="pb-news" data-keep></div>'
        f'<div class="pb-said" aria-live="polite">{html}</div>'
        '<div class="pb-buttons" data-keep></div><div class="pb-extra" data-keep></div></section>'
    )
