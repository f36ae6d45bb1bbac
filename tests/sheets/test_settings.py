"""The settings file: what it says, what it refuses, and the first version that we write."""

import re
from pathlib import Path

import pytest
from support.books import HARBOUR, WEATHER, save_book
from support.cli import run
from support.wolves import WOLVES

from playbench.sheets.decks import read_decks
from playbench.sheets.draft import write_draft
from playbench.sheets.markup import Tokens

STORED = Path(__file__).parents[1] / "fixtures" / "formats" / "card-settings-1.toml"
KITES = "Name,Amount,Hue,Comments\nRed Kite,2,350,Fly.\nBlue Kite,3,215,Swap."


def roles(found):
    return found["decks"][0]["columns"]


def test_roles_are_assumed_until_the_designer_says(cards):
    assert roles(cards(KITES)) == {
        "Name": "title", "Amount": "quantity", "Hue": "rank", "Comments": "hidden"
    }  # fmt: skip
    found = cards(KITES, '[columns]\nhue = "Hidden"\nComments = "text"\nAmount = "number"')
    assert roles(found) == {
        "Name": "title", "Amount": "number", "Hue": "hidden", "Comments": "text"
    }  # fmt: skip
    assert (found["total"], found["warnings"]) == (2, [])
    assert found["cards"][0]["fields"] == {"amount": 2, "hue": 350, "comments": "Fly."}


def test_a_flag_wins_over_the_settings(cards):
    assert cards(KITES, '[columns]\nHue = "quantity"')["total"] == 565
    assert cards(KITES, None, "--quantity", "amount")["total"] == 5


def test_settings_find_a_header_in_any_language(cards):
    found = cards(
        "Siorrachd,Dreach a trì\nAinm,Àireamh\nMadadh,2",
        '[columns]\nAinm = "title"\n"Àireamh" = "quantity"',
    )
    assert [(card["name"], card["quantity"]) for card in found["cards"]] == [("Madadh", 2)]


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ('# Hue\n[columns]\nHue = "hiden"', "line 3: .*Did you mean 'hidden'"),
        ('[columns]\nName = "title"\nHeu = "hidden"', "line 3: .*no column 'Heu'.*'Hue'"),
        ('[decks.A.columns]\n\nHeu = "hidden"', "line 3: .*no column 'Heu'"),
        ('\npicturs = ["art"]', "line 2: .*Did you mean 'pictures'"),
        ("pictures = 3", "line 1: pictures takes folders"),
        ('[columns]\nsize = "mini"', "line 2: .*above the .columns. heading"),
        ('[decks.A]\nsize = "mini"\n[decks.B]\nsize = "pokr"', "line 4: .*Did you mean 'poker'"),
        ('[decks.A]\ntitle = "B"', "line 2: .*top of the file"),
        ('sheet = "A"', "line 1: .*under a .decks.NAME. heading"),
        ('[decks.A]\nsection = "Wind"', "line 2: .*no section 'Wind'"),
        ('[decks.A]\nsheet = "Wind"', "line 2: .*no sheet 'Wind'"),
        ("[decks.A]\n[decks.B]", "line 1: .*no sheet or section 'A'"),
        ('decks = ["A"]', "line 1: write this as a heading"),
        ('colour = "reddish"', "line 1: 'reddish' is no colour"),
        ("back = 7", "line 1: back takes one piece of text"),
        ('[columns]\nNo.1 = "id"', "line 2: .*full stop"),
        ("[columns]\nHue = hidden", "line 2: .*Put quotation marks"),
        ("[columns]\nHue = \u201chidden\u201d\n", "line 2: .*not curly"),
        ('[columns]\nHue = "id"\nHue = "text"\n', "line 3: .*twice"),
        ('[tokens]\n"\\q" = "x"', "line 2: .*single quotation marks"),
        ('[tokens]\n"" = "x"', "cannot be empty"),
        ("format = 2", "line 1: .*newer Playbench"),
        ('[columns]\nHue = "quantity"\nAmount = "quantity"', "both 'Amount' and 'Hue'"),
        ("#" * 200_001, "at most 200 kB"),
    ],
    ids=lambda value: value[:28],
)
def test_a_mistake_names_its_line_and_remedy(cards, settings, says):
    assert re.search(rf"cards\.settings\.toml.*{says}", cards(KITES, settings)["error"])


