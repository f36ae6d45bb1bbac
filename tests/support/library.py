"""Every way that a library game can be set up."""

from playbench.engine.loading.files import library
from playbench.engine.loading.loader import load


def versions():
    return [f"{game}@{version}" for game in library() for version in load(game).rules.versions]


def tables():
    """Each version at each player count."""
    return [(name, players) for name in versions() for players in load(name).rules.seats]
