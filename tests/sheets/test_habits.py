"""Lists as people save and type them, each with its right answer."""

import subprocess
import sys
from pathlib import Path

import pytest
from support.cli import run
from support.wolves import WOLVES

from playbench.engine.errors import InputError
from playbench.sheets.cards import read_cards
from playbench.sheets.display import assumed
from playbench.sheets.reader import read_list

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **choices):
        path = tmp_path / "cards.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return read_list(path, **choices)

    return read


def counts(cards):
    return [(row.name, row.quantity) for row in cards.rows]


@pytest.mark.parametrize(
    ("file", "rows", "total"),
    [
        ("plain.csv", 3, 7),
        ("excel-german.csv", 3, 7),
        ("unicode-text.txt", 2, 42),
        ("title-rows.csv", 3, 11),
        ("repeated-rows.csv", 5, 5),
        ("sections.tsv", 4, 9),
        ("blank-count.csv", 3, 6),
    ],
)
def test_samples(file, rows, total):
    found = run("cards", FIXTURES / file, "--json").json
    assert (found["rows"], found["total"]) == (rows, total)
    assert f"{total} cards from {rows} rows" in run("cards", FIXTURES / file).out


def test_two_quantity_columns_need_a_choice():
    ran = run("cards", FIXTURES / "two-counts.csv")
    assert ran.code == 2
    assert all(word in ran.err for word in ("'qty'", "'copies'", "--quantity", "row 1"))
    assert (
        run("cards", FIXTURES / "two-counts.csv", "--quantity", "QTY", "--json").json["total"] == 8
    )


@pytest.mark.parametrize("habit", WOLVES)
def test_habit(read, habit):
    assert counts(read(WOLVES[habit])) == [("Wolf", 2), ("Sheep", 6)]


@pytest.mark.parametrize(
    "heading",
    ["Qty.", "num", "QUANTITY", "Amount", "Duplication", "@count", "# of copies", "Count (deck)",
     "Stückzahl", "Qté", "Quantità", "Quantidade", "Aantal", "Ilość", "Кол-во",
     "Qty per deck", "Total copies", "Anzahl im Deck", "Copias por mazo", "Cards in Deck",
     "No. in deck", "# to print", "How many of this card?", "Quantity / Quantité", "Počet kusů",
     "Количество карт", "Häufigkeit", "数量", "수량"],
)  # fmt: skip
def test_quantity_headings(read, heading):
    assert read(f"{heading},name\n4,Wolf\n1,Sheep\n4,Dog").total == 9


