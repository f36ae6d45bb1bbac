"""The preview follows the designer's files."""

import subprocess
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support.browser import launch

from playbench.printing.gather import from_list
from playbench.printing.job import Look
from playbench.printing.proofs import Proofs
from playbench.sheets.decks import read_decks


def test_each_kind_of_file_redraws_only_its_cards(deck):
    file = Path(deck("name,text,art\nWolf,Bite.,wolf.png\nSheep,Baa%n%,"))
    proofs = Proofs(lambda: from_list(read_decks(file)), Look(), file)

    def redrawn():
        assert proofs.changed()
        before = set(proofs.images)
        proofs.draw()
        assert not proofs.changed()
        return [c["name"] for c in proofs.page["decks"][0]["cards"] if c["front"] not in before]

    proofs.draw()
    assert "wolf.png" in proofs.page["decks"][0]["cards"][0]["warnings"][0]
    for side in (9, 90):
        Image.new("RGB", (side, side)).save("wolf.png")
        assert redrawn() == ["Wolf"]
    Path("deck.settings.toml").write_text('[tokens]\n"%n%" = "!"')
    assert (redrawn(), proofs.page["warnings"]) == (["Sheep"], [])
    Path("card.typ").write_text("#let front(card) = [")
    assert redrawn() == [] and "card.typ, line 1" in proofs.page["error"]
    Path("card.typ").write_text("#let front(card) = card.name")
    assert (redrawn(), proofs.page["error"]) == (["Wolf", "Sheep"], None)


def test_the_page_redraws_when_the_list_is_saved(deck):
    command = [
        sys.executable,
        "-m",
        "playbench",
        "preview",
        deck("name,qty\nWolf,2"),
        "--port",
        "0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            with sync_playwright() as playwright:
                page = launch(playwright).new_page()
                page.goto(process.stdout.readline().split()[-1])
                page.get_by_alt_text("Wolf, front").wait_for()
                deck("name,qty\nWolf,two")
                expect(page.get_by_role("alert")).to_contain_text("row 2: 'two'", timeout=30_000)
                assert page.get_by_alt_text("Wolf, front").is_visible()
                deck("name,qty\n<img src=x>Ox,5")
                page.get_by_alt_text("<img src=x>Ox, front").wait_for()
                page.wait_for_function("[...document.images].every((each) => each.naturalWidth)")
                assert "5 cards" in page.inner_text("h2") and page.get_by_role("alert").is_hidden()
        finally:
            process.kill()
