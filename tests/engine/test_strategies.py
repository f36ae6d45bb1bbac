"""What a strategy knows, beyond its seat's view."""

import pytest
from support.written import write

from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.engine.play.strategies import StrategyBot

RULES = """
class Builder(Player):
    hand = Hand()
    deck = Deck()
class Decks(Game[Builder]):
    shop = Pile()
    stock = Deck()
    def setup(self):
        me, you = self.players
        self.shop.add(Card(name) for name in "DCBA")
        self.stock.add(Card(name) for name in "XY")
        {}
    def turn(self, player):
        self.ask(player, "Go", [1, 2])
        if self.round == 2:
            self.end()
    @strategy
    def counter(self, player, question):
        notes = question.notes
        notes["decks"] = ["".join(map(str, each.deck)) for each in self.players]
        rival = notes.setdefault("rival", self.after(player))
        notes.setdefault("grudges", {{rival: 0}})[self.after(player)] += 1
        notes["works"] = rival in self.players and self.after(rival) is player
"""
BOUGHT = "self.shop.move_all(me.deck); me.deck.shuffle(); "


def notes(tmp_path, setup, seed=0):
    bot = StrategyBot("counter", RandomBot())
    play_out(load(write(tmp_path, RULES.format(setup))).start(seed), [bot, RandomBot()])
    return bot.notes


@pytest.mark.parametrize(
    ("setup", "decks"),
    [
        (BOUGHT, ["ABCD", ""]),
        (BOUGHT + "me.deck.shuffle()", ["ABCD", ""]),
        ("me.deck.add(Card(name) for name in 'QP'); me.deck.shuffle()", ["PQ", ""]),
        ("self.shop.move_all(you.deck); you.deck.shuffle()", ["", "????"]),
        ("self.stock.move_all(me.deck); me.deck.shuffle()", ["??", ""]),
        (BOUGHT + "self.stock.draw(me.deck)", ["ABCD?", ""]),
        (BOUGHT + "self.stock.draw(me.deck); me.deck.shuffle()", ["?????", ""]),
        (BOUGHT + "me.deck.draw(you.hand)", ["???", ""]),
    ],
)
def test_it_knows_its_own_deck_as_a_person_would_but_not_the_order(tmp_path, setup, decks):
    assert [notes(tmp_path, setup, seed)["decks"] for seed in range(3)] == [decks] * 3


def test_it_knows_what_is_left_after_its_own_draw(tmp_path):
    deck = notes(tmp_path, BOUGHT + "me.deck.draw(me.hand)")["decks"][0]
    assert len(deck) == 3 and set(deck) < set("ABCD")


def test_players_in_its_notes_stay_the_games_players(tmp_path):
    found = notes(tmp_path, "pass")
    assert (found["works"], [*found["grudges"].values()]) == (True, [2])
