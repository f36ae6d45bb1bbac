"""What a game's class declares besides its opening state."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from playbench.engine.errors import RulesError

if TYPE_CHECKING:
    from playbench.engine.model.player import Player

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., Any])


@dataclass(frozen=True)
class Option:
    default: Any
    help: str
    choices: Sequence[Any] | None


def option(default: T, help: str = "", choices: Iterable[T] | None = None) -> T:
    """A value that the designer can vary, with `--set` or in a version."""
    if default is not None and not isinstance(default, str | int | float | Enum):
        raise RulesError(f"An option is a number, text, True, False or an enum, not {default!r}.")
    if isinstance(choices, str | set | frozenset):
        raise RulesError("Give an option's choices as a list or a range.")
    listed: Any = choices if choices is None or isinstance(choices, range) else tuple(choices)
    if listed is None and isinstance(default, bool | Enum):
        listed = (False, True) if isinstance(default, bool) else tuple(type(default))
    if listed is not None and default not in listed:
        raise RulesError(f"The default {default!r} is not among this option's choices.")
    return cast(T, Option(default, help, listed))


def strategy(method: Method) -> Method:
    """Make `method(self, player, question)` a bot. It gets the game as that seat sees it.

    Return one of `question.options`, or nothing to leave the question to another bot.
    """
    vars(method)["_playbench_strategy"] = True
    return method


def scene(width: float, height: float) -> Callable[[Method], Method]:
    """Make a method that returns shapes a picture on the table. It sees what the viewer sees."""

    def mark(method: Method) -> Method:
        vars(method)["_playbench_scene"] = (width, height)
        return method

    return mark


@dataclass(frozen=True)
class Shape:
    """Part of a scene, centred on x and y, which run right and down.

    A line runs along its `path`. Any other shape travels its `path` before it comes to rest.
    """

    kind: Literal["box", "disc", "die", "line", "text"]
    x: float = 0
    y: float = 0
    width: float = 0
    height: float | None = None  # the width, unless given
    _: KW_ONLY
    angle: float = 0  # degrees, clockwise
    colour: "str | Player | None" = None
    text: str = ""
    path: Sequence[tuple[float, float]] = ()
    option: object = None  # the answer that a click on it gives


class Layout:
    """A hint for the table: rows of attribute names, those not to draw, and the score's name.

    `labels` gives the words that players see in place of an attribute's name.
    """

    def __init__(
        self,
        *rows: str,
        hide: str = "",
        score: str = "score",
        labels: Mapping[str, str] | None = None,
    ) -> None:
        labels = {} if labels is None else labels
        if not isinstance(labels, Mapping) or not all(
            isinstance(each, str) and each.strip() for pair in labels.items() for each in pair
        ):
            raise RulesError('Give each label as text, as in labels={"hp": "hit points"}.')
        self._labels = dict(labels)
        self.rows = [row.split() for row in rows]
        self.hide = hide.split()
        self.score = labels.get("score", score)
        self._hidden: dict[str, list[str]] = {"card": [], "player": [], "game": []}
        for word in self.hide:
            whose, _, name = word.rpartition(".")
            if whose not in self._hidden:  # a plain name hides all that are called so
                whose, name = "", word
            for each in [whose] if whose else self._hidden:
                self._hidden[each].append(name)


def hidden_by(layout: Layout | None, whose: Literal["card", "player", "game"]) -> list[str]:
    """The hidden fields of cards and spaces, or attributes of the players, or those of the game."""
    return layout._hidden[whose] if layout else []


def label_of(layout: Layout | None, name: str) -> str:
    """What players see for an attribute. "shelves 2", a part of one, takes the whole one's."""
    if not (layout and layout._labels):
        return name
    whole, space, part = name.partition(" ")
    return layout._labels.get(whole, whole) + space + part
