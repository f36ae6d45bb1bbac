import os

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    """No test reads or writes the user's trained bots and matches."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PLAYBENCH_DATA", str(tmp_path_factory.mktemp("data")))
        yield
