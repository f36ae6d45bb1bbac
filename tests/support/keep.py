"""Keeps a library game as a release had it, so that its records still replay after an edit.

Run by `make keep GAME=pig FROM=COMMIT`.
"""

import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from playbench.engine.loading.loader import read_rules
from playbench.engine.loading.snapshot import EARLIER, Snapshot

game, commit = sys.argv[1:]
tree = f"{commit}:src/playbench/games/{game}"
archive = subprocess.check_output(["git", "archive", "--format=zip", f"--prefix={game}/", tree])
with tempfile.TemporaryDirectory() as folder:
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    print(Snapshot.of(read_rules(Path(folder, game, "rules.py").resolve())).keep(EARLIER))
