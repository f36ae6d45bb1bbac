"""The page in a real browser: offline, on a phone and on paper."""

import pypdfium2
import pytest
from playwright.sync_api import sync_playwright
from support.browser import launch
from support.written import write

from playbench import playtest
from playbench.playtest.reporting.model import Report
from playbench.report.page import to_html

ODD = "</script><img src=x>&" + "W" * 60


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    game = write(folder, f"""
        ODD = {ODD!r}
        class Walker(Player):
            hand = Hand()
        class Busy(Game[Walker]):
            {ODD!r}
            deck = Deck()
            field = Grid(3, 4)
            road = Track([ODD, "b", "c"], loop=True)
            def setup(self):
                self.deck.add(Card(name) for name in [ODD, "B", "C", "D"] * 3)
                self.deck.shuffle()
                for player in self.players:
                    player.role, player.pawn = ODD + str(player.seat), self.road.at(0)
            def turn(self, player):
                self.deck.draw(player.hand)
                self.ask(player, ODD, [ODD, "rest"])
                self.ask(player, "Where?", self.field.empty)
                player.pawn = self.road.ahead(player.pawn, self.roll(2))
                player.score += self.roll(6)
                self.event(ODD)
                if self.round == 5:
                    self.end(*self.leaders(), reason=ODD)
    """)  # fmt: skip
    report = playtest.report(game, bots="random", games=150, jobs=1)
    (folder / "page.html").write_text(to_html(Report(**report)), "utf-8")
    assert playtest.load_report(folder / "page.html") == report
    return folder / "page.html"


@pytest.fixture(scope="module")
def opened(saved):
    with sync_playwright() as playwright:
        browser = launch(playwright)
        page, asked = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.set_default_timeout(180_000)
        page.on("request", lambda request: asked.append(request.url))
        page.goto(saved.as_uri())
        yield page, asked
        browser.close()


def test_it_loads_nothing_else(opened, saved):
    assert opened[1] == [saved.as_uri()]
    assert "http" not in saved.read_text("utf-8").replace("http-equiv", "")


def test_a_designers_text_stays_text(opened):
    page, _ = opened
    assert page.locator("img").count() == 0
    assert page.locator(".blurb").inner_text() == ODD


def test_it_fits_a_phone(opened):
    assert opened[0].evaluate("document.documentElement.scrollWidth") <= 360


def test_charts_are_described_and_verdicts_are_words(opened):
    page, _ = opened
    assert page.locator(".chart[aria-label] svg").count() == 5
    words = {text[1:].strip() for text in page.locator(".verdict").all_inner_texts()}
    assert {"Flawed", "Fine"} <= words <= {"Flawed", "Fine", "Too few games"}


def test_it_prints_with_its_findings_first(opened):
    pages = pypdfium2.PdfDocument(opened[0].pdf(format="A4"))
    assert len(pages) <= 5
    assert "Turn order matters" in pages[0].get_textpage().get_text_range()
