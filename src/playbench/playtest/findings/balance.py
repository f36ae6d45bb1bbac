"""Whether a seat, a role or a team wins more than its share."""

import math

from playbench.engine.words import series
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.verdicts import (
    CLEAN_RUN,
    Check,
    Finding,
    Limits,
    Subject,
    Verdict,
    games_at,
    judge,
    percent,
    points,
    share,
    strictness,
    worst,
)
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.tally import SIDES, Position, Side, Tally
from playbench.playtest.stats.intervals import FEWEST_GAMES, wilson
from playbench.playtest.stats.ratio import Ratio

SEATS = Limits(0, 0.03, 0.06)
ROLES = Limits(0, 0.05, 0.10)
SOLVED = 0.93  # bots that draw their answers by lot never quite reach 100%
CROWDED = 1.05  # players with one role, on average, before its fair share needs explaining
WITNESS = 2  # standard errors, for other bots to back up or contradict a finding
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def _judge_gap(
    gap: float, sure: tuple[float, float], games: int, limits: Limits
) -> tuple[Verdict, float]:
    """Too many wins and too few are both flaws. Also gives the largest gap that could be."""
    ahead = judge(gap, sure, games, limits)
    behind = judge(-gap, (-sure[1], -sure[0]), games, limits)
    return worst([ahead, behind]), max(-sure[0], sure[1])


def _by_side(tally: Tally) -> bool:
    """Sides that win together deserve equal shares, whatever their size. Otherwise heads do."""
    together = tally.together["team" if tally.team.won else "role"]
    return not together.games or together.value >= 0.5


def fair_share(tally: Tally, group: Side, name: str) -> float:
    wins = tally.sides(group)
    return (wins.by_side if _by_side(tally) else wins.by_head)[name].value


def fair_seats(tally: Tally, count: int, group: Position = "seat") -> list[float]:
    """Of all games. They differ only if a seat is usually on a smaller side than the others."""
    decided, by_side = tally.game["won"], [tally.positions(group).by_side[n] for n in range(count)]
    uneven = any(abs(each.value - 1 / count) > 4 * each.error + 1e-9 for each in by_side)
    if _by_side(tally) and by_side[0].games == decided.numerator and uneven:
        return [decided.value * each.value for each in by_side]
    return [decided.value / count] * count


def starter_varies(tally: Tally) -> bool:
    """Then fair seats can hide an edge for whoever goes first."""
    starters = tally.starters
    return max(starters.values(), default=0) < 0.9 * starters.total()


def position(group: Position, number: int) -> str:
    if group == "seat":
        return f"Seat {number + 1}"
    if number >= len(_ORDINALS):
        return f"Number {number + 1} in turn"
    return f"The {_ORDINALS[number]} player"


def _positions(evidence: Evidence, batch: Batch, group: Position, z: float) -> Check:
    kind, tally, count = "seat-advantage", batch.tally, batch.variant.players
    decided, fairs = tally.game["won"], fair_seats(tally, count, group)
    wins = [tally.positions(group).won[number] for number in range(count)]
    verdicts, margin = [], 0.0
    for won, fair in zip(wins, fairs, strict=True):
        # Games that nobody wins favour nobody, so the test is of the others.
        low, high = (
            end * decided.value - fair for end in wilson(won.numerator, int(decided.numerator), z)
        )
        verdict, gap = _judge_gap(won.value - fair, (low, high), tally.games, SEATS)
        verdicts.append(verdict)
        margin = max(margin, gap)
    thing = "seat" if group == "seat" else "place in the turn order"
    if (verdict := worst(verdicts)) == "fine":
        return Check(kind, verdict, f"Every {thing} is within {points(margin)} of a fair share.")
    if verdict != "flawed":
        return Check(kind, verdict, f"A {thing} could be up to {points(margin)} from a fair share.")
    best = max(range(count), key=lambda number: wins[number].value - fairs[number])
    last = min(range(count), key=lambda number: wins[number].value - fairs[number])
    named = best if verdicts[best] == "flawed" else last
    message = (
        f"{position(group, named)} wins {'' if named == best else 'only '}"
        f"{share(wins[named], f'of {games_at(count)}')}; a fair share is {percent(fairs[named])}."
    )
    if (policy := batch.lineup.policy) and policy.learner == "solved":
        message += " The game is solved: the bots worked out every position."
    elif wins[best].value >= SOLVED and evidence.has_decisions and batch.names != ["random"]:
        message += " The game looks solved."
    facts = [" ".join(f"{position(group, n)}: {share(won)}." for n, won in enumerate(wins))]
    if decided.value < 0.99:
        facts.append(f"Someone wins {share(decided, 'of games')}. A fair share splits those.")
    if group == "order":
        facts.append("The first turn goes to different seats, so this counts from whoever had it.")
    severity = min(0.9, 0.5 + 1.5 * abs(wins[named].value - fairs[named]))
    subject = Subject("seat" if group == "seat" else "turn-order", named)
    example = batch.game(wins[best].example)
    return Check.flawed(Finding(kind, message, severity, facts, example, subject))


