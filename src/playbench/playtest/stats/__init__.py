"""Estimates and their intervals. Nothing here knows about games."""
