import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _beside_a_race(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "flaws" / "race.py", tmp_path)
