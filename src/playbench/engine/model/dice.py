"""A pool of like dice, which keep what they show."""

from collections.abc import Iterable, Iterator
from enum import Enum
from math import floor
from typing import Any

from playbench.engine.errors import RulesError
from playbench.engine.model.component import Component

MAX_DICE, MAX_SIDES = 1_000, 1_000


class Dice(Component):
    """So many dice. `faces` is their number of sides, or a list of what is on each side.

    A loop runs over what they show, which is nothing before the first roll.
    """

    __slots__ = ("_count", "_faces")
    _instead = "They keep what they show, so just call roll or reroll."

    def __init__(self, count: int, faces: int | Iterable[Any] = 6) -> None:
        super().__init__()
        if type(count) is not int or not 1 <= count <= MAX_DICE:
            raise RulesError(f"A pool has from 1 to {MAX_DICE:,} dice, not {count!r}.")
        if isinstance(faces, int):
            faces = range(1, min(faces, MAX_SIDES + 1) + 1)
        sides = () if isinstance(faces, str | set) else tuple(faces)
        if not 0 < len(sides) <= MAX_SIDES or not all(
            isinstance(side, int | str | Enum) for side in sides
        ):
            raise RulesError(
                f"A die has from 1 to {MAX_SIDES:,} faces. Give their number, or a list of words "
                'or numbers, as in Dice(3, ["sword", "sword", "shield"]).'
            )
        self._count, self._faces = count, sides
        self.showing: tuple[Any, ...] = ()

    def _throw(self, first: bool) -> Any:
        state = self._playing()
        face = self._faces[floor(state.random() * len(self._faces))]
        if state.watcher:
            if state.loaded_dice:
                face = state.loaded(self._faces)
            state.watcher.threw(self, face, first)
        return face

    def roll(self, count: int | None = None) -> list[Any]:
        """Roll them all, or only so many, and return what they show."""
        count = self._count if count is None else count
        if type(count) is not int or not 0 <= count <= self._count:
            raise RulesError(
                f"This pool has {self._count} dice, so it cannot roll {count!r}. "
                "To roll some again, use reroll."
            )
        self.showing = tuple([self._throw(not at) for at in range(count)])
        return list(self.showing)

    def reroll(self, faces: Iterable[Any]) -> list[Any]:
        """Roll again one die for each of these faces, and return what they all show."""
        left = [faces] if isinstance(faces, int | str | Enum) else list(faces)
        again = []
        for at, face in enumerate(self.showing):
            if face in left:
                left.remove(face)
                again.append(at)
        if left:
            raise RulesError(f"The dice show {list(self.showing)}, so {left[0]!r} is not there.")
        self.showing = tuple(
            self._throw(at == again[0]) if at in again else face
            for at, face in enumerate(self.showing)
        )
        return list(self.showing)

    def count(self, face: object) -> int:
        """How many show this face."""
        return self.showing.count(face)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.showing)

    def __len__(self) -> int:
        return len(self.showing)

    def __repr__(self) -> str:
        return f"<Dice {list(self.showing)}>"
