"""Finds holes in a game's rules."""
