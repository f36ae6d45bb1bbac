"""Nothing goes wrong in silence, and each remedy ends its warning."""

import re
from pathlib import Path

import pytest
from support.cli import run
from support.written import write


@pytest.mark.parametrize(
    ("text", "says", "settings"),
    [
        (",name,text\n12,Rope,a\n6,Flask,b", "'column 1' is an ordinary field", None),
        ("name,Hit count\nA,3\nB,1", "'Hit count' is an ordinary field", None),
        ("name,Amount\nA,3\nB,1", "'Amount' was taken for the number of copies", None),
        ("name,Total amount\nA,3\nB,1", "'Total amount' was taken", None),
        ("Name,Text,Name,Text\nA,b,C,d", "headings start again in column 3", None),
        ("name,text\nA,b%n%c\nB,%n%", "'%n%' on 'A' and 1 other card", None),
        ("name,text\nA,Crew%n%nAt night", "'%n' on 'A'", None),
        ("name,text\nA,Say \\qhi", "'\\\\q' on 'A'", None),
        ("name,text\nA,@[Coin]", "'@[Coin]' on 'A'", None),
        ("name,text\nA,{{ nme }}", "'{{ nme }}' on 'A'", None),
        ("name,text\nA,<font size=2>", "'<font size=2>' on 'A'", None),
        ("name,text\nA [b],c", "'[b]' on 'A [b]'", None),
        ("name,text\nA,1 {gem}", "'{gem}' on 'A' has no icon", '[tokens]\n"{gem}" = "{coin}"'),
        ("name,text\nA,1 :gem:", "Add icons/gem.png", '[tokens]\n":gem:" = ":gem:"'),
        ("name,art\nA,one.svg", 'pictures = ["svg"]', 'pictures = ["svg"]'),
        ("name,text\nA,[x]{one}", None, 'pictures = ["svg"]\n[tokens]\n"[x]" = "one.svg"'),
        (
            "Name,Cost,,Key,Means\nA,1,,B,bite\nC,2,,,\nD,1,,,",
            "looks like another table",
            '[columns]\nKey = "hidden"\nMeans = "hidden"',
        ),
    ],
)
def test_a_warning_and_its_remedy(cards, text, says, settings):
    for file in ("icons/coin.png", "svg/one.svg"):
        Path(file).parent.mkdir()
        Path(file).touch()
    warning = cards(text)["warnings"][0]
    assert says is None or says in warning
    if settings is None:  # do just as the warning says
        part = re.search(r"under (\[\w+\])", warning)[1]
        settings = part + "\n" + re.search(r"""(?:write|toml:) (.+? = "[^"]*")""", warning)[1]
    assert cards(text, settings)["warnings"] == []


def test_a_sections_title_with_a_note_beside_it_is_pointed_out(cards):
    (warning,) = cards("name,qty,cost,notes\nWind,,,later\nGale,2,1,\nLull,1,1,weak")["warnings"]
    assert warning.startswith("Row 2: 'Wind' has only a note")


@pytest.mark.parametrize(
    "text",
    ["Roll 2 <3 or >4", "10%-20%, or 5% to 9%", "At 10:30:15, 1:2:3", "$2 to $5", "[1] or [2-4]",
     "**a** <b>b</b><br>c\\n{{ name }}", "R&D: a_b, 2*3"],
)  # fmt: skip
def test_plain_text_gets_no_warning(cards, text):
    assert cards(f"name\ttext\tnotes\nA\t{text}\t[hush] {{gem}}")["warnings"] == []


@pytest.mark.parametrize(
    "command",
    [
        "cards cards.csv",
        "print cards.csv",
        "export cards.csv --dpi 30",
        "print GAME --only cards",
        "check GAME --effort 0.01 --jobs 1",
        "simulate GAME --bots random --games 1 --jobs 1",
        "report GAME --bots random --games 1 --jobs 1 --json",
    ],
)
def test_every_command_warns_once(cards, tmp_path, command):
    cards("name,Amount,text\nA,3,1 {gem}%n%")
    game = write(
        tmp_path,
        """
        class Sea(Game):
            seats = 2
            deck = Deck()
            def setup(self): self.deck.add(read_cards("cards.csv"))
            def turn(self, player): self.end(player)
        """,
    )
    ran = run(*command.replace("GAME", game.name).split())
    told = " ".join((ran.out + ran.err).split())
    for warning in ("'Amount' was taken", "'{gem}' on 'A' has no icon", "'%n%' on 'A'"):
        assert told.count(warning) == 1
