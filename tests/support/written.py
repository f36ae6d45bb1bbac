"""Small games written inside a test."""

import itertools
import textwrap
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "fixtures" / "examples"
_numbers = itertools.count()


def write(folder, source):
    """A rules file whose first line imports the whole API."""
    file = folder / f"game{next(_numbers)}.py"
    file.write_text("from playbench import *\n" + textwrap.dedent(source).lstrip("\n"), "utf-8")
    return file


def card_game(folder, turn, setup="pass", attributes="", seats=2):
    """Cards A to H in a deck with A on top, a face-up table, and a hand each."""

    def body(code, depth):
        return textwrap.indent(textwrap.dedent(code).strip("\n"), "    " * depth)

    return write(
        folder,
        f"""
class Holder(Player):
    hand = Hand()
class Cards(Game[Holder]):
    seats = {seats}
    table = Pile()
    deck = Deck()
{body(attributes, 1)}
    def setup(self):
        self.deck.add(Card(name, value=ord(name) - 64) for name in "HGFEDCBA")
{body(setup, 2)}
    def turn(self, player):
{body(turn, 2)}
""",
    )
