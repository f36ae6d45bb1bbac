"""The rules API: everything that a rules file imports."""

from playbench.engine.boards import Network, Place
from playbench.engine.cards import Card
from playbench.engine.declarations import Layout, Shape, option, scene, strategy
from playbench.engine.game import Game
from playbench.engine.grids import Grid
from playbench.engine.piles import Deck, Hand, Pile
from playbench.engine.player import Player
from playbench.engine.questions import Question
from playbench.engine.secret import Secret
from playbench.engine.tracks import Track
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
