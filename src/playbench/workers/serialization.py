"""Packs work for a machine that lacks the designer's files, and unpacks what comes back."""

import atexit
import io
import os
import pickle
import shutil
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from playbench.engine.errors import InputError
from playbench.engine.loading.rules import Rules, read_rules
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.model.frozen import plain
from playbench.engine.version import VERSION

MAX_PARCEL_BYTES = 100_000_000

_copies: dict[tuple[str, str], Rules] = {}  # by the rules' path at home, and their fingerprint
_copying = threading.Lock()


@dataclass(frozen=True)
class _Box:
    """A game's files, by their paths under one folder. The rules come first."""

    files: dict[str, bytes]
    home: str  # the rules' folder on the designer's machine
    argument: str
    fingerprint: str

    @classmethod
    def of(cls, rules: Rules) -> "_Box":
        paths = [Path(os.path.normpath(file)) for file in rules.files]
        # The folder's name is the game's id, so it travels too.
        root = os.path.commonpath([rules.file.parent.parent, *(path.parent for path in paths)])
        files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
        return cls(files, str(rules.file.parent), rules.argument, rules.fingerprint)

    def open(self) -> Rules:
        with _copying:
            if (key := (self.home, self.fingerprint)) not in _copies:
                root = Path(tempfile.mkdtemp(prefix="playbench-")).resolve()
                atexit.register(shutil.rmtree, root, ignore_errors=True)
                for name, content in self.files.items():
                    (root / name).parent.mkdir(parents=True, exist_ok=True)
                    (root / name).write_bytes(content)
                rules = read_rules(root / next(iter(self.files)))
                if rules.fingerprint != self.fingerprint:
                    raise InputError(
                        f"The files in {self.home} changed during the run, or the rules name a "
                        "sheet by a path that exists only on your machine."
                    )
                rules.argument = self.argument
                _copies[key] = rules
            return _copies[key]


def _variant(box: _Box, version: str, players: int, options: dict[str, Any]) -> Variant:
    return vary(box.open(), version, players, options)


class _Outward(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Variant):
            setting = (value.version, value.players, plain(value.options))
            return _variant, (_Box.of(value.rules), *setting)
        return NotImplemented


class _Homeward(pickle.Pickler):
    """Turns paths into the copies back into the designer's own."""

    def persistent_id(self, value: Any) -> Any:
        if type(value) is str or isinstance(value, PurePath):
            for (home, _), rules in list(_copies.items()):
                # The folder is sent apart, or this text would be met and replaced again.
                if (here := str(rules.file.parent)) in str(value):
                    return type(value) is str, str(value).split(here), home
        return None


class _Home(pickle.Unpickler):
    def persistent_load(self, saved: Any) -> Any:
        is_text, parts, home = saved
        return home.join(parts) if is_text else Path(home.join(parts))


def pack(function: Callable[..., Any], args: tuple[Any, ...]) -> bytes:
    parcel = io.BytesIO()
    _Outward(parcel).dump((function, args))
    if parcel.tell() > MAX_PARCEL_BYTES:
        raise InputError(f"A game for a cluster holds at most {MAX_PARCEL_BYTES:,} bytes.")
    return parcel.getvalue()


def work(version: str, parcel: bytes) -> bytes:
    """Runs on the cluster. What the work raises comes back as its result."""
    outcome: tuple[Any, Exception | None]
    try:
        if version != VERSION:
            raise InputError(f"You have Playbench {version}, but a worker has {VERSION}.")
        function, args = pickle.loads(parcel)
        outcome = function(*args), None
    except Exception as error:
        outcome = None, error
    back = io.BytesIO()
    _Homeward(back).dump(outcome)
    return back.getvalue()


def unpack(parcel: bytes) -> Any:
    result, error = _Home(io.BytesIO(parcel)).load()
    if error is not None:
        raise error
    return result
