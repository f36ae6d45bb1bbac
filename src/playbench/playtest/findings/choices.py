"""Choices that are always right, and choices that never are.

That a bot likes an option proves little: it may have settled on one of several equals. So each
suspect is tested by a bot that must take it, and by one that may not, against their free twins.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from playbench.engine.inspect import Site
from playbench.engine.loading.failure import Failure
from playbench.engine.observation.wording import question_in
from playbench.engine.words import counted
from playbench.playtest.findings.evidence import Evidence
from playbench.playtest.findings.skill import Edge, edge, is_stronger
from playbench.playtest.findings.verdicts import (
    Check,
    Finding,
    Limits,
    Subject,
    Verdict,
    differ,
    few,
    judge,
    percent,
    share,
    strictness,
)
from playbench.playtest.measuring.dealing import role_sites
from playbench.playtest.measuring.tally import WARES, Choice, Tally
from playbench.playtest.measuring.trials import Trial

LOSS = Limits(0, 0.05, 0.10)
NO_LOSS = 0.03  # what a restriction may cost and still count as free
FAVOURITE = 0.75  # of the times that it is offered
SHUNNED = 0.25  # of the rate at which a random player takes it
RARELY = 0.08
FEW_NUMBERS = 4  # of a long range of bids, some are bound to go unused
FEWEST_OFFERS = 20  # games


def _is_usual(tally: Tally, choice: Choice) -> bool:
    return tally.taken[choice].games >= tally.games / (2 if choice.kind in WARES else 10)


def _is_common(tally: Tally, choice: Choice) -> bool:
    return _is_usual(tally, choice) and tally.taken[choice].games >= FEWEST_OFFERS


def _common(tally: Tally) -> list[Choice]:
    """The choices that come up often enough to judge, the most often offered first."""
    taken, roles = tally.taken, role_sites(tally)
    common = [
        choice
        for choice in taken
        if _is_common(tally, choice) and choice.site not in roles  # which have their own verdict
    ]
    return sorted(
        common, key=lambda choice: (-taken[choice].denominator, -taken[choice].numerator, choice)
    )


def favourites(tally: Tally) -> list[Choice]:
    """A card counts only if it is nearly always on offer.

    One that comes and goes must be played some time, so any ban on it would clog the hand.
    """
    asked: dict[Site, float] = defaultdict(float)
    for choice, taken in tally.taken.items():
        asked[choice.site] += taken.numerator
    return [
        choice
        for choice in _common(tally)
        if tally.taken[choice].value >= FAVOURITE
        and tally.taken_by_chance[choice].value < FAVOURITE
        and (
            choice.kind not in WARES
            or tally.taken[choice].denominator >= FAVOURITE * asked[choice.site]
        )
    ]


def shunned(tally: Tally) -> list[Choice]:
    """Cards are left to the findings about cards. A last resort, such as a pass, is needed.

    So is the one word among cards or spaces, which lets a skilled player decline them all.
    """
    sizes = Counter(choice.site for choice in tally.taken)
    words = Counter(choice.site for choice in tally.taken if choice.kind not in WARES)
    return [
        choice
        for choice in _common(tally)
        if (
            choice.kind == "word" or (choice.kind == "number" and sizes[choice.site] <= FEW_NUMBERS)
        )
        and choice not in tally.forced
        and words[choice.site] > 1
        and tally.taken[choice].value <= min(RARELY, SHUNNED * tally.taken_by_chance[choice].value)
    ]


def _both_ways(tally: Tally, choice: Choice) -> list[tuple[Choice, bool]]:
    """Holding a bot to what it does anyway would be the same games again."""
    taken = tally.taken[choice].value
    return [(choice, True)] * (taken < 0.995) + [(choice, False)] * (taken > 0.005)


def worth_trying(tally: Tally) -> list[tuple[list[tuple[Choice, bool]], bool]]:
    """For each choice, its trials as (choice, always) and whether it is suspect. Those first."""
    liked, avoided = favourites(tally), shunned(tally)
    # Favourites and outcasts take turns, so that a small budget tests some of each.
    rank = {choice: n for kind in (liked, avoided) for n, choice in enumerate(kind)}
    suspects = sorted(rank, key=rank.__getitem__)
    pairs = [(_both_ways(tally, choice), True) for choice in suspects]
    others = [choice for choice in _common(tally) if choice not in rank and choice.kind == "word"]
    others.sort(key=lambda choice: -tally.taken[choice].numerator)
    return pairs + [([(choice, False)], False) for choice in others]


def restricted(evidence: Evidence, choice: Choice, always: bool) -> Edge | None:
    trial = (evidence.always if always else evidence.never).get(choice)
    return edge(evidence, trial, (evidence.dealt or evidence.main).tally) if trial else None


def hurts(loss: Edge | None, z: float, limits: Limits = LOSS) -> Verdict:
    if loss is None:
        return "too-few-games"
    low, high = loss.interval(z)
    return judge(-loss.value, (-high, -low), loss.won.games, limits)


def _is_free(loss: Edge | None) -> Verdict:
    """Whether a restriction costs nothing, which is "flawed": the freedom was worthless."""
    if loss is None:
        return "flawed"
    low, high = loss.interval()
    if high < 0 and loss.value < -NO_LOSS:
        return "fine"
    return "flawed" if loss.value >= -NO_LOSS or low > -LOSS.tolerated else "too-few-games"


def _judge(evidence: Evidence, choice: Choice, dominant: bool, z: float) -> Verdict:
    """A dominant choice hurts to lose and is free to keep to. A dead one is the reverse."""
    for batch in evidence.batches[1:]:
        rate = batch.tally.taken[choice]
        low, high = rate.share_interval()
        otherwise = high < FAVOURITE if dominant else low > RARELY
        if otherwise and is_stronger(evidence, batch):
            return "fine"
    harm = hurts(restricted(evidence, choice, always=not dominant), z)
    free = _is_free(restricted(evidence, choice, always=dominant))
    if "fine" in (harm, free):
        return "fine"
    return "flawed" if harm == free == "flawed" else "too-few-games"


def verdicts(evidence: Evidence, dominant: bool) -> dict[Choice, Verdict]:
    suspects = (favourites if dominant else shunned)(evidence.tally)
    z = strictness(evidence, len(suspects))
    return {choice: _judge(evidence, choice, dominant, z) for choice in suspects}


def adapted(trial: Trial) -> str:
    """What the restricted bot did about it."""
    way = trial.way
    if way.instead:
        return (
            f"The bot did best by taking {way.instead.label} in its place, so that is what it did."
        )
    if way.after:
        return "The bot did better by waiting until halfway to take it, so that is what it did."
    if trial.ways_tried and trial.always:
        return "The bot took it at its first chance. Taking it later was no clear help."
    if trial.ways_tried:
        others = counted(trial.ways_tried, "other option")
        return f"The bot also tried {others} in its place, and did not clearly do better."
    if trial.ware and trial.always:
        return "The bot took it at its first chance, and otherwise played as usual."
    return "The bot otherwise played as usual."


def _source(evidence: Evidence, name: str, line: int) -> Failure:
    rules = evidence.variant.rules
    file = next((each for each in rules.modules[1:] if each.name == name), rules.file)
    return Failure.at("", "", file, line)


def _asked_at(evidence: Evidence, site: Site) -> str:
    place = _source(evidence, site.file, site.line)
    return f"{place.where}: {place.source}"


def reached_from(evidence: Evidence, site: Site) -> str:
    """The calls that set a helper's question apart from its others, or "" if it has no others."""
    asked = evidence.tally.prompts
    twins = [each.callers for each in asked if (each.file, each.line) == (site.file, site.line)]
    every, told = {call for calls in twins for call in calls}, []
    for call in site.callers:
        if not all(call in calls for calls in twins):
            file, line, column = call
            crowded = sum(other[:2] == (file, line) for other in every) > 1
            where = f"line {line}{f' of {file}' * bool(file)}{f', column {column + 1}' * crowded}"
            told.append(f"{where}: {_source(evidence, file, line).source}")
    return ", from ".join(told)


