"""Test a game's rules with scripted dice, decks and answers."""

from playbench.testing.table import Table

__all__ = ["Table"]
