import os

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """No test reads or writes the user's trained bots."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