@pytest.mark.parametrize("heading", ["ID", "#", "No.", "Number", "num"])
def test_card_numbers_are_not_quantities(read, heading):
    assert read(f"{heading},name\n1,Wolf\n2,Sheep\n3,Dog").total == 3


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "name,qty\n#1 Fan,1\nTotal War,1\nTotal,5\nCount,1",
            ["#1 Fan", "Total War", "Total", "Count"],
        ),
        ("name,rank\nAce,1\nJoker,\nKing,13", ["Ace", "Joker", "King"]),
        ("name,rank,suit\nAce,1,Cups\nJoker,,\nKing,13,Cups", ["Ace", "Joker", "King"]),
        ("name,qty\nWolf,2\nOgre,\nSheep,1", ["Wolf", "Ogre", "Sheep"]),
        ("Animal,Sound\nWolf,Howl\nCard,Flap", ["Wolf", "Card"]),
        ("Details,Values\nAction,Speed\nJab,2\nBlock,1", ["Jab", "Block"]),
        ("Move,Speed\nJab,about 2\nKick,2\nBlock,1", ["Jab", "Kick", "Block"]),
        ("Move,Speed\nJab,varies\nJab,2\nBlock,1", ["Jab", "Jab", "Block"]),
        (
            "name,type,effect\nJab,Move,Hit\n\nZap,Effect,\nCount,Noble,Bite",
            ["Jab", "Zap", "Count"],
        ),
        ("name,cost\nJab,1\nTotal Power,3\nAverage Joe,2", ["Jab", "Total Power", "Average Joe"]),
        ("name,qty\nJab,1\nZap,1\nTotal War,2", ["Jab", "Zap", "Total War"]),
        ("name,rank,qty\nAce,1,1\nKing,13,1\nJoker,,2", ["Ace", "King", "Joker"]),
        ("name,cost\nJab,1\nZap,3\n,4", ["Jab", "Zap"]),
        ("2 of Cups\n3 of Cups", ["2 of Cups", "3 of Cups"]),
        ("Wolf\nSheep", ["Wolf", "Sheep"]),
        ("Name\nWolf, the Bad\nSheep, the Meek", ["Wolf, the Bad", "Sheep, the Meek"]),
        ('name,qty\n"Lucky" Joe,1\n12" Ruler,1', ['"Lucky" Joe', '12" Ruler']),
    ],
)
def test_cards_that_look_like_something_else(read, text, names):
    assert [row.name for row in read(text).rows] == names


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "", "+2", "\N{MINUS SIGN}3"], [1, None, 2, -3]),
        (["1", "0,5"], [1.0, 0.5]),
        (["1.234,5", "2.000"], [1234.5, 2000.0]),
        (["1,234.5", "2,000"], [1234.5, 2000.0]),
        (["1 000", "2.0"], [1000, 2]),
        (["1", "n/a", "-"], [1, None, None]),
        (["$1", "-$2", "3 €", "4"], [1, -2, 3, 4]),
        (["$1,250.50", "$2,000"], [1250.5, 2000.0]),
        (["50%", "12,5 %", "0%"], [0.5, 0.125, 0.0]),
        (["$1", "Pay $2"], ["$1", "Pay $2"]),
        (["1", "X"], ["1", "X"]),
        (["007", "12"], ["007", "12"]),
        (["inf", "1e5", "1_0"], ["inf", "1e5", "1_0"]),
        (["TRUE", "no", ""], [True, False, None]),
        (["a\xa0b", "e\u0301"], ["a b", "é"]),
    ],
)
def test_values_by_column(read, cells, values):
    found = [row.fields["x"] for row in read("name;x\n" + "\n".join(f"A;{c}" for c in cells)).rows]
    assert [(type(v), v) for v in found] == [(type(v), v) for v in values]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (
            ["wood, stone", "", "clay", "a|b", "-"],
            [["wood", "stone"], [], ["clay"], ["a", "b"], []],
        ),
        (["1,2", "3 4 5", "6", "0,5; 1,5"], [[1, 2], [3, 4, 5], [6], [0.5, 1.5]]),
        (["1, 2", "2, any die"], [["1", "2"], ["2", "any die"]]),
    ],
)
def test_cells_as_lists(read, cells, values):
    cards = read("name\tNeeds\n" + "\n".join(f"A\t{cell}" for cell in cells), lists=["needs"])
    assert [row.fields["needs"] for row in cards.rows] == values


def test_a_later_table_keeps_its_own_columns(read):
    cards = read("Name,Cost,Bite\nWolf,1,4\n\nWool,Cost,Name\n9,2,Sheep")
    assert [(row.name, row.line, row.fields) for row in cards.rows] == [
        ("Wolf", 2, {"cost": 1, "bite": 4, "wool": None}),
        ("Sheep", 5, {"cost": 2, "bite": None, "wool": 9}),
    ]


