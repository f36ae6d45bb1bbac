"""Runs `contestant.py` on this checkout, or on release 0.1.0, which it takes from git."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from threading import Lock
from typing import Any

ROOT = Path(__file__).parents[1]
BUILD = Path(os.environ.get("PLAYBENCH_BUILD", ROOT / "build"))
NOW, EARLIER = "now", "0.1.0"
COMMIT = "2f7c27a"
_unpacking = Lock()


def source_of(release: str) -> Path:
    if release == NOW:
        return ROOT / "src"
    folder = BUILD / release
    with _unpacking:
        if not folder.exists():
            command = ["git", "archive", "--format=zip", COMMIT, "src"]
            packed = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
            zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    return folder / "src"


def contest(release: str, game: str, seed: int, *opponents: str) -> dict[str, Any]:
    """Trained bots are kept in build/cache, so a second call takes no time to train."""
    settings = {
        "PYTHONPATH": str(source_of(release)),
        "PLAYBENCH_CACHE": str(BUILD / "cache" / release),
        "OPENBLAS_NUM_THREADS": "1",
    }
    script = Path(__file__).with_name("contestant.py")
    command = [sys.executable, str(script), game, str(seed), *opponents]
    done = subprocess.run(command, env=os.environ | settings, stdout=subprocess.PIPE, check=True)
    found: dict[str, Any] = json.loads(done.stdout)
    return found
