import pytest
from support.serving import GAMES, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that neither stop it nor change its limits."""
    with Server(tmp_path_factory.mktemp("server"), *GAMES.values(), requests=10_000) as running:
        yield running


@pytest.fixture(autouse=True)
def _leave_the_tables(request):
    yield
    if "server" in request.fixturenames:
        server = request.getfixturevalue("server")
        server.hang_up()
        assert "Traceback" not in server.said
