"""Goods, pieces, tiles, supplies and explained options at the table."""

import re

import pytest
from support.stage import Stage, framed, random_play
from support.written import EXAMPLES, write

from playbench.drawing.memo import Memo
from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match

NASTY = "<script>alert(1)</script>"
SKIRMISH = """
class Own(Player):
    army = Pile()
class Skirmish(Game[Own]):
    board = Hexes(2)
    def setup(self):
        self.players[0].army.add((Piece("Man", hp=3) for _ in "ab"), changing=["hp"])
        for man, name in zip(self.players[0].army, ["A1", "C2"]):
            man.move_to(self.board.at(name))
    def turn(self, player):
        self.ask(player, "Go", OPTIONS)
"""


@pytest.fixture(scope="module")
def stage(browser):
    made = Stage(browser)
    yield made
    assert made.errors == []


def asked(stage, tmp_path, source):
    match = Match(load(write(tmp_path, source)), 0)
    stage.show(match, 0, fresh=True)
    return lambda: [match.questions[0].options[index] for index in stage.answers()]


def click(stage, selector):
    stage.page.locator(selector).first.dispatch_event("click")


def test_a_piece_is_clicked_where_it_stands_and_then_its_place(stage, tmp_path):
    moves = "[(man, to) for man in player.army for to in self.board.within(man.place, 1)]"
    chosen = asked(stage, tmp_path, SKIRMISH.replace("OPTIONS", moves))
    assert stage.page.locator(".pb-places .pb-lit").count() == 0
    click(stage, "[data-piece][aria-label^='Man at C2']")
    assert stage.page.locator(".pb-places .pb-lit").count() == 4
    click(stage, ".pb-places [aria-label='B2']")
    [(man, place)] = chosen()
    assert (str(man.place), str(place)) == ("C2", "B2")


def test_help_is_on_the_button_and_a_closed_option_takes_no_click(stage, tmp_path):
    options = '[Choice("hire", closed="No coin."), Choice("rest", "Heal one wound."), "run"]'
    chosen = asked(stage, tmp_path, SKIRMISH.replace("OPTIONS", options))
    stage.page.get_by_text("No coin.").dispatch_event("click")
    assert chosen() == []
    stage.page.get_by_text("Heal one wound.").dispatch_event("click")
    assert chosen() == ["rest"]


def test_the_words_of_a_sealed_selection_are_picked_in_any_order(stage, tmp_path):
    source = """
        class Vote(Game):
            def turn(self, player):
                self.choose_all("Two", {p: ["ash", "elm", "oak"] for p in self.players}, 2)
    """
    chosen = asked(stage, tmp_path, source)
    for word in ("oak", "ash"):
        stage.page.locator(".pb-ask .pb-lit", has_text=word).first.dispatch_event("click")
    assert chosen() == [("ash", "oak")]


@pytest.mark.parametrize(
    ("declared", "filled"),
    [
        ("Supply()", 'self.shop.add(map(Card, "ABC" * 60))'),
        ('{name: Pile() for name in "ABC"}', '[self.shop[n].add(Card(n)) for n in "ABC" * 60]'),
    ],
)
def test_stacks_of_equal_cards_are_drawn_as_stacks(tmp_path, declared, filled):
    source = f"""
        class Shop(Game):
            shop = {declared}
            def setup(self): {filled}
            def turn(self, player): self.ask(player, "Buy", [self.shop[n].top for n in "AB"])
    """
    html = framed(Match(load(write(tmp_path, source)), 0), 0)["html"]
    assert (html.count('"pb-card '), html.count("data-t="), html.count("<b>60</b>")) == (3, 2, 3)


def test_a_players_colour_is_their_seats_and_their_pieces(tmp_path):
    source = SKIRMISH.replace("OPTIONS", "[1]").replace(
        "    army =", '    colour = "teal"\n    army ='
    )
    frame = framed(Match(load(write(tmp_path, source)), 0), 0)
    assert frame["colours"][0] == "#178f8d"
    assert re.search(r'data-piece.*?<circle[^>]*fill="#178f8d"', frame["html"])


def test_a_components_text_stays_text(tmp_path):
    source = f"""
        X = {NASTY!r}
        class Own(Player):
            goods = Goods(coin=1)
            army = Pile()
        class Odd(Game[Own]):
            bank = Bank(coin=X, limits={{"coin": 9}})
            land = Hexes("a .", {{"a": {{"name": X, "icon": X, "text": X}}}})
            town = Spaces([{{"name": X, "text": X, "coin": 1}}])
            dice = Dice(1, [X])
            shop = Supply()
            def setup(self):
                self.shop.add([Card(X), Card(X)])
                self.land.lay(self.shop[X].top, self.land.at("A2"))
                self.town[self.town.at(X)] = Goods(coin=1)
                self.players[0].army.add(Piece(X), changing={{"mood": X}})
                self.players[0].army.top.move_to(self.town.at(X))
                self.dice.roll()
            def turn(self, player):
                self.ask(player, "Go", [Choice(X, X), Choice("b", closed=X)])
    """
    html = framed(Match(load(write(tmp_path, source)), 0), 0)["html"]
    assert "<script" not in html
    assert html.count("&lt;script") > 10


@pytest.mark.parametrize("game", ["caravan.py", "meadows.py", "roads.py", "shore.py"])
def test_every_option_is_drawn_and_a_memo_changes_no_frame(game):
    memo = Memo()
    for match in random_play(Match(load(EXAMPLES / game), 2), 45):
        seat = next(iter(match.questions), 0)
        frame = framed(match, seat, memo=memo)
        assert frame == framed(match, seat)
        felt = frame["html"].partition('class="pb-ask')[0]
        for number, (kind, _) in enumerate(frame["choices"]["targets"]):
            assert kind in ("word", "turn") or f'data-t="{number}"' in felt


SCALE = """
MUD, HOME = {"name": "Mud", "text": "Lost."}, {"name": "Home", "text": "Won."}
class Tug(Game):
    rope = Track([MUD, {"name": "<Mid>"}, HOME])
    field = Grid(3, 3)
    seats = range(2, 4)
    def setup(self):
        self.rope[self.rope.at(1)] = "X"
        self.reverse()
    def turn(self, player):
        self.ask(player, "Go", ["pull", "rest"])
"""


def test_a_scale_names_the_space_of_its_marker(stage, tmp_path):
    asked(stage, tmp_path, SCALE)
    said = stage.page.locator(".pb-ends > *").all_text_contents()
    assert said == ["Mud Lost.", "X at <Mid>", "Home Won."]


@pytest.mark.parametrize(("players", "told"), [(2, False), (3, True)])
def test_a_reversed_order_is_told_only_where_it_differs(tmp_path, players, told):
    match = Match(load(write(tmp_path, SCALE), players=players), 0)
    assert ("turn order reversed" in str(framed(match, 0))) == told
