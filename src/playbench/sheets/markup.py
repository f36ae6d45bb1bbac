"""Card text as runs of plain characters, for the table and for print. It is never run as code."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from playbench.sheets import header
from playbench.sheets.roles import is_picture

Run = dict[str, Any]

_TAGS = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}
_TAGS |= {"u": "underline", "s": "struck"}
# Stars and underscores count only round words, so that 2*3*4 and snake_case stay as they are.
_EMPHASIS = (
    (re.compile(r"\*\*\*(?=\S)([^*]{1,2000})(?<=\S)\*\*\*"), r"<b><i>\1</i></b>"),
    (re.compile(r"\*\*(?=[^\s*])(.{1,2000}?)(?<=\S)\*\*(?!\*)", re.DOTALL), r"<b>\1</b>"),
    (re.compile(r"(?<![\w*])\*(?=\w)([^*\n]{1,2000})(?<=\S)\*(?![\w*])"), r"<i>\1</i>"),
    (re.compile(r"(?<!\w)_(?=\w)([^_\n]{1,2000})(?<=\S)_(?!\w)"), r"<i>\1</i>"),
)
_BREAK = re.compile(r"\\n|(?i:<br ?/?>)")
_PARTS = re.compile(
    r"<(/?)(b|strong|i|em|u|s)>|\{([\w+-][\w ./+-]{0,80})\}|(?<!\d):([\w-]{1,80}):", re.IGNORECASE
)
_CELL = re.compile(r"\{\{ *([^{}\n]{1,80}?) *\}\}")
# What other card makers use for their icons, breaks and styles.
_FOREIGN = re.compile(
    r"\{\{[^{}\n]{1,80}\}\}|[@$#%]?\{[^{}\n]{1,80}\}|\[\[[^\[\]\n]{1,40}\]\]|[@$#]\[[^\[\]\n]{1,40}\]"
    r"|\[/?[^\W\d][\w:=#+-]{0,30}\]|</?[a-zA-Z][\w:-]{0,20}(?:[ =][^<>\n]{0,80})?/?>"
    r"|%n(?![a-z]|%(?!n))|%[a-zA-Z]\w{0,30}%|\$[a-zA-Z]\w{0,30}\$|\\\d{1,3}\\|\\[a-zA-Z]|~~"
)


class Tokens:
    """The designer's own markup, and what each stands for."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self._meanings = [
            (token, f"{{{meaning}}}" if is_picture(meaning) else meaning)
            for token, meaning in sorted(meanings.items(), key=lambda pair: -len(pair[0]))
        ]
        self._meanings.sort(key=lambda pair: _is_family(*pair))
        self._pattern = re.compile("|".join(f"({_pattern(*pair)})" for pair in self._meanings))

    def _meaning(self, found: re.Match[str]) -> str:
        token, meaning = self._meanings[(found.lastindex or 1) - 1]
        if not _is_family(token, meaning):
            return meaning
        start, end = token.split("*")
        return meaning.replace("*", found[0][len(start) : -len(end)])

    def expand(self, text: str, cells: Mapping[str, str]) -> str:
        """`cells` are the card's own, which {{ name }} and the like stand for."""
        if self._meanings:
            text = self._pattern.sub(self._meaning, text)
        return _CELL.sub(lambda found: cells.get(header.key(found[1]), found[0]), text)

    def keeps(self, typed: str) -> bool:
        """Whether the designer has said that this stands for itself."""
        return (typed, typed) in self._meanings

    def unknown(self, text: str, cells: Mapping[str, str]) -> list[str]:
        """What looks like markup, and would be printed as it was typed."""
        if self._meanings:
            text = self._pattern.sub(" ", text)
        text = _CELL.sub(lambda found: " " if header.key(found[1]) in cells else found[0], text)
        found = _FOREIGN.findall(_BREAK.sub(" ", text))
        return [each for each in found if not _PARTS.fullmatch(each)]


def _is_family(token: str, meaning: str) -> bool:
    """As in "@[*]" = "{*}", where the star is any name."""
    return token.count("*") == 1 and token.strip("*") == token and "*" in meaning


def _pattern(token: str, meaning: str) -> str:
    if _is_family(token, meaning):
        start, end = map(re.escape, token.split("*"))
        return rf"{start}[\w+-][\w ./+-]{{0,60}}?{end}"
    return rf"\b{token}\b" if token.isascii() and token.isalnum() else re.escape(token)


def icons(text: str) -> Iterator[tuple[str, str]]:
    """Each icon that a text asks for, as it was typed and by its name."""
    for part in _PARTS.finditer(_CELL.sub(" ", text)):
        if part[3] or (part[4] and part[4][0].isalpha()):
            yield part[0], part[3] or part[4]


def runs(text: str, icon: Callable[[str], str | None] = lambda name: None) -> list[Run]:
    """Split text by style. `icon` gives the picture for a name in {braces}, if there is one."""
    text = _BREAK.sub("\n", text)
    for pattern, tags in _EMPHASIS:
        text = pattern.sub(tags, text)
    found: list[Run] = []
    styles: set[str] = set()
    start = 0

    def flush(end: int) -> None:
        if piece := re.sub(
            r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text[start:end]
        ):
            found.append({"text": piece, **dict.fromkeys(sorted(styles), True)})

    for part in _PARTS.finditer(text):
        if part[2]:
            flush(part.start())
            (styles.discard if part[1] else styles.add)(_TAGS[part[2].lower()])
        elif picture := icon(part[3] or part[4]):
            flush(part.start())
            found.append({"icon": picture})
        else:
            continue
        start = part.end()
    flush(len(text))
    return found


def plain(text: str) -> str:
    return "".join(run["text"] for run in runs(text))