def seats(evidence: Evidence, batch: Batch) -> Check:
    kind, tally, count = "seat-advantage", batch.tally, batch.variant.players
    if evidence.contest != "competitive":
        return Check(kind, "not-tested", "No seat plays against another.")
    if len(batch.names) > 1:
        return Check(kind, "not-tested", "The seats had different bots.")
    if not tally.game["won"].numerator:
        solved = batch.lineup.policy and batch.lineup.policy.learner == "solved"
        told = "The game is solved, and nobody wins it." if solved else "Nobody won a game."
        return Check(kind, "not-tested" if tally.games >= CLEAN_RUN else "too-few-games", told)
    groups: list[Position] = ["seat", "order"] if starter_varies(tally) else ["seat"]
    z = strictness(evidence, len(groups) * (1 if count == 2 else count))
    checks = [_positions(evidence, batch, group, z) for group in groups]
    if findings := [finding for check in checks for finding in check.findings]:
        return Check.flawed(*findings)
    verdict = worst([check.verdict for check in checks])
    return Check(kind, verdict, " ".join(check.message for check in checks))


def _lead(batch: Batch, subject: Subject) -> tuple[float, float]:
    """How far a seat, role or team is above its fair share, and the error of that."""
    tally, name = batch.tally, subject.id
    if isinstance(name, str):
        side: Side = "team" if subject.type == "team" else "role"
        won, fair = tally.sides(side).won[name], fair_share(tally, side, name)
    else:
        group: Position = "seat" if subject.type == "seat" else "order"
        won = tally.positions(group).won[name]
        fair = fair_seats(tally, batch.variant.players, group)[name]
    if won.games < FEWEST_GAMES:
        return 0, 1
    low, high = won.share_interval(z=1)
    return won.value - fair, (high - low) / 2


def takes_deduction(evidence: Evidence) -> bool:
    """Whether players must work out who is on their side, which the trained bot does poorly."""
    return bool(evidence.side) and evidence.tally.game["secret sides"].value >= 0.5


def is_habit(evidence: Evidence, finding: Finding) -> bool:
    """Whether an edge may be only the way that the trained bot happened to learn.

    Bots in equal seats can settle into unequal parts, such as one that bids and one that yields.
    """
    if evidence.main.names != ["trained"] or not finding.subject:
        return False
    own, _ = _lead(evidence.main, finding.subject)
    sign, witnesses = math.copysign(1, own), evidence.batches[1:]
    leads = [_lead(batch, finding.subject) for batch in witnesses if batch is not evidence.second]
    if any(sign * lead > WITNESS * error for lead, error in leads):
        return False
    if takes_deduction(evidence):
        return True  # a second training would be as blind as the first
    if finding.subject.type == "seat" and evidence.tally.simultaneous:
        return True  # with no turn order, two trainings could agree by the toss of a coin
    if not evidence.second:
        return False
    again, error = _lead(evidence.second, finding.subject)
    if finding.subject.type == "seat" and starter_varies(evidence.tally):
        return sign * again <= WITNESS * error  # such seats are usually alike in all but number
    return sign * again < SEATS.matters / 2 and sign * (own - again) > WITNESS * error


