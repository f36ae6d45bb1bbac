from pathlib import Path

import pytest
from support.cli import run


@pytest.fixture
def cards(tmp_path, monkeypatch):
    """Writes a list and its settings in a scratch folder, and gives `playbench cards --json`."""
    monkeypatch.chdir(tmp_path)

    def cards(content, settings=None, *flags, file="cards.csv"):
        if isinstance(content, Path):
            file = content.name
        else:
            Path(file).write_bytes(content if isinstance(content, bytes) else content.encode())
        if settings is not None:
            Path(file).with_suffix(".settings.toml").write_text(settings, "utf-8")
        return run("cards", file, "--json", *flags).json

    return cards