def _finding(evidence: Evidence, choice: Choice, dominant: bool) -> Finding:
    tally, kind = evidence.tally, "dominant-choice" if dominant else "dead-choice"
    taken, prompt = tally.taken[choice], tally.prompts.get(choice.site, "")
    loss = restricted(evidence, choice, always=not dominant)
    assert loss
    verdict = "is nearly always the answer to" if dominant else "is hardly ever worth choosing at"
    message = (
        f'"{choice.label}" {verdict} "{question_in(prompt)}": bots take it '
        f"{share(taken, 'of the time')}, and one that {'never' if dominant else 'always'} does "
        f"wins {share(loss.won)} instead of {percent(loss.usual)}."
    )
    facts = [f"It was offered {taken.denominator:,.0f} times."]
    if way := reached_from(evidence, choice.site):
        facts.append(f"This is about the question only as it is reached from {way}.")
    if other := restricted(evidence, choice, always=dominant):
        habit = "always" if dominant else "never"
        facts.append(f"A bot that {habit} takes it wins {share(other.won)}, so it loses little.")
    facts.append(adapted((evidence.never if dominant else evidence.always)[choice]))
    # A question that seldom comes up is a smaller matter.
    weight = min(1, taken.denominator / max(1, tally.game["decisions"].numerator))
    severity = (0.3 + 0.25 * weight if dominant else 0.15 + 0.1 * weight) - 0.2 * loss.value
    number, turn = (tally.first_taken if dominant else tally.first_offered).get(choice, (0, 0))
    facts.append(f"In the example, see {f'turn {turn}' if turn else 'the setup'}.")
    subject = Subject("choice", choice.label)
    finding = Finding(kind, message, severity, facts, evidence.main.game(number), subject)
    finding.where, finding.turn, finding.prompt = _asked_at(evidence, choice.site), turn, prompt
    if evidence.second and (again := evidence.second.tally.taken[choice]).games:
        same = again.value >= FAVOURITE if dominant else again.value <= 2 * RARELY
        if same or differ(taken, again):
            start = "It also holds with" if same else "It depends on who plays. With"
            rate = share(again, "of the time")
            finding.notes.append(f"{start} bots trained from another seed: they take it {rate}.")
            finding.severity -= 0 if same else 0.1
    return finding


