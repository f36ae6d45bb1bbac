"""A card: a token with a face and a back.

Each distinct face is a small subclass whose class attributes are the fields. So fields read at
full speed, cannot be assigned, win over any helper, and are shared by every checkpoint.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

from playbench.engine.errors import RulesError
from playbench.engine.model.frozen import freeze, plain, signature
from playbench.engine.model.visibility import EVERYONE

if TYPE_CHECKING:
    from playbench.engine.model.piles import Pile

MAX_FACES = 50_000


@dataclass(slots=True)
class Label:
    """What a pile is called and whose it is. A card's back is a label too."""

    name: str = ""
    owner: int | None = None


class Card:
    """A card with a name and any fields, as in `Card("Knight", cost=3)`."""

    __slots__ = ("_back", "_id", "_pile", "_seen")

    name: str
    _pile: "Pile | None"
    _back: Label
    _id: int
    _seen: int  # who knows this face, where the card lies now
    _fields: ClassVar[dict[str, Any]]
    _shown: ClassVar[dict[str, Any]]  # the face, as a view gives it
    _order: ClassVar[str]  # sorts faces without regard to where they lie

    def __init__(self, /, name: str, **fields: Any) -> None:
        self._pile = None
        base: Any = type(self)
        try:
            self.__class__ = _simple_face(base, name, **fields)
        except TypeError:
            self.__class__ = _face(base, name, fields)

    def move_to(self, pile: "Pile", *, bottom: bool = False) -> None:
        """Put this card on top of a pile, or under it."""
        source = self._pile
        if source is None:
            raise RulesError(f"{self!r} is in no pile yet. Put it in one with add(), in setup.")
        # Every card that is drawn or played passes here, so the piles' part is done in place.
        try:
            sees = pile._open
        except AttributeError:
            raise RulesError(f"Cards move to a pile, not to {pile!r}.") from None
        state, cards = source._state, source._cards
        if state.loose and "hand" in (source._kind, pile._kind):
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
        if source._top_up:
            source._show_top()
        if pile._top_up:
            pile._show_top()

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Any: ...

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        fields = "".join(f", {key}={value!r}" for key, value in self._fields.items())
        return f"Card({self.name!r}{fields})"


_faces: dict[Any, type[Card]] = {}


def _only_slots(card: Card, name: str, value: object) -> None:
    if name not in Card.__slots__ and name != "__class__":
        raise RulesError(f"A card never changes, so {name} cannot be set. Give it as a field.")
    object.__setattr__(card, name, value)


def _face(base: type[Card], name: str, fields: dict[str, Any]) -> type[Card]:
    key = (base, signature(name), signature(dict(sorted(fields.items()))))
    face = _faces.get(key)
    if face is None:
        if not isinstance(name, str):
            raise RulesError(f"A card's name is text. Write Card(str({name!r})).")
        if hidden := [field for field in fields if field.startswith("_")]:
            raise RulesError(f"A card's field cannot start with an underscore: {hidden[0]}.")
        fields = {field: freeze(value) for field, value in fields.items()}
        shown = {"type": "card", "name": plain(name), "fields": plain(fields)}
        body = {f: staticmethod(v) if callable(v) else v for f, v in fields.items()}
        body |= {"__slots__": (), "name": name, "_fields": fields, "_shown": shown}
        body["_order"] = repr((name, sorted(shown["fields"].items())))
        if base is not Card:  # a designer's subclass has a __dict__, which would take writes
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
    card._pile = None
    return card


def blank(face: type[Card]) -> type[Card]:
    """What stands in for a face that the viewer has not seen."""
    return _simple_face(face.__bases__[0], "?")
