import json

import pytest

from playbench.engine.errors import RulesError
from playbench.engine.loading.loader import load
from playbench.engine.observation.log import Log
from playbench.engine.play.deciders import RandomBot, play_out
from playbench.engine.play.match import Match
from playbench.engine.play.strategies import StrategyBot
from playbench.testing import Table


def faces(pile):
    return "".join(card.get("name", "?") for card in pile["cards"])


def deck(table, seat):
    return faces(table.view(seat)["game"]["deck"])


def hand(table, seat, owner):
    return faces(table.view(seat)["players"][owner]["has"]["hand"])


def played(file, *answers):
    table = Table(file)
    table.turn(*answers)
    return table


def test_each_kind_of_pile_shows_what_it_should(cards):
    table = played(cards("self.deck.draw(player.hand); self.deck.draw(self.table)"))
    assert (hand(table, 0, 0), hand(table, 1, 0), deck(table, 0)) == ("A", "?", "??????")
    assert faces(table.view(1)["game"]["table"]) == "B"


def test_a_hidden_card_stays_hidden_in_attributes_answers_and_log_lines(cards):
    turn = """
    card = self.ask(player, "?", player.hand)
    self.chosen = {"it": [card]}
    self.log("She strokes", card)
    """
    table = played(cards(turn, 'self.players[0].hand.add([Card("Zebra")])'), "Zebra")
    assert "Zebra" not in json.dumps([table.view(1), table.log(1)])
    assert "She strokes Zebra" in table.log(0)
    assert "She strokes a card" in table.log(1)


def test_a_peek_is_remembered_until_a_shuffle(cards):
    table = played(cards("self.reveal(self.deck.top, to=player)"))
    assert (deck(table, 0), deck(table, 1)) == ("???????A", "????????")
    table.game.deck.shuffle()
    assert deck(table, 0) == "????????"


def test_a_card_taken_in_plain_sight_is_remembered_until_a_hidden_move(cards):
    turn = "self.deck.draw(self.table).move_to(player.hand); self.deck.draw(player.hand)"
    table = played(cards(turn))
    assert hand(table, 1, 0) == "A?"
    table.players[0].hand.top.move_to(table.game.deck)
    assert (hand(table, 1, 0), deck(table, 1), deck(table, 0)) == ("?", "???????", "??????B")


def test_swapped_hands_are_known_to_their_last_owner(cards):
    setup = "for p in self.players: self.deck.deal(p.hand, 2)"
    table = played(cards("player.hand.swap(self.after(player).hand)", setup, seats=3))
    assert (hand(table, 0, 0), hand(table, 0, 1), hand(table, 2, 1)) == ("CD", "AB", "??")


def test_a_remembered_card_cannot_be_followed_into_a_blind_pick(cards):
    turn = """
    rival = self.after(player)
    self.deck.draw(self.table).move_to(rival.hand)
    self.deck.draw(rival.hand)
    self.end(reason=self.ask(player, "?", rival.hand).name)
    """
    variant = load(cards(turn))
    assert {Match(variant, seed, [0]).result.reason for seed in range(20)} == {"A", "B"}


def test_a_deck_can_show_its_top_card(cards):
    table = played(cards("self.deck.deal(self.up, 3)", attributes="up = Deck(top_up=True)"))
    table.game.up.shuffle()
    assert faces(table.view(1)["game"]["up"]) == "??" + table.game.up.top.name


@pytest.mark.parametrize(
    ("make", "answers"),
    [
        ('self.secret(["Zebra"], seen_by=player)', []),
        ('self.ask_secretly(player, "?", ["Zebra", "Yak"])', ["Zebra"]),
        ('self.hide("Zebra", player, among=["Yak"])', []),
    ],
)
def test_a_secret_is_seen_by_its_owner_until_revealed(cards, make, answers):
    table = played(cards(f"self.it = {make}; self.log(self.it, f'{{self.it}}')"), *answers)
    assert table.view(0)["game"]["it"] == {"type": "secret", "value": "Zebra"}
    assert "Zebra" not in json.dumps([table.view(1), table.log(1)])
    assert not table.knows(table.players[1], table.game.it)
    table.game.reveal(table.game.it)
    assert table.view(1)["game"]["it"]["value"] == "Zebra"


def test_a_seats_log_is_the_same_whoever_else_is_watching(cards):
    turn = 'self.ask_secretly(player, "Go?", [1]); self.secret([2], player); self.end()'
    variant = load(cards(turn))
    told = []
    for viewers in (None, [0]):
        state = variant.start(0)
        play_out(state, [RandomBot()] * 2, log := Log(state, viewers))
        told.append([line["text"] for line in log.seen_by(0)])
    assert told[0] == told[1]
    assert told[0][1:3] == ["Go? Seat 1 chooses 1.", "Seat 1 secretly gets 2."]


def test_a_private_log_line_reaches_one_seat(cards):
    table = played(cards('self.log("psst", to=player)'))
    assert ["psst" in table.log(seat) for seat in (0, 1)] == [True, False]
    assert table.log()[-1] == "Only to Seat 1: psst"


def test_a_strategy_cannot_read_what_its_seat_cannot(cards):
    peeker = """
    @strategy
    def peek(self, player, question):
        return self.deck.top.name
    @strategy
    def pry(self, player, question):
        return self.it.value
    """
    turn = 'self.end(reason=self.ask(player, "Guess", ["A", "?"]))'
    variant = load(cards(turn, 'self.it = self.secret(["A"])', peeker))
    assert play_out(variant.start(0), [StrategyBot("peek", RandomBot())] * 2).reason == "?"
    with pytest.raises(RulesError, match="has not seen that secret"):
        play_out(variant.start(0), [StrategyBot("pry", RandomBot())] * 2)


def test_a_scene_is_painted_from_the_viewers_knowledge(cards):
    painter = """
    @scene(10, 10)
    def picture(self):
        return [Shape("text", text=self.players[0].hand.top.name)]
    """
    setup = "self.deck.draw(self.players[0].hand)"
    match = Match(load(cards('self.ask(player, "?", [1])', setup, painter)), 0)
    shown = [match.view(v)["scenes"]["picture"]["shapes"][0]["text"] for v in (0, 1, None)]
    assert shown == ["A", "?", "?"]
