"""Judgements that need every task's games: unfinished games, stalling, and lines that never ran."""

from collections.abc import Mapping, Sequence

from playbench.engine.loading.failure import Failure
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.model.frozen import plain
from playbench.playtest.check.endings import STALL_HINT
from playbench.playtest.check.parts import Part
from playbench.playtest.check.source import Source, Statement, is_text
from playbench.playtest.kinds import UNREACHED
from playbench.playtest.measuring.holes import Example, Frequency, Hole
from playbench.playtest.stats.intervals import wilson

OFTEN = 0.03  # the least share of games, at the low end of its interval, that counts as stalling
MAX_SETTINGS = 16


def drop_rare_stalls(parts: Sequence[Part], totals: Sequence[Part]) -> None:
    """A bot that learnt for a few seconds may dither now and then. That is not the rules' fault."""
    for total in totals:
        for key, hole in total.holes.items():
            if key[-1] == "stall" and wilson(hole.count, total.games)[0] < OFTEN:
                for part in parts:
                    if (part.players, part.bots) == (total.players, total.bots):
                        part.holes.pop(key, None)


def unfinished(
    variant: Variant, totals: Sequence[Part], outcomes: Mapping[int, str]
) -> tuple[list[Part], list[str]]:
    """Holes and notes for the games at one table size that reached the turn limit."""
    random = next((part for part in totals if set(part.bots) == {"random"}), None)
    if random is None:
        return [], []
    hook, limit = Source(variant.rules.modules).hook("turn"), max(part.limit for part in totals)
    where = (hook.file, hook.line) if hook else (variant.rules.file, None)
    parts, notes = list[Part](), list[str]()

    def add(total: Part, tag: str, message: str, hint: str, number: int) -> None:
        parts.append(Part("play", total.players, total.bots))
        example, count = Example(limit, number), len(total.unfinished)
        parts[-1].add(Hole(Failure.at("never-ends", message, *where), hint, example, count), tag)

    trained = [part for part in totals if "trained" in part.bots and part.games]
    # Where only aimless play fails to end, the game is long, not broken.
    aimless = 2 * len(random.unfinished) > random.games and any(
        part.games >= 5 and not part.unfinished and not part.holes
        for part in totals
        if part is not random
    )
    frozen = [number for number, outcome in outcomes.items() if outcome == "frozen"]
    wandering = [number for number, outcome in outcomes.items() if outcome == "wandering"]
    if frozen or (wandering and not aimless):
        message = f"The game is still going after {limit:,} turns, and playing on does not end it."
        if frozen:
            message += " It is stuck in the same few positions."
        hint = "Look at the end of the example: add an ending for that position, or a way out."
        add(random, "stuck", message, hint, min(frozen or wandering))
        return parts, notes
    if random.unfinished:
        low, high = wilson(len(random.unfinished), random.games)
        notes.append(
            f"At a table of {variant.players}, {len(random.unfinished):,} of {random.games:,} "
            f"random games ({low:.1%}-{high:.1%}) passed {limit:,} turns. They look long rather "
            "than endless."
        )
    for part in trained:
        chance = wilson(len(random.unfinished), random.games)[1]
        if (
            len(part.unfinished) > 2
            and wilson(len(part.unfinished), part.games)[0] > chance + OFTEN
        ):
            message = (
                f"Bots that play to win stall: their games are still going after {limit:,} turns, "
                "though random games end."
            )
            add(part, "stall", message, STALL_HINT, min(part.unfinished))
    return parts, notes


def other_settings(variant: Variant, checked: Sequence[int]) -> list[Variant]:
    """The table sizes, versions and option values that a line may have been written for."""
    rules, options = variant.rules, plain(variant.options)
    seats = [players for players in rules.seats if players not in checked]
    players = checked[len(checked) // 2]
    others = [vary(rules, name, players) for name in rules.versions if name != variant.version]
    others += [vary(rules, variant.version, count, options) for count in seats[:2] + seats[2:][-1:]]
    for name, option in rules.options.items():
        choices = option.choices or ()
        for value in choices if len(choices) <= 4 else (choices[0], choices[-1]):
            if value != variant.options[name] and name != "max_turns":
                others.append(vary(rules, variant.version, players, options | {name: value}))
    return others[:MAX_SETTINGS]


def unreached(run: Sequence[Statement], games: int) -> Hole:
    first, last = run[0], run[-1].node.end_lineno or run[-1].line
    lines = "This line" if last == first.line else f"Lines {first.line} to {last}"
    message = f"{lines} never ran."
    if first.function and first.node is next(s for s in first.function.body if not is_text(s)):
        message = f"{lines} never ran: nothing called {first.function.name}."
    hint = "It may be a rare case, or its condition may never hold."
    failure = Failure.at(UNREACHED, message, first.file, first.line)
    return Hole(failure, hint, frequency=Frequency(0, games, None, None))
