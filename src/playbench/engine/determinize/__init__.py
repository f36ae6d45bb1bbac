"""Deals that a seat cannot tell from the real one."""
