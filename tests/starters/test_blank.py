"""`playbench new --rulebook`: a blank game around a designer's words."""

import base64
import re
import tomllib
from pathlib import Path

import pytest
from support.cli import run

from playbench.engine.loading.loader import load
from playbench.engine.loading.rulings import as_written
from playbench.prose import reading

BOOK = Path("night-market/rulebook.md")


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def start(name, content, *flags):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return run("new", "night-market", "--rulebook", name, *flags)


def test_the_game_loads_and_says_that_it_is_blank():
    files = start("rules.txt", "Deal 5 cards.", "--json").json["files"]
    assert {*files} == {
        "rulebook.md",
        "rules.py",
        "rulings.toml",
        "test_night_market.py",
        "AGENTS.md",
    }
    shown = run("rules", "night-market", "--json").json
    assert shown["rulebook"] == "# Night Market\n\nDeal 5 cards.\n"
    ran = run("replay", "night-market")
    assert (ran.code, "This game is still blank" in ran.out + ran.err) == (1, True)


def test_the_command_says_which_title_it_took_and_how_to_change_it():
    out = start("post.md", "# Week 3: my **prototype**\n\nDeal 5 cards.").out
    assert (
        'title is "Week 3: my prototype". To change it, edit the first line of rulebook.md' in out
    )
    Path("moths").mkdir()
    Path("moths/rulebook.md").write_text("Deal 5 cards.", "utf-8")  # so it is left as it is
    assert '"# Moths"' in run("new", "moths", "--rulebook", "moths/rulebook.md").out


def test_there_are_no_rulings_until_the_example_is_uncommented():
    start("rules.txt", "Deal 5 cards.")
    file, rules = BOOK.with_name("rulings.toml"), BOOK.with_name("rules.py")
    text = file.read_text("utf-8")
    assert tomllib.loads(text) == {"format": 1}
    file.write_text(re.sub(r"(?m)^# (?=\[|\w+ =)", "", text), "utf-8")
    assert [ruling.option for ruling in as_written(rules)] == ["reshuffle"]


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("a.md", "# Moths!\n\n## Setup\n\nDeal.", "Moths!"),
        ("a.md", "# **Moths**\n\nDeal.", "Moths"),
        ("a.md", "Moths\n=====\n\nDeal.", "Moths"),
        ("a.md", "# Setup\n\nDeal.\n\n# Play\n\nDraw.", "Night Market"),
        ("a.md", "# NIGHT MARKET\n\n# Play\n\nDraw.", "NIGHT MARKET"),
        ("a.txt", "Night market, by Ana\nDeal.", "Night market, by Ana"),
        ("a.txt", "Night Market is for two.\nDeal.", "Night Market"),
        ("a.txt", "Blog Post 4: Night Market\n\nDeal.", "Blog Post 4: Night Market"),
        ("a.txt", "Moths of the Lamp\n\nDeal.", "Moths of the Lamp"),
        ("a.txt", "How to Play\n\nDeal.", "Night Market"),
        ("a.txt", "Players: 2-4\n\nDeal.", "Night Market"),
        ("a.txt", "Deal seven cards each\n\nDraw.", "Night Market"),
        ("a.txt", "1. Deal\n2. Draw", "Night Market"),
        ("no ending", "Setup\nDeal.", "Night Market"),
    ],
)
def test_the_title_is_the_texts_own_or_else_the_folders(name, text, title):
    start(name, text)
    assert load("night-market").rules.title == title
    kept = " ".join(re.findall(r"\w+", BOOK.read_text("utf-8")))
    assert kept.endswith(" ".join(re.findall(r"\w+", text)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_from_windows(encoding):
    line = "Le joueur à gauche pioche deux cartes, et défausse la dernière."
    start("règles.txt", f"{line}\r\n".encode(encoding))
    assert BOOK.read_bytes() == f"# Night Market\n\n{line}\n".encode()


def test_markdown_is_kept_as_it_is_with_its_pictures():
    Path("art").mkdir()
    for name in ("art/the map.png", "diary.txt"):
        Path(name).write_bytes(b"mine")
    text = "# Moths\n\n*Deal*  5.\n![](art/the%20map.png) ![](diary.txt) ![](../far.png) ![][a]\n\n"
    embedded = f"data:image/png;base64,{base64.b64encode(b'from Google Docs').decode()}"
    made = start("moths.md", f"{text}[a]: <{embedded}>\n", "--json").json
    assert BOOK.read_text("utf-8") == f"{text}[a]: <pictures/rulebook-1.png>\n"
    assert (BOOK.parent / "art/the map.png").read_bytes() == b"mine"
    assert (BOOK.parent / "pictures/rulebook-1.png").read_bytes() == b"from Google Docs"
    assert [notice.split()[2] for notice in made["notices"]] == ["diary.txt", "../far.png"]


@pytest.mark.parametrize("name", ["my rules.txt", "rulebook.md"])
def test_the_rules_may_be_in_the_folder_already(name):
    Path(name).write_text("Deal.", "utf-8")
    assert run("new", ".", "--rulebook", name).code == 0
    assert Path(name).read_text("utf-8") == "Deal."
    assert "Deal." in run("rules", ".").out
    assert "not empty" in run("new", ".", "--rulebook", name).err


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("rules.doc", b"\xd0\xcf\x11\xe0", "Save As"),
        ("rules.PDF", b"%PDF-1.7", "copy its text"),
        ("renamed.txt", b"%PDF-1.7", "copy its text"),
        ("rules.pages", b"PK", "Export To"),
        ("textedit.txt", rb"{\rtf1 Deal.}", "Make Plain Text"),
        ("cards.csv", b"Name,Cost", "spreadsheet"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
        ("empty.txt", b" \n", "no words"),
        ("novel.txt", b"Deal. " * (reading.MAX_TEXT // 5), "500,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_has_a_remedy(name, content, says):
    ran = start(name, content)
    assert (ran.code, name in ran.err, says in ran.err) == (2, True, True), ran.err
    assert not BOOK.parent.exists()


def test_the_usual_slips_have_remedies():
    with Path("rules.docx").open("wb") as file:
        file.truncate(reading.MAX_FILE + 1)
    for args, says in [
        (["--rulebook", "rules.docx"], "over 50 MB"),
        (["--rulebook", "rules"], "Did you mean 'rules.docx'"),
        (["--rulebook", "."], "not a file"),
        (["--rulebook", "https://example.org/document/d/1"], "File > Download"),
    ]:
        assert says in run("new", "game", *args).err
    assert "new my-game --rulebook rules.docx" in run("new", "rules.docx").err
