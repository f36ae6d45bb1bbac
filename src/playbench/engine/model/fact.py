"""A property that gives way to the designer's attribute of the same name.

So a new one never breaks rules that already use that name.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    fact = property
else:

    class fact:
        def __init__(self, read: Callable[[Any], Any]) -> None:
            self.read = read
            self.__doc__ = read.__doc__

        def __get__(self, holder: object, owner: type | None = None) -> Any:
            return self if holder is None else self.read(holder)
