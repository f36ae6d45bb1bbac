"""A copy of a game's files: for a stored match, for a cluster, or of earlier library rules.

On disk it is a folder named by the fingerprint. That has the files under `files`, and a
`main.txt` which says where among them the rules are.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from playbench import disk
from playbench.engine.errors import InputError, PlaybenchError
from playbench.engine.loading.files import LIBRARY
from playbench.engine.loading.loader import read_rules
from playbench.engine.loading.rules import Rules

EARLIER = LIBRARY / "_earlier"  # library games as they were released, before they were edited
_MARKER = "main.txt"


@dataclass(frozen=True)
class Snapshot:
    fingerprint: str
    files: dict[str, bytes]  # by their paths under one folder, the rules first

    @classmethod
    def of(cls, rules: Rules) -> "Snapshot":
        # Links are not followed, so a linked sheet becomes a file where the rules look for it.
        paths = [Path(os.path.normpath(f)) for f in rules.files if f.drive == rules.file.drive]
        # The folder's name is the game's id, so it is kept too.
        root = os.path.commonpath([rules.file.parent.parent, *(path.parent for path in paths)])
        files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
        if rules.watch.changed():
            raise InputError(f"{rules.file} or its sheets changed just then. Try again.")
        return cls(rules.fingerprint, files)

    def keep(self, parent: Path) -> Path:
        """Write it, whole or not at all, unless it is there already. Returns its rules file."""
        folder, main = parent / self.fingerprint, f"files/{next(iter(self.files))}"
        if not rules_in(folder):
            parent.mkdir(parents=True, exist_ok=True)
            draft = Path(tempfile.mkdtemp(dir=parent))
            try:
                for name, content in self.files.items():
                    disk.write(draft / "files" / name, content)
                disk.write(draft / _MARKER, main.encode())
                draft.rename(folder)
            except OSError:
                shutil.rmtree(draft, ignore_errors=True)
                if not rules_in(folder):  # otherwise another process was quicker
                    raise
        return rules_in(folder) or folder / main


def rules_in(folder: Path) -> Path | None:
    marker = folder / _MARKER
    return folder / marker.read_text("utf-8") if marker.is_file() else None


def _is_copy_of(file: Path, kept: Path, folder: Path) -> bool:
    copies = filter(Path.is_file, (folder / "files").rglob("*"))
    pairs = ((copy, file.parent / os.path.relpath(copy, kept.parent)) for copy in copies)
    return all(own.is_file() and own.read_bytes() == copy.read_bytes() for copy, own in pairs)


def rules_as_they_were(file: Path, folder: Path) -> Rules | None:
    """The rules whose snapshot `folder` is: the designer's while unchanged, or else the copy."""
    kept = rules_in(folder)
    # An edited file is not even run, since it may well be broken.
    files = [file] if kept is None else [file, kept] if _is_copy_of(file, kept, folder) else [kept]
    for each in filter(Path.is_file, files):
        with suppress(PlaybenchError):
            if folder.name in (rules := read_rules(each)).fingerprints:
                return rules
    return None


def earlier_edition(rules: Rules, fingerprint: str) -> Rules | None:
    """A library game as an earlier release had it."""
    folder = next((each for each in EARLIER.glob("*") if each.name == fingerprint), None)
    found = folder and rules_as_they_were(rules.file, folder)
    return found if found and found.id == rules.id else None
