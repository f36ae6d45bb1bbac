"""Card text as runs of plain characters. Typst gets these as data, and never as markup."""

import html
import re
from collections.abc import Callable
from typing import Any

Run = dict[str, Any]

_TAGS = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline"}
# Stars and underscores count only round words, so that 2*3*4 and snake_case stay as they are.
_EMPHASIS = (
    (re.compile(r"\*\*\*(?=\S)([^*]{1,2000})(?<=\S)\*\*\*"), r"<b><i>\1</i></b>"),
    (re.compile(r"\*\*(?=[^\s*])(.{1,2000}?)(?<=\S)\*\*(?!\*)", re.DOTALL), r"<b>\1</b>"),
    (re.compile(r"(?<![\w*])\*(?=\w)([^*\n]{1,2000})(?<=\S)\*(?![\w*])"), r"<i>\1</i>"),
    (re.compile(r"(?<!\w)_(?=\w)([^_\n]{1,2000})(?<=\S)_(?!\w)"), r"<i>\1</i>"),
)
_PARTS = re.compile(r"<(/?)(b|strong|i|em|u)>|\{([\w-]+)\}|:([\w-]+):", re.IGNORECASE)
_LONGEST_WORD = 20


def clean(text: str) -> str:
    """Text without control characters, and with places to break a very long word."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
    return re.sub(rf"[!-~]{{{_LONGEST_WORD}}}(?=[!-~]{{4}})", "\\g<0>\u200b", text)


def runs(text: str, icon: Callable[[str], str | None] = lambda name: None) -> list[Run]:
    """Split text by style. `icon` gives the picture for a name in {braces}, if there is one."""
    text = re.sub(r"\\n|<br ?/?>", "\n", text.replace("<BR>", "\n"))
    for pattern, tags in _EMPHASIS:
        text = pattern.sub(tags, text)
    found: list[Run] = []
    styles: set[str] = set()
    start = 0

    def flush(end: int) -> None:
        if piece := re.sub(
            r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text[start:end]
        ):
            found.append({"text": clean(piece), **dict.fromkeys(sorted(styles), True)})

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