def _side_finding(batch: Batch, group: Side, name: str, won: Ratio) -> Finding:
    tally = batch.tally
    fair = fair_share(tally, group, name)
    games = "its games" if won.games < tally.game["won"].numerator else "games"
    if tally.game["won"].value < 0.95:
        games += " that have a winner"
    crowded = not _by_side(tally) and fair > CROWDED / batch.variant.players
    why = ", since several players can have it" * crowded
    message = (
        f"The {group} {name} wins {'' if won.value > fair else 'only '}"
        f"{share(won, f'of {games}')}; a fair share is {percent(fair)}{why}."
    )
    ranked = sorted(tally.sides(group).won.items(), key=lambda pair: -pair[1].value)[:8]
    facts = [", ".join(f"{other}: {share(each)}" for other, each in ranked) + "."]
    first = tally.sides(group).in_first_seat[name].value
    if first > 0.9 or first < 0.1 / batch.variant.players:
        facts.append(
            f"It is in seat 1 in {percent(first)} of its games, so turn order may play a part."
        )
    gap = won.value - fair
    severity = min(0.9, 0.5 + 1.5 * abs(gap)) - 0.1 * (gap < 0)
    example = batch.game(won.example if gap > 0 else tally.sides(group).lost.get(name))
    subject = Subject(group, name)
    return Finding("role-advantage", message, severity, facts, example, subject)


def roles(evidence: Evidence, batch: Batch) -> Check:
    kind, tally = "role-advantage", batch.tally
    # Bots that pick their own roles may leave one out, which must not pass for a fair one.
    known = {
        group: [*{n: None for each in evidence.batches for n in each.tally.sides(group).won}]
        for group in SIDES
    }
    if set(known["team"]) == set(known["role"]):  # the same sides under two headings
        known["team"] = []
    groups = [group for group, names in known.items() if names]
    if evidence.contest != "competitive" or not groups:
        return Check(kind, "not-tested", "No roles or teams compete.")
    if len(batch.names) > 1:
        return Check(kind, "not-tested", "The seats had different bots.")
    if tally.game["unfinished"].value > 0.5:  # a side that stalls would seem never to win
        return Check(kind, "not-tested", "Most games did not end, and the rest may mislead.")
    z = strictness(evidence, sum(map(len, known.values())))
    verdicts, findings, margin = [], [], 0.0
    for group in groups:
        flawed = []
        for name in known[group]:
            won, fair = tally.sides(group).won[name], fair_share(tally, group, name)
            low, high = won.share_interval(z)
            verdict, gap = _judge_gap(won.value - fair, (low - fair, high - fair), won.games, ROLES)
            verdicts.append(verdict)
            margin = max(margin, gap)
            if verdict == "flawed":
                flawed.append((won.value - fair, name, won))
        # One side's gain is another's loss, so the weak are named only if none stands out.
        named = [each for each in flawed if each[0] > 0] or flawed
        findings += [_side_finding(batch, group, name, won) for _, name, won in named]
        if findings:  # a team's lead would be told again for each of its roles
            return Check.flawed(*findings)
    side = " and ".join(groups)
    if (verdict := worst(verdicts)) == "fine":
        return Check(kind, verdict, f"Every {side} is within {points(margin)} of a fair share.")
    rare = [n for g in groups for n in known[g] if tally.sides(g).won[n].games < FEWEST_GAMES]
    if rare:
        verdict = "not-tested" if tally.game["won"].numerator >= 10 * CLEAN_RUN else verdict
        return Check(kind, verdict, f"Hardly any game that was won had {series(rare[:3])} in it.")
    return Check(kind, verdict, f"A {groups[-1]} could be {points(margin)} from a fair share.")


def dealt_roles(evidence: Evidence, dealt: Batch) -> Check:
    check, note = roles(evidence, dealt), "The roles were dealt at random for this, not chosen."
    for finding in check.findings:
        finding.evidence.append(note)
        finding.evidence.append("The bots had little practice with the roles that they avoid.")
        assert finding.subject
        # No command deals the roles, so the example is a game in which it was chosen.
        finding.game = evidence.main.game(evidence.tally.role.won[str(finding.subject.id)].example)
    if not check.findings:
        check.message += f" {note}"
    return check
