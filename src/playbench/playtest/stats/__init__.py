"""Estimates, their intervals and tests between them. Nothing here knows any rules."""
