"""A rulebook reads the same everywhere, whichever program saved it."""

import pytest
from support.cli import run

from playbench import disk
from playbench.engine.loading.loader import read_rules
from playbench.sheets.reader import read_list
from playbench.table.rulebooks import as_html, text_beside

BOOK = "# Café rush\n\nServe a crème brûlée before the café closes.\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_rulebook_in_any_encoding(tmp_path, encoding):
    import pypdfium2

    game, copy = tmp_path / "mine", tmp_path / "copy"
    assert run("new", game, "--kind", "dice").code == 0
    (game / "rulebook.md").write_bytes(BOOK.replace("\n", "\r\n").encode(encoding))
    guessed = not encoding.startswith("utf")
    shown = run("rules", game, "--json")
    assert (shown.json["title"], shown.json["rulebook"]) == ("Café rush", BOOK)
    assert ("If 'Café' looks wrong" in shown.err) == guessed
    assert "<h1>Café rush</h1>" in as_html(text_beside(game / "rules.py"))
    printed = run("print", game, "--only", "rulebook", "--out", pdf := tmp_path / "book.pdf")
    assert ("rulebook.md: The file is not UTF-8" in printed.out) == guessed
    text = pypdfium2.PdfDocument(pdf.read_bytes())[0].get_textpage().get_text_bounded()
    assert "Café rush" in text and "crème brûlée" in text
    assert run("new", copy, "--from", game).code == 0
    assert read_rules(copy / "rules.py").title == "Café rush"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    text = "Draw a card, then discard one.\n" * 10_000 + "Späher und Königin\n"
    assert disk.decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize("text", ["", "\x0c", "+AGE-x ~{ab~}", "é", "\ufffd", "a\x1b[0m é"])
def test_utf8_is_never_a_guess(text):
    assert disk.decode(text.encode()) == (text, "")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_list_may_end_as_dos_ended_it(tmp_path, encoding):
    (file := tmp_path / "cards.csv").write_bytes("name\r\nSpäher\r\n\x1a".encode(encoding))
    assert [row.name for row in read_list(file).rows] == ["Späher"]
