"""A card: a token with a face and a back.

Each distinct face is a small subclass whose class attributes are the fields. So fields read at
full speed, cannot be assigned, win over any helper, and are shared by every checkpoint.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

from playbench.engine.errors import RulesError
from playbench.engine.model.changes import Changing, hold, wipe
from playbench.engine.model.component import Component
from playbench.engine.model.frozen import freeze, plain, signature
from playbench.engine.model.goods import Goods
from playbench.engine.model.visibility import EVERYONE

if TYPE_CHECKING:
    from playbench.engine.model.piles import Pile

# The values that can change, each with its start, or the names of fields that can.
Changes = Mapping[str, object] | Sequence[str]

MAX_FACES = 50_000
TO_CHANGE = 'Say what can change when you add it, as in add(cards, changing={"wounds": 0}).'
_HANDS = frozenset({"hand", "outward"})
_OWN_NAMES = ("name", "place", "owner", "move_to")
_STARTS = (int, float, str, Enum, type(None))


@dataclass(slots=True)
class Label:
    """What a pile is called and whose it is. A card's back is a label too."""

    name: str = ""
    owner: int | None = None
    title: str = ""  # what the log calls it, if that is not its name


class Card:
    """A card with a name and any fields, as in `Card("Knight", cost=3)`."""

    __slots__ = ("_back", "_id", "_now", "_pile", "_seen")

    name: str
    _pile: "Pile | None"
    _back: Label
    _id: int
    _seen: int  # who knows this face, where the card lies now
    _now: dict[str, Any] | None  # the values that have changed
    _fields: ClassVar[dict[str, Any]]
    _starts: ClassVar[dict[str, Any]]  # of the values that can change
    _stands: ClassVar[bool] = False  # whether it is a piece
    _shown: ClassVar[dict[str, Any]]  # the face, as a view gives it
    _order: ClassVar[str]  # sorts faces without regard to where they lie

    def __init__(self, /, name: str, **fields: Any) -> None:
        self._pile = self._now = None
        base: Any = type(self)
        try:
            self.__class__ = _simple_face(base, name, **fields)
        except TypeError:
            self.__class__ = _face(base, name, fields)

    def move_to(self, pile: Any, *, bottom: bool = False) -> None:
        """Put this card on top of a pile, or under it. A piece can also move to a place."""
        source = self._pile
        if source is None:
            raise RulesError(f"{self!r} is in no pile yet. Put it in one with add(), in setup.")
        # Every card that is drawn or played passes here, so the piles' part is done in place.
        try:
            sees = pile._open
        except AttributeError:
            advice = " Use board.lay(card, place), or make it a Piece." * hasattr(pile, "_plan")
            raise RulesError(f"Cards move to a pile, not to {pile!r}.{advice}") from None
        state, cards = source._state, source._cards
        if state.loose and not _HANDS.isdisjoint((source._kind, pile._kind)):
            state.adopt()
            sees = pile._open
        if cards[-1] is self:
            cards.pop()
        else:
            cards.remove(self)
        if source._told and source._kind == "hand":
            source._lose_track(self, EVERYONE if pile._top_up and not bottom else sees)
        if bottom:
            pile._cards.insert(0, self)
        else:
            pile._cards.append(self)
        self._pile = pile
        pile._unlike = False
        self._seen = seen = self._seen | sees
        if seen != sees:
            pile._told = True
        if state.watcher:
            state.watcher.moved([self], source, pile)
        if self._now and pile is not source:
            wipe(self, pile._kind != "pile")
        if source._top_up:
            source._show_top()
        if pile._top_up:
            pile._show_top()

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        fields = "".join(f", {key}={value!r}" for key, value in self._fields.items())
        return f"{'Piece' if self._stands else 'Card'}({self.name!r}{fields})"


_faces: dict[Any, type[Card]] = {}


def _only_slots(card: Card, name: str, value: object) -> None:
    changes = name in card._starts or (card._stands and name == "place")
    if name not in Card.__slots__ and name != "__class__" and not changes:
        raise RulesError(f"A card never changes, so {name} cannot be set. {TO_CHANGE}")
    object.__setattr__(card, name, value)


def _face(
    base: type[Card], name: str, fields: dict[str, Any], starts: dict[str, Any] | None = None
) -> type[Card]:
    key = (base, signature(name), signature(dict(sorted(fields.items()))), signature(starts))
    face = _faces.get(key)
    if face is None:
        if not isinstance(name, str):
            raise RulesError(f"A card's name is text. Write Card(str({name!r})).")
        if hidden := [field for field in fields if field.startswith("_")]:
            raise RulesError(f"A card's field cannot start with an underscore: {hidden[0]}.")
        if live := [field for field, value in fields.items() if isinstance(value, Component)]:
            raise RulesError(f"A card's fields never change, and its {live[0]} would. {TO_CHANGE}")
        fields = {field: freeze(value) for field, value in fields.items()}
        shown = {"type": "card", "name": plain(name), "fields": plain(fields)}
        body = {f: staticmethod(v) if callable(v) else v for f, v in fields.items()}
        body |= {"__slots__": (), "name": name, "_fields": fields, "_shown": shown}
        body["_order"] = repr((name, sorted(shown["fields"].items())))
        body["_starts"] = starts = starts or {}
        body |= {value: Changing(value, start) for value, start in starts.items()}
        if base.__dictoffset__:  # a designer's subclass has a __dict__, which would take writes
            body["__setattr__"] = _only_slots
        if len(_faces) > MAX_FACES:
            _faces.clear()
            _simple_face.cache_clear()
        face = _faces[key] = type(base.__name__, (base,), body)
    return face


@lru_cache(maxsize=None, typed=True)  # typed, because True equals 1
def _simple_face(base: type[Card], name: str, /, **fields: Any) -> type[Card]:
    if any(isinstance(value, tuple) for value in fields.values()):
        raise TypeError("The cache cannot tell (True,) from (1,).")
    return _face(base, name, fields)


def new_card(face: type[Card]) -> Card:
    card = object.__new__(face)
    card._pile = card._now = None
    return card


def let_change(card: Card, changing: Changes) -> None:
    """Give a card that has just been added its changing values. A field's value is its start."""
    if not isinstance(changing, Mapping):
        names = [changing] if isinstance(changing, str) else list(changing)
        if lacking := [name for name in names if name not in card._fields]:
            raise RulesError(
                f"The card {card} has no field {lacking[0]}. Give that value its start, as in "
                f'changing={{"{lacking[0]}": 0}}.'
            )
        changing = dict.fromkeys(names)
    starts = dict(card._starts)
    for name, value in changing.items():
        if not str(name).isidentifier() or name[0] == "_" or name in _OWN_NAMES:
            raise RulesError(f"A card's changing value cannot be called {name!r}.")
        starts[name] = Goods if isinstance(value, Goods) else card._fields.get(name, value)
        if starts[name] is not Goods and not isinstance(starts[name], _STARTS):
            raise RulesError(
                f"A card's {name} starts as a number, text, True, False, None or Goods(), "
                f"not as {starts[name]!r}."
            )
    card.__class__ = _face(type(card).__bases__[0], card.name, card._fields, starts)
    for name, value in changing.items():
        if isinstance(value, Goods) and value:
            hold(card, name, vars(value))


def blank(face: type[Card]) -> type[Card]:
    """What stands in for a face that the viewer has not seen."""
    return _simple_face(face.__bases__[0], "?")
