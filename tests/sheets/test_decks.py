"""Sheets, sections and grouped headings keep their meaning."""

from pathlib import Path

import pytest
from support.books import HARBOUR, WEATHER, save_book

from playbench import read_cards
from playbench.engine.errors import InputError
from playbench.sheets.decks import read_decks

SECTIONS = (
    "name,text,count\nWind,,\nGale,Drift.,2\nLull,Rest.,1\n\nPort,,\nToll,Pay.,2\nLull,Rest.,1"
)


def decks(found):
    return [(deck["name"], deck["total"]) for deck in found["decks"]]


@pytest.fixture
def sea(tmp_path):
    broken = [["Name", "Qty"], ["Oar", "lots"]]
    return save_book(
        tmp_path / "sea.xlsx", Weather=WEATHER, Harbour=HARBOUR, Ideas=[["More wind"]], Old=broken
    )


def test_each_sheet_of_cards_is_a_deck_and_the_rest_are_named(cards, sea):
    found = cards(sea)
    assert decks(found) == [("Weather", 3), ("Harbour", 3)]
    assert "'Ideas' is left out" in " ".join(found["notices"])
    (warning,) = found["warnings"]
    assert "'Old' is left out (row 2: 'lots'" in warning
    assert decks(cards(sea, None, "--sheet", "harbour", "--sheet", 1)) == [
        ("Harbour", 3),
        ("Weather", 3),
    ]


def test_a_count_by_type_is_no_deck(cards, tmp_path):
    crew = [["Name", "Type", "Qty"], ["Ada", "Cook", 2]]
    book = save_book(tmp_path / "a.xlsx", Crew=crew, Stats=[["Type", "Count"], ["Cook", 2]])
    assert decks(cards(book)) == [("Crew", 2)]
    assert decks(cards(book, "[decks.Stats]\n[decks.Crew]")) == [("Stats", 2), ("Crew", 2)]


def test_a_chosen_column_need_be_on_only_one_sheet(cards, tmp_path):
    book = save_book(tmp_path / "a.xlsx", A=WEATHER, B=[["Name", "Herd"], ["Ox", 5]])
    assert decks(cards(book, None, "--quantity", "herd")) == [("A", 3), ("B", 5)]
    assert "no column 'heard'" in cards(book, None, "--quantity", "heard")["error"]


@pytest.mark.parametrize(
    "text",
    [
        SECTIONS,
        "Wind,,\nname,text,count\nGale,a,3\n\nPort,,\nname,text,count\nToll,b,3",
        "count,name,text\nWind,,\n3,Gale,a\nPort,,\n3,Toll,b",
        "name,count\n--- Wind ---,\nGale,3\nPort:,\nToll,3",
        "Wind,Cost,Qty\nGale,1,3\nPort,Cost,Qty\nToll,1,3",
        "Wind\n2x Gale\n1x Lull\n\nPort\n3x Toll",
    ],
)
def test_each_section_is_a_deck(cards, text):
    assert decks(cards(text)) == [("Wind", 3), ("Port", 3)]


def test_settings_choose_among_sections_or_join_them(cards):
    found = cards(SECTIONS, '[decks.Storms]\nsection = "wind"')
    assert decks(found) == [("Storms", 3)]
    assert "has the section 'Port'" in found["notices"][-1]
    found = cards(SECTIONS, "[decks.Events]")
    assert decks(found) == [("Events", 6)]
    assert [card["section"] for card in found["cards"]] == ["Wind", "Wind", "Port", "Port"]


def test_a_column_can_name_the_decks(cards):
    found = cards("name,set,qty\nA,Day,1\nB,Night,2\nC,Day,4", '[columns]\nset = "deck"')
    assert decks(found) == [("Day", 5), ("Night", 2)]


def test_rules_read_one_deck_or_all(sea):
    assert [(c.name, c.deck) for c in read_cards(sea, deck="harbour")] == [
        ("Toll", "Harbour"), ("Toll", "Harbour"), ("Lull", "Harbour")
    ]  # fmt: skip
    assert [card.deck for card in read_cards(sea, deck="all")] == ["Weather"] * 3 + ["Harbour"] * 3
    with pytest.raises(InputError, match="Did you mean 'Harbour'"):
        read_cards(sea, deck="Harbor")


