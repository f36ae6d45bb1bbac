"""What goods and dice share: each is part of one game, and somebody or something holds it."""

from typing import TYPE_CHECKING, Any, ClassVar

from playbench.engine.errors import RulesError
from playbench.engine.model.state import PLAYING, State


class Component:
    """What is in play lies in `__dict__`, where bots read it like any object's attributes."""

    __slots__ = ("__dict__", "_holder", "_name", "_state")

    _instead: ClassVar[str]
    _holder: Any  # a player, a card or a place. None is the table.
    _name: str  # of its attribute, once the game has found it there
    _state: State | None

    def __init__(self) -> None:
        self._holder, self._name, self._state = None, "", PLAYING.get()
        if self._state is not None:
            self._state.loose = True

    if not TYPE_CHECKING:
        # With no __get__, reading the attribute stays a plain lookup.
        def __set__(self, holder, value):
            raise RulesError(f"{type(self).__name__} cannot be replaced. {self._instead}")

    def _join(self, state: State, name: str, holder: object) -> None:
        self._state, self._name, self._holder = state, name, holder

    def _playing(self) -> State:
        state = self._state
        if state is None:
            kind = type(self).__name__
            raise RulesError(f"Declare {kind}(...) on the game or a player, and use it in play.")
        if not self._name:
            state.adopt()
        if not self._name:  # only a local variable holds it
            self._join(state, type(self).__name__.lower(), None)
        return state
