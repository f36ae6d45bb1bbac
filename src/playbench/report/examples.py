"""A rulebook beside its examples: as a page for its author, and as a list of what is left to do."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from pathlib import PurePath

from playbench.engine.words import counted
from playbench.report.rendering import environment, render
from playbench.report.tales import routine, tales
from playbench.testing.examples.model import LABELS, Citation, Example, Examples, Sentence
from playbench.testing.examples.sentences import words_of

Marked = list[tuple[str, bool]]  # parts of a text, and whether each stands out
MOST_LISTED = 100  # sentences of one kind, in the terminal
SHORT_STORY = 24  # lines
IN_SIGHT = 2  # of a sentence's examples. The rest are folded.
_WORST_FIRST = ("failed", "passed", "empty")


@dataclass
class Row:
    """Sentences in a row that have the same examples, and so are told once."""

    number: int
    sentences: list[Sentence]
    examples: list[tuple[Example, int | None]]  # each with the row that has told it, if one has
    changed: list[Citation]


def _marked(text: str, spans: list[tuple[int, int]]) -> Marked:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [(text[a:b], at % 2 == 1) for at, (a, b) in enumerate(pairwise(edges))]


def differing(text: str, other: str) -> Marked:
    """`text`, with the words that `other` lacks."""
    ours, theirs = words_of(text), words_of(other)
    matcher = SequenceMatcher(None, [w.key for w in ours], [w.key for w in theirs], False)
    changes = ((a, b) for tag, a, b, _, _ in matcher.get_opcodes() if tag != "equal" and b > a)
    return _marked(text, [(ours[a].start, ours[b - 1].end) for a, b in changes])


def _places(sentence: Sentence) -> list[int]:
    return list(dict.fromkeys(at for each in sentence.citations for at in each.examples))


def rows(found: Examples) -> Iterator[Row]:
    def alike(sentence: Sentence) -> object:
        apart = sentence.status not in ("shown", "failing", "empty", "not-a-rule")
        apart |= any(each.changed for each in sentence.citations)
        return id(sentence) if apart else (sentence.status, _places(sentence), sentence.note)

    told: dict[int, int] = {}
    for number, (_, group) in enumerate(groupby(found.sentences, alike)):
        sentences = list(group)
        places = _places(sentences[0])
        places.sort(key=lambda at: (_WORST_FIRST.index(found.examples[at].outcome), at in told))
        changed = {each.quote: each for each in sentences[0].citations if each.changed}
        for at in places:  # a short story is told again, unless it is still in sight
            if len(found.examples[at].story) <= SHORT_STORY and told.get(at) != number - 1:
                told.pop(at, None)
        examples = [(found.examples[at], told.get(at)) for at in places]
        yield Row(number, sentences, examples, [*changed.values()])
        told = dict.fromkeys(places[:IN_SIGHT], number) | told


def verdict(found: Examples) -> str:
    shown, rules = found.counts["shown"], found.rules
    verb = "is" if shown == 1 else "are"
    return f"{shown:,} of {counted(rules, 'sentence')} {verb} shown by an example."


def to_html(found: Examples) -> str:
    helpers = {
        "labels": LABELS,
        "marked": _marked,
        "differing": differing,
        "Path": PurePath,
        "in_sight": IN_SIGHT,
        "tales": tales,
        "usual": routine(found.examples),
    }
    every = list(rows(found))
    return render(
        environment(),
        "examples",
        found,
        found.to_json(),
        rows=every,
        verdict=verdict(found),
        **helpers,
    )


def _quoted(text: str) -> str:
    """As it can be pasted into a test."""
    return json.dumps(text, ensure_ascii=False)


def _where(sentence: Sentence) -> str:
    return f"{sentence.file}, line {sentence.line}" if sentence.line else sentence.file


def _cited(sentence: Sentence) -> str:
    after = f", after={_quoted(sentence.cite_after)}" if sentence.cite_after else ""
    return f"{_quoted(sentence.text)}{after}"


def _trouble(found: Examples, at: int) -> Iterator[str]:
    example = found.examples[at]
    yield f"  {example.test} ({example.file}, line {example.line})"
    for sentence in found.sentences:
        if at in _places(sentence):
            yield f"    Cites {_quoted(sentence.text)}"
    yield f"    {example.problem}"
    if failure := example.failure:
        yield f"    {failure.where}: {failure.source}".removesuffix(": ")
        if failure.message not in example.problem and not failure.message.startswith("Assertion"):
            yield f"    {failure.message}"
    if example.remedy:
        yield f"    Try: {example.remedy}"


def _sections(found: Examples) -> Iterator[tuple[str, list[list[str]]]]:
    cited = {at for sentence in found.sentences for at in _places(sentence)}
    outcomes = list(enumerate(each.outcome for each in found.examples))
    yield "Failing", [[*_trouble(found, at)] for at, how in outcomes if how == "failed"]
    yield (
        "Wording changed. Make the code and the test follow the new words, and then quote them",
        [
            [f"  {c.file}, line {c.line}: {_quoted(c.quote)}", f"    Now {_where(s)}: {_cited(s)}"]
            for s in found.sentences
            for c in s.citations
            if c.changed
        ],
    )
    yield (
        "Quotations that belong to no sentence",
        [
            [f"  {c.file}, line {c.line}: {_quoted(c.quote)}", f"    {c.problem}"]
            for c in found.strays
        ],
    )
    empty = [at for at, how in outcomes if how == "empty" and at in cited]
    yield "Tests that show nothing", [[*_trouble(found, at)] for at in empty]
    yield (
        "Partly shown. Quote the whole sentence, or add a test for the rest",
        [
            [
                f"  {_where(s)}: {_cited(s)}",
                f"    Left: {', '.join(_quoted(s.text[a:b]) for a, b in s.uncited)}",
            ]
            for s in found.having("partly")
        ],
    )
    yield (
        "No example. Write a test under @rule(...), or give mere flavour to not_a_rule(...)",
        [[f"  {_where(s)}: {_cited(s)}"] for s in found.having("missing")],
    )
    yield (
        "Set aside as not a rule",
        [[f"  {_where(s)}: {_quoted(s.text)}"] for s in found.having("not-a-rule")],
    )


def summary(found: Examples) -> Iterator[str]:
    """Each line is whole, however narrow the terminal, so that a sentence can be copied."""
    for title, entries in _sections(found):
        if entries:
            yield f"{title}:"
            yield from (line for entry in entries[:MOST_LISTED] for line in entry)
            if len(entries) > MOST_LISTED:
                yield f"  And {len(entries) - MOST_LISTED:,} more. --json lists them all."
            yield ""
    failed = sum(each.outcome == "failed" for each in found.examples)
    if found.examples:
        yield f"{counted(len(found.examples), 'test')} ran, and {failed or 'none'} failed."
    else:
        yield "There are no tests. They go beside rules.py, in a file such as test_rules.py."
    others = [
        f"{LABELS[status]}: {count:,}."
        for status, count in found.counts.items()
        if count and status != "shown"
    ]
    yield " ".join([verdict(found), *others])
