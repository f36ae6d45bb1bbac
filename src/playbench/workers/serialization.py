"""Packs work for a machine that lacks the designer's files, and runs it there."""

import atexit
import io
import pickle
import shutil
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from playbench.engine.errors import InputError
from playbench.engine.loading.loader import read_rules
from playbench.engine.loading.rules import Rules
from playbench.engine.loading.snapshot import Snapshot
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.version import VERSION
from playbench.workers import worker
from playbench.workers.pool import Slot

MAX_GAME_BYTES = 100_000_000

_local = threading.local()


class Parcel(NamedTuple):
    work: bytes  # in which a variant gives only the number of its rules
    rules: list[Rules]


class _Outward(pickle.Pickler):
    rules: list[Rules]

    def persistent_id(self, value: Any) -> Any:
        if not isinstance(value, Variant):
            return None
        if value.rules not in self.rules:
            self.rules.append(value.rules)
        rules = value.rules
        return self.rules.index(rules), rules.fingerprint, rules.argument, value.setting


class _Away(pickle.Unpickler):
    copies: list[Path]

    def persistent_load(self, saved: Any) -> Variant:
        number, fingerprint, argument, setting = saved
        rules = read_rules(self.copies[number])
        if rules.fingerprint != fingerprint:
            raise InputError(f"{argument} names a sheet by a path that is only on your machine.")
        rules.argument = argument
        return vary(rules, *setting)


class _Homeward(pickle.Pickler):
    """Turns paths into the copies back into the designer's own."""

    homes: dict[str, str]

    def persistent_id(self, value: Any) -> Any:
        if type(value) is str or isinstance(value, PurePath):
            for here, home in self.homes.items():
                # The folder is sent apart, or this text would be met and replaced again.
                if here in str(value):
                    return type(value) is str, str(value).split(here), home
        return None


class _Home(pickle.Unpickler):
    def persistent_load(self, saved: Any) -> Any:
        is_text, parts, home = saved
        return home.join(parts) if is_text else Path(home.join(parts))


def pack(function: Callable[..., Any], args: tuple[Any, ...]) -> Parcel:
    packer = _Outward(work := io.BytesIO())
    packer.rules = []
    packer.dump((function, args))
    return Parcel(work.getvalue(), packer.rules)


def pack_files(rules: Rules) -> bytes:
    files = pickle.dumps((Snapshot.of(rules), str(rules.file.parent)))
    if len(files) > MAX_GAME_BYTES:
        raise InputError(f"A game for a cluster holds at most {MAX_GAME_BYTES:,} bytes.")
    return files


@cache
def _unpack_files(files: bytes) -> tuple[Path, str]:
    snapshot, home = pickle.loads(files)
    folder = Path(tempfile.mkdtemp(prefix="playbench-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return snapshot.keep(folder), home


def _run(work: bytes, copies: list[Path]) -> Any:
    unpacker = _Away(io.BytesIO(work))
    unpacker.copies = copies
    function, args = unpacker.load()
    return function(*args)


def work(version: str, parcel: bytes, *files: bytes) -> bytes:
    """Runs on the cluster, in a worker like the local ones. What it raises is its result."""
    packer, outcome = _Homeward(back := io.BytesIO()), tuple[Any, ...]()
    packer.homes = {}
    try:
        if version != VERSION:
            raise InputError(f"You have Playbench {version}, but a worker has {VERSION}.")
        copies = [_unpack_files(each) for each in files]
        packer.homes = {str(copy.parent): home for copy, home in copies}
        slot = vars(_local).setdefault("slot", Slot())
        call = worker.pack(_run, (parcel, [copy for copy, _ in copies]))
        outcome = worker.unpack(slot.call(call)), None
    except Exception as error:
        outcome = None, error
    packer.dump(outcome)
    return back.getvalue()


def unpack(parcel: bytes) -> Any:
    result, error = _Home(io.BytesIO(parcel)).load()
    if error is not None:
        raise error
    return result
