"""Turns what a seat sees, and each of its options, into features."""
