"""The rules API: everything that a rules file imports."""

from playbench.engine.api.declarations import Layout, Shape, option, scene, strategy
from playbench.engine.api.game import Game
from playbench.engine.model.boards import Network, Place
from playbench.engine.model.cards import Card
from playbench.engine.model.grids import Grid
from playbench.engine.model.piles import Deck, Hand, Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Question
from playbench.engine.model.secret import Secret
from playbench.engine.model.tracks import Track
from playbench.sheets.cards import read_cards

__all__ = [
    "Card",
    "Deck",
    "Game",
    "Grid",
    "Hand",
    "Layout",
    "Network",
    "Pile",
    "Place",
    "Player",
    "Question",
    "Secret",
    "Shape",
    "Track",
    "option",
    "read_cards",
    "scene",
    "strategy",
]
