"""Text made fit for Typst, which gets it as data and never as markup."""

import re
import unicodedata

from playbench.sheets.markup import Run

_LONGEST_WORD = 20
_ISOLATE, _END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def clean(text: str) -> str:
    """Text without control characters, and with places to break a very long word."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
    return re.sub(rf"[!-~]{{{_LONGEST_WORD}}}(?=[!-~]{{4}})", "\\g<0>\u200b", text)


def cleaned(runs: list[Run]) -> list[Run]:
    return [run | {"text": clean(run["text"])} if "text" in run else run for run in runs]


def words_of(runs: list[Run]) -> str:
    return "".join(run.get("text", "") for run in runs)


def from_the_right(text: str) -> float:
    """The share of the letters that are of a script such as Hebrew or Arabic."""
    if text.isascii():
        return 0
    ways = [*map(unicodedata.bidirectional, text)]
    right = ways.count("R") + ways.count("AL")
    return right / max(1, right + ways.count("L"))


def isolated(runs: list[Run]) -> list[Run]:
    """Each line runs the way that its first letter does, whatever a template puts round it."""
    lines = [
        run | {"text": run["text"].replace("\n", f"{_END}\n{_ISOLATE}")} if "text" in run else run
        for run in runs
    ]
    return [{"text": _ISOLATE}, *lines, {"text": _END}] if runs else []
