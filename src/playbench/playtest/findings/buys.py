"""What players buy, draft or place on, judged by a bot that may not take it, or must once."""

from statistics import median

from playbench.engine.words import series
from playbench.playtest.findings.choices import LOSS, SHUNNED, hurts, restricted
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.verdicts import (
    Check,
    Finding,
    Limits,
    Subject,
    Verdict,
    judge,
    percent,
    share,
    strictness,
    worst,
)
from playbench.playtest.measuring.dealing import role_sites
from playbench.playtest.measuring.tally import Choice, Tally

NEEDED = Limits(0.10, 0.20, 0.25)  # what it costs to go without
STANDS_OUT = 2  # times what each copy of the middle one is worth
STAPLE = 3  # copies for one player in a game: the game is played with such things, as with money
FEWEST_OTHERS = 2
FEWEST_OFFERS = 0.3  # of the games
SCORES = 0.5  # points, each time that it is taken
LATE = 0.6  # of the way through a game: what is taken later is for points, and not for power
MOST_NAMED = 4


def on_offer(tally: Tally) -> list[Choice]:
    """Each card and action space at the question where it is most often offered."""
    roles, best = role_sites(tally), dict[tuple[str, str], Choice]()
    for choice in sorted(tally.wares, key=lambda each: (-tally.taken[each].denominator, each)):
        if choice.site not in roles and tally.taken[choice].games >= FEWEST_OFFERS * tally.games:
            best.setdefault((choice.kind, choice.label), choice)
    return list(best.values())


def _is_shunned(tally: Tally, choice: Choice) -> bool:
    return tally.taken[choice].value <= SHUNNED * tally.taken_by_chance[choice].value


def _needs_skill(tally: Tally, choice: Choice) -> bool:
    """A card that must be played well, by a bot that never learnt to, gets no fair trial."""
    return choice.kind == "card" and choice.label in tally.for_playing


def _is_for_points(tally: Tally, choice: Choice) -> bool:
    return tally.scores[choice].value >= SCORES or tally.when[choice].value > LATE


def liked(tally: Tally) -> list[Choice]:
    return [choice for choice in on_offer(tally) if not _is_shunned(tally, choice)]


def shunned(evidence: Evidence) -> list[Choice]:
    """Random players show what a card does when it is taken, since they take everything."""
    tally, known = evidence.tally, (evidence.at_random or evidence.main).tally
    return [
        choice
        for choice in on_offer(tally)
        if _is_shunned(tally, choice)
        and not _needs_skill(known, choice)
        and known.scores[choice].value > -SCORES  # a penalty is meant to be bad
    ]


def _copies(evidence: Evidence, choice: Choice) -> float:
    """Taken by one player in a game."""
    return evidence.tally.taken[choice].numerator / evidence.tally.games / evidence.variant.players


def _good_verdicts(evidence: Evidence) -> dict[Choice, Verdict]:
    choices = liked(evidence.tally)
    losses = {c: loss for c in choices if (loss := restricted(evidence, c, always=False))}
    worth = {c: max(0.01, -loss.value) / max(1, _copies(evidence, c)) for c, loss in losses.items()}
    z, verdicts = strictness(evidence, len(choices)), dict[Choice, Verdict]()
    for choice in choices:
        if _is_for_points(evidence.tally, choice) or _copies(evidence, choice) >= STAPLE:
            continue
        others = [value for other, value in worth.items() if other != choice]
        if choice not in losses:
            verdicts[choice] = "too-few-games"
        elif len(others) >= FEWEST_OTHERS:
            usual = STANDS_OUT * median(others) * max(1, _copies(evidence, choice))
            limits = Limits(*(max(limit, usual + limit - NEEDED.matters) for limit in NEEDED))
            low, high = (loss := losses[choice]).interval(z)
            verdicts[choice] = judge(-loss.value, (-high, -low), loss.won.games, limits)
    return verdicts


def _bad_verdicts(evidence: Evidence) -> dict[Choice, Verdict]:
    z = strictness(evidence, len(choices := shunned(evidence)))
    return {choice: hurts(restricted(evidence, choice, always=True), z) for choice in choices}


