"""Who played, and whether they played well enough for the verdicts to be earned."""

from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.skill import Edge, edge, is_stronger
from playbench.playtest.findings.verdicts import (
    CLEAN_RUN,
    Finding,
    percent,
    share,
    span,
    strictness,
)
from playbench.playtest.measuring.batches import Batch
from playbench.playtest.stats.intervals import wilson

CRUSHES, SURELY = 3, 2  # times the odds of an even match: by the estimate, and for sure
MATTERS = 0.05  # by which a strategy must beat the main bot, to judge in its place
FOREGONE = 0.03  # with no rivals, a result that is so nearly certain can show no difference
FIRST = 0.92  # a severity above that of any flaw in the design, and below any hole in the rules
CHALLENGERS = {"search": "A bot that searches", "counter": "A list of priorities made to beat it"}


def _with_odds(share: float, times: float) -> float:
    return times * share / (1 - share + times * share)


def crushes(evidence: Evidence, found: Edge) -> bool:
    low = found.won.share_interval(strictness(evidence))[0]
    clear = low > _with_odds(found.usual, SURELY) and found.value > 2 * MATTERS
    return clear and found.won.value >= _with_odds(found.usual, CRUSHES)


def strongest(evidence: Evidence) -> Batch:
    """The games of the best player that there is: the main bot, or a strategy that beats it."""
    edges = {
        name: edge(evidence, evidence.against_main[name], evidence.tally).value
        for name, batch in evidence.strategies.items()
        if batch.tally.games and is_stronger(evidence, batch)
    }
    best = max(edges, key=edges.__getitem__, default=None)
    return evidence.strategies[best] if best and edges[best] >= MATTERS else evidence.main


def is_outclassed(evidence: Evidence) -> bool:
    """Whether a strategy crushes the main bot, so that what the bot does shows nothing."""
    trial = evidence.against_main.get(strongest(evidence).names[0])
    return trial is not None and crushes(evidence, edge(evidence, trial, evidence.tally))


def weak_bots(evidence: Evidence) -> Finding | None:
    if is_outclassed(evidence):  # that strategy takes its place
        return None
    edges = {name: edge(evidence, t, evidence.tally) for name, t in evidence.challenges.items()}
    crushing = [name for name, each in edges.items() if crushes(evidence, each)]
    if not crushing:
        return None
    name = max(crushing, key=lambda name: edges[name].value)
    best, policy = edges[name], evidence.challenges[name].player.policy
    rivals = evidence.challenges[name].rivals is not None
    message = (
        f"The trained bot plays this game badly. {CHALLENGERS[name]} wins "
        f"{share(best.won, 'of games')}{' against it' * rivals}, where "
        f"{'an even match gives' if rivals else 'the trained bot wins'} {percent(best.usual)}."
    )
    facts = [f"That is from {best.won.games:,} games."]
    facts += [f"It plays {habit}." for habit in (policy.habits if policy else ())]
    return Finding("weak-bots", message, FIRST, facts)


def never_won(evidence: Evidence) -> Finding | None:
    trials = [*evidence.against_random.values(), *evidence.challenges.values()]
    tallies = [*(batch.tally for batch in evidence.batches), *(trial.tally for trial in trials)]
    games, won = evidence.tally.games, any(tally.game["won"].numerator for tally in tallies)
    if evidence.contest == "competitive" or won or games < CLEAN_RUN // 2:
        return None
    message = f"The bots won none of {games:,} games {span(wilson(0, games))}."
    facts = ["The game may be too hard, or they may not have found the way to win it."]
    return Finding("never-won", message, FIRST, facts, evidence.main.game(0))


def foregone(evidence: Evidence, batch: Batch) -> str:
    """Why a difference in the chance of winning could not have shown, if it could not."""
    won, everyone = batch.tally.game["won"], batch.tally.game["everyone won"]
    if won.games < CLEAN_RUN // 2:
        return ""
    if won.value < FOREGONE:
        return "Hardly any game was won, so nothing could be seen to help or harm."
    if everyone.value > 1 - FOREGONE:
        who = "tied" if evidence.contest == "competitive" else "won"
        return f"Nearly every game was {who}, so nothing could be seen to help or harm."
    surest = max(each.value for each in batch.tally.seat.won.values())
    if evidence.contest == "competitive" and surest > 1 - FOREGONE:
        return "One seat won nearly every game, so nothing could be seen to help or harm."
    return ""
