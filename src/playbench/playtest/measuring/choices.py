"""Which options were offered in one game, and which were taken."""

from collections import Counter
from enum import Enum
from typing import Any

from playbench.engine.inspect import MAX_NAME, Site, holder_of, identifies, pile_of, plan_of, sides
from playbench.engine.model.boards import Place
from playbench.engine.model.cards import Card
from playbench.engine.model.question import Decision
from playbench.engine.model.state import State
from playbench.engine.model.visibility import eye
from playbench.playtest.measuring.outcomes import MAX_NUMBER
from playbench.playtest.measuring.tally import Choice, Tally

MAX_LABELS = 60  # a question with more is a matter of degree, not a menu
MAX_SPACES = 16  # a board with more is a map, and not a set of actions


def _label(option: Any, eyes: int) -> tuple[str, str] | None:
    """Players and places on a map have none, since their worth depends on the moment."""
    if type(option) is Place:
        plan = plan_of(option)[0]
        few = option.kind == "space" and len(plan["places"]) <= MAX_SPACES
        actions = plan["kind"] == "spaces" or (few and plan["kind"] != "hexes")
        return ("space", option.name) if actions else None
    if isinstance(option, Enum):
        return "word", option.name
    if isinstance(option, str):
        return "word", option[:MAX_NAME]
    if isinstance(option, Card):
        return ("card", option.name) if identifies(option, eyes) else None
    if isinstance(option, bool):
        return "word", "yes" if option else "no"
    if option is None:
        return "word", "none"
    if isinstance(option, int | float):
        return "number", str(option)
    if isinstance(option, tuple):  # such as ("attack", rival), which counts as "attack"
        found = [label for member in option if (label := _label(member, eyes))]
        words = [label for label in found if label[0] == "word"]
        if words or len(found) == 1:
            return (words or found)[0]
    return None


def is_ware(option: Any) -> bool:
    if isinstance(option, Card):
        return pile_of(option) is not None and holder_of(option) is None
    return type(option) is Place


def choices_in(question: Decision) -> list[Choice | None]:
    """What each option counts as."""
    site, eyes = question.site, eye(question.seat)
    labels = (_label(option, eyes) for option in question.options)
    return [label and Choice(site, *label) for label in labels]


class Choices:
    def __init__(self) -> None:
        self.offered: Counter[Choice] = Counter()
        self.taken: Counter[Choice] = Counter()
        self.by_chance: dict[Choice, float] = {}
        self.forced: list[Choice] = []  # each was at some time the only option
        self.prompts: dict[Site, str] = {}
        self.first_offered: dict[Choice, int] = {}  # the turn
        self.first_taken: dict[Choice, int] = {}
        self.wares: dict[Choice, None] = {}
        self.buys: list[tuple[Choice, int, int]] = []  # each with its turn, and the points it gave
        self.buying: dict[int, tuple[Choice, int, int]] = {}  # by seat, with the score before
        self.said: dict[tuple[Site, int], str] = {}  # each seat's last answer at each site

    def settle(self, state: State, seat: int | None = None) -> None:
        """What a seat took has had its effect by its next question, or the next turn."""
        for each in [each for each in self.buying if seat in (None, each)]:
            choice, turn, score = self.buying.pop(each)
            gain = max(-MAX_NUMBER, min(MAX_NUMBER, state.players[each].score - score))
            self.buys.append((choice, turn, gain))

    def answer(self, question: Decision, index: int) -> None:
        options = question.options
        if self.buying:
            self.settle(question.state, question.seat)
        if type(options[0]) is Place and type(options[-1]) is Place and not _label(options[0], 0):
            return
        listed = choices_in(question)
        copies = Counter(listed)
        if not 1 < len(copies) <= MAX_LABELS:
            return
        self.prompts.setdefault(question.site, question.prompt)
        for choice, count in copies.items():
            if choice:
                if choice not in self.first_offered and is_ware(options[listed.index(choice)]):
                    self.wares[choice] = None
                self.first_offered.setdefault(choice, question.state.turn)
                self.offered[choice] += 1
                self.by_chance[choice] = self.by_chance.get(choice, 0) + count / len(listed)
        if taken := listed[index]:
            self.first_taken.setdefault(taken, question.state.turn)
            self.taken[taken] += 1
            state, seat = question.state, question.seat
            self.said[question.site, seat] = taken.label
            if taken in self.wares:
                self.buying[seat] = taken, state.turn, state.players[seat].score

    def only_option(self, question: Decision) -> None:
        if isinstance(question.options[0], Card | Place):
            return
        if (choice := choices_in(question)[0]) and choice not in self.forced:
            self.forced.append(choice)

    def count(self, tally: Tally, state: State) -> None:
        # What was taken last is left out, since the final scoring would be put down to it.
        for choice in self.wares:
            tally.wares.note(choice, True)
        for choice, turn, gain in self.buys:
            tally.add(tally.scores, choice, gain)
            tally.add(tally.when, choice, turn / max(1, state.turn))
        roles = sides(state, "role")
        for (site, seat), label in self.said.items() if any(roles) else ():
            tally.add(tally.gives_role, site, label == roles[seat])
        for choice in self.forced:
            tally.add(tally.forced, choice, 1)
        for choice, offers in self.offered.items():
            tally.add(tally.taken, choice, self.taken[choice], offers)
            tally.add(tally.taken_by_chance, choice, self.by_chance[choice], offers)
            tally.first_offered.note(choice, (tally.number, self.first_offered[choice]))
        for choice, turn in self.first_taken.items():
            tally.first_taken.note(choice, (tally.number, turn))
        for site, prompt in self.prompts.items():
            tally.prompts.note(site, prompt[:MAX_NAME])
