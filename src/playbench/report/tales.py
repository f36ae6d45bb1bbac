"""Lays out an example's story for a quick reading: what was given, what happened, what held."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from playbench.testing.examples.model import Example, Line

OFTEN = 4  # examples, at the least, before a line of set-up counts as routine
_HEADINGS = {
    **dict.fromkeys(("start", "set"), "Given"),
    **dict.fromkeys(("checked", "refused", "unmet"), "Checked"),
    **dict.fromkeys(("gap", "note"), ""),
    "end": "The end",
    "card": "Cards",
}
_OWN_LINE = ("chose", "blind", "checked", "refused", "unmet", "gap", "note")


@dataclass
class Step:
    heading: str
    paragraphs: list[list[Line]] = field(default_factory=list)  # as a choice and what came of it


@dataclass
class Tale:
    """One game of an example."""

    setting: str
    folded: list[str]
    steps: list[Step] = field(default_factory=list)

    def add(self, line: Line) -> None:
        if line.kind == "turn":
            self.steps.append(Step(line.text))
            return
        last = self.steps[-1].heading if self.steps else None
        if (heading := _HEADINGS.get(line.kind, last or "")) != last:
            self.steps.append(Step(heading))
        paragraphs = self.steps[-1].paragraphs
        if not paragraphs or line.kind in _OWN_LINE or paragraphs[-1][0].kind == "gap":
            paragraphs.append([])
        paragraphs[-1].append(line)


def routine(examples: Sequence[Example]) -> set[str]:
    """Set-up that most examples share says nothing about any one rule."""
    given = ({line.text for line in e.story if line.kind in ("start", "set")} for e in examples)
    times = Counter(text for texts in given for text in texts)
    return {text for text, count in times.items() if count >= OFTEN and 2 * count > len(examples)}


def tales(example: Example, usual: set[str]) -> list[Tale]:
    found: list[Tale] = []
    for line in example.story:
        if line.kind == "game":
            found.append(Tale(line.text, [*line.folded]))
            continue
        found = found or [Tale("", [])]  # a game that could not be set up
        tale = found[-1]
        if line.kind == "legend":
            tale.folded += line.folded
        elif line.text in usual and all(step.heading == "Given" for step in tale.steps):
            tale.folded.append(line.text)
        else:
            tale.add(line)
    return found
