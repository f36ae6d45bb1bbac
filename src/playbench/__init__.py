"""The rules API: everything that a rules file imports."""

from playbench.engine.api.declarations import Layout, Shape, option, scene, strategy
from playbench.engine.api.game import Game
from playbench.engine.api.options import Choice
from playbench.engine.model.boards import Network, Place
from playbench.engine.model.cards import Card
from playbench.engine.model.dice import Dice
from playbench.engine.model.goods import Bank, Goods
from playbench.engine.model.grids import Grid
from playbench.engine.model.hexes import Hexes
from playbench.engine.model.pieces import Piece
from playbench.engine.model.piles import Deck, Hand, Pile
from playbench.engine.model.player import Player
from playbench.engine.model.question import Question
from playbench.engine.model.secret import Secret
from playbench.engine.model.spaces import Spaces
from playbench.engine.model.supplies import Market, Supply, standard_deck
from playbench.engine.model.tracks import Track
from playbench.sheets.cards import read_cards

__all__ = [
    "Bank",
    "Card",
    "Choice",
    "Deck",
    "Dice",
    "Game",
    "Goods",
    "Grid",
    "Hand",
    "Hexes",
    "Layout",
    "Market",
    "Network",
    "Piece",
    "Pile",
    "Place",
    "Player",
    "Question",
    "Secret",
    "Shape",
    "Spaces",
    "Supply",
    "Track",
    "option",
    "read_cards",
    "scene",
    "standard_deck",
    "strategy",
]
