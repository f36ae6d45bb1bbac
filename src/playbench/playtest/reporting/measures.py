"""The totals of a playtest as plain data. Every figure has its error, interval and sample."""

import math
from collections import Counter
from typing import Any

from playbench.playtest.findings import balance, cards, flow, skill
from playbench.playtest.findings.choices import restricted
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.measuring.pace import STAGES
from playbench.playtest.measuring.tally import Ratio, Tally

Measure = dict[str, Any]

MOST_ENDINGS, MOST_EVENTS, MOST_ROLES, MOST_CHOICES, MOST_BARS = 12, 40, 40, 200, 30

# By id: the total that it reads, its unit and its label.
OF_GAMES = {
    "tie_rate": ("tie", "share", "Games tied or with no winner"),
    "shared_rate": ("shared", "share", "Games where rivals share the win"),
    "no_winner_rate": ("no winner", "share", "Games with no winner"),
    "unfinished_rate": ("unfinished", "share", "Games stopped at a limit"),
    "mean_turns": ("turns", "number", "Turns in a game"),
    "mean_rounds": ("rounds", "number", "Rounds in a game"),
    "mean_decisions": ("decisions", "number", "Decisions in a game"),
    "mean_score": ("score", "number", "Final score"),
    "mean_margin": ("margin", "number", "Winning margin"),
    "choice_rate": ("turns with a choice", "share", "Turns with a real choice"),
    "no_choice_win_rate": ("won before any choice", "share", "Wins before anyone had a choice"),
    "early_win_rate": ("won before all played", "share", "Wins before everyone had played"),
    "one_turn_rate": ("over in one turn", "share", "Games over by the end of turn 1"),
    "early_out_rate": ("out early", "share", "Games with someone out for over half"),
    "time_out": ("time out", "share", "Time that a player spends out"),
}
ONLY_WITH_RIVALS = ("tie_rate", "shared_rate", "no_winner_rate", "early_win_rate")


def _measure(unit: str, value: float, error: float, ends: tuple[float, float], n: int) -> Measure:
    figures = {"estimate": value, "error": error, "low": ends[0], "high": ends[1]}
    return {"unit": unit, **{k: round(v, 6) + 0.0 for k, v in figures.items()}, "sample": n}


def measured(ratio: Ratio, unit: str = "share") -> Measure:
    """`unit` is "share" (0 to 1), "points" (a difference of shares) or "number"."""
    ends = ratio.share_interval() if unit == "share" else ratio.interval()
    return _measure(unit, ratio.value, ratio.error, ends, ratio.games)


def _against(edge: skill.Edge | None) -> Measure | None:
    if not edge or not edge.won.games:
        return None
    return {**measured(edge.won), "fair": round(edge.usual, 6)}


def _most(group: dict[Any, Ratio], count: int) -> list[tuple[Any, Ratio]]:
    return sorted(group.items(), key=lambda pair: (-pair[1].games, pair[0]))[:count]


def basic(evidence: Evidence) -> dict[str, Measure]:
    """The measures that need one batch of games and nothing else, by id."""
    tally, seats, found = evidence.tally, evidence.variant.players, {}

    def note(key: str, label: str, ratio: Ratio, unit: str = "share", **more: float) -> None:
        if ratio.games:
            rounded = {name: round(value, 6) for name, value in more.items()}
            found[key] = {"label": label, **measured(ratio, unit), **rounded}

    rivals = evidence.contest == "competitive"
    if rivals:
        for seat, fair in enumerate(balance.fair_seats(tally, seats)):
            note(f"win_share.{seat}", f"Seat {seat + 1} wins", tally.get("seat", seat), fair=fair)
        if balance.starter_varies(tally):
            for number, fair in enumerate(balance.fair_seats(tally, seats, "order")):
                label = f"{balance.position('order', number)} wins"
                note(f"order_share.{number}", label, tally.get("order", number), fair=fair)
        for group in ("team", "role"):
            for name, won in sorted(_most(tally.group(group), MOST_ROLES)):
                fair = balance.fair_share(tally, group, name)
                note(f"{group}_share.{name}", f"{name} wins", won, fair=fair)
    else:
        note("success_rate", "Games won", tally.game("won"))
    for key, (total, unit, label) in OF_GAMES.items():
        if rivals or key not in ONLY_WITH_RIVALS:
            note(key, label, tally.game(total), unit)
    leader, fair = flow.leader(tally, evidence.variant.rules.has_progress, flow.HALFWAY)
    if rivals:
        note("halfway_leader_wins", "The leader at halfway wins", leader, fair=fair)
    for reason, ratio in _most(tally.group("ending"), MOST_ENDINGS):
        note(f"ending.{reason}", f"Ends: {reason or 'no reason given'}", ratio.over(tally.games))
    for name, ratio in sorted(_most(tally.group("event"), MOST_EVENTS)):
        note(f"event.{name}", f"{name}, each game", ratio.over(tally.games), "number")
    return found


