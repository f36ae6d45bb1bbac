"""Finds the sections of the manual that have some words."""

import re
import textwrap
from dataclasses import dataclass
from math import log

from playbench.engine.errors import InputError
from playbench.manual.pages import Page, Section, pages

MAX_QUERY = 200  # characters
SHOWN_LINES, LINE_WIDTH = 2, 160


@dataclass(frozen=True)
class Hit:
    place: str  # as `playbench docs` takes it
    heading: str
    lines: list[str]


def search(query: str) -> list[Hit]:
    """The sections with the most of the words, best first. Rare words count for more."""
    words = dict.fromkeys(re.findall(r"\w+", query.casefold()))
    if not words or len(query) > MAX_QUERY:
        raise InputError(f"--search takes a few words, in up to {MAX_QUERY} characters.")
    # A word matches as the start of another, and a plural finds its singular.
    stems = [word.removesuffix("s") if len(word) > 3 else word for word in words]
    patterns = [re.compile(rf"(?<![^\W_]){stem}", re.IGNORECASE) for stem in stems]
    sections = [(page, section) for page in pages().values() for section in page.sections]
    counts = [[len(each.findall(section.text)) for each in patterns] for _, section in sections]
    rarity = [log(1 + len(counts) / (1 + sum(map(bool, n)))) for n in zip(*counts, strict=True)]
    most = max(1, *(sum(map(bool, row)) for row in counts))

    called = re.findall(r"\w+\(", query)  # so that `lay(` finds the method, and not "layout"

    def score(index: int) -> tuple[int, float]:
        heading, text = sections[index][1].heading, sections[index][1].text
        return sum(call in text for call in called), sum(
            weight * (count / (count + 1) + bool(pattern.search(heading)))
            for weight, count, pattern in zip(rarity, counts[index], patterns, strict=True)
        )

    found = [index for index, row in enumerate(counts) if sum(map(bool, row)) == most]
    return [_hit(*sections[index], patterns) for index in sorted(found, key=score, reverse=True)]


def _hit(page: Page, section: Section, patterns: list[re.Pattern[str]]) -> Hit:
    def matches(line: str) -> int:
        return sum(bool(pattern.search(line)) for pattern in patterns)

    lines = [line.strip("| ") for line in page.plain(section.text).splitlines()[1:] if line]
    best = sorted(filter(matches, lines), key=matches, reverse=True)[:SHOWN_LINES] or lines[:1]
    place = page.name if section.level == 1 else f"{page.name}#{section.anchor}"
    return Hit(place, section.heading, [textwrap.shorten(line, LINE_WIDTH) for line in best])
