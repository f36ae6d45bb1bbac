"""Keeps trained policies between runs.

A file is a checksum line, a line of JSON, and the weights as little-endian 32-bit floats. It
holds no code. Anything wrong with it, or with the folder, only means training again.
"""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from playbench import disk
from playbench.bots.trained.policy import HIDDEN, Policy
from playbench.engine.errors import InputError
from playbench.engine.loading.variant import Variant
from playbench.engine.model.frozen import plain
from playbench.engine.version import VERSION

FORMAT = 1
SUFFIX = ".bot"
MAX_FILES = 300  # then the least recently used go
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
    here = Path(__file__).parent
    files = sorted([*here.glob("*.py"), *(here.parents[1] / "engine").rglob("*.py")])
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


def encode(policy: Policy, key: str, crashed: bool) -> bytes:
    header = {
        "format": FORMAT,
        "key": key,
        "crashed": crashed,
        "decisions": policy.decisions,
        "cost": policy.cost,
        "copies": policy.copies,
        "features": policy.features,
    }
    body = json.dumps(header).encode() + b"\n" + policy.weights.astype("<f4").tobytes()
    return hashlib.sha256(body).hexdigest().encode() + b"\n" + body


def decode(content: bytes, key: str) -> tuple[Policy, bool] | None:
    """The policy and whether the rules crashed in its training, if the file is sound."""
    checksum, _, body = content.partition(b"\n")
    if checksum != hashlib.sha256(body).hexdigest().encode():
        return None
    line, _, raw = body.partition(b"\n")
    try:
        header = json.loads(line)
        if header["format"] != FORMAT or header["key"] != key:
            return None
        features = [str(name) for name in header["features"]]
        weights = np.frombuffer(raw, "<f4").astype(np.float32).reshape(len(features), 2 * HIDDEN)
        copies = {str(name): int(count) for name, count in dict(header["copies"]).items()}
        policy = Policy(features, weights, copies, int(header["decisions"]), float(header["cost"]))
        return (policy, bool(header["crashed"])) if np.isfinite(weights).all() else None
    except (KeyError, TypeError, ValueError):
        return None


def _read(file: Path) -> tuple[Policy, bool] | None:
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
    kept = sorted(file.parent.glob(f"*{SUFFIX}"), key=lambda each: each.stat().st_mtime_ns)
    for old in kept[:-MAX_FILES]:
        old.unlink()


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
) -> Policy:
    """The cached policy, or a new one."""
    if training is not None and not 1 <= training <= MAX_TRAINING:
        raise InputError(f"Training takes from 1 to {MAX_TRAINING:,} decisions, not {training:,}.")
    file = _file(variant, seed, training)
    # Rules that crashed in training must fail again, whoever filled the cache.
    if (found := _read(file)) and (forgiving or not found[1]):
        return found[0]
    from playbench.bots.trained.training import train

    def tell(done: float) -> None:
        if progress:
            progress("Training", int(done * TICKS), TICKS)

    tell(0)
    policy, failure = train(variant, seed, training, tell, forgiving)
    tell(1)
    with suppress(OSError):
        _write(file, encode(policy, file.stem, failure is not None))
    return policy
