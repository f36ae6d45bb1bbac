"""A report's rulings in words, for the page and the terminal alike."""

from collections import Counter

from playbench.engine.words import counted, series
from playbench.playtest.kinds import KINDS
from playbench.playtest.reporting.model import Effect, Report, Ruled, Switch
from playbench.report import figures

# In the order in which they are told.
VERDICTS = {
    "changes": "Changes a verdict",
    "not-tested": "Not tested",
    "changes-none": "Changes no verdict",
    "no-option": "No option switches it",
}
_CHANGES = {
    "introduced": "New flaw",
    "fixed": "Gone",
    "worsened": "Worse",
    "eased": "Milder",
}


def verdict(ruling: Ruled) -> str:
    """Over all the table sizes."""
    found = {switch.verdict for switch in ruling.switches}
    return next((name for name in VERDICTS if name in found), "no-option")


def ranked(report: Report) -> list[Ruled]:
    return sorted(report.rulings, key=lambda ruling: list(VERDICTS).index(verdict(ruling)))


def answer(ruling: Ruled) -> str:
    return ruling.answer or f"Switched here, by {ruling.setting}."


def summary(report: Report) -> str:
    if report.rulings_error:
        return f"The rulings could not be read. {report.rulings_error}"
    if not report.rulings:
        return ""
    invented = sum(ruling.invented for ruling in report.rulings)
    kinds = (len(report.rulings) - invented, "ruling"), (invented, "invented part")
    counts = Counter(map(verdict, report.rulings))
    told = {
        "changes": ("changes a verdict", "change a verdict"),
        "changes-none": ("changes no verdict", "change no verdict"),
        "not-tested": ("was not tested", "were not tested"),
        "no-option": ("has no option to test it by", "have no option to test them by"),
    }
    parts = [f"{counts[k]} {words[counts[k] > 1]}" for k, words in told.items() if counts[k]]
    has = series([counted(*kind) for kind in kinds if kind[0]])
    doubt = " A finding may come from an untested ruling, and not from the design."
    unsure = report.findings and counts["not-tested"] + counts["no-option"]
    still = " A ruling can move the figures without changing a verdict."
    still *= bool(counts["changes-none"])
    return f"These rules have {has}: {series(parts)}.{still}{doubt if unsure else ''}"


def change(effect: Effect) -> str:
    """As in "New flaw: games do not end."."""
    named = effect.subject and effect.subject.type in ("card", "role", "team")
    subject = f" ({effect.subject.id})" if effect.subject and named else ""
    return f"{_CHANGES[effect.status]}: {effect.title.lower()}{subject}."


def label(effect: Effect) -> str:
    who = f", with {figures.bots(effect.bots)}" if effect.bots else ""
    return f"{effect.after.label}{who}" if effect.after else ""


def figure(effect: Effect) -> str:
    if not (effect.before and effect.after):
        return ""
    both = figures.then(effect.before, effect.after, "{} as it is, and {} the other way.")
    return f"{label(effect)}: {both}"


def played(switch: Switch) -> str:
    if len(switch.games) != 2 or not switch.bots:
        return ""
    usual, switched = switch.games
    told = f"Played by {figures.bots(switch.bots)}: {counted(usual, 'game')} as it is, "
    told += f"and {switched:,} the other way."
    if not switch.held:
        return told + " These games settled no other verdict." * bool(switch.open)
    told += f" {counted(len(switch.held), 'verdict')} stayed the same."
    if questions := [KINDS[kind].question for kind in switch.open if kind in KINDS]:
        told += f" These games could not settle: {' '.join(questions)}"
    return told
