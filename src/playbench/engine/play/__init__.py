"""Ways to play a game: with bots, one answer at a time, or from a record."""
