"""A published sheet, served by the test itself on this computer."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from support.books import HARBOUR, WEATHER, save_book
from support.cli import run
from support.written import write

from playbench.engine.loading.loader import load
from playbench.sheets import links

PUBLISHED = "/spreadsheets/d/e/2PACX-1v/pub?output=xlsx"


class Site(BaseHTTPRequestHandler):
    """Like Google, it redirects to the file, and names it in a header."""

    def do_GET(self):
        site = self.server
        site.asked.append(self.path)
        moved = self.path == PUBLISHED
        self.send_response(307 if moved else site.status if self.path == "/file" else 404)
        headers = {"Location": "/file"} if moved else site.headers
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if moved else site.body)

    def log_message(self, *args):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Site) as site:
        site.publish = lambda **sheets: setattr(
            site, "body", save_book(tmp_path / "a.xlsx", **sheets).read_bytes()
        )
        site.publish(Weather=WEATHER, Harbour=HARBOUR)
        site.asked, site.status = [], 200
        site.headers = {"Content-Disposition": 'attachment; filename="../High Tide.xlsx"'}
        site.link = f"http://127.0.0.1:{site.server_port}/spreadsheets/d/e/2PACX-1v/pubhtml#gid=0"
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield site
        site.shutdown()


def total(site, *flags):
    return run("cards", site.link, "--json", *flags).json["total"]


def test_a_copy_is_kept_until_it_is_refreshed(site):
    assert (total(site), site.asked) == (6, [PUBLISHED, "/file"])
    (copy,) = Path().iterdir()
    assert copy.match("High Tide.link-????????.xlsx")
    site.publish(Weather=WEATHER)
    assert (total(site), len(site.asked)) == (6, 2)
    assert "--refresh" in run("cards", site.link).out
    assert (total(site, "--refresh"), [*Path().iterdir()]) == (3, [copy])
    assert run("print", site.link, "--json").json["file"] == "high-tide.pdf"


def test_an_unchanged_sheet_leaves_the_copy_untouched(site):
    before = links.local_copy(site.link, Path()).read_bytes()
    site.body += b"packed again"
    assert links.local_copy(site.link, Path(), refresh=True).read_bytes() == before


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"status": 404}, "404 Not Found. In Google Sheets, choose File"),
        ({"status": 503}, "Try again later"),
        ({"headers": {"Content-Type": "text/html"}, "body": b"Sign in"}, "Publish to web"),
        ({"headers": {"Content-Length": "999999"}}, "cut short"),
        ({"body": b"PK\x03\x04 half"}, "cannot be opened"),
        ({"body": b""}, "empty"),
        ({"body": b"a" * 20_000_001}, "at most 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_download_loses_nothing(site, change, says):
    total(site)
    vars(site).update(change)
    ran = run("cards", site.link, "--refresh")
    assert ran.code == 2 and says in ran.err and "is as it was" in ran.err
    assert total(site) == 6


def test_rules_read_a_link_once_and_then_work_offline(site):
    source = f"""
        class Sea(Game):
            deck = Deck()
            def setup(self): self.deck.add(read_cards({site.link!r}, deck="all"))
            def turn(self, player): self.end(player)
    """
    file = write(Path.cwd(), source)
    before = load(file).rules
    assert [each.suffix for each in before.files] == [".py", ".xlsx"] and len(site.asked) == 2
    site.publish(Weather=WEATHER)
    assert run("print", file, "--only", "cards", "--refresh", "--json").json["cards"] == 3
    site.status = 503
    again = load(write(Path.cwd(), source)).rules
    assert again.files[1:] == before.files[1:] and len(site.asked) == 4


@pytest.mark.parametrize(
    ("given", "fetched"),
    [
        ("d/1Ab-c/edit?usp=sharing#gid=7", "d/1Ab-c/export?format=xlsx"),
        ("u/0/d/1Ab-c", "u/0/d/1Ab-c/export?format=xlsx"),
        ("d/1Ab-c/export?format=csv&gid=7", "d/1Ab-c/export?format=csv&gid=7"),
        ("d/e/2P/pubhtml?gid=7&single=true", "d/e/2P/pub?gid=7&single=true&output=xlsx"),
        ("d/e/2P/pub?output=csv", "d/e/2P/pub?output=csv"),
    ],
)
def test_a_link_to_a_page_becomes_one_to_the_file(given, fetched):
    start = "http://127.0.0.1/spreadsheets/"
    assert links.download_address(start + given) == start + fetched
