"""How the game went with people at the table, and what they said of it."""

from pathlib import Path
from typing import Any

from playbench.engine.loading.variant import Variant
from playbench.engine.model.frozen import plain
from playbench.playtest.reporting.model import People, Quote
from playbench.playtest.stats.measure import Measure, Measures, Unit
from playbench.playtest.stats.ratio import Ratios
from playbench.store.people import RulesVersion, played_by_people
from playbench.store.questions import QUESTIONS


def _measures(played: RulesVersion, options: dict[str, Any]) -> Measures:
    totals = Ratios[tuple[Unit, str, str]]()  # by unit, id and label
    for match in played.matches:
        if not match.finished:
            continue
        totals.slot(("number", "minutes", "Minutes in a match")).add(match.minutes)
        totals.slot(("number", "mean_turns", "Turns in a match")).add(match.turns)
        if len(match.people) < match.players:
            won = any(seat in match.winners for seat in match.people)
            totals.slot(("share", "against_bots", "People win when bots play too")).add(won)
        elif match.options == options:
            for seat in range(match.players):
                label = f"Seat {seat + 1} of {match.players} wins among people"
                credit = 1 / len(match.winners) if seat in match.winners else 0
                totals.slot(("share", f"win_share.{match.players}.{seat}", label)).add(credit)
    for review in played.reviews:
        if review.again is not None:
            totals.slot(("number", "again", "Would play again, from 1 to 5")).add(review.again)
    return {
        key: Measure.of(ratio, unit, label=label)
        for (unit, key, label), ratio in sorted(totals.items(), key=lambda pair: pair[0][0])
    }


def _quotes(played: RulesVersion) -> list[Quote]:
    """All of them, by question and then the newest first."""
    quotes = [
        Quote(name=review.name, question=question, text=getattr(review, field))
        for field, question in QUESTIONS.items()
        for review in sorted(played.reviews, key=lambda r: -r.created)
        if getattr(review, field)
    ]
    return quotes + [
        Quote(name=flag.name, question="Flagged in play", text=f"Turn {flag.turn}: {flag.note}")
        for flag in reversed(played.flags)
        if flag.note
    ]


def people(variant: Variant, folder: Path | None) -> list[People]:
    """By version of the rules, the most recent first."""
    rules = variant.rules
    return [
        People(
            version=played.version,
            fingerprint=played.fingerprint,
            current=played.version == variant.version and played.fingerprint in rules.fingerprints,
            matches=len(played.matches),
            reviews=len(played.reviews),
            measures=_measures(played, plain(variant.options)),
            quotes=_quotes(played),
        )
        for played in played_by_people(rules.id, folder)
    ]
