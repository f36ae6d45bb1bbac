"""Loads rules for the lobby, and keeps a copy of those that a match begins under."""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from playbench.engine.api.declarations import Option
from playbench.engine.errors import InputError
from playbench.engine.loading.files import files_of, fingerprint
from playbench.engine.loading.rules import Rules, read_rules
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.model.frozen import plain
from playbench.table.protocol import Broken, Position, Refused
from playbench.table.worker.players import check_bot

_MARKER = "main.txt"  # says which of the kept files is the rules
_latest: dict[Path, Rules] = {}  # spares parsing the rules again for each match that opens


def _option(name: str, option: Option) -> dict[str, Any]:
    shown = {"name": name, "help": option.help, "default": plain(option.default)}
    if isinstance(span := option.choices, range):
        return shown | {"range": [min(span[0], span[-1]), max(span[0], span[-1]), abs(span.step)]}
    return shown | {"choices": plain(option.choices)}


def describe(file: Path) -> tuple[dict[str, Any], list[Path]]:
    """A game as the lobby shows it, and the files that it is made from."""
    rules = read_rules(file)
    return {
        "title": rules.title,
        "blurb": rules.blurb,
        "fingerprint": rules.fingerprint,
        "seats": rules.seats,
        "versions": [{"name": k, "options": plain(v)} for k, v in rules.versions.items()],
        "options": [_option(name, option) for name, option in rules.options.items()],
        "strategies": list(rules.strategies),
        "rulebook": rules.rulebook is not None,
    }, rules.files


def _keep(rules: Rules, snapshot_folder: Path) -> None:
    if (snapshot_folder / rules.fingerprint / _MARKER).is_file():
        return
    snapshot_folder.mkdir(parents=True, exist_ok=True)
    files = [file.resolve() for file in rules.files if file.drive == rules.file.drive]
    root = Path(os.path.commonpath([rules.file.parent.parent, *files]))
    contents = {Path("files") / file.relative_to(root): file.read_bytes() for file in files}
    contents[Path(_MARKER)] = next(iter(contents)).as_posix().encode()
    if fingerprint(rules.files) != rules.fingerprint:
        raise Refused("The rules were being saved just then. Try again.")
    draft = Path(tempfile.mkdtemp(dir=snapshot_folder))
    for name, content in contents.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        with (draft / name).open("wb") as copy:
            copy.write(content)
            copy.flush()
            os.fsync(copy.fileno())
    try:
        draft.rename(snapshot_folder / rules.fingerprint)
    except OSError:  # another worker was quicker
        shutil.rmtree(draft, ignore_errors=True)


def prepare(
    file: Path,
    snapshot_folder: Path,
    version: str | None,
    players: int | None,
    options: Mapping[str, object],
    bots: Sequence[str],
) -> dict[str, Any]:
    """Check a new match's setting against the rules as they are now, and keep those rules."""
    rules = read_rules(file)
    try:
        variant = vary(rules, version, players, options)
        for name in bots:
            check_bot(variant, name)
    except InputError as error:
        raise Refused(str(error)) from None
    _keep(rules, snapshot_folder)
    return {
        "game": rules.id,
        "title": rules.title,
        "file": str(file),
        "fingerprint": rules.fingerprint,
        "version": variant.version,
        "options": plain(variant.options),
        "changed": list(variant.changed),
    }


def _is(file: Path, mark: str) -> bool:
    """Found without running the file, whose newest edit may well be broken."""
    try:
        return fingerprint(files_of(file)) == mark
    except (OSError, SyntaxError, ValueError, InputError):
        return False


def _unchanged(rules: Rules, mark: str) -> bool:
    try:
        return rules.fingerprint == mark == fingerprint(rules.files)
    except OSError:
        return False


def kept_file(kept: Path) -> Path | None:
    marker = kept / _MARKER
    return kept / marker.read_text("utf-8") if marker.is_file() else None


def variant_of(position: Position) -> Variant:
    """Under the very rules that the match began with: the designer's file, or else our copy."""
    rules = _latest.get(position.file)
    if not (rules and _unchanged(rules, position.kept.name)):
        rules = _find(position)
    return vary(rules, position.version, len(position.names), position.options)


def _find(position: Position) -> Rules:
    file: Path | None = position.file
    if not _is(position.file, position.kept.name):
        file = kept_file(position.kept)
        if file and not _is(file, position.kept.name):
            file = None
    if file is None:
        why = "The rules have changed since this match began, and no copy of the old ones is left."
        raise Broken(why, f"{why} It was in {position.kept}.")
    rules = _latest[file] = read_rules(file)
    return rules
