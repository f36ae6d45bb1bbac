"""The report as one HTML file that needs no network and no script."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from playbench.engine.words import counted, spaced
from playbench.playtest.findings.verdicts import FEWEST_GAMES, percent
from playbench.report import charts, figures

SHOWN_CARDS = 60
SHOWN_OPTIONS = 12
_SHARES = {
    "seat": "win_share",
    "turn-order": "order_share",
    "role": "role_share",
    "team": "team_share",
}
_WAYS = ("drawn", "picked", "received")
_USES = {"visited": "Where turns begin", "chosen": "Places that players choose"}


def family(measures: dict[str, Any], name: str) -> list[dict[str, Any]]:
    """The measures whose ids start with `name`, each with the rest of its id as `name`."""
    start = f"{name}."
    return [
        {**m, "name": key[len(start) :]} for key, m in measures.items() if key.startswith(start)
    ]


def shares(report: dict[str, Any], finding: dict[str, Any]) -> list[dict[str, Any]]:
    """The wins that a finding about a seat, role or team rests on, to chart beside it."""
    name = _SHARES.get(finding["subject"]["type"]) if finding["subject"] else None
    table = next(each for each in report["tables"] if each["players"] == finding["players"])
    others = (each for each in table["other_bots"] if each["bots"] == finding["witness"])
    found = family(next(others, table)["measures"], name) if name else []
    return found if len(found) <= SHOWN_OPTIONS else []


def questions(table: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The choices by question. A long list keeps its tested, most and least taken options."""
    for line, group in groupby(table["choices"], key=lambda choice: choice["line"]):
        every = list(group)
        often = [each for each in every if each["taken"]["sample"] >= FEWEST_GAMES]
        options = often if often and len(every) > SHOWN_OPTIONS else every
        half = SHOWN_OPTIONS // 2
        shown = [
            each
            for rank, each in enumerate(options)
            if each["without"] or each["always"] or not half <= rank < len(options) - half
        ]
        if all(each["type"] == "number" for each in shown):
            shown.sort(key=lambda each: float(each["choice"]))
        left_out = len(every) - len(shown)
        yield {"line": line, "prompt": options[0]["question"], "options": shown, "more": left_out}


def card_rows(table: dict[str, Any]) -> dict[str, Any]:
    """The cards, best first, and a scale that holds every effect."""
    cards = table["cards"]
    ways = [way for way in _WAYS if any(card[way] for card in cards)]

    def worth(card: dict[str, Any]) -> float:
        return next((card[way]["estimate"] for way in ways if card[way]), 0)

    ranked, half = sorted(cards, key=lambda card: -worth(card)), SHOWN_CARDS // 2
    shown = ranked if len(ranked) <= SHOWN_CARDS else ranked[:half] + ranked[-half:]
    sizes = [abs(card[way]["estimate"]) for card in shown for way in ways if card[way]]
    return {
        "cards": shown,
        "more": len(cards) - len(shown),
        "ways": ways,
        "played": any(card["played"] and card["played"]["estimate"] for card in cards),
        "reach": max(0.15, 1.4 * max(sizes, default=0)),
    }


def maps(table: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for board in table["boards"]:
        for use, title in _USES.items():
            used = [place for place in board["places"] if place[use]]
            for kind in dict.fromkeys(place["kind"] for place in used):
                places = sorted((p for p in used if p["kind"] == kind), key=lambda p: -p[use])
                total = sum(place[use] for place in places)
                grid = board["kind"] == "grid"
                yield {
                    "title": title + (f": {kind}s" if kind in ("edge", "corner") else ""),
                    "chart": charts.grid_map(board, use, kind)
                    if grid
                    else charts.track_map(board, use),
                    "grid": grid,
                    "total": total,
                    "busiest": [(place["name"], place[use] / total) for place in places[:3]],
                }


@cache
def templates() -> Environment:
    """Other pages extend base.html and import parts.html, to look like the report."""
    environment = Environment(
        loader=PackageLoader("playbench.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        estimate=figures.estimate,
        interval=figures.interval,
        number=figures.number,
        percent=percent,
        counted=counted,
        spaced=spaced,
        family=family,
    )
    environment.globals.update(charts=charts, figures=figures)
    return environment


def to_html(report: dict[str, Any]) -> str:
    # No text in the data can close its element, once every < is spelt as an escape.
    data = json.dumps(report, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")
    return (
        templates()
        .get_template("report.html")
        .render(
            report=report,
            game=report["game"],
            findings=figures.gathered(report["findings"]),
            data=Markup(data),
            shares=shares,
            questions=questions,
            card_rows=card_rows,
            maps=maps,
        )
    )