def unsettled(evidence: Evidence) -> list[tuple[Choice, bool]]:
    """The trials that need more games, as (choice, always)."""
    good, bad = _good_verdicts(evidence), _bad_verdicts(evidence)
    untried = [choice for choice in liked(evidence.tally) if choice not in evidence.never]
    never = [choice for choice, verdict in good.items() if verdict == "too-few-games"]
    never += untried * bool(never)  # the rest set the standard
    always = [choice for choice, verdict in bad.items() if verdict == "too-few-games"]
    return [*((c, False) for c in dict.fromkeys(never)), *((c, True) for c in always)]


def _finding(evidence: Evidence, choice: Choice, good: bool) -> Finding:
    tally, loss = evidence.tally, restricted(evidence, choice, always=not good)
    assert loss
    thing = f"The {'card' if choice.kind == 'card' else 'space'} {choice.label}"
    result = f"wins {share(loss.won)} instead of {percent(loss.usual)}"
    if good:
        message = f"{thing} is too good to pass up: a bot that may not take it {result}."
        facts = [
            f"A player takes it {_copies(evidence, choice):.1f} times a game, and each time is "
            "worth at least twice as much as the middle one of the things that bots take."
        ]
    else:
        taken = share(tally.taken[choice], "of the times that they can")
        forced = f"one that must take it once {result}"
        message = f"{thing} is not worth taking: bots take it {taken}, and {forced}."
        facts = ["It was made to take it at its first chance."]
    facts.append(f"That is from {loss.won.games:,} games. It was not trained again for them.")
    number, turn = (tally.first_taken if good else tally.first_offered).get(choice, (0, 0))
    severity = (0.3 if good else 0.2) - loss.value * (0.8 if good else 0.5)
    subject = Subject("card" if choice.kind == "card" else "choice", choice.label)
    kind, example = "good-buy" if good else "bad-buy", evidence.main.replay(number)
    return Finding(kind, message, severity, facts, example, subject, turn=turn)


def _some(choices: list[Choice]) -> str:
    more = [f"{len(choices) - MOST_NAMED} more"] * (len(choices) > MOST_NAMED)
    return series([*(choice.label for choice in choices[:MOST_NAMED]), *more])


def _check(evidence: Evidence, verdicts: dict[Choice, Verdict], good: bool) -> Check:
    kind, tally = "good-buy" if good else "bad-buy", evidence.tally
    if flawed := [choice for choice, verdict in verdicts.items() if verdict == "flawed"]:
        return Check.flawed(*(_finding(evidence, choice, good) for choice in flawed))
    group = [c for c in on_offer(tally) if _is_shunned(tally, c) != good]
    why = (
        "which score, are staples or have too few rivals"
        if good
        else "which are penalties or need skill"
    )
    left = [choice for choice in group if choice not in verdicts]
    left_out = f" Left out: {_some(left)}, {why}." if left else ""
    if unsure := [choice for choice, verdict in verdicts.items() if verdict != "fine"]:
        return Check(kind, worst([*verdicts.values()]), f"Still open: {_some(unsure)}.{left_out}")
    if verdicts:
        names, most = _some([*verdicts]), f"{100 * LOSS.tolerated:.0f} points"
        seldom = f"Bots seldom take {names}, but having to take one costs less than {most}."
        told = f"Trials without {names} show none that stands out." if good else seldom
        return Check(kind, "fine", told + left_out)
    if left or good:
        return Check(kind, "not-tested", f"There was nothing to try.{left_out}")
    return Check(kind, "fine", f"Bots find a use for {_some(on_offer(tally))}.")


def checks(evidence: Evidence) -> list[Check]:
    """None where nothing is bought, drafted or placed on."""
    if not on_offer(evidence.tally):
        return []
    if evidence.main.names != ["trained"]:
        told = "It takes the trained bot to test this."
        return [Check(kind, "not-tested", told) for kind in ("good-buy", "bad-buy")]
    return [
        _check(evidence, _good_verdicts(evidence), True),
        _check(evidence, _bad_verdicts(evidence), False),
    ]
