"""The bot that needs nothing from the designer: the best of three learners."""
