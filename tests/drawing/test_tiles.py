"""An open table, and the tiles and pieces on it, as players see them."""

import re

import pytest
from support.stage import Stage, framed
from support.written import EXAMPLES, write

from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match

LAID = """
class Own(Player):
    cubes = Pile()
class Laid(Game[Own]):
    bay = Grid()
    box = Pile()
    def setup(self):
        for column in range(3):
            self.bay.lay(Card("Sand"), self.bay.at(0, column))
        for player, names in zip(self.players, PIECES):
            player.cubes.add(Piece(name) for name in names)
            for piece in player.cubes:
                piece.move_to(self.bay.centre)
    def turn(self, player):
        self.ask(player, "Go", [*self.bay.empty, self.bay.at("E9")])
        for spot in (self.bay.at("E1"), self.bay.at("E2")):
            tile = self.bay[spot]
            FIRST
            SECOND
        self.end(player)
"""
AWAY, CLEAR = "tile.move_to(self.box)", "self.bay[spot] = None"


def laid(folder, pieces=(), first=AWAY, second=CLEAR):
    source = LAID.replace("PIECES", repr(pieces)).replace("FIRST", first).replace("SECOND", second)
    return Match(load(write(folder, source)), 0)


def test_only_the_tiles_and_the_places_beside_them_are_drawn():
    html = framed(Match(load(EXAMPLES / "shore.py"), 0), 0)["html"]
    assert 'data-size="312 301"' in html
    names = re.findall(r"<title>([NSWE\d]+)</title>", html)
    assert sorted(names) == ["E1", "N1E1", "N1W1", "S1E1", "S1W1", "W1"]
    assert "Harbour at Centre" in html
    assert "pb-tiled" in html


def test_a_far_place_is_drawn_while_it_is_on_offer(tmp_path):
    match = laid(tmp_path)
    assert ["<title>E9</title>" in framed(match, seat)["html"] for seat in (0, 1)] == [True, False]


def test_pieces_on_a_tile_lie_apart_and_have_letters_only_if_colour_is_not_enough(tmp_path):
    html = framed(laid(tmp_path, [["Cube"], ["Cube", "Boat"]]), 0)["html"]
    assert (html.count(">Cu<"), html.count(">Bo<")) == (1, 1)
    found = re.findall(r"data-piece.*?translate\(([-\d.]+).*?scale\(([\d.]+)", html)
    (left, scale), (middle, _), (right, _) = sorted((float(x), float(s)) for x, s in found)
    assert min(middle - left, right - middle) >= 72 * scale


def test_a_piece_covers_none_of_a_tiles_sides(tmp_path):
    source = LAID.replace('Card("Sand")', 'Card("Sand", sides="a b a b")')
    source = source.replace("PIECES", repr([["Cube"]]))
    html = framed(Match(load(write(tmp_path, source)), 0), 0)["html"]
    assert re.findall(r"data-piece.*?translate\((.*?)\)", html) == ["50 50"]


def test_the_log_says_where_tiles_were_taken_from(tmp_path):
    for steps, origin in (((AWAY, CLEAR), "E1 and E2"), ((CLEAR, AWAY), "the bay")):
        match = laid(tmp_path, (), *steps)
        match.answer(0, 0)
        told = [line["text"] for line in match.log.seen_by(1)]
        assert f"Sand and Sand go from {origin} to the box." in told


SIDED = """
class Own(Player):
    crabs = Pile()
class Sided(Game[Own]):
    bay = BOARD
    row = Pile()
    deck = Deck()
    def setup(self):
        self.bay.lay(Card("Lake", sides="water " * COUNT), self.bay.centre)
        self.deck.add([Card("Cliff", sides="rock " * COUNT)])
        self.deck.add([Card("Bend", sides="water water" + " rock" * (COUNT - 2))])
        self.deck.deal(self.row, 2)
        for player in self.players:
            player.crabs.add([Piece("Crab", icon="🦀")])
            player.crabs[0].move_to(self.bay.centre)
    def turn(self, player):
        bend = next(tile for tile in self.row if tile.name == "Bend")
        self.ask(player, "Lay", [(*TILE, *way) for way in self.bay.fits(bend)])
"""


def sided(folder, board="Grid()", tile="[bend]"):
    source = SIDED.replace("BOARD", board).replace("TILE", tile)
    return Match(load(write(folder, source.replace("COUNT", "4" if "Grid" in board else "6"))), 0)


@pytest.fixture(scope="module")
def phone(browser):
    return Stage(browser, 390, 720, has_touch=True, is_mobile=True, reduced_motion="reduce")


@pytest.mark.parametrize(
    ("board", "tile", "place", "ways"),
    [
        ("Grid()", "[bend]", "E1", {"turned 180°": "RRWW", "turned 270°": "WRRW"}),
        ("Hexes()", "[]", "W1", {"upright": "WWRRRR", "turned 60°": "RWWRRR"}),
    ],
)
def test_a_tile_is_in_the_bar_and_is_turned_last_by_how_it_would_look(
    phone, tmp_path, board, tile, place, ways
):
    match, page = sided(tmp_path, board, tile), phone.page
    phone.show(match, 0, fresh=True)
    assert page.locator(".pb-tiles b").all_text_contents() == ["Bend"]
    assert page.locator(".pb-list button").count() == 0
    for each in page.locator(".pb-tiles > .pb-lit").all():
        each.tap()
    page.get_by_role("button", name=place, exact=True).tap()
    buttons = page.locator(".pb-list button")
    assert buttons.all_text_contents() == [*ways.values()]
    buttons.last.focus()
    fills = "(all) => all.map((side) => side.getAttribute('fill'))"
    tried = page.locator(".pb-tried path").evaluate_all(fills)
    assert tried == buttons.last.locator("path").evaluate_all(fills) != []
    buttons.last.tap()
    *_, where, turned = match.questions[0].options[phone.answers()[0]]
    assert (where.name, turned.name) == (place, [*ways][-1])
    assert page.locator(".pb-tried").count() == 0 and phone.errors == []


def test_a_tile_that_was_just_chosen_is_shown_while_its_place_is_asked():
    match = Match(load(EXAMPLES / "meadows.py"), 1)
    assert "pb-tiles" not in framed(match, 0)["html"]
    name = match.questions[0].options[1].name
    match.answer(0, 1)
    assert re.findall(r"pb-tiles.*?<b>(\w+)", framed(match, 0)["html"]) == [name]


def test_pieces_on_a_tile_show_their_owners_colours_and_not_a_shared_icon(tmp_path):
    pieces = re.findall(r"data-piece.*?</g></g>", framed(sided(tmp_path), 0)["html"])
    assert len({re.search(r'fill="(#\w+)"', piece)[1] for piece in pieces}) == 2
    assert [piece.count("<circle") for piece in pieces] == [1, 1]


def test_a_tile_shows_its_place_while_the_news_names_it():
    match = Match(load(EXAMPLES / "shore.py"), 0)
    for seat in (0, 1):
        match.answer(seat, 0)
        match.answer(seat, 1)
    latest = match.log.seen_by(0)[-3]["value"]["name"]
    names = re.search(r'<g class="pb-names">(.*?)</g>', framed(match, 0)["html"])[1]
    assert re.findall(r">(\w+)</text>", names) == [latest]


@pytest.mark.parametrize(
    ("board", "size"), [("Grid(11, 11)", "312 328"), ("Grid(3, 3)", "340 340")]
)
def test_a_large_blank_board_is_drawn_only_round_its_tiles(tmp_path, board, size):
    assert f'data-size="{size}"' in framed(sided(tmp_path, board), 0)["html"]
