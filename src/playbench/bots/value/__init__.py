"""Looks ahead by a learnt value of positions, or solves the game. It needs an open table."""
