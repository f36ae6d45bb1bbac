import re
from pathlib import Path

import pytest
import typst
from PIL import Image
from support.cli import run

from playbench.printing import typeset
from playbench.sheets.markup import runs


def test_every_column_is_shown_as_written(printed, deck):
    pdf = printed(
        deck(
            "Name;Cost;Type;Move;Weight;Text;Lore;Lives in;Rare;Notes\n"
            "Wolf;3;Beast;+1;0,5;Bite.;Grey.;Forest;yes;too strong"
        )
    )
    for word in ("Wolf", "3", "Beast", "+1", "move", "0,5", "Bite.", "Grey.", "Forest", "Rare"):
        assert word in pdf.text()
    assert "too strong" not in pdf.text()
    assert "'Notes' is not printed" in pdf.json["notices"][-1]


@pytest.mark.parametrize("text", ["#panic()", "$x$ @a <b1> // c", "= ] -- ~ `a` \\", "2*3*4 a_b_c"])
def test_text_is_never_markup(printed, deck, text):
    pdf = printed(deck(f"name\ttext\tback\n{text}\t{text} \t{text}"))
    assert pdf.text().count(text) >= 3


@pytest.mark.parametrize(
    ("text", "styled"),
    [
        ("**a** b", [("a", "bold"), (" b",)]),
        ("<B>a <i>b</i></B>", [("a ", "bold"), ("b", "bold", "italic")]),
        ("*a* _b_", [("a", "italic"), (" ",), ("b", "italic")]),
        ("***a***", [("a", "bold", "italic")]),
        ("a\\nb<br>c &amp; R&D", [("a\nb\nc & R&D",)]),
        ("* a * {gold} 1:2:3", [("* a * {gold} 1:2:3",)]),
    ],
)
def test_styles(text, styled):
    assert [(run["text"], *list(run)[1:]) for run in runs(text)] == styled


def test_long_text_shrinks_and_only_what_overflows_is_named(printed, deck):
    pdf = printed(deck(f"name,text\nTale,{'Fish swim by. ' * 50}Fin\nNovel,{'Fish. ' * 900}\nA,b"))
    assert "Fin" in pdf.text()
    assert [warning.split(" even")[0] for warning in pdf.json["warnings"]] == [
        "'Novel': its text overflows"
    ]


def test_without_system_fonts_accents_print_and_gaps_are_named(printed, deck, monkeypatch):
    monkeypatch.setattr(typeset, "_fonts", lambda folder: typst.Fonts(include_system_fonts=False))
    pdf = printed(deck("name,text\nŁódź,Écu Ж λ ♠ ♥ ♦ ♣ ★ → ⚀ ✓\nDie,Roll 🎲\nSun,日"))
    assert "Łódź" in pdf.text() and "♠" in pdf.text()
    assert [warning.split(" (")[0] for warning in pdf.json["warnings"]] == [
        "'Die': no font here has 🎲",
        "'Sun': no font here has 日",
    ]


@pytest.mark.parametrize("row", ["ART\\Wolf.PNG,", "wolf,", ",Gain {paw}."])
def test_pictures_and_icons_reach_the_page(printed, deck, row):
    for file in ("ART/wolf.png", "art/wolf.png", "icons/paw.png"):
        Path(file).parent.mkdir(exist_ok=True)
        Image.new("RGB", (9, 9), "#00ff00").save(file)
    pdf = printed(deck(f"name,image,text\nA,{row}"))
    assert (0, 255, 0) in {color for _, color in pdf.image().getcolors(10**6)}


def test_a_bad_picture_is_named_and_the_card_still_prints(printed, deck):
    Path("bad.png").write_text("not a picture")
    Path("bad.svg").write_text("<svg")
    pdf = printed(
        deck("name,art\nAnt,gone.png\nBee,bad.png\nCat,bad.svg\nDog,http://localhost/a.png")
    )
    assert [warning[1:4] for warning in pdf.json["warnings"]] == ["Ant", "Bee", "Cat", "Dog"]
    assert pdf.json["cards"] == 4