def some(choices: Iterable[Choice]) -> str:
    """The first few by name. Words and numbers are quoted, and cards and spaces are not."""
    return few([*{c.label if c.kind in WARES else f'"{c.label}"': None for c in choices}])


def _why_left_out(tally: Tally, choice: Choice, dominant: bool, roles: frozenset[Site]) -> str:
    if choice.site in roles:
        return "see the roles"
    if choice.kind in WARES:
        return "see the buys" if choice in tally.wares else "see the cards"
    if not _is_common(tally, choice):
        return "too seldom on offer"
    if dominant:
        return "it makes up most of the options"
    return "among many numbers" if choice.kind == "number" else "a last resort"


def _check(evidence: Evidence, dominant: bool) -> Check:
    kind, tally = "dominant-choice" if dominant else "dead-choice", evidence.tally
    if not tally.taken:
        return Check(kind, "not-tested", "No question offers words, numbers or cards to pick from.")
    if evidence.main.names != ["trained"] and not (evidence.always or evidence.never):
        return Check(kind, "not-tested", "It takes the trained bot to test this.")
    if {choice.site for choice in tally.taken} <= (roles := role_sites(tally)):
        return Check(kind, "not-tested", "The only question is which role to play.")
    if not _common(tally):
        usual = any(_is_usual(tally, each) for each in tally.taken if each.site not in roles)
        if usual or tally.games < FEWEST_OFFERS:
            return Check(kind, "too-few-games", "No option came up often enough to judge.")
        return Check(kind, "not-tested", "Each option comes up in only a small share of games.")
    suspects = verdicts(evidence, dominant)
    if flawed := [choice for choice, verdict in suspects.items() if verdict == "flawed"]:
        return Check.flawed(*(_finding(evidence, choice, dominant) for choice in flawed))
    habit = "nearly always" if dominant else "hardly ever"
    if unsure := [choice for choice, verdict in suspects.items() if verdict != "fine"]:
        told = f"Bots {habit} take {some(unsure)}, which may be just habit."
        return Check(kind, "too-few-games", told)
    extreme = defaultdict(list)
    for choice, taken in tally.taken.items():
        if choice not in suspects and (
            taken.value >= FAVOURITE if dominant else taken.value <= RARELY
        ):
            extreme[_why_left_out(tally, choice, dominant, roles)].append(choice)
    left = "; ".join(f"{some(group)} ({why})" for why, group in sorted(extreme.items()))
    if suspects:
        also = f" Not judged here: {left}." if left else ""
        return Check(
            kind, "fine", f"Trials cleared {some(suspects)}, which bots {habit} take.{also}"
        )
    limit = f"more than {percent(FAVOURITE)}" if dominant else f"less than {percent(RARELY)}"
    but = f", except what is not judged here: {left}" if left else ""
    return Check(kind, "fine", f"Bots take no option {limit} of the time{but}.")


def unsettled(evidence: Evidence) -> list[tuple[Choice, bool]]:
    """The trials that need more games, as (choice, always)."""
    judged = (*verdicts(evidence, True).items(), *verdicts(evidence, False).items())
    unsure = [choice for choice, verdict in judged if verdict == "too-few-games"]
    return [each for choice in unsure for each in _both_ways(evidence.tally, choice)]


def dominant(evidence: Evidence) -> Check:
    return _check(evidence, dominant=True)


def dead(evidence: Evidence) -> Check:
    return _check(evidence, dominant=False)