def test_numbers_that_start_again_in_each_set_are_not_quantities(read):
    assert read("name,number\nA,1\nB,2\nC,3\nD,1\nE,2\nF,3").total == 6


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("name,cards\nSmithy,3\nVillage,1", "'cards' was taken for the number of copies"),
        ("name,amount\nWolf,two", "'amount' is an ordinary field"),
        ("name,no.\nWolf,4\nSheep,4", "--quantity 'no.'"),
        ("name,text\nWolf x3,Bite", "'Wolf x3' is one card"),
        ("name,cost,qty\nA,1,2\nB,1,4\nAll told,,6", "'All told' counts as a card"),
        ("name,cost,qty\nA,1,1\nB,,7\nC,1,1\nD,2,1\nE,3,1", "Row 3: 'cost' is blank"),
        ("name,ratio\nA,#DIV/0!" + "\nB,2" * 5, "read '#DIV/0!' under 'ratio' as empty"),
    ],
)
def test_a_doubtful_reading_is_pointed_out(read, text, says):
    assert says in " ".join(read(text).notices)


def test_rules_keep_what_was_assumed(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("name,needs,qty\nHut,wood|clay,\nWall,stone,2", "utf-8")
    cards = read_cards(path, lists=["needs"])
    assert [card.needs for card in cards] == [["wood", "clay"], ["stone"], ["stone"]]
    assert [told[:32] for told in assumed([path])] == ["cards.csv: Row 2: 'qty' is blank"]


def test_field_names_are_identifiers(read):
    row = read("Name,Rules Text,Class,2nd cost,Größe (cm),Cost,cost,\nA,b,c,1,2,3,4,5").rows[0]
    assert list(row.fields) == [
        "rules_text", "class_", "column_2nd_cost", "größe_cm", "cost", "cost_2", "column_8"
    ]  # fmt: skip


TOO_SHORT = pytest.mark.xfail(strict=True, reason="0.1.0 read this, and chardet guesses wrong")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Späher"),
        ("cp1252", "L\u2019œuf à la crème coûte 5 €"),
        pytest.param("cp1252", "L\u2019œuf à 5 €", marks=TOO_SHORT),
        pytest.param("cp1252", "Sorcière", marks=TOO_SHORT),
        ("cp932", "勇者の剣とドラゴン"),
        ("cp1252", "Señor Crème Ångström"),
        ("cp1250", "Żółw błotny"),
        ("cp1250", "Čaroděj z věže"),
        ("cp1251", "Разведчик"),
        ("mac-roman", "Späher Königin"),
        ("cp850", "Späher Königin für"),
        ("utf-16-le", "Écu"),
        ("utf-16-be", "Écu"),
        ("utf-32", "Écu 🎲"),
    ],
)
def test_encodings(read, encoding, name):
    assert counts(read(f"name,qty\n{name},2\n", encoding)) == [(name, 2)]


def test_a_doubtful_encoding_shows_a_word_to_check(read):
    mixed = "name\nSpäher\nKönigin\n".encode() + "Bär\nWolf\n".encode("cp1252")
    assert "If 'SpÃ¤her' looks wrong, save it as CSV UTF-8" in read(mixed).notices[0]


