"""What a frame holds, and what it must not."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from support.stage import framed, random_play

from playbench.engine.loading.files import LIBRARY
from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match

FIXTURES = Path(__file__).parents[1] / "fixtures"
BAZAAR = FIXTURES / "tables" / "bazaar.py"
GAMES = sorted(path.parent.name for path in LIBRARY.glob("*/rules.py"))
NASTY = "\"'><script>alert(1)</script><img src=x onerror=alert(1)>"


class Page(HTMLParser):
    """Each element's tag and attributes. It refuses tags that do not nest."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.open, self.text = [], [], ""
        self.feed(html)
        assert self.open == []

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        self.open += [tag] * (tag != "br")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data + " "

    def values(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]

    def is_inert(self):
        names = {name for _, attributes in self.elements for name in attributes}
        tags = {tag for tag, _ in self.elements}
        return not tags & {"script", "style", "img", "a"} and not any(
            name in ("style", "id", "href") or name.startswith("on") for name in names
        )


def table(tmp_path, body, viewer=0, names=()):
    (tmp_path / "game.py").write_text(
        "from playbench import *\nclass Trial(Game):\n"
        "    def turn(self, player): self.ask(player, 'Go on?', [True])\n" + body,
        encoding="utf-8",
    )
    return Page(framed(Match(load(tmp_path / "game.py"), 0, names=names), viewer)["html"])


@pytest.mark.parametrize("game", GAMES)
def test_every_library_game_draws_for_every_kind_of_viewer(game):
    variant = load(game, players=max(load(game).rules.seats))
    for step, match in enumerate(random_play(Match(variant, 3), 61)):
        if step % 30 and not match.result:
            continue
        for viewer in (min(match.questions, default=0), None, "all"):
            frame = json.loads(json.dumps(framed(match, viewer), allow_nan=False))
            page = Page(frame["html"])
            assert page.is_inert()
            assert sorted(map(int, page.values("data-seat"))) == list(range(variant.players))
            assert all(int(n) < len(frame["choices"]["targets"]) for n in page.values("data-t"))
            assert "{'" not in page.text and "None" not in page.text


def test_hidden_cards_have_no_identity():
    """Two deals that give a seat the same hand send it the same frame."""
    variant, seen = load(FIXTURES / "examples" / "bluff.py"), {}
    for seed in range(40):
        match = Match(variant, seed)
        own, rival = (tuple(map(str, player.hand)) for player in match.state.players)
        seen.setdefault(own, {})[rival] = json.dumps(framed(match, 0))
    assert max(map(len, seen.values())) > 2
    assert all(len(set(frames.values())) == 1 for frames in seen.values())
    assert len({next(iter(frames.values())) for frames in seen.values()}) == len(seen)


def test_a_blind_pick_shows_only_backs_even_of_a_remembered_card():
    match = Match(load(BAZAAR), 0)
    match.state.game.reveal(match.state.players[1].hand.top, to=match.state.players[0])
    assert "Map1" in framed(match, 0)["html"]
    match.answer(0, match.questions[0].options.index("blind"))
    match.state.game.reveal(match.state.players[1].hand.top, to=match.state.players[0])
    assert "Map1" not in framed(match, 0)["html"]


def test_users_text_stays_text(tmp_path):
    body = f"""
    t = {NASTY!r}
    def setup(self):
        t = self.t
        space = {{"name": t, "text": t, "colour": t, "icon": t}}
        self.track, self.grid = Track([space, space]), Grid(2, 2)
        self.piles = {{t: Pile(), t + "2": Deck(), t + "discard": Pile()}}
        for pile in self.piles.values():
            fields = dict(text=t, kind=t, colour=t, icon=t, flavour=t, needs=[t], **{{t: t}})
            pile.add([Card(t, **fields), Card("7", **fields)], back=t)
        self.grid[self.grid.at(0, 0)] = self.grid[self.grid.edges[0]] = t
        setattr(self, t, {{t: [t, 1]}})
        setattr(self, t + "n", 3)
        setattr(self.players[0], t, self.track.at(0))
        self.pick([t])
        self.ask(self.players[0], t, [t])
    @scene(9, 9)
    def picture(self):
        return [Shape(k, 1, self.t, 5, text=self.t, colour=self.t, path=[(self.t, 1)])
                for k in ("box", "text", "line", "die", self.t)]
"""
    page = table(tmp_path, body, names=[NASTY, "<b>"])
    assert page.is_inert()
    assert page.text.count(NASTY) > 15
    assert all(re.fullmatch("#[0-9a-f]{6}", each) for each in page.values("data-colour"))


def test_a_face_shows_every_field_but_those_that_the_layout_hides():
    text = Page(framed(Match(load(BAZAAR), 0), 0)["html"]).text
    assert re.search(r"Camel\s+Draw\s+2\s+\.\s+Cost\s+0\s+Attack\s+2", text)
    assert "Code" not in text and "Ruby" not in text


def card_table(tmp_path, fields):
    page = table(tmp_path, f"    def setup(self): self.up = Card('Hut', {fields})")
    return page.elements, page.text


@pytest.mark.parametrize(
    ("theirs", "usual"),
    [
        ("rules_text='Draw two.', effect='draw'", "text='Draw two.'"),
        ("typ='Haus', farbe='grün', zitat='Klein'", "kind='Haus', colour='green', flavour='Klein'"),
        ("text='Rest.', notes='Too strong?', todo='Art'", "text='Rest.'"),
        ("icon='hut.png', artwork='🛖'", "emoji='🛖'"),
    ],
)
def test_the_table_knows_the_headings_that_the_print_does(tmp_path, theirs, usual):
    assert card_table(tmp_path, theirs) == card_table(tmp_path, usual)


