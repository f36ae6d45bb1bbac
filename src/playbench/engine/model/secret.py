"""A hidden value that is not a card."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from playbench.engine.errors import RulesError

if TYPE_CHECKING:
    from playbench.engine.model.state import State

T = TypeVar("T")
Hint = TypeVar("Hint")

UNKNOWN: Any = object()


class Secret(Generic[T]):
    """One of several values. Make one with `self.secret`, `ask_secretly` or `hide`."""

    __slots__ = ("_id", "_pool", "_seen", "_state", "_value")

    _id: int
    _value: T
    _pool: tuple[T, ...]  # what it could be, for all that the others know
    _seen: int
    _state: "State"

    def __init__(self) -> None:
        raise RulesError("Make a secret with self.secret(...) or self.ask_secretly(...).")

    @property
    def value(self) -> T:
        if self._value is UNKNOWN:
            raise RulesError("This seat has not seen that secret. Test its `known` first.")
        return self._value

    @property
    def known(self) -> bool:
        """In a strategy or a scene, whether its viewer has seen the value."""
        return self._value is not UNKNOWN

    def hint(self, about: Callable[[T], Hint]) -> Hint:
        """Tell everyone `about(value)`, and return it. Bots rule out what no longer fits."""
        told = about(self.value)
        self._pool = tuple(each for each in self._pool if about(each) == told)
        if self._state.watcher:
            self._state.watcher.hinted(self, told)
        return told

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return "a secret"


def make_secret(
    state: "State", value: T, pool: list[T], seen: int, heard: bool = True
) -> Secret[T]:
    secret: Secret[T] = Secret.__new__(Secret)
    secret._id, secret._value, secret._pool = state.secrets, value, tuple(pool)
    secret._seen, secret._state = seen, state
    state.secrets += 1
    if heard and state.watcher:
        state.watcher.hid(secret)
    return secret
