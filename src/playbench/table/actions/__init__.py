"""What a guest can do at a table. Each action holds the table's lock, and may be refused."""

from collections.abc import Awaitable, Callable
from typing import Any

from playbench.table.actions.actor import Reply
from playbench.table.actions.afterwards import Afterwards
from playbench.table.actions.playing import Playing
from playbench.table.actions.reviewing import Reviewing
from playbench.table.actions.seating import Seating


class Actions(Playing, Seating, Afterwards, Reviewing):
    pass


# Each message's type, with the method that takes it. Its shape is the method's annotation.
ACTIONS: dict[str, Callable[[Actions, Any], Awaitable[Reply]]] = {
    name.replace("_", "-"): method
    for part in Actions.__bases__
    for name, method in vars(part).items()
    if not name.startswith("_")
}
