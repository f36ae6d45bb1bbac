"""Turns the totals of a playtest into verdicts, in plain sentences."""
