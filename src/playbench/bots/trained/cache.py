"""Keeps trained bots between runs.

A file is a checksum line, a line of JSON, and the arrays in NumPy's own format. It holds no
code. Anything wrong with it, or with the folder, only means training again.
"""

import hashlib
import io
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import numpy as np

from playbench import disk
from playbench.bots.training.model import Trained
from playbench.bots.training.payoffs import Payoffs
from playbench.bots.training.survey import Survey
from playbench.engine.errors import InputError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.frozen import plain
from playbench.engine.version import VERSION

FORMAT = 2
SUFFIX = ".bot"
MAX_KEPT = 500_000_000  # bytes, and then the least recently used go
MAX_BYTES = 64_000_000  # in one file
MAX_TRAINING = 1_000_000_000
TICKS = 1_000  # of the progress bar


def folder() -> Path:
    if chosen := os.environ.get("PLAYBENCH_CACHE"):
        return Path(chosen) / "bots"
    from platformdirs import user_cache_path

    return user_cache_path("playbench", appauthor=False) / "bots"


@cache
def _our_code() -> str:
    """A checkout changes without a new version number."""
    package = Path(__file__).parents[2]
    every = (file for part in ("bots", "engine") for file in (package / part).rglob("*"))
    files = sorted(file for file in every if file.suffix in (".py", ".pyx", ".pxi", ".h"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def key_of(variant: Variant, seed: int, training: int | None) -> str:
    """Everything that training depends on. The fingerprint covers the rules and their sheets."""
    setting = [
        variant.rules.fingerprint,
        plain(variant.options),
        variant.players,
        variant.max_turns,
    ]
    parts = [FORMAT, VERSION, _our_code(), *setting, seed, training]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def encode(trained: Trained, key: str, crashed: bool) -> bytes:
    facts = asdict(replace(trained, arrays={}))
    header = {"format": FORMAT, "key": key, "crashed": crashed, "arrays": [*trained.arrays]}
    body = io.BytesIO()
    body.write(json.dumps({**header, "facts": facts}).encode() + b"\n")
    for array in trained.arrays.values():
        np.save(body, array, allow_pickle=False)
    return hashlib.sha256(body.getvalue()).hexdigest().encode() + b"\n" + body.getvalue()


def decode(content: bytes, key: str) -> tuple[Trained, bool] | None:
    """The bot and whether the rules crashed in its training, if the file is sound."""
    checksum, _, rest = content.partition(b"\n")
    if checksum != hashlib.sha256(rest).hexdigest().encode():
        return None
    body = io.BytesIO(rest)
    try:
        header = json.loads(body.readline())
        if header["format"] != FORMAT or header["key"] != key:
            return None
        facts = header["facts"]
        survey = Survey(**facts["survey"] | {"payoffs": Payoffs(**facts["survey"]["payoffs"])})
        arrays = {name: np.load(body, allow_pickle=False) for name in header["arrays"]}
        trained = Trained(**facts | {"survey": survey, "arrays": arrays})
        sound = all(np.isfinite(array).all() for array in arrays.values())
        return (trained, bool(header["crashed"])) if sound else None
    except (EOFError, KeyError, TypeError, ValueError):
        return None


def _read(file: Path) -> tuple[Trained, bool] | None:
    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_BYTES)
    except OSError:
        return None
    with suppress(OSError):
        os.utime(file)
    return decode(content, file.stem)


def _write(file: Path, content: bytes) -> None:
    disk.write(file, content)
    room = MAX_KEPT
    for each in sorted(file.parent.glob(f"*{SUFFIX}"), key=lambda each: -each.stat().st_mtime_ns):
        if (room := room - each.stat().st_size) < 0:
            each.unlink()


def _file(variant: Variant, seed: int, training: int | None) -> Path:
    return folder() / f"{key_of(variant, seed, training)}{SUFFIX}"


def is_cached(variant: Variant, seed: int = 0, training: int | None = None) -> bool:
    """Whether a trained bot is ready at once."""
    found = _read(_file(variant, seed, training))
    return found is not None and not found[1]


def policy_for(
    variant: Variant,
    seed: int = 0,
    training: int | None = None,
    progress: Callable[[str, int, int], None] | None = None,
    forgiving: bool = False,
) -> Trained:
    """The cached bot, or a new one."""
    if training is not None and not 1 <= training <= MAX_TRAINING:
        raise InputError(f"Training takes from 1 to {MAX_TRAINING:,} decisions, not {training:,}.")
    file = _file(variant, seed, training)
    # Rules that crashed in training must fail again, whoever filled the cache.
    if (found := _read(file)) and (forgiving or not found[1]):
        return found[0]
    from playbench.bots.trained.league import train

    def tell(done: float) -> None:
        if progress:
            progress("Training", int(done * TICKS), TICKS)

    tell(0)
    policy, failure = train(variant, seed, training, tell, forgiving)
    tell(1)
    with suppress(OSError):
        _write(file, encode(policy, file.stem, failure is not None))
    return policy