def test_every_assumption_has_a_notice(read):
    cards = read(
        "Farm,,\nqty,name,text\n,WILD,\n,Wolf,Bite, then run\n# later\n2,Sheep,Baa\n1,A,b\n1,C,d"
    )
    assert cards.rows[0].fields == {"text": "Bite, then run"}
    assert [notice[:5] for notice in cards.notices] == ["Row 1", "Row 3", "Row 4", "Row 4", "Row 5"]
    assert "move the unit" in read("name,worth\nA,3 VP\nB,1 VP").notices[0]
    assert "--quantity 'Hit count'" in read("name,Hit count\nA,3\nB,1").notices[0]
    assert "'unit' and 'Unit'" in read("name,type\nA,Unit\nB,unit").notices[0]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        ("name,qty\n", "no cards"),
        ("name,qty\nA,1\nB,two", "row 3: 'two'"),
        ("name,qty\nA,-1", "row 2: '-1'"),
        ("name,qty\nA,1.5", "row 2: '1.5'"),
        ("name,qty\nA,1000000000", "row 2: .* too many"),
        ("name,qty\nA," + "9" * 5000, "row 2: .* too many"),
        ("name,qty\n" + "A,10000\n" * 11, "row 12: .* too many"),
        ("name,gold\nA,1.500", "row 2: '1.500' .* 1.5 or 1500"),
        ("name,cost\nA,#REF!", "row 2: .*#REF!"),
        ("name,cost\nA,#DIV/0!", "row 2: .*#DIV/0!"),
        ('name,qty\nA,1\n"B,1\nC,1', "row 3: .*never closed"),
        ('name,text\nA,"open\nB,"closed"\nC,c', "row 2: .*never closed"),
        ("name,text,qty\nA,one, two,3", "row 2: .*more cells"),
        ("name,weight,qty\nA,0,5,3", "row 2: .*more cells"),
        ("Wolf,3,2\nSheep,1,6", "row 1: .*no header"),
        ("Colour,Number\nRed,7\nBlue,7", "row 1: 'Number' could be"),
        ("Name,Scout,Smith\nCost,1,3\nQty,4,2", "row 2: .*Transpose"),
        ("Name,Qty\nScout,1\n\nName,Effect\nRain,Grow", "row 4: a second table"),
        ("Foe,Bite,Life\nWolf,1,2\nFox,1,1\n\nSpell,Mana,Harm\nZap,4,9", "row 5: a second table"),
        ("Name,Cost,,Name,Cost\nWolf,2,,Rain,2", "row 1: a second table starts in column 4"),
        ("1 Ace\n2 Deuce\n3 Trey", "row 1: .*just number the cards"),
        ("name,qty\nA,2 per player", "row 2: '2 per player'"),
        ("<!DOCTYPE html><html>", "web page"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9", "git lfs pull"),
        ('{"doc_id": "1a", "email": ""}', "shortcut"),
        ('[{"name": "Wolf"}]', "end its name in .json"),
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        ("name,qty\n<<<<<<< HEAD\nA,1\n=======\nA,2\n>>>>>>> b", "row 2: Git left two versions"),
        ("Name,Qty,Name,Qty\nWolf,2,Rain,1", "row 1: a second table starts in column 3"),
        ("Qty,Name,Qty,Name\n2,Wolf,1,Rain", "row 1: a second table starts in column 3"),
        ("Name,Qty,,Event,Copies\nWolf,2,,Rain,1", "row 1: a second table starts in column 4"),
        ("Name,Cost,Name,Cost\nWolf,2,Rain,1\n,,Snow,3", "a second table starts in column 3"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a card list"),
        ("name\nÄ\nÖ\n".encode() + b"\xe4", "row 4: .*mixes encodings"),
        (b"PK\x03\x04 cut short", "cannot be opened"),
        ("name\n" + "A\n" * 50_001, "50,000 rows"),
        ("name" + ",x" * 300 + "\nA", "256 columns"),
        ("name,text\nA," + "x" * 200_000, "row 2: a cell can hold"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals_name_the_file_and_cause(read, text, says):
    with pytest.raises(InputError, match=f"cards.csv.*{says}"):
        read(text)


def test_columns_can_be_chosen(read):
    assert counts(read("Wolf,3,2\nSheep,1,6", quantity="3")) == [("Wolf", 2), ("Sheep", 6)]
    assert counts(read("name,alias,qty\nA,B,5", name="alias", quantity="none")) == [("B", 1)]
    assert counts(read("Farm,\nBeast,Herd\nWolf,2", quantity="herd")) == [("Wolf", 2)]
    with pytest.raises(InputError, match="Did you mean 'qty'"):
        read("name,qty\nA,1", quantity="qtty")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(20_000_001)
    assert "at most 20 MB" in run("cards", tmp_path / "big.csv").err


def test_plain_csv_loads_no_heavy_library():
    code = (
        "import sys; from playbench.sheets.reader import read_list; read_list(sys.argv[1]);"
        "print({'python_calamine', 'charset_normalizer', 'numpy'} & set(sys.modules))"
    )
    out = subprocess.check_output([sys.executable, "-c", code, FIXTURES / "plain.csv"], text=True)
    assert out.strip() == "set()"
