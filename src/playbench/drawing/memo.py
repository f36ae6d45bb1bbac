"""What one match's frames drew last, since most of a table is the same for the next viewer."""

import marshal
from collections.abc import Callable, Hashable
from typing import Any

MAX_PARTS = 2_000
MAX_LETTERS = 1_000_000  # of all the drawings kept


def exactly(value: Any) -> bytes | str:
    """A key for a part of a view. Unlike `==`, it tells True from 1 and 1 from 1.0."""
    try:
        return marshal.dumps(value, 2)  # later versions depend on reference counts
    except ValueError:  # a subclass of a plain type
        return repr(value)


class Memo:
    """Keeps two drawings of each part: as a rule, its owner's and everyone else's.

    A drawing is given only for a key equal to the one that it was made from. A key holds all that
    the drawing depends on, so a viewer gets nothing that their own view would not have drawn.
    """

    def __init__(self) -> None:
        self._parts: dict[Hashable, list[tuple[object, str]]] = {}
        self._letters = 0
        self._setting: object = None

    def suit(self, setting: object) -> None:
        """Forget everything if what all the parts depend on has changed."""
        if setting != self._setting:
            self._setting = setting
            self._forget()

    def _forget(self) -> None:
        self._parts, self._letters = {}, 0

    def recall(self, part: Hashable, key: object, draw: Callable[..., str], *args: Any) -> str:
        kept = self._parts.get(part, ())
        for known, html in kept:
            if known == key:
                return html
        html = draw(*args)
        self._parts[part] = [(key, html), *kept[:1]]
        self._letters += len(html) - sum(len(dropped) for _, dropped in kept[1:])
        if self._letters > MAX_LETTERS or len(self._parts) > MAX_PARTS:
            self._forget()
        return html