def test_a_template_draws_cards_with_its_own_files(printed, deck):
    Path("look/marks").mkdir(parents=True)
    Image.new("RGB", (9, 9), "#00ff00").save("look/marks/Wolf.png")
    Path("look/words.typ").write_text("#let price = [Price]")
    Path("look/mine.typ").write_text(
        '#import "/playbench.typ": fit\n#import "words.typ": price\n'
        "#let front(card) = grid(rows: (1fr, 1fr), "
        'image("marks/" + card.name + ".png", height: 1cm),'
        " fit[#price #card.fields.cost #card.text.text])"
    )
    pdf = printed(deck(f"name,cost,text\nWolf,3,{'Bite. ' * 600}"), "--template", "look/mine.typ")
    assert "Price 3 Bite." in pdf.text()
    assert "'Wolf': its text overflows" in pdf.json["warnings"][0]


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("\n#let front(card) = card.fields.price", "card.typ, line 2: .*fields are: cost"),
        ("#let front(card) = [", "card.typ, line 1: unclosed"),
        ("#let face(card) = []", "#let front"),
    ],
)
def test_a_templates_mistake_names_its_line(deck, source, says):
    Path("card.typ").write_text(source)
    ran = run("print", deck("name,cost\nWolf,3"))
    assert ran.code == 2 and re.search(says, ran.err)


@pytest.mark.parametrize(("repeats", "centred"), [(8, True), (20, False)])
def test_the_cards_of_a_deck_are_aligned_alike(printed, deck, repeats, centred):
    pdf = printed(deck(f"name,text\nGull,Peck\nFox,{'Hide well. ' * repeats}"))
    left, _, width, _ = pdf.first_card()
    assert (abs(pdf.where("Peck")[0] - left - width / 2) < 1) == centred
    assert pdf.text().count("Fox") == 1  # a short name is not a rank


@pytest.mark.parametrize(
    ("columns", "cornered"),
    [("Luck,Attack,Rank", True), ("Type,Cost,Might", True), ("Luck,Attack,Might", False)],
)
def test_a_rank_or_a_lone_number_shows_in_a_fanned_hand(printed, deck, columns, cornered):
    pdf = printed(deck(f"Name,{columns},Text\nGull,1,2,987,Peck"))
    (left, top, _, _), (x, y) = pdf.first_card(), pdf.where("987")
    assert (x - left < 15 and y - top < 12) == cornered
    assert columns.rpartition(",")[2].lower() in pdf.text()


def test_a_picture_gives_way_to_long_text(printed, deck):
    Image.new("RGB", (9, 9), "#00ff00").save("a.png")
    pdf = printed(deck(f"name,art,text\nTale,a.png,{'Fish swim by. ' * 65}Fin"))
    assert (pdf.json["warnings"], "Fin" in pdf.text()) == ([], True)
    assert (0, 255, 0) in {color for _, color in pdf.image().getcolors(10**6)}


def test_icons_in_one_cost_leave_the_others_in_their_badges(printed, deck):
    Path("icons").mkdir()
    Image.new("RGB", (9, 9), "#00ff00").save("icons/coin.png")
    pdf = printed(deck("name,cost,text\nGull,87,Peck\nFox,{coin}{coin}{coin},Hide"))
    (left, top, _, _), (x, y) = pdf.first_card(), pdf.where("87")
    assert x - left > 45 and y - top < 12


def test_cards_named_by_their_text_say_it_once_in_the_body(printed, deck):
    pdf = printed(deck("Question,Answer\nWhich bird steals chips on the pier?,Gull"))
    assert pdf.text().count("Which") == 1
    assert pdf.where("Which")[1] - pdf.first_card()[1] > 25


@pytest.mark.parametrize("text", ["Nom,Couleur\nLoup,Rouge", "Rank,Suit\n7,Hearts"])
def test_a_red_card_is_red(printed, deck, text):
    assert (0xB5, 0x35, 0x2C) in {
        color for _, color in printed(deck(text)).image().getcolors(10**6)
    }


def test_many_numbers_take_two_rows(printed, deck):
    pdf = printed(deck("name,aa,bb,cc,dd,ee,ff,text\nGull,71,72,73,74,75,76,Peck"))
    (x, y), (below_x, below_y) = pdf.where("71"), pdf.where("74")
    assert abs(x - below_x) < 1 and 8 < below_y - y < 14
