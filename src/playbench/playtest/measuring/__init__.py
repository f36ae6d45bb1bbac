"""Watches games and keeps running totals of what happened in them."""
