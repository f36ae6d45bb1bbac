"""Whether a seat, a role or a team wins more than its share."""

from playbench.playtest.evidence import Evidence
from playbench.playtest.findings.verdicts import (
    Check,
    Finding,
    Limits,
    Verdict,
    games_at,
    judge,
    percent,
    points,
    share,
    strictness,
    worst,
)
from playbench.playtest.intervals import wilson
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.measuring.tally import Ratio, Tally

SEATS = Limits(0, 0.03, 0.06)
ROLES = Limits(0, 0.05, 0.10)
SOLVED = 0.93  # bots that draw their answers by lot never quite reach 100%


def _judge_gap(
    gap: float, sure: tuple[float, float], games: int, limits: Limits
) -> tuple[Verdict, float]:
    """Too many wins and too few are both flaws. Also gives the largest gap that could be."""
    ahead = judge(gap, sure, games, limits)
    behind = judge(-gap, (-sure[1], -sure[0]), games, limits)
    return worst([ahead, behind]), max(-sure[0], sure[1])


def seats(evidence: Evidence, batch: Batch) -> Check:
    kind, tally, count = "seat-advantage", batch.tally, batch.variant.players
    if evidence.contest != "competitive":
        return Check(kind, "not-tested", "No seat plays against another.")
    if len(batch.names) > 1:
        return Check(kind, "not-tested", "The seats had different bots.")
    decided = tally.game("won")
    fair, z = decided.value / count, strictness(evidence, 1 if count == 2 else count)
    wins = [tally.get("seat", seat) for seat in range(count)]
    verdicts, margin = [], 0.0
    for won in wins:
        # Games that nobody wins favour nobody, so the test is of the others.
        low, high = (end * decided.value - fair for end in wilson(won.top, int(decided.top), z))
        verdict, gap = _judge_gap(won.value - fair, (low, high), tally.games, SEATS)
        verdicts.append(verdict)
        margin = max(margin, gap)
    if not decided.top:
        return Check(kind, "not-tested", "Nobody won a game.")
    if (verdict := worst(verdicts)) == "fine":
        return Check(kind, verdict, f"Every seat is within {points(margin)} of a fair share.")
    if verdict != "flawed":
        return Check(kind, verdict, f"A seat could be up to {points(margin)} from a fair share.")
    flawed = [seat for seat in range(count) if verdicts[seat] == "flawed"]
    best = max(range(count), key=lambda seat: wins[seat].value)
    last = min(range(count), key=lambda seat: wins[seat].value)
    seat = best if best in flawed else last
    message = (
        f"Seat {seat + 1} wins {'' if seat == best else 'only '}"
        f"{share(wins[seat], f'of {games_at(count)}')}; a fair share is {percent(fair)}."
    )
    if wins[best].value >= SOLVED and evidence.has_decisions and batch.names != ["random"]:
        message += " The game looks solved."
    facts = [", ".join(f"Seat {n + 1}: {share(won)}" for n, won in enumerate(wins)) + "."]
    if decided.value < 0.99:
        facts.append(f"Someone wins {share(decided, 'of games')}. A fair share splits those.")
    severity = min(0.9, 0.5 + 1.5 * abs(wins[seat].value - fair))
    example = batch.replay(wins[best].example)
    return Check.flawed(
        Finding(kind, message, severity, facts, example, {"type": "seat", "id": seat})
    )


def fair_share(tally: Tally, group: str, name: str) -> float:
    """Sides that win together deserve equal shares, whatever their size. Otherwise heads do."""
    together = tally.game(f"{group} together")
    in_teams = bool(tally.group("team")) or not together.games or together.value >= 0.5
    return tally.get(f"{group} by {'side' if in_teams else 'head'}", name).value


def _side_finding(batch: Batch, group: str, name: str, won: Ratio) -> Finding:
    tally = batch.tally
    fair = fair_share(tally, group, name)
    games = "the games that it is in" if won.games < tally.game("won").top else "games"
    message = (
        f"The {group} {name} wins {'' if won.value > fair else 'only '}"
        f"{share(won, f'of {games}')}; a fair share is {percent(fair)}."
    )
    ranked = sorted(tally.group(group).items(), key=lambda pair: -pair[1].value)[:8]
    facts = [", ".join(f"{other}: {share(each)}" for other, each in ranked) + "."]
    if tally.game("won").value < 0.99:
        facts.append("Games that nobody won are left out.")
    first = tally.get(f"{group} in first seat", name).value
    if first > 0.9 or first < 0.1 / batch.variant.players:
        facts.append(
            f"It is in seat 1 in {percent(first)} of its games, so turn order may play a part."
        )
    gap = won.value - fair
    severity = min(0.9, 0.5 + 1.5 * abs(gap)) - 0.1 * (gap < 0)
    example = batch.replay(won.example if gap > 0 else tally.notes.get((f"{group} lost", name)))
    subject = {"type": group, "id": name}
    return Finding("role-advantage", message, severity, facts, example, subject)


def roles(evidence: Evidence, batch: Batch) -> Check:
    kind, tally = "role-advantage", batch.tally
    groups = [group for group in ("team", "role") if tally.group(group)]
    if evidence.contest != "competitive" or not groups:
        return Check(kind, "not-tested", "No roles or teams compete.")
    if len(batch.names) > 1:
        return Check(kind, "not-tested", "The seats had different bots.")
    z = strictness(evidence, sum(len(tally.group(group)) for group in groups))
    verdicts, findings, margin = [], [], 0.0
    for group in groups:
        flawed = []
        for name, won in tally.group(group).items():
            fair = fair_share(tally, group, name)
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
    return Check(kind, verdict, f"A {groups[-1]} could be {points(margin)} from a fair share.")
