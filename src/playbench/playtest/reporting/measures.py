"""The totals of a playtest as measures, each under its id."""

from typing import Any

from playbench.playtest.findings import balance, flow, skill
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.measuring.tally import SIDES, Total
from playbench.playtest.stats.measure import Measure, Measures, Unit
from playbench.playtest.stats.ratio import Ratio

MOST_ENDINGS, MOST_EVENTS, MOST_ROLES = 12, 40, 40
_COUNTED = {"ending": MOST_ENDINGS, "event": MOST_EVENTS}  # listed only if they happen

# By id: the total that it reads, its unit and its label.
OF_GAMES: dict[str, tuple[Total, Unit, str]] = {
    "tie_rate": ("tie", "share", "Games tied or with no winner"),
    "shared_rate": ("shared", "share", "Games where rivals share the win"),
    "no_winner_rate": ("no winner", "share", "Games with no winner"),
    "unfinished_rate": ("unfinished", "share", "Games stopped at a limit"),
    "mean_turns": ("turns", "number", "Turns in a game"),
    "mean_rounds": ("rounds", "number", "Rounds in a game"),
    "mean_decisions": ("decisions", "number", "Decisions in a game"),
    "mean_waits": ("waits", "number", "Times that the table waits for a decision"),
    "mean_timed_seconds": ("seconds", "number", "Seconds of timed questions"),
    "mean_score": ("score", "number", "Final score"),
    "mean_margin": ("margin", "number", "Winning margin"),
    "choice_rate": ("turns with a choice", "share", "Turns with a real choice"),
    "no_choice_win_rate": ("won before any choice", "share", "Wins before anyone had a choice"),
    "early_win_rate": ("won before all played", "share", "Wins before everyone had played"),
    "one_turn_rate": ("over in one turn", "share", "Games over by the end of turn 1"),
    "early_out_rate": ("out early", "share", "Games with someone out for over half"),
    "time_out": ("time out", "share", "Time that a player spends out"),
}
CHALLENGERS = {"search": "search", "counter": "a counter-strategy"}
ONLY_WITH_RIVALS = ("tie_rate", "shared_rate", "no_winner_rate", "early_win_rate")


def against(edge: skill.Edge | None, **more: Any) -> Measure | None:
    return Measure.of(edge.won, fair=edge.usual, **more) if edge and edge.won.games else None


def _most(group: dict[str, Ratio], count: int) -> list[tuple[str, Ratio]]:
    return sorted(group.items(), key=lambda pair: (-pair[1].games, pair[0]))[:count]


def basic(evidence: Evidence) -> Measures:
    """The measures that need one batch of games and nothing else, by id."""
    tally, seats, found = evidence.tally, evidence.variant.players, {}

    def note(key: str, label: str, ratio: Ratio, unit: Unit = "share", **more: float) -> None:
        if ratio.games:
            found[key] = Measure.of(ratio, unit, label=label, **more)

    rivals = evidence.contest == "competitive"
    if rivals:
        for seat, fair in enumerate(balance.fair_seats(tally, seats)):
            note(f"win_share.{seat}", f"Seat {seat + 1} wins", tally.seat.won[seat], fair=fair)
        if balance.starter_varies(tally):
            for number, fair in enumerate(balance.fair_seats(tally, seats, "order")):
                label = f"{balance.position('order', number)} wins"
                note(f"order_share.{number}", label, tally.order.won[number], fair=fair)
        for group in SIDES:
            played = (evidence.dealt or evidence.main).tally
            for name, won in sorted(_most(played.sides(group).won, MOST_ROLES)):
                fair = balance.fair_share(played, group, name)
                note(f"{group}_share.{name}", f"{name} wins", won, fair=fair)
    else:
        note("success_rate", "Games won", tally.game["won"])
    for key, (total, unit, label) in OF_GAMES.items():
        if (rivals or key not in ONLY_WITH_RIVALS) and (
            total != "seconds" or tally.game[total].value
        ):
            note(key, label, tally.game[total], unit)
    leader, fair = flow.leader(tally, evidence.variant.rules.has_progress, flow.HALFWAY)
    if rivals:
        note("halfway_leader_wins", "The leader at halfway wins", leader, fair=fair)
    for reason, ratio in _most(tally.reasons, MOST_ENDINGS):
        note(f"ending.{reason}", f"Ends: {reason or 'no reason given'}", ratio.over(tally.games))
    for name, ratio in sorted(_most(tally.events, MOST_EVENTS)):
        note(f"event.{name}", f"{name}, each game", ratio.over(tally.games), "number")
    return found


def skill_measures(evidence: Evidence) -> Measures:
    found = {}
    main, rivals = evidence.main.names[0], evidence.contest == "competitive"
    for name, edge in skill.skill_edges(evidence).items():
        label = f"{name} against random" if rivals else f"Won by {name} bots"
        if measure := against(edge, label=label):
            found[f"skill.{name}"] = measure
    if found and not rivals and evidence.at_random:
        won = evidence.at_random.tally.game["won"]
        found["skill.random"] = Measure.of(won, label="Won by random bots")
    for name, trial in evidence.against_main.items() if rivals else ():
        edge = skill.edge(evidence, trial, evidence.tally)
        if measure := against(edge, label=f"{name} against {main}"):
            found[f"strategy.{name}"] = measure
    for name, trial in evidence.challenges.items():
        label = f"{CHALLENGERS[name]} against {main}" if rivals else f"Won by {CHALLENGERS[name]}"
        if measure := against(skill.edge(evidence, trial, evidence.tally), label=label):
            found[f"challenge.{name}"] = measure
    return found


def with_failures(measures: Measures, games: int, failed: int) -> Measures:
    if not games + failed:
        return measures
    rate = Measure.rate("Games that crash or hang", failed, games + failed)
    return measures | {"failure_rate": rate}


def completed(measures: Measures, others: Measures) -> Measures:
    """With a zero for each ending and event that only the others met."""
    filled = dict(measures)
    if "mean_turns" not in measures:
        return filled
    for family, most in _COUNTED.items():
        if sum(key.startswith(f"{family}.") for key in measures) >= most:
            continue  # the list was cut short, so what it lacks may still have happened
        for key, other in others.items():
            if key.startswith(f"{family}.") and key not in measures:
                filled[key] = Measure.rate(
                    other.label, 0, measures["mean_turns"].sample, other.unit
                )
    return filled


def aligned(one: Measures, other: Measures) -> tuple[Measures, Measures]:
    return completed(one, other), completed(other, one)
