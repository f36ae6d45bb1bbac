"""A game whose files are found in every way but by a plain name."""

import pytest

RULES = """
from pathlib import Path
from lib.numbers import GOAL
from playbench import Deck, Game, read_cards

BONUS = int((Path(__file__).parent / "data" / "bonus.cfg").read_text())

class Scattered(Game):
    deck = Deck()

    def setup(self):
        self.deck.add(read_cards(Path("data") / "cards.csv") + read_cards("linked.csv"))

    def turn(self, player):
        self.ask(player, "Go on?", ["yes", "sure"])
        player.score += BONUS + sum(card.value for card in self.deck)
        if self.round == 3:
            player.score += read_cards(Path("data") / "late.csv")[0].value
        if player.score > GOAL:
            self.end(player)
"""
FILES = {
    "game/rules.py": RULES,
    "game/lib/numbers.py": "GOAL = 50",
    "game/data/cards.csv": "name,value\nAnt,3\n",
    "game/data/late.csv": "name,value\nBee,1\n",
    "game/data/bonus.cfg": "1",
    "elsewhere/linked.csv": "name,value\nCat,1\n",
}


def scattered(parent):
    for name, text in FILES.items():
        (parent / name).parent.mkdir(parents=True, exist_ok=True)
        (parent / name).write_text(text)
    try:
        (parent / "game" / "linked.csv").symlink_to(parent / "elsewhere" / "linked.csv")
    except OSError:
        pytest.skip("this account may not make links")
    return parent / "game"
