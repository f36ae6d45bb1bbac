"""The table obeys a list's settings, which are among the game's files."""

import html
import re

import pytest
from PIL import Image
from support.books import save_book
from support.serving import Server

from playbench import read_cards
from playbench.engine import inspect
from playbench.engine.loading.loader import read_rules
from playbench.engine.loading.snapshot import Snapshot
from playbench.sheets.display import Display

RULES = """
from playbench import *

class Sea(Game):
    seats = 2
    stock = Deck()
    shown = Pile()

    def setup(self):
        self.stock.add(read_cards("lists/cards.xlsx", deck="Crew"))
        self.shown.add(read_cards("lists/cards.xlsx", deck="Crew"))

    def turn(self, player):
        self.ask(player, "Take", self.shown)
"""
SETTINGS = """
pictures = ["signs"]
[columns]
Hue = "hidden"
Comments = "text"
Answer = "back"
[tokens]
"%n%" = "\\n"
"[C]" = "{coin}"
[decks.Crew]
back = "All hands"
"""


@pytest.fixture
def sea(tmp_path):
    def change(book):
        book["Crew"]["B2"].number_format = "0%"

    lists = tmp_path / "sea" / "lists"
    (lists / "signs").mkdir(parents=True)
    Image.new("RGB", (8, 8), "gold").save(lists / "signs" / "coin.png")
    top = ["Name", "Hit Rate", "Hue", "Comments", "Answer", "Notes"]
    save_book(
        lists / "cards.xlsx",
        change,
        Crew=[top, ["Cook", 0.25, 35711, "{{ name }}%n%gets [C]", "Soup", "hush"]],
    )
    (lists.parent / "rules.py").write_text(RULES)
    return lists.parent


def test_a_match_keeps_the_settings_that_it_began_with(sea, tmp_path):
    (sea / "lists" / "cards.settings.toml").write_text(SETTINGS)
    with Server(tmp_path, sea) as server:
        made = server.create("sea", "Ada", "Bo")
        frame = server.seat_all(made)[0].sync().frame
        drawn = frame["frame"]["html"]
        assert "Cook<br>gets <img" in drawn and "Hit Rate 25%" in re.sub("<.*?>", "", drawn)
        assert "All hands" in drawn and "Crew" not in drawn
        assert not re.search("35711|Soup|hush", str(frame))
        icon = html.unescape(re.search(r'<img [^>]*src="([^"]+)"', drawn)[1])
        assert server.http.get(icon).headers["content-type"] == "image/webp"

        (sea / "lists" / "cards.settings.toml").unlink()
        later = server.seat_all(server.create("sea", "Ada", "Bo"))[0].sync().frame
        assert "35711" in later["frame"]["html"] and "hush" not in str(later)
        assert "35711" not in str(server.join(made, made["watch"]).sync().frame)


def test_settings_count_among_a_games_files_only_if_there_are_any(sea):
    before = read_rules(sea / "rules.py")
    assert [file.name for file in before.files] == ["rules.py", "cards.xlsx"]
    (sea / "lists" / "cards.settings.toml").write_text(SETTINGS)
    assert before.watch.changed()
    after = read_rules(sea / "rules.py")
    assert after.fingerprint != before.fingerprint
    assert "sea/lists/cards.settings.toml" in Snapshot.of(after).files


def test_settings_that_are_deleted_are_forgotten(sea):
    def hue():
        rules = read_rules(sea / "rules.py")
        card = inspect.face_of(read_cards(rules.files[1], deck="Crew")[0])
        return Display(rules.files).face(card)["roles"].get("hue")

    assert hue() is None
    (settings := sea / "lists" / "cards.settings.toml").write_text(SETTINGS)
    assert hue() == "private"
    settings.unlink()
    assert hue() is None
