"""One cause makes one finding."""

from collections import defaultdict

from playbench.engine.words import series, spaced
from playbench.playtest.findings import balance
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.verdicts import (
    Check,
    Finding,
    differ,
    percent,
    points,
    share,
    signed,
)
from playbench.playtest.measuring.batches import Batch

SEVERAL = 3  # big cards in one deck
USUALLY = 0.5


def explain_seats(evidence: Evidence, seats: Check, roles: Check, lead: Batch) -> None:
    """A seat that wins by having first pick of the roles is a flaw of the roles."""
    if not (dealt := evidence.dealt):
        return
    for finding in list(seats.findings):
        seat = finding.subject.id if finding.subject and finding.subject.type == "seat" else None
        if not isinstance(seat, int) or finding.witness not in (None, lead.names[0]):
            continue
        chosen, even = lead.tally.seat.won[seat], dealt.tally.seat.won[seat]
        fair = balance.fair_seats(dealt.tally, dealt.variant.players)[seat]
        if not differ(chosen, even) or abs(even.value - fair) > abs(chosen.value - fair) / 2:
            finding.evidence.append(f"With roles dealt at random, it wins {share(even)}.")
            continue
        held = {role: n for (at, role), n in lead.tally.seated.items() if at == seat}
        role = max(held, key=held.__getitem__)
        usual = held[role] >= USUALLY * lead.tally.games
        cause = f"it picks {role}" if usual else "of the roles that it gets to pick"
        seats.message = finding.message = (
            f"Seat {seat + 1} wins {share(chosen)}, because {cause}; with roles dealt it wins "
            f"{share(even)}, and a fair share is {percent(fair)}."
        )
        if roles.findings:
            first = roles.findings[0]
            first.message += f" {finding.message}"
            first.severity = max(first.severity, finding.severity)
            seats.findings.remove(finding)
            for left in balance.seats(evidence, dealt).findings:
                left.message += " That is with the roles dealt at random."
                left.evidence, left.game, left.subject = [], None, None
                seats.findings.append(left)


def swingy_decks(evidence: Evidence, checks: list[Check]) -> list[Finding]:
    """Takes the cards of a deck with several big ones out of the checks, and names the deck."""
    tally, decks = evidence.tally, defaultdict[str, list[tuple[Check, Finding, str]]](list)
    for check in checks:
        for finding in check.findings:
            if finding.of_main_bots and finding.subject and not finding.witness:
                name = str(finding.subject.id)
                decks[tally.backs.get(name, "")].append((check, finding, name))
    found = []
    for deck, cards in decks.items():
        if len(cards) < SEVERAL:
            continue
        for check, finding, _ in cards:
            check.findings.remove(finding)
        cards.sort(key=lambda each: -abs(tally.drawn[each[2]].value))
        effects = {name: tally.drawn[name] for _, _, name in cards}
        worst = cards[0][1]
        least = points(min(abs(each.value) for each in effects.values()))
        least = least.replace("point", "percentage point")
        pile = f"{spaced(deck).removesuffix('deck').strip()} deck".strip()
        message = (
            f"One draw from the {pile} can decide the game: {series([*effects])} each "
            f"move a player's chance of winning by {least} or more."
        )
        facts = [f"{n}: {100 * e.value:+.0f} {signed(e.interval())}." for n, e in effects.items()]
        found.append(
            Finding("swingy-deck", message, worst.severity, facts, worst.game, worst.subject)
        )
    return found
