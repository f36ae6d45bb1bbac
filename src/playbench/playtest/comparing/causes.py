"""Each finding's status, with its figure and its likely link to the edit."""

from dataclasses import replace
from typing import NamedTuple

from playbench.engine.words import series
from playbench.playtest.comparing import steps
from playbench.playtest.comparing.model import Edit, FindingFigure, FindingStatus, OptionChange
from playbench.playtest.comparing.status import OF_THE_BOTS, Case, check_of, is_hole
from playbench.playtest.kinds import KINDS

MOST_NAMED = 3


class Edited(NamedTuple):
    """What differs between the two playtests."""

    options: list[OptionChange]
    files: list[Edit]
    other_bots: bool  # whether the players differ too

    @property
    def words(self) -> str:
        places = [f"the option {each.name}" for each in self.options]
        places += [each.file for each in self.files]
        if len(places) > MOST_NAMED:
            places[MOST_NAMED - 1 :] = [f"{len(places) - MOST_NAMED + 1} more"]
        told = f"the change to {series(places) or 'the rules'}"
        return told + ", or the change of bots" * self.other_bots

    def touches(self, where: str | None) -> bool:
        source = (where or "").partition(": ")[2].strip()
        lines = (line for file in self.files for line in file.diff if line[:1] in ("+", "-"))
        return bool(source) and any(line[1:].strip() == source for line in lines)


def _itself(case: Case, edited: Edited) -> str:
    """Whether the card, role or choice was edited."""
    subject = case.finding.subject
    if subject is None or case.edited_in is None:
        return ""
    name = f"The {subject.type} {subject.id}"
    if case.edited_in:
        return f"{name} was edited, in {series(case.edited_in)}."
    if any(file.status == "unknown" for file in edited.files):
        return f"{name} was not itself edited, unless in a file that is too large to keep."
    return f"{name} was not itself edited."


def _doubt(case: Case) -> str:
    effect, other = case.effect, case.tables[1]
    if is_hole(case.finding) or not other.games:
        return "The other report has too few games to show that it is absent."
    if effect and effect.habit:
        return "Bots that are trained again often use it differently, so this may be only habit."
    if effect and effect.direction:
        return "Only one report names it, yet the figure moved the other way."
    if effect:
        luck = "the games and of training" if case.rests_on_training else "the games"
        return f"Only one report names it, and the difference could be the luck of {luck}."
    if check_of(other, case.finding.kind).verdict == "not-tested":
        return "Only one report could test it."
    return "Only one report names it, and the two have no figure for it in common."


def _link(case: Case, edited: Edited) -> str:
    if case.status == "remains":
        return "It did not clearly move by 2 points or more." if case.effect else "Both name it."
    if case.status == "unsettled":
        return f"{_doubt(case)} It does not count for or against the change."
    if case.status == "uncovered":
        return "It counts for more now that a worse card is fixed."
    if is_hole(case.finding) and edited.touches(case.finding.where):
        return "The line at fault is one of those that changed."
    if case.edited_in:
        return f"That{', or the change of bots,' * edited.other_bots} is the likely cause."
    if case.effect is None:
        return f"The likely cause is {edited.words}."
    moved = "The figure moved beyond noise"
    moved += " once every kind of bot is counted" * case.effect.pooled
    if case.unedited:
        return f"{moved}, so it is likely a side effect of {edited.words}."
    return f"{moved}, so the likely cause is {edited.words}."


def _cause(case: Case, edited: Edited) -> str:
    if case.finding.kind in OF_THE_BOTS:
        return "This is about the bots, so it does not count for or against the change."
    if case.same_game:
        return "The rules and options are the same in both."
    return f"{_itself(case, edited)} {_link(case, edited)}".strip()


def _figure(case: Case) -> FindingFigure | None:
    effect = case.effect
    if effect is None or effect.old.label != effect.new.label:  # a lead may pass to another seat
        return None
    return FindingFigure(
        label=effect.new.label, bots=effect.bots, before=effect.old, after=effect.new
    )


def _hint(case: Case) -> str | None:
    """For a flaw that the game still has, or may have."""
    if not case.new and case.status != "eased":
        return None
    if case.status == "unsettled" and case.effect and case.effect.habit:
        return None
    kind = KINDS.get(case.finding.kind)
    return case.finding.hint or (kind.hint if kind else None)


def _instead(case: Case) -> str:
    """A finding by other bots must not seem to be set against the same bots' figure."""
    bots = list(dict.fromkeys(case.tables[1].bots))
    differ = case.effect and case.finding.witness and [case.finding.witness] != bots
    unsaid = differ and check_of(case.tables[1], case.finding.kind).verdict != "flawed"
    return case.instead + f" That is with {series(bots)} bots." * bool(unsaid)


def explained(case: Case, edited: Edited) -> FindingStatus:
    old, new = case.old, case.new
    example = new.example if new else None
    shown = replace(case.finding, severity=case.severity, example=example)
    return FindingStatus(
        **{name: value for name, value in vars(shown).items() if name != "hint"},
        hint=_hint(case),
        status=case.status,
        before=old.message if old else _instead(case),
        after=new.message if new else _instead(case),
        edited=None if case.edited_in is None else bool(case.edited_in),
        cause=_cause(case, edited),
        figure=_figure(case),
        games_to_settle=steps.games_to_settle(case),
    )
