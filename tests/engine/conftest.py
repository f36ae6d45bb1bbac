import functools

import pytest
from support import written


@pytest.fixture
def write(tmp_path):
    return functools.partial(written.write, tmp_path)


@pytest.fixture
def cards(tmp_path):
    return functools.partial(written.card_game, tmp_path)
