"""A bot that learns any game by playing itself."""
