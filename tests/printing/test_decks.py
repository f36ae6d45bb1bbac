"""Whole workbooks, their settings, two-faced cards, and choosing what to print."""

import math
from pathlib import Path

import pytest
from PIL import Image
from support.books import HARBOUR, WEATHER, save_book
from support.cli import run
from support.written import write

QUIZ = "Name,Text,Back\nRivers,Which runs by Lyon?,Rhone\nPeaks,Which holds Aneto?,Pyrenees"
GREEN = (0, 255, 0)


def settings(text, stem="deck"):
    Path(f"{stem}.settings.toml").write_text(text, "utf-8")


def colours(pdf, page=0):
    return {color for _, color in pdf.image(page).getcolors(10**6)}


@pytest.fixture
def sea():
    return save_book("sea.xlsx", Weather=WEATHER, Harbour=HARBOUR)


def test_a_workbook_prints_whole_with_each_decks_back_and_size(printed, sea):
    plain = printed(sea)
    assert (plain.json["cards"], plain.text().count("Harbour"), len(plain.pdf)) == (6, 3, 1)
    Image.new("RGB", (9, 9), GREEN).save("quay.png")
    settings(
        '[decks.Weather]\nback = "Wind"\n[decks.Harbour]\nsize = "mini"\nback = "quay.png"', "sea"
    )
    pdf = printed(sea)
    assert (len(pdf.pdf), pdf.text(1).count("Wind"), GREEN in colours(pdf, 3)) == (4, 3, True)
    assert "Toll" not in pdf.text(0) and "Toll" in pdf.text(2) and "Wind" not in pdf.text(0)
    assert sorted(pdf.first_card(2)[2:]) == pytest.approx([44.45, 63.5], abs=0.02)
    assert len(printed(sea, "--size", "tarot", "--paper", "a3").pdf) == 2


def test_roles_and_tokens_decide_what_prints(printed, deck):
    Path("svg").mkdir()
    Image.new("RGB", (9, 9), GREEN).save("svg/coin.png")
    settings(
        'pictures = ["svg"]\n[columns]\nHue = "hidden"\nComments = "text"\nReverse = "back"\n'
        '[tokens]\n"%n%" = "\\n"\n"@[*]" = "{*}"'
    )
    pdf = printed(deck("Name,Hue,Reverse,Comments\nKite,350,Sky,Top%n%Land {{ name }} @[Coin]"))
    assert "Land Kite" in pdf.text(0) and "350" not in pdf.text() and "Sky" not in pdf.text(0)
    assert pdf.where("Land")[1] > pdf.where("Top")[1] + 3 and "Sky" in pdf.text(1)
    assert (GREEN in colours(pdf), pdf.json["warnings"]) == (True, [])


def test_numbers_and_groups_print_as_the_sheet_shows_them(printed):
    def change(book):
        book["A"]["B3"].number_format = "0%"
        book["A"]["C3"].number_format = "0.0"
        book["A"].merge_cells("D1:E1")

    rows = [
        [None] * 3 + ["Needs"],
        ["Name", "Luck", "Rate", "Wood", "Clay"],
        ["Kiln", 0.25, 10 / 3, 2, "X"],
    ]
    text = printed(save_book("a.xlsx", change, A=rows)).text()
    assert "25%" in text and "3.3 " in text and "needs 2 Wood, Clay" in text


def test_a_front_gives_away_nothing_of_its_back(printed, deck):
    Path("card.typ").write_text("#let back(card) = card.name")
    one, other = (
        printed(deck(f"Name,Back\nAnt,{a}\nBee,{b}\nCow,Yes\nDog,No"))
        for a, b in (("Yes", "No"), ("No", "No"))
    )
    assert "Yes" in one.text(1) and "Yes" not in one.text(0) and "No" not in one.text(0)
    inside = (10, 20, 290, 130)  # of the first row, above the stamps
    assert one.image().crop(inside).tobytes() == other.image().crop(inside).tobytes()
    assert one.image().getpixel((16, 80)) == one.image().getpixel((106, 80)) != (255, 255, 255)


def test_a_back_can_have_a_heading_and_text_and_is_checked_like_a_front(printed, deck):
    pdf = printed(
        deck(f"Name,Back Title,Back Text\nSeed,Oak,Gain wood.\nEgg,Hen,{'Cluck. ' * 700}")
    )
    assert pdf.where("Oak", 1)[1] < pdf.where("Gain", 1)[1] and "Oak" not in pdf.text(0)
    assert [warning[:18] for warning in pdf.json["warnings"]] == ["The back of 'Egg':"]


