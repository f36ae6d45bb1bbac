"""A deck-builder, whose cards have prices, stacks of their own, and rules that play them."""

import pytest
from support.written import write

from playbench import playtest
from playbench.bots.lineup import Lineup
from playbench.engine.loading.loader import load
from playbench.playtest.check.backs import MARKED
from playbench.playtest.check.schedule import find_holes
from playbench.playtest.findings.choices import shunned
from playbench.playtest.measuring.batches import Batch
from playbench.printing.survey import survey
from playbench.workers.runner import InProcess

REALM = """
class Builder(Player):
    discard = Pile()
    deck = Deck(refill=discard)
    hand = Hand()
class Realm(Game[Builder]):
    supply = {{}}
    def setup(self):
        for name, cost, worth in {market}:
            self.supply[name] = Pile()
            cards = [Card(name, cost=cost, worth=worth) for _ in range(8)]
            self.supply[name].add(cards, back={back!r})
        for each in self.players:
            each.deck.add([Card("Copper"), Card("Copper")], back={back!r})
    def turn(self, player):
        player.deck.deal(player.hand, 2)
        coins = self.roll(8)
        player.hand.move_all(player.discard)
        offers = [pile.top for pile in self.supply.values() if pile.top.cost <= coins]
        card = self.ask(player, "Buy", offers)
        card.move_to(player.discard)
        player.score += card.worth
        if self.round == 4 and player.seat:
            self.end(*self.leaders())
"""
CHEAP = [(name, 1, 0) for name in ("Mud", "Twig", "Straw", "Sand", "Moss")]
MARKET = [*CHEAP, ("Manor", 4, 4), ("Castle", 6, 6)]


def realm(folder, more=(), back=None):
    return write(folder, REALM.format(market=[*MARKET, *more], back=back))


def flagged(game):
    report = playtest.report(game, bots="random", games=1000, jobs=1)
    return [(f["kind"], f["subject"]["id"]) for f in report["findings"] if "card" in f["kind"]]


@pytest.mark.parametrize("back", [None, "Realm"])
@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ([], []),
        ([("Statue", 30, 9)], [("dead-card", "Statue")]),
        ([("Crown", 2, 12)], [("strong-card", "Crown")]),
    ],
)
def test_only_a_bargain_is_strong_and_only_an_unsold_card_is_dead(tmp_path, back, more, expected):
    assert flagged(realm(tmp_path, more, back)) == expected


@pytest.mark.parametrize(("back", "notes"), [(None, [MARKED]), ("Realm", [])])
def test_check_and_print_say_when_backs_give_cards_away(tmp_path, back, notes):
    variant = load(realm(tmp_path, back=back))
    assert find_holes([variant], InProcess(), effort=0.01).notes == notes
    assert survey(variant).notices == notes


LAST_RESORT = """
class G(Game):
    def turn(self, player):
        self.ask(player, "Buy?", ["buy"] * (self.roll(2) > {dear}) + ["nothing"])
        if self.round == 5:
            self.end(player)
    @strategy
    def eager(self, player, question):
        return question.options[0]
"""


@pytest.mark.parametrize(("dear", "expected"), [(0, ["nothing"]), (1, [])])
def test_an_option_that_is_sometimes_the_only_one_is_not_dead(tmp_path, dear, expected):
    variant = load(write(tmp_path, LAST_RESORT.format(dear=dear)))
    batch = Batch(variant, Lineup(("eager", "eager")), 0).play(50, InProcess())
    assert [choice.label for choice in shunned(batch.tally)] == expected


DRAFT = """
class Diner(Player):
    hand = Hand()
class G(Game[Diner]):
    deck = Deck()
    table = Pile()
    def setup(self):
        self.deck.add(Card(name) for name in ["Duck", *"ABCDEFG"] * 2)
        self.deck.shuffle()
        for each in self.players:
            self.deck.deal(each.hand, 4)
    def turn(self, player):
        for each, card in self.ask_all("Keep", {p: p.hand for p in self.players}).items():
            card.move_to(self.table)
            each.score += card.name == "Duck"
        self.end(self.pick(self.leaders()))
"""


def test_a_card_is_as_grave_as_its_largest_effect(tmp_path):
    report = playtest.report(write(tmp_path, DRAFT), bots="random", games=2000, jobs=1)
    [finding] = [f for f in report["findings"] if f["kind"] == "strong-card"]
    assert finding["message"].startswith("Drawing the card Duck adds 1")
    assert finding["severity"] > 0.55
