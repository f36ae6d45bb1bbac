"""Matches and reviews, in SQLite."""