def test_a_games_print_obeys_its_lists_settings(printed, deck, tmp_path):
    deck(QUIZ.replace("Text", "Comments"))
    settings('size = "square"\n[columns]\nComments = "text"')
    game = write(
        tmp_path,
        """
        class Quiz(Game):
            deck = Deck()
            def setup(self):
                self.deck.add([*read_cards("deck.csv", deck="all"), Card("Slip", back=7)])
            def turn(self, player): self.end(player)
        """,
    )
    pdf = printed(game, "--only", "cards")
    assert "Lyon" in pdf.text(0) and "Rhone" not in pdf.text(0) and "Rhone" in pdf.text(1)
    assert pdf.first_card()[2:] == pytest.approx((63.5, 63.5), abs=0.02)
    assert "Slip" in pdf.text(2) and "7" not in pdf.text(3)
    assert printed(game, "--card", "slip").json["parts"] == {"cards": [1, 2]}


@pytest.mark.parametrize("template", ["", "#let front(card) = card.text.text"])
def test_hebrew_runs_from_the_right(printed, deck, template):
    if template:
        Path("card.typ").write_text(template)
    pdf = printed(deck('name,text\nשומר,"קח 71 מטבעות, זרוק 82 XYZ!"'))  # noqa: RUF001
    assert pdf.where("71")[0] > pdf.where("82")[0] > pdf.where("XYZ")[0] > pdf.where("!")[0]


@pytest.mark.parametrize(
    ("flags", "cards", "file"),
    [
        (["--deck", "harbour"], 3, "sea-harbour.pdf"),
        (["--card", "Lull"], 2, "sea-chosen.pdf"),
        (["--card", "gale, Toll"], 4, "sea-chosen.pdf"),
        (["--card", "Lull", "--deck", "Weather"], 1, "sea-chosen.pdf"),
        (["--sheet", "Weather", "--sheet", "Harbour"], 6, "sea.pdf"),
    ],
)
def test_choosing_cards(printed, sea, flags, cards, file):
    made = printed(sea, *flags).json
    assert (made["cards"], made["file"]) == (cards, file)


def test_an_unknown_choice_is_refused(sea):
    assert "Did you mean 'Gale'" in run("print", sea, "--card", "Gail").err
    assert "no card 'Toll'" in run("print", sea, "--card", "Toll", "--deck", "Weather").err
    assert "Did you mean 'Harbour'" in run("export", sea, "--deck", "Harbor").err


def test_printing_some_cards_forgets_none_of_the_others(printed, deck):
    printed(deck("name,cost\nWolf,1\nSheep,2\nDog,3"))
    some = printed(deck("name,cost\nWolf,8\nSheep,9\nDog,3"), "--card", "Wolf", "--changed").json
    rest = printed("deck.csv", "--changed").json
    assert [(m["cards"], [c["name"] for c in m["remove"]]) for m in (some, rest)] == [
        (1, ["Wolf"]), (1, ["Sheep"])
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("paper", "page", "pages"),
    [("A3", (297, 420), 1), ("150x100", (100, 150), 9), ("13x19in", (330.2, 482.6), 1)],
)
def test_other_papers(printed, deck, paper, page, pages):
    pdf = printed(deck("name,qty\nWolf,17"), "--paper", paper, "--size", "63x88")
    assert (pdf.size(), len(pdf.pdf)) == (pytest.approx(page, abs=0.01), pages)


@pytest.mark.parametrize("bleed", [0, 2])
@pytest.mark.parametrize(
    ("size", "sides"), [("hex50", (50, 100 / math.sqrt(3))), ("round2in", (50.8, 50.8))]
)
def test_tiles_are_true_size_and_hold_their_text(printed, deck, size, sides, bleed):
    text = "name,cost,text\nReef,3,Roll a die. On a one you lose a crew card and Stop"
    pdf = printed(deck(text), "--size", size, "--bleed", bleed)
    cuts = [
        s
        for s in pdf.shapes()
        if sorted([s[2] - s[0], s[3] - s[1]]) == pytest.approx(sides, abs=0.02)
    ]
    left, top, right, bottom = cuts[-1]
    centre = (left + right) / 2, (top + bottom) / 2
    assert all(math.dist(pdf.where(word), centre) < 22 for word in ("Reef", "Roll", "Stop", "cost"))
    assert pdf.json["warnings"] == []


def test_a_hebrew_rulebook_starts_at_the_right_margin(printed, tmp_path):
    Path("rules.py").write_text(
        "from playbench import *\nclass Duel(Game):\n    def turn(self, player): self.end(player)"
    )
    Path("rulebook.md").write_text("71 מטבעות\n\n82 coins", "utf-8")
    pdf = printed(".", "--only", "rulebook")
    assert pdf.where("71")[0] > 170 and pdf.where("82")[0] < 40


def test_writing_the_settings_leaves_a_games_cards_as_they_were(printed, deck, tmp_path):
    deck("Name,Effect,Gain,Loss,Text\nHut,zap,0,71,Draw a card.\nInn,zap,82,0,Rest.")
    game = write(
        tmp_path,
        """
        class Town(Game):
            deck = Deck()
            def setup(self): self.deck.add(read_cards("deck.csv"))
            def turn(self, player): self.end(player)
        """,
    )
    before = printed(game, "--only", "cards").text()
    assert run("cards", "deck.csv", "--settings").code == 0
    assert printed(game, "--only", "cards").text() == before and "zap" not in before
