"""Batches of games, and what they show. The names here are public, for scripts and notebooks."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playbench.playtest.api import compare, each_game, load_report, measure, report, sweep, tune

__all__ = ["compare", "each_game", "load_report", "measure", "report", "sweep", "tune"]


def __getattr__(name: str) -> Any:
    # Every worker process imports this package, and most need none of these.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.api"), name)
