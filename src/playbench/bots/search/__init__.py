"""The search bot. It is plain Python, and needs no training."""

from playbench.bots.search.bot import SearchBot

__all__ = ["SearchBot"]