def test_a_lone_sheet_or_a_section_of_one_is_a_deck_to_rules(tmp_path):
    rows = [["Name", "Cost", "Qty"], ["Early"], ["Hut", 1, 2], ["Late"], ["Hall", 5, 1]]
    lone = save_book(tmp_path / "a.xlsx", Town=rows)
    both = save_book(tmp_path / "b.xlsx", Town=rows, Weather=WEATHER)
    assert [card.deck for card in read_cards(lone, deck="Town")] == ["Town"] * 3
    assert [card.name for card in read_cards(both, deck="Late")] == ["Hall"]


def test_rules_that_name_no_deck_get_the_cards_that_they_always_did(sea, tmp_path):
    (file := tmp_path / "cards.csv").write_text(SECTIONS)
    assert repr(read_cards(file)[2]) == repr(read_cards(file)[5]) == "Card('Lull', text='Rest.')"
    assert [card.section for card in read_cards(file, deck="all")][2::3] == ["Wind", "Port"]
    before = repr(read_cards(sea))
    sea.with_suffix(".settings.toml").write_text("[decks.Harbour]\n[decks.Weather]")
    assert repr(read_cards(sea)) == before and before.count("Card(") == 3


def shown(path):
    (deck,) = (found := read_decks(path)).decks
    roles = deck.design.assumed(found.finder())
    return [
        {deck.design.labels[key]: text for key, text in deck.design.shown(row).fields.items()
         if text and roles[key] != "private"}
        for row in deck.rows
    ]  # fmt: skip


def test_grouped_headings_make_labelled_lines(tmp_path):
    def merge(book):
        book["Cards"].merge_cells("C1:D1")
        book["Cards"].merge_cells("E1:F1")

    rows = [
        [None, None, "Gives", None, "Needs"],
        ["Name", "Qty", "Wood", "Heat", "Wood", "Water", "Size"],
        ["Stove", 2, None, "X", 2, 0, 4],
        ["Copse", 3, "X", None, 1, "yes", 5],
    ]
    book = save_book(tmp_path / "cards.xlsx", merge, Cards=rows)
    assert shown(book) == [
        {"Size": "4", "Gives": "Heat", "Needs": "2 Wood"},
        {"Size": "5", "Gives": "Wood", "Needs": "1 Wood, Water"},
    ]
    assert read_cards(book)[0].heat == "X"
    book.with_suffix(".settings.toml").write_text(
        '[columns]\nGives = "hidden"\n"Needs: Wood" = "cost"'
    )
    assert shown(book)[1] == {"Size": "5", "Wood": "1", "Needs": "Water"}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Name,Cost,,Text\n,Wood,Hay,\nOx,1,2,Pull.", {"Cost": "1 Wood, 2 Hay", "Text": "Pull."}),
        ("Farm cards,,\nName,Wood,Hay\nOx,1,2", {"Wood": "1", "Hay": "2"}),
        ("Edition,Spring,\nName,Wood,Hay\nOx,1,2", {"Wood": "1", "Hay": "2"}),
        ("Card,,Stats,\nName,Age,Pull,Hay\nOx,3,1,2", {"Age": "3", "Pull": "1", "Hay": "2"}),
    ],
)
def test_a_heading_above_others_is_not_always_a_group(tmp_path, text, fields):
    Path(tmp_path / "cards.csv").write_text(text)
    assert shown(tmp_path / "cards.csv") == [fields]


@pytest.mark.parametrize("secret", ["Notes", "Back"])
def test_a_secret_never_names_a_card(cards, secret):
    assert cards(f"{secret},Text\nhush,Bite")["cards"][0]["name"] == "Bite"
    assert cards(f"{secret},Name,Text\nhush,,Bite\nhush,Ox,Pull")["cards"][0]["name"] == "Bite"
