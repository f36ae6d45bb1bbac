"""Batches of games, and what they show. The names here are public, for scripts and notebooks."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playbench.playtest.api import each_game, measure, report
    from playbench.playtest.reporting.results import load_report
    from playbench.playtest.what_if import compare, sweep, tune

__all__ = ["compare", "each_game", "load_report", "measure", "report", "sweep", "tune"]
_MODULES = {
    "load_report": "reporting.results",
    "compare": "what_if",
    "sweep": "what_if",
    "tune": "what_if",
}


def __getattr__(name: str) -> Any:
    # Every worker process imports this package, and most need none of these.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = _MODULES.get(name, "api")
    return getattr(importlib.import_module(f"{__name__}.{module}"), name)
