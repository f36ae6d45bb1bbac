"""A report, comparison, sweep or tuning as one HTML file that needs no network and no script."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from jinja2 import Environment

from playbench.engine.observation.wording import question_in
from playbench.playtest.findings.cards import VERBS
from playbench.playtest.findings.verdicts import Finding, percent
from playbench.playtest.measuring.tally import Use
from playbench.playtest.reporting.model import Board, CardRow, Document, Place, Report, Table
from playbench.playtest.stats.intervals import FEWEST_GAMES
from playbench.playtest.stats.measure import Measures
from playbench.playtest.tuning.axes import spelt, words
from playbench.report import charts, curves, figures, moves, rendering, rulings, settings

SHOWN_CARDS = 60
SHOWN_OPTIONS = 12
_SHARES = {
    "seat": "win_share",
    "turn-order": "order_share",
    "role": "role_share",
    "team": "team_share",
}
_USES: dict[Use, str] = {"visited": "Where turns begin", "chosen": "Places that players choose"}


def family(measures: Measures, name: str) -> Measures:
    """The measures whose ids start with `name`, by the rest of their ids."""
    start = f"{name}."
    return {key.removeprefix(start): m for key, m in measures.items() if key.startswith(start)}


def shares(report: Report, finding: Finding) -> Measures:
    """The wins that a finding about a seat, role or team rests on, to chart beside it."""
    name = _SHARES.get(finding.subject.type) if finding.subject else None
    table = report.table(finding.players)
    others = (each.measures for each in table.other_bots if each.bots == finding.witness)
    found = family(next(others, table.measures), name) if name else {}
    return found if len(found) <= SHOWN_OPTIONS else {}


def questions(table: Table) -> Iterator[dict[str, Any]]:
    """The choices by question. A long list keeps its tested, most and least taken options."""
    for _, group in groupby(table.choices, key=attrgetter("file", "line", "reached_from")):
        every = list(group)
        often = [each for each in every if each.taken.sample >= FEWEST_GAMES]
        options = often if often and len(every) > SHOWN_OPTIONS else every
        half = SHOWN_OPTIONS // 2
        shown = [
            each
            for rank, each in enumerate(options)
            if each.without or each.always or not half <= rank < len(options) - half
        ]
        if all(each.type == "number" for each in shown):
            shown.sort(key=lambda each: float(each.choice))
        left_out = len(every) - len(shown)
        asks = question_in(options[0].question)
        yield {"asks": asks, "first": options[0], "options": shown, "more": left_out}


def card_rows(table: Table) -> dict[str, Any]:
    """The cards, best first, and a scale that holds every effect."""
    cards = table.cards
    ways = [way for way in VERBS if any(getattr(card, way) for card in cards)]

    def effects(card: CardRow) -> list[float]:
        return [each.estimate for each in (card.drawn, card.picked, card.received) if each]

    ranked, half = sorted(cards, key=lambda card: -(effects(card) or [0])[0]), SHOWN_CARDS // 2
    shown = ranked if len(ranked) <= SHOWN_CARDS else ranked[:half] + ranked[-half:]
    sizes = [abs(effect) for card in shown for effect in effects(card)]
    return {
        "cards": shown,
        "more": len(cards) - len(shown),
        "ways": ways,
        "played": any(card.played and card.played.estimate for card in cards),
        "reach": max(0.15, 1.4 * max(sizes, default=0)),
    }


def _named(board: Board, place: Place) -> str:
    """With the number that the chart gives it, if others have its name."""
    if sum(each.name == place.name for each in board.places) == 1:
        return place.name
    number = next(at for at, each in enumerate(board.places) if each is place)
    return f"{place.name} at space {number}"


def maps(table: Table) -> Iterator[dict[str, Any]]:
    for board in table.boards:
        for use, title in _USES.items():
            used = [place for place in board.places if place.times(use)]
            for kind in dict.fromkeys(place.kind for place in used):
                places = sorted((p for p in used if p.kind == kind), key=lambda p: -p.times(use))
                total = sum(place.times(use) for place in places)
                grid = board.kind == "grid"
                yield {
                    "title": title + (f": {kind}s" if kind in ("edge", "corner") else ""),
                    "chart": charts.grid_map(board, use, kind)
                    if grid
                    else charts.track_map(board, use),
                    "grid": grid,
                    "total": total,
                    "busiest": [(_named(board, p), p.times(use) / total) for p in places[:3]],
                }


@cache
def templates() -> Environment:
    environment = rendering.environment()
    environment.filters.update(
        learning=figures.learning,
        unread=figures.unread,
        estimate=figures.estimate,
        interval=figures.interval,
        number=figures.number,
        percent=percent,
        family=family,
    )
    environment.globals.update(
        charts=charts,
        curves=curves,
        figures=figures,
        moves=moves,
        rulings=rulings,
        settings=settings,
    )
    for helper in (card_rows, maps, questions, shares, spelt, words):
        environment.globals[helper.__name__] = helper
    return environment


def to_html(result: Document) -> str:
    return rendering.render(templates(), result.kind, result, result.to_json())
