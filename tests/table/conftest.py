import pytest
from support.serving import GAMES, PATIENCE, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that neither stop it nor change its limits."""
    # A slow machine must not look like rules that hang.
    waits = dict.fromkeys(
        ("move_seconds", "stuck_seconds", "opening_seconds", "coaching_delay"), PATIENCE
    )
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, *GAMES.values(), requests=10_000, **waits) as running:
        yield running


@pytest.fixture(autouse=True)
def _leave_the_tables(request):
    yield
    if "server" in request.fixturenames:
        server = request.getfixturevalue("server")
        server.hang_up()
        assert "Traceback" not in server.said