def test_settings_of_format_1_still_hold(cards, tmp_path):
    weather = [[*row, hue] for row, hue in zip(WEATHER, ["Hue", 1, 2], strict=True)]
    book = save_book(tmp_path / "sea.xlsx", Weather=weather, Harbour=HARBOUR)
    Path("svg").mkdir()
    found = cards(book, STORED.read_text("utf-8"))
    assert [(deck["name"], deck["total"]) for deck in found["decks"]] == [
        ("Storms", 3),
        ("Harbour", 3),
    ]
    assert (roles(found)["Hue"], found["decks"][1]["columns"]["Text"]) == ("hidden", "back")
    looks = read_decks(book).decks[0].looks
    assert (looks.back, looks.colour, looks.size.shape, looks.size.height) == (
        "Storm",
        "teal",
        "hex",
        50,
    )


TWO_SIDED = ",Front,,Back,\nQty,Name,Text,Name,Text\n2,Seed,Wait.,Oak,Gain wood."
ODD = 'Name,"a ""b"" \\ c",No.,Cost,Cost,\nWolf,x,1,2,3,y\nFox,z,2,4,5,w'


@pytest.mark.parametrize("text", [*WOLVES.values(), KITES, TWO_SIDED, ODD], ids=[*WOLVES, *"abc"])
def test_writing_the_settings_changes_nothing(cards, text):
    def seen():
        found = read_decks(Path("cards.csv"))
        decks = [(d.name, d.rows, d.design.assumed(found.finder())) for d in found.decks]
        return decks, found.warnings

    Path("cards.csv").write_text(text, "utf-8")
    before = seen()
    write_draft(read_decks(Path("cards.csv")))
    assert seen() == before


def test_the_designers_file_is_never_replaced(cards):
    assert cards(KITES, None, "--settings")["settings"] == "cards.settings.toml"
    assert 'Hue = "rank"' in Path("cards.settings.toml").read_text("utf-8")
    assert "is there already" in cards(KITES, "# mine", "--settings")["error"]
    assert Path("cards.settings.toml").read_text("utf-8") == "# mine"


def test_the_first_version_lists_decks_tokens_and_folders(cards, tmp_path):
    Path("svg").mkdir()
    Path("svg/gull.svg").touch()
    birds = [["Name", "Art", "Text"], ["Gull", "gull.svg", "A%n%B"]]
    book = save_book(tmp_path / "sea.xlsx", Weather=WEATHER, Birds=birds, Log=[["May"], ["June"]])
    cards(book, None, "--settings")
    written = Path("sea.settings.toml").read_text("utf-8").splitlines()
    assert {'pictures = ["svg"]', '# "%n%" = ""', "[decks.Birds]", "# [decks.Log]"} <= {*written}
    assert [warning[:5] for warning in cards(book)["warnings"]] == ["'%n%'"]
    assert "Roles: Name = title, Art = picture, Text = text" in run("cards", book).out


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a%n%b", "a\nb"),
        ("~ costs {{ Cost }}, {{nothing}}", "Wolf costs 3, {{nothing}}"),
        ("@[Coin]@[big gem] @[Gold]", "{Coin}{big gem} {art/gold.png}"),
        ("GOLD, not GOLDEN", "{coin}, not GOLDEN"),
        ("\\qsoup\\q ~~", '"soup" ~'),
    ],
)
def test_tokens(text, shown):
    tokens = Tokens(
        {"%n%": "\n", "~": "{{ name }}", "~~": "~", "@[*]": "{*}", "@[Gold]": "art/gold.png"}
        | {"GOLD": "{coin}", "\\q": '"'}
    )
    assert tokens.expand(text, {"name": "Wolf", "cost": "3"}) == shown
