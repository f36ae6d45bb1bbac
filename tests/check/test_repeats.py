"""Chance and state from outside the engine."""

import pytest
from support.planted import card_game, checked, found, plant, race

OUTSIDE = {
    "random": race(
        "-step += random.randint(0, 1)  # here\n+step += self.roll(2) - 1", top="import random"
    ),
    "random under another name, with a rare effect": race(
        "-step += luck() < 0.00001  # here\n+step += self.uniform() < 0.00001",
        top="from random import random as luck",
    ),
    "numpy": race(
        "-step += int(np.random.rand() < 0.5)  # here\n+step += int(np.floor(0.5))",
        top="import numpy as np",
    ),
    "a generator of its own": race(
        "-step += DICE.randint(0, 1)  # here\n+step += BOARD[player.score]",
        top="""
        import random
        -from random import Random
        DICE = random.Random(1)
        BOARD = [DICE.randint(0, 1) for _ in range(12)]
        """,
    ),
    "a shuffle as the rules load": race(
        "step += BOARD[player.score]",
        top="""
        import random
        BOARD = list(range(12))
        -random.shuffle(BOARD)  # here
        +random.Random(7).shuffle(BOARD)
        """,
    ),
    "the clock": race(
        "-step += hash(str(time.time_ns())) % 2  # here\n+print(time.time())", top="import time"
    ),
    "a global counter": race(
        """
        -global turns
        -turns += 1  # here
        -step += turns % 7 == 0
        +self.memo += 1
        +step += self.memo % 7 == 0
        """,
        top="turns = 0",
    ),
    "a global that setup resets": race(
        "-SEEN.append(step)  # here\n-step += len(SEEN) % 2\n+step += len(SEEN)",
        top="SEEN = []",
        fields="def setup(self):\n    SEEN.clear()",
    ),
    "a class attribute changed through the class": race(
        "-Race.memo += 1  # here\n-step += Race.memo % 7\n+self.memo += 1"
    ),
    "a list changed through type(self)": race(
        """
        -type(self).past.append(step)  # here
        -self.memo = len(type(self).past)
        +self.past.append(step)
        """,
        fields="past = []",
    ),
    "a module's list kept as an attribute": race(
        "self.bag.append(step)",
        top="BAG = []",
        fields="""
        def setup(self):
        -    self.bag = BAG  # here
        +    self.bag = list(BAG)
        """,
    ),
    "a default argument": race(
        "self.memo = count(step)",
        top="""
        -def count(step, past=[]):
        +def count(step):
        +    past = []
            past.append(step)  # here
            return len(past)
        """,
    ),
    "an iterator, beside a harmless cache": race(
        """
        if step not in CACHE:
            CACHE[step] = step * step
        -self.memo = next(TICKETS)  # here
        +self.memo = CACHE[step]
        """,
        top="import itertools\nCACHE = {}\nTICKETS = itertools.count()",
    ),
    "a function that remembers its game": race(
        """
        self.memo += 1
        -step += self.bonus()
        +step += self.memo % 2
        """,
        fields="""
        -def setup(self):
        -    self.bonus = lambda: self.memo % 2  # here
        """,
    ),
    "a generator kept between turns": race(
        "-step += next(self.winds)\n+step += self.winds.pop()",
        fields="""
        def setup(self):
        -    self.winds = (n % 2 for n in range(99))  # here
        +    self.winds = [n % 2 for n in range(99)]
        """,
    ),
    "the order of a set of cards": card_game("""
        -max(set(self.deck), key=lambda card: card.suit).move_to(self.table)  # here
        +max(list(self.deck), key=lambda card: card.suit).move_to(self.table)
        """),
}

WORDS = race(
    """
    colours = {"red", "green", "blue", "black", "white"}
    -self.ask(player, "Which?", list(colours))  # here
    +self.ask(player, "Which?", sorted(colours))
    """
)


@pytest.mark.parametrize("way", OUTSIDE)
def test_it_is_found_at_its_line_and_its_sound_twin_passes(tmp_path, way):
    file, line = plant(tmp_path, OUTSIDE[way])
    assert found(file) == [("not-reproducible", line)]
    assert found(plant(tmp_path, OUTSIDE[way], flawed=False)[0]) == []


def test_the_order_of_a_set_of_words_shows_in_another_process(tmp_path):
    file, line = plant(tmp_path, WORDS)
    (hole,) = checked(file).holes
    assert (hole.kind, hole.failure.line) == ("not-reproducible", line)
    assert "each time that Python starts" in hole.failure.message
    assert found(plant(tmp_path, WORDS, flawed=False)[0]) == []


def test_a_crash_that_needs_an_earlier_game_is_not_given_a_replay_that_would_pass(tmp_path):
    text = race(
        top="CARDS = [Card('a'), Card('b')]",
        fields="deck = Deck()\ndef setup(self):\n    self.deck.add(CARDS)  # here",
    )
    file, line = plant(tmp_path, text)
    holes = checked(file).holes
    assert [(h.kind, h.failure.line) for h in holes] == [
        ("crash", line),
        ("not-reproducible", line),
    ]
    assert holes[0].failure.replay.startswith("playbench simulate")
