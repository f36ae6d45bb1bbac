"""Values that cannot change, for what is printed on a card or a board."""

from collections.abc import Hashable
from enum import Enum
from typing import Any, NoReturn

from playbench.engine.errors import RulesError


def _refuse(*_: object, **__: object) -> NoReturn:
    raise RulesError("What is printed on a card or board never changes. Change a copy instead.")


class FrozenList(list[Any]):
    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (list(self),)


class FrozenDict(dict[Any, Any]):
    pop = popitem = clear = update = setdefault = _refuse
    __setitem__ = __delitem__ = __ior__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def freeze(value: Any) -> Any:
    if isinstance(value, list):
        return FrozenList(map(freeze, value))
    if isinstance(value, dict):
        return FrozenDict({key: freeze(each) for key, each in value.items()})
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(freeze, value)) if type(value) is tuple else value


def signature(value: Any) -> Any:
    """A hashable stand-in that is equal only for equal values of the same types."""
    if isinstance(value, list | tuple):
        return (isinstance(value, list), *map(signature, value))
    if isinstance(value, dict):
        return (dict, *((key, signature(each)) for key, each in value.items()))
    if isinstance(value, set):
        return frozenset(value)
    return (type(value), value if isinstance(value, Hashable) else repr(value))


def plain(value: Any) -> Any:
    """A printed value as JSON."""
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return {str(plain(key)): plain(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, list | tuple | range):
        return [plain(each) for each in value]
    describe: object = type(value).__repr__
    if callable(value) or describe is object.__repr__:  # no memory addresses
        return getattr(value, "__name__", type(value).__name__)
    return str(value)
