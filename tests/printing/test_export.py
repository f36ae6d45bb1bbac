import json
import shutil
from pathlib import Path

import pytest
from PIL import Image
from support.cli import run

STORED = Path(__file__).parents[1] / "fixtures" / "formats" / "print-export-1.json"


def export(*args):
    ran = run("export", *args, "--out", "out", "--json")
    assert ran.code == 0, ran.err
    return ran.json


@pytest.mark.parametrize(("bleed", "pixels"), [(0, (750, 1050)), (3.175, (825, 1125))])
def test_card_pictures_are_300_to_the_inch(deck, bleed, pixels):
    made = export(deck("name,qty\n../Q♥,2\nCut,0"), "--bleed", bleed)
    assert [(c["file"], c["count"]) for c in made["cards"]] == [("cards/001-q-hearts.png", 2)]
    assert Image.open("out/cards/001-q-hearts.png").size == pixels
    assert Image.open(Path("out", made["sheets"][0]["file"])).size == (1500, 2100)


def test_deck_sheets_keep_to_tabletop_simulators_limits(deck):
    Path("card.typ").write_text(
        "#let front(card) = rect(width: 100%, height: 100%, fill: rgb(card.name))"
    )
    made = export(deck("name,qty\nff0000,68\n00ff00,3"))
    assert [(s["columns"], s["rows"], s["cards"]) for s in made["sheets"]] == [
        (10, 7, 69),
        (2, 2, 2),
    ]
    sheet = Image.open(Path("out", made["sheets"][0]["file"]))
    assert 4000 < max(sheet.size) <= 4096
    last_row = [sheet.getpixel((sheet.width * x // 20, sheet.height * 13 // 14)) for x in (15, 17)]
    assert last_row == [(255, 0, 0), (0, 255, 0)]
    (saved,) = json.loads(Path("out/tabletop-simulator/deck.json").read_text())["ObjectStates"]
    assert saved["DeckIDs"] == [*range(100, 169), 200, 201]
    assert list(saved["CustomDeck"]) == ["1", "2"]


def test_each_back_is_a_deck_of_its_own(deck):
    made = export(deck("name,back\nA,Day\nB,Night\nC,Day"), "--dpi", 30)
    assert [sheet["cards"] for sheet in made["sheets"]] == [2, 1]


def test_exporting_again_removes_only_our_stale_pictures(deck):
    Path("out/cards").mkdir(parents=True)
    shutil.copy(STORED, "out/export.json")
    for name in ("001-wolf.png", "mine.png"):
        Path("out/cards", name).touch()
    export(deck("name\nSheep"), "--dpi", 30)
    assert sorted(p.name for p in Path("out/cards").iterdir()) == ["001-sheep.png", "mine.png"]


@pytest.mark.parametrize(("stored", "says"), [('{"format": 2}', "newer"), ("{}", "not from")])
def test_another_programs_folder_is_left_alone(deck, stored, says):
    Path("export.json").write_text(stored)
    ran = run("export", deck("name\nWolf"), "--out", ".")
    assert ran.code == 2 and says in ran.err


def objects(folder="out"):
    (file,) = Path(folder, "tabletop-simulator").glob("*.json")
    return json.loads(file.read_text())["ObjectStates"]


def test_unique_backs_make_one_deck_with_each_back_behind_its_front(deck):
    Path("card.typ").write_text(
        "#let front(card) = rect(width: 100%, height: 100%, fill: rgb(card.name))\n"
        "#let back = front"
    )
    made = export(deck("name,back,qty\nf00,0ff,1\n0f0,f0f,2\n00f,ff0,1"), "--dpi", 30)
    (sheet,), (saved,) = made["sheets"], objects()
    image = saved["CustomDeck"]["1"]
    assert (saved["DeckIDs"], image["UniqueBack"]) == ([100, 101, 102, 103], True)
    fronts, backs = (Image.open(Path("out", sheet[side])) for side in ("file", "back"))
    for place in range(4):
        down, across = divmod(place, image["NumWidth"])
        middle = across * 75 + 37, down * 105 + 52
        assert [255 - each for each in fronts.getpixel(middle)] == [*backs.getpixel(middle)]


def test_the_saved_object_has_plain_paths_and_a_lone_card_is_a_custom_card(deck):
    Path("deck.settings.toml").write_text('[decks.Day]\n[decks.Night]\nsize = "hex"')
    file = deck("name,text,qty\nDay,,\nSun,a,2\nNight,,\nMoon,b,1")
    assert run("export", file, "--dpi", 30, "--out", "my cards é").code == 0
    day, night = objects("my cards é")
    assert [(each["Name"], each["Nickname"]) for each in (day, night)] == [
        ("DeckCustom", "Day"), ("CardCustom", "Moon")
    ]  # fmt: skip
    image = night["CustomDeck"][str(night["CardID"] // 100)]
    assert (image["NumWidth"], image["NumHeight"], image["Type"]) == (1, 1, 3)
    written = Path("my cards é/tabletop-simulator/2-night-sheet-1.png").resolve()
    assert written.is_file() and image["FaceURL"] == f"file:///{str(written).lstrip('/')}"
    assert Image.open("my cards é/cards/002-moon.png").getpixel((0, 0))[3] == 0
