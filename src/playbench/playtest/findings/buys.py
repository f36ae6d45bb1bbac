"""What players buy, draft or place on, judged by a bot that may not take it, or must once."""

from dataclasses import replace
from statistics import median

from playbench.playtest.findings.choices import LOSS, SHUNNED, adapted, hurts, restricted, some
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.verdicts import (
    Check,
    Finding,
    Limits,
    Subject,
    Verdict,
    Worth,
    few,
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
_SHUNNED: dict[Verdict, Worth] = {
    "flawed": "not-worth-it",
    "fine": "harmless",
    "too-few-games": "open",
    "not-tested": "not-judged",
}


def on_offer(tally: Tally) -> list[Choice]:
    """Each card and action space at the question where it is most often offered."""
    roles, best = role_sites(tally), dict[tuple[str, str], Choice]()
    for choice in sorted(tally.wares, key=lambda each: (-tally.taken[each].denominator, each)):
        if choice.site not in roles and tally.taken[choice].games >= FEWEST_OFFERS * tally.games:
            best.setdefault((choice.kind, choice.label), choice)
    return list(best.values())


def _is_shunned(tally: Tally, choice: Choice) -> bool:
    return tally.taken[choice].value <= SHUNNED * tally.taken_by_chance[choice].value


def use_of(evidence: Evidence, choice: Choice) -> Choice | None:
    """Where a card is played after it is taken, if its owner must choose to play it."""
    known = (evidence.at_random or evidence.main).tally  # random players take everything
    uses = [
        use for use in known.for_playing if (use.kind, use.label) == (choice.kind, choice.label)
    ]
    return max(uses, key=lambda use: (known.taken[use].denominator, use), default=None)


def _is_for_points(tally: Tally, choice: Choice) -> bool:
    return tally.scores[choice].value >= SCORES or tally.when[choice].value > LATE


def liked(tally: Tally) -> list[Choice]:
    return [choice for choice in on_offer(tally) if not _is_shunned(tally, choice)]


def shunned(evidence: Evidence) -> list[Choice]:
    tally, known = evidence.tally, (evidence.at_random or evidence.main).tally
    return [
        choice
        for choice in on_offer(tally)
        if _is_shunned(tally, choice)
        and known.scores[choice].value > -SCORES  # a penalty is meant to be bad
    ]


def _copies(evidence: Evidence, choice: Choice) -> float:
    """Taken by one player in a game."""
    return evidence.tally.taken[choice].numerator / evidence.tally.games / evidence.variant.players


def _good_verdicts(evidence: Evidence) -> dict[Choice, Verdict]:
    choices = liked(evidence.tally)
    losses = {c: loss for c in choices if (loss := restricted(evidence, c, always=False))}
    worth = {c: max(0.01, -loss.value) / max(1, _copies(evidence, c)) for c, loss in losses.items()}
    z, found = strictness(evidence, len(choices)), dict[Choice, Verdict]()
    for choice in choices:
        if _is_for_points(evidence.tally, choice) or _copies(evidence, choice) >= STAPLE:
            continue
        others = [value for other, value in worth.items() if other != choice]
        if choice not in losses:
            found[choice] = "too-few-games"
        elif len(others) >= FEWEST_OTHERS:
            usual = STANDS_OUT * median(others) * max(1, _copies(evidence, choice))
            limits = Limits(*(max(limit, usual + limit - NEEDED.matters) for limit in NEEDED))
            found[choice] = hurts(losses[choice], z, limits)
        elif (verdict := hurts(losses[choice], z, NEEDED)) != "flawed":
            found[choice] = verdict  # with so few rivals, it can be cleared but cannot stand out
    return found


def _bad_verdicts(evidence: Evidence) -> dict[Choice, Verdict]:
    """A card that has to be played can be cleared. But its loss may be the bot's lack of skill."""
    z, found = strictness(evidence, len(choices := shunned(evidence))), dict[Choice, Verdict]()
    for choice in choices:
        found[choice] = hurts(restricted(evidence, choice, always=True), z)
        if found[choice] != "fine" and use_of(evidence, choice):
            found[choice] = "not-tested"
    return found


def verdicts(evidence: Evidence, good: bool) -> dict[Choice, Verdict]:
    return _good_verdicts(evidence) if good else _bad_verdicts(evidence)


def unsettled(evidence: Evidence) -> list[tuple[Choice, bool]]:
    """The trials that need more games, as (choice, always)."""
    good, bad = _good_verdicts(evidence), _bad_verdicts(evidence)
    untried = [choice for choice in liked(evidence.tally) if choice not in evidence.never]
    never = [choice for choice, verdict in good.items() if verdict == "too-few-games"]
    never += untried * bool(never)  # the rest set the standard
    always = [choice for choice, verdict in bad.items() if verdict == "too-few-games"]
    return [*((c, False) for c in dict.fromkeys(never)), *((c, True) for c in always)]


def to_be_played(evidence: Evidence) -> list[tuple[Choice, bool]]:
    """The trials of cards that bots shun, and might not know how to play."""
    return [(choice, True) for choice in shunned(evidence) if use_of(evidence, choice)]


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
        facts = []
    trial = (evidence.never if good else evidence.always)[choice]
    facts += [f"The trial had {loss.won.games:,} games.", adapted(trial)]
    number, turn = (tally.first_taken if good else tally.first_offered).get(choice, (0, 0))
    severity = (0.3 if good else 0.2) - loss.value * (0.8 if good else 0.5)
    subject = Subject("card" if choice.kind == "card" else "choice", choice.label)
    kind, example = "good-buy" if good else "bad-buy", evidence.main.game(number)
    prompt = tally.prompts.get(choice.site)
    return Finding(kind, message, severity, facts, example, subject, turn=turn, prompt=prompt)


def _check(evidence: Evidence, good: bool) -> Check:
    kind, tally, judged = (
        "good-buy" if good else "bad-buy",
        evidence.tally,
        verdicts(evidence, good),
    )

    def those(verdict: Verdict) -> list[Choice]:
        return [choice for choice in judged if judged[choice] == verdict]

    if flawed := those("flawed"):
        check = Check.flawed(*(_finding(evidence, choice, good) for choice in flawed))
        rest = [str(each.subject.id) for each in check.findings[1:] if each.subject]
        check.message += f" The same goes for {few(rest)}." if rest else ""
        return check
    told = [f"Still open: {some(unsure)}."] if (unsure := those("too-few-games")) else []
    if fine := those("fine"):
        most = f"{100 * LOSS.tolerated:.0f} points"
        seldom = f"Bots seldom take {some(fine)}, but having to take one costs less than {most}."
        told.append(f"Trials without {some(fine)} show none that stands out." if good else seldom)
    if unskilled := those("not-tested"):
        told.append(
            f"Bots seldom take {some(unskilled)}, but may not know how to play such cards. A "
            "@strategy that uses one would show its worth."
        )
    if left := [c for c in on_offer(tally) if _is_shunned(tally, c) != good and c not in judged]:
        why = "staples, for points or short of rivals" if good else "penalties"
        told.append(f"Not judged: {some(left)} ({why}).")
    if not (told or good):
        return Check(kind, "fine", f"Bots find a use for {some(on_offer(tally))}.")
    verdict = "not-tested" if unskilled and not unsure else worst([*judged.values()])
    return Check(kind, verdict, " ".join(told) or "Bots take nothing often enough to try.")


def _worth(evidence: Evidence, good: bool) -> dict[str, Worth]:
    tally, judged, found = evidence.tally, verdicts(evidence, good), dict[str, Worth]()
    group = [choice for choice in on_offer(tally) if _is_shunned(tally, choice) != good]
    for choice in group:
        verdict, loss = judged.get(choice, "not-tested"), restricted(evidence, choice, always=False)
        if not good:
            found[choice.label] = _SHUNNED[verdict]
        elif verdict == "flawed":
            found[choice.label] = "too-good"
        else:
            gain = loss and loss.interval(strictness(evidence, len(group)))[0] > 0
            found[choice.label] = "overrated" if gain else "worth-it"
    return found


def checks(evidence: Evidence) -> list[Check]:
    """None where nothing is bought, drafted or placed on."""
    if not on_offer(evidence.tally):
        return []
    if evidence.main.names != ["trained"]:
        told = "It takes the trained bot to test this."
        return [Check(kind, "not-tested", told) for kind in ("good-buy", "bad-buy")]
    return [replace(_check(evidence, good), wares=_worth(evidence, good)) for good in (True, False)]