def skill_measures(evidence: Evidence) -> dict[str, Measure]:
    found = {}
    main, rivals = evidence.main.names[0], evidence.contest == "competitive"
    for name, edge in skill.skill_edges(evidence).items():
        if measure := _against(edge):
            label = f"{name} against random" if rivals else f"Won by {name} bots"
            found[f"skill.{name}"] = {"label": label, **measure}
    if found and not rivals and evidence.at_random:
        won = measured(evidence.at_random.tally.game("won"))
        found["skill.random"] = {"label": "Won by random bots", **won}
    for name, trial in evidence.against_main.items() if rivals else ():
        if measure := _against(skill.edge(evidence, trial, evidence.tally)):
            found[f"strategy.{name}"] = {"label": f"{name} against {main}", **measure}
    return found


def _quantile(counts: Counter[int], share: float) -> int:
    needed, reached = share * counts.total(), 0
    return next(value for value in sorted(counts) if (reached := reached + counts[value]) >= needed)


def spread(counts: Counter[int]) -> dict[str, Any] | None:
    """A histogram. Its last bar takes in a long tail, and then has no upper end."""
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
    return {
        "sample": counts.total(),
        "least": least,
        "most": most,
        **{name: _quantile(counts, q) for name, q in (("p10", 0.1), ("median", 0.5), ("p90", 0.9))},
        "width": width,
        "bars": [
            {"from": n * width, "to": None if n > last else (n + 1) * width - 1, "games": bars[n]}
            for n in range(first, max(bars) + 1)
        ],
    }


def leads(evidence: Evidence) -> list[dict[str, Any]]:
    """How often the leader at each stage of the game wins it."""
    has_progress, found = evidence.variant.rules.has_progress, []
    for stage in STAGES:
        won, fair = flow.leader(evidence.tally, has_progress, stage)
        if won.games:
            found.append({"stage": stage / 100, **measured(won), "fair": round(fair, 6)})
    return found


def choices(evidence: Evidence) -> list[dict[str, Any]]:
    tally = evidence.tally
    tried = evidence.never.keys() | evidence.always.keys()
    ranked = sorted(
        tally.group("taken").items(),
        key=lambda pair: (pair[0] not in tried, pair[0].kind == "card", -pair[1].bottom, pair[0]),
    )
    return [
        {
            "line": choice.line,
            "question": tally.notes.get(("prompt", choice.line), ""),
            "choice": choice.label,
            "type": choice.kind,
            "offered": int(taken.bottom),
            "taken": measured(taken),
            "by_chance": round(tally.get("taken by chance", choice).value, 6),
            "without": _against(restricted(evidence, choice, always=False)),
            "always": _against(restricted(evidence, choice, always=True)),
        }
        for choice, taken in sorted(ranked[:MOST_CHOICES], key=lambda p: (p[0].line, -p[1].value))
    ]


def card_table(evidence: Evidence) -> list[dict[str, Any]]:
    tally, effects = evidence.tally, cards.effects(evidence)
    rows = []
    for name, seen in tally.group("seen").items():
        played = tally.get("played", name)
        row = {"card": name, "deck": tally.notes.get(("back", name), ""), "seen": measured(seen)}
        row["played"] = measured(played) if played.games else None
        for way in cards.VERBS:
            effect = effects[way].by_card.get(name) if way in effects else None
            row[way] = measured(effect, "points") if effect else None
        rows.append(row)
    return rows


def boards(tally: Tally) -> list[dict[str, Any]]:
    """For each board, how often a turn began on each place, and how often each was chosen."""
    found: list[dict[str, Any]] = []
    for plan, counts in tally.boards.values():
        places: list[dict[str, Any]] = [
            {key: place[key] for key in ("name", "kind", "x", "y") if key in place}
            | {"visited": counts["visited", place["id"]], "chosen": counts["chosen", place["id"]]}
            for place in plan["places"]
        ]
        size: dict[str, Any] = {key: plan[key] for key in ("rows", "columns") if key in plan}
        found.append({"kind": plan["kind"], **size, "sample": tally.games, "places": places})
    return found
