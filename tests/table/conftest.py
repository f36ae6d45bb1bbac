import contextlib

import pytest
from playwright.sync_api import sync_playwright
from support.browser import launch
from support.pages import Devices
from support.serving import GAMES, PATIENCE, Server
from support.workshop import save


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that neither stop it nor change its limits."""
    # A slow machine must not look like rules that hang.
    waits = dict.fromkeys(
        ("move_seconds", "stuck_seconds", "opening_seconds", "coaching_delay"), PATIENCE
    )
    folder = tmp_path_factory.mktemp("server")
    games = [*GAMES.values(), save(folder / "count")]
    with Server(folder, *games, requests=10_000, **waits) as running:
        yield running


@pytest.fixture(autouse=True)
def _leave_the_tables(request):
    yield
    if "server" in request.fixturenames:
        server = request.getfixturevalue("server")
        server.hang_up()
        assert "Traceback" not in server.said


@pytest.fixture
def workshop(server):
    """The folder of the shared server's game `count`, to edit."""
    yield (folder := server.data.with_name("count"))
    save(folder)


@pytest.fixture
def start(tmp_path):
    """Starts a server of the test's own."""
    with contextlib.ExitStack() as servers:
        yield lambda *games, **how: servers.enter_context(Server(tmp_path, *games, **how))


@pytest.fixture(scope="module")  # Playwright's event loop must be gone before other tests run
def devices():
    with sync_playwright() as playwright:
        yield Devices(launch(playwright))


@pytest.fixture
def open_page(devices, start):
    """Each page is a browser of its own. Any error in its console fails the test.

    The pages close before any server stops, which would break off their requests.
    """
    yield devices.open
    assert devices.put_away() == []