@pytest.mark.parametrize(
    ("field", "shown"),
    [
        ("farbe='Herz'", "Herz"),
        ("code='XQ7'", "XQ7"),
        ("body=41", "41"),
        ("mana=0", "Mana"),
        ("prompt='Name a place to sleep.'", "Name a place to sleep."),
    ],
)
def test_a_known_heading_hides_nothing_that_a_player_needs(tmp_path, field, shown):
    assert shown in card_table(tmp_path, f"text='Rest.', {field}")[1]


@pytest.mark.parametrize(
    ("card", "corner"),
    [
        ('"Queen of Hearts"', "Q ♥"),
        ('"10♠"', "10 ♠"),
        ('"Ace", suit="clubs"', "A ♣"),
        ('"Red 7"', "7"),
        ('"Book of Spells"', "Book of Spells"),
    ],
)
def test_playing_cards_get_a_corner_index(tmp_path, card, corner):
    assert corner in table(tmp_path, f"    def setup(self): self.up = Card({card})").text


@pytest.mark.parametrize(
    "value",
    [
        "float('nan')",
        "[[], [[]], {}]",
        "{(1, 2): {3: None}}",
        "{1, 2}",
        "list(range(50_000))",
        "len",
        "Network([], [])",
        "Track(1, loop=True)",
        "[Pile(), 3, Card('')]",
        "self.secret([Card('x')], self.players[0])",
    ],
)
def test_any_attribute_can_be_drawn(tmp_path, value):
    page = table(tmp_path, f"    def setup(self): self.odd = {value}")
    assert "Odd" in page.text and len(page.elements) < 400


def test_places_light_up_on_the_board_that_they_were_taken_from(tmp_path):
    body = """
    def setup(self):
        for player in self.players:
            player.sea = Grid(2, 2)
        sea = self.players[1].sea
        sea[sea.at(0, 0)] = "hit"
        self.ask(self.players[0], "Fire", sea.empty)
"""
    drawn = [a.get("data-board") or a.get("data-t") for _, a in table(tmp_path, body).elements]
    assert list(filter(None, drawn)) == ["0 sea", "1 sea", "0", "1", "2"]


def dice_table(tmp_path, then):
    body = f"""
    def setup(self):
        self.dice, me = [self.roll(1), 5, 5, 9], self.players[0]
        self.roll(20)
        {then}
"""
    return table(tmp_path, body)


def test_dice_that_an_attribute_shows_leave_the_tray_and_others_stay(tmp_path):
    page = dice_table(tmp_path, "self.dice = [1, 50]")
    assert page.values("class").count("pb-die") == 3
    assert "d20" in page.text and len(page.values("data-new")) == 1


@pytest.mark.parametrize(
    ("prompt", "options", "lit"),
    [
        ("Use which?", "self.dice", 4),
        ("Keep which die?", "[5, 'stop']", 2),
        ("Bid", "[1, 5]", 0),
        ("Turn a die to what?", "range(1, 7)", 0),
        ("Roll on?", "[True, False]", 0),
    ],
)
def test_dice_can_be_clicked_when_their_numbers_are_the_options(tmp_path, prompt, options, lit):
    assert len(dice_table(tmp_path, f"self.ask(me, {prompt!r}, {options})").values("data-t")) == lit


def test_a_space_shows_its_numbers_but_not_zeros_hidden_ones_or_those_in_its_name(tmp_path):
    body = """
    layout = Layout(hide="code")
    way = Track([{"name": "Bush", "berries": 4, "slide": 0, "code": 77, "rent": 9},
                 {"name": "Pay 3", "berries": -2, "fee": 3, "to": 0}])
"""
    text = table(tmp_path, body).text
    assert "Bush berries +4 rent 9" in text and "Pay 3 berries -2" in text
    assert not re.search("slide|code|fee|to 0", text)


@pytest.mark.parametrize(
    ("hide", "shown"),
    [
        ("coins", []),
        ("card.coins", ["72", "73"]),
        ("player.coins", ["71", "73"]),
        ("game.coins", ["71", "72"]),
    ],
)
def test_one_of_several_things_of_one_name_can_be_hidden(tmp_path, hide, shown):
    body = f"""
    layout = Layout(hide={hide!r})
    coins = 73
    purse = Card("Purse", coins=71)
    def setup(self):
        self.players[0].coins = 72
"""
    assert sorted(re.findall(r"7\d", table(tmp_path, body).text)) == shown


def test_a_cost_is_shown_even_if_the_name_has_that_number(tmp_path):
    text = table(tmp_path, "    def setup(self): self.up = Card('Mark 3', cost=3, size=3)").text
    assert re.search(r"Cost\s+3", text) and "Size" not in text


@pytest.mark.parametrize("able", [True, False])
def test_an_offer_that_can_only_be_declined_says_why(tmp_path, able):
    (tmp_path / "deal.py").write_text(
        "from playbench import Game\nclass Deal(Game):\n    def turn(self, player):\n"
        f"        self.offer(player, self.after(player), 'a goat for a hen', able={able})\n"
    )
    match = Match(load(tmp_path / "deal.py"), 0)
    said = ["You cannot accept" in framed(match, seat)["html"] for seat in (0, 1)]
    assert said == [False, not able]
