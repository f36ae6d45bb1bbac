"""A game as one viewer may know it."""
