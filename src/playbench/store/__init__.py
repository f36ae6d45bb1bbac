"""Matches, reviews and flags, kept in one SQLite file."""
