"""The parts of a report's table that are not single measures: histograms, cards and so on."""

import math
from collections import Counter
from typing import Any, get_args

from playbench.playtest.findings import buys, cards, flow
from playbench.playtest.findings.choices import reached_from, restricted
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.verdicts import Check, Worth
from playbench.playtest.measuring.pace import STAGES
from playbench.playtest.measuring.tally import Group, Tally
from playbench.playtest.reporting.measures import MOST_EVENTS, against
from playbench.playtest.reporting.model import (
    Bar,
    Board,
    CardRow,
    ChoiceRow,
    Earning,
    Histogram,
    Lead,
    Pairing,
    Place,
    Scores,
    Ware,
)
from playbench.playtest.stats.intervals import FEWEST_GAMES
from playbench.playtest.stats.measure import Measure

MOST_CHOICES, MOST_BARS, MOST_ROLES = 200, 30, 10


def _quantile(counts: Counter[int], share: float) -> int:
    needed, reached = share * counts.total(), 0
    return next(value for value in sorted(counts) if (reached := reached + counts[value]) >= needed)


def histogram(counts: Counter[int]) -> Histogram | None:
    """Its last bar takes in a long tail, and then has no upper end."""
    if not counts:
        return None
    least, most, usual = min(counts), max(counts), _quantile(counts, 0.99)
    top = most if most - least < max(MOST_BARS, 1.3 * (usual - least)) else usual
    needed = (top - least + 1) / MOST_BARS
    power = 10 ** max(0, math.floor(math.log10(needed)))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= needed)
    first, last = least // width, top // width
    bars: Counter[int] = Counter()
    for value, count in counts.items():
        bars[min(value // width, last + 1)] += count
    return Histogram(
        sample=counts.total(),
        least=least,
        most=most,
        p10=_quantile(counts, 0.1),
        median=_quantile(counts, 0.5),
        p90=_quantile(counts, 0.9),
        width=width,
        bars=[
            Bar(start=n * width, to=None if n > last else (n + 1) * width - 1, games=bars[n])
            for n in range(first, max(bars) + 1)
        ],
    )


def leads(evidence: Evidence) -> list[Lead]:
    """How often the leader at each stage of the game wins it."""
    has_progress, found = evidence.variant.rules.has_progress, []
    for stage in STAGES:
        won, fair = flow.leader(evidence.tally, has_progress, stage)
        if won.games:
            found.append(Lead.of(won, stage=stage / 100, fair=fair))
    return found


def pairings(evidence: Evidence) -> list[Pairing]:
    tally = (evidence.dealt or evidence.main).tally
    if not 2 < len(tally.role.won) <= MOST_ROLES or evidence.contest != "competitive":
        return []
    pairs = sorted(tally.pairings.items())
    return [Pairing(role=a, against=b, won=Measure.of(won)) for (a, b), won in pairs]


def earnings(tally: Tally) -> list[Earning]:
    def label(group: Group) -> str:
        kind, name = group
        return (
            f"Seat {name + 1}"
            if isinstance(name, int)
            else name.title()
            if kind == "result"
            else name
        )

    events = sorted({event for event, _ in tally.earned})[:MOST_EVENTS]
    order = {"result": 0, "seat": 1, "role": 2}
    groups = sorted(
        tally.groups, key=lambda g: (order[g[0]], g[1] != "winners", str(g[1]).zfill(2))
    )
    return [
        Earning(
            event=event,
            group=label(group),
            amount=Measure.of(tally.earned[event, group].over(tally.groups[group]), "number"),
        )
        for event in events
        for group in groups
        if tally.groups[group] >= FEWEST_GAMES
    ]


def scores(tally: Tally) -> list[Scores]:
    """The score as the game goes on, of those who win it and those who do not."""
    by_stage = tally.scores_by_stage
    if not any(ratio.numerator for (_, stage), ratio in by_stage.items() if stage < 100):
        return []
    return [
        Scores(
            stage=stage / 100,
            winners=Measure.of(by_stage[True, stage], "number"),
            losers=Measure.of(by_stage[False, stage], "number"),
        )
        for stage in (*STAGES, 100)
    ]


def choices(evidence: Evidence) -> list[ChoiceRow]:
    tally = evidence.tally
    tried = evidence.never.keys() | evidence.always.keys()
    ranked = sorted(
        tally.taken.items(),
        key=lambda pair: (
            pair[0] not in tried,
            pair[0].kind == "card",
            -pair[1].denominator,
            pair[0],
        ),
    )
    ways = {
        site: reached_from(evidence, site) for site in {c.site for c, _ in ranked[:MOST_CHOICES]}
    }
    return [
        ChoiceRow(
            line=choice.site.line,
            file=choice.site.file,
            reached_from=ways[choice.site],
            question=tally.prompts.get(choice.site, ""),
            choice=choice.label,
            type=choice.kind,
            offered=int(taken.denominator),
            taken=Measure.of(taken),
            by_chance=tally.taken_by_chance[choice].value,
            without=against(restricted(evidence, choice, always=False)),
            always=against(restricted(evidence, choice, always=True)),
            once=choice in evidence.always and evidence.always[choice].ware,
        )
        for choice, taken in sorted(ranked[:MOST_CHOICES], key=lambda p: (p[0].site, -p[1].value))
    ]


def wares(evidence: Evidence, checks: list[Check]) -> list[Ware]:
    """Those that the checks judged, the best first."""
    worth = {name: each for check in checks for name, each in check.wares.items()}
    found = [
        Ware(
            name=choice.label,
            worth=worth[choice.label],
            taken=Measure.of(evidence.tally.taken[choice]),
            without=against(restricted(evidence, choice, always=False)),
            once=against(restricted(evidence, choice, always=True)),
        )
        for choice in buys.on_offer(evidence.tally)[:MOST_CHOICES]
        if choice.label in worth
    ]
    return sorted(found, key=lambda each: (get_args(Worth).index(each.worth), -each.taken.estimate))


def card_table(evidence: Evidence) -> list[CardRow]:
    tally, effects = evidence.tally, cards.effects(evidence)

    def effect(way: str, name: str) -> Measure | None:
        found = effects[way].by_card.get(name) if way in effects else None
        return Measure.of(found, "points") if found else None

    return [
        CardRow(
            card=name,
            deck=tally.backs.get(name, ""),
            seen=Measure.of(seen),
            played=Measure.of(played) if (played := tally.played[name]).games else None,
            **{way: effect(way, name) for way in cards.VERBS},
        )
        for name, seen in tally.seen.items()
    ]


def _used_part(plan: dict[str, Any], used: set[int]) -> dict[str, Any]:
    """An open table, as a board that just holds the places that were used."""
    places = [plan["places"][number] for number in sorted(used)]
    rows, columns = ([place[axis] for place in places] for axis in ("row", "column"))
    top, left = min(rows), min(columns)
    moved = [place | {"x": place["x"] - left, "y": place["y"] - top} for place in places]
    return plan | {"places": moved, "rows": max(rows) - top + 1, "columns": max(columns) - left + 1}


def boards(tally: Tally) -> list[Board]:
    """For each board, how often a turn began on each place, and how often each was chosen."""
    found = []
    for whole, counts in tally.boards.values():
        plan = _used_part(whole, {number for _, number in counts}) if "open" in whole else whole
        places = [
            Place(
                **each, visited=counts["visited", each["id"]], chosen=counts["chosen", each["id"]]
            )
            for each in plan["places"]
        ]
        # The models take the keys that they know from the board's plan, and leave the rest.
        found.append(Board.model_validate(plan | {"sample": tally.games, "places": places}))
    return found
