"""What to do next, and how many games would settle what is open."""

import math

from playbench.playtest.comparing.rates import RATES
from playbench.playtest.comparing.status import BAD, FELT, GOOD, OF_THE_BOTS, Case
from playbench.playtest.stats.shifts import shift

POWER = 0.84  # standard errors to spare, for a chance of 80% that the next run is clear
MOST_GAMES = 100_000
ENOUGH = 100  # games: with fewer, a new flaw of some size can go unseen


def _rounded_up(games: float) -> int:
    step = 10 ** max(1, len(str(int(games))) - 2)
    return int(math.ceil(games / step) * step)


def games_to_settle(case: Case) -> int | None:
    """The --games at which a difference of this size would be clear. None if no number would."""
    effect, games = case.effect, (case.pair.before.games, case.pair.after.games)
    if case.status != "unsettled" or case.same_game or not min(games):
        return None
    if not effect or effect.habit:
        return None
    size = effect.worse.size * case.apparent
    sampling = min(effect.worse.error, shift(effect.old, effect.new).error) ** 2
    # More games shrink their own luck, and leave that of training as it is.
    room = (size / (effect.errors_needed + POWER)) ** 2 - (effect.worse.error**2 - sampling)
    if size < FELT or room <= 0:
        return None
    # Other bots' batches grow in step with the main one, unless they were played again at length.
    if case.finding.kind in RATES:
        games = max(games[0], effect.old.sample), max(games[1], effect.new.sample)
    needed = max(ENOUGH, 1.5 * min(games), sampling / room * 2 / sum(1 / each for each in games))
    return _rounded_up(needed) if needed <= MOST_GAMES else None


def named(cases: list[Case]) -> str:
    """As in "too many ties; a card is too strong (Dragon)"."""
    titles: dict[str, dict[str, None]] = {}
    for case in cases:
        names, subject = titles.setdefault(case.finding.title.lower(), {}), case.finding.subject
        if subject and case.edited_in is not None:
            news = case.unedited and case.status in GOOD + BAD
            names[f"{subject.id}{', which was not itself edited' * news}"] = None
    return "; ".join(
        title + f" ({', '.join(names)})" * bool(names) for title, names in titles.items()
    )


def _untrained(cases: list[Case]) -> list[str]:
    """Named strategies that both sides have."""
    names = (each.after.bots[0] for case in cases for each in case.pair.with_fixed_bots)
    return [name for name in dict.fromkeys(names) if name != "random"]


def _to_settle(unsettled: list[Case], seed: int) -> list[str]:
    needs = [(case, games_to_settle(case)) for case in unsettled]
    told = []
    if soluble := [case for case, games in needs if games]:
        most = max(games or 0 for _, games in needs)
        told.append(
            f"Play both versions with --games {most}. If the difference is as large as it looks, "
            f"that should settle: {named(soluble)}."
        )
    rest = [c for c, games in needs if not games and c.rests_on_training]
    if rest := [case for case in rest if case.new or not case.unedited]:
        strategies = _untrained([case for case in rest if case.edited_in is None])[:1]
        # A report also trains from the seed after its own.
        flags = " or ".join([f"--seed {seed + 2}", *(f"--bots {name}" for name in strategies)])
        told.append(f"Try {flags} to see if other bots agree on: {named(rest)}.")
    return told


def next_steps(cases: list[Case], seed: int, *, same_game: bool, thin: bool) -> list[str]:
    """The most pressing first. `thin` if there were too few games to trust a quiet result."""
    cases = [case for case in cases if case.finding.kind not in OF_THE_BOTS]
    bad, good = ([case for case in cases if case.status in each] for each in (BAD, GOOD))
    left = [case for case in cases if case.status in ("remains", "eased", "uncovered")]
    left.sort(key=lambda case: -case.severity)
    told = ["Edit the rules, or give the second game an option with --set."] * same_game
    if bad:
        told.append(f"Mend what got worse{'' if good else ', or undo the change'}: {named(bad)}.")
    elif good and not thin:
        told.append("Keep the change, and try it at the table.")
    if still := [case for case in left if case.new]:
        told.append(f"Work on what is still there: {named(still)}.")
    if unsure := [case for case in left if not case.new]:
        told.append(f"Watch what shrank, but may not be gone: {named(unsure)}.")
    if not same_game:
        told += _to_settle([case for case in cases if case.status == "unsettled"], seed)
    if thin and not any(map(games_to_settle, cases)):
        told.append(f"Play both versions with --games {ENOUGH} or more, to look for new flaws.")
    return told or ["The bots give no reason to prefer either. Choose at the table."]
