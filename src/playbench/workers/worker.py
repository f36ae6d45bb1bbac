"""One worker process, from the outside."""

import contextlib
import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from playbench.engine.errors import RulesError
from playbench.engine.loading.failure import Failure
from playbench.engine.loading.files import is_installed
from playbench.workers.child import HEADER, NOTE_BYTES
from playbench.workers.watchdog import stuck_at

LOST = "The rules brought down the process that ran them. They may have used up the memory."
# Bots multiply small matrices in several processes, where more threads only get in the way.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_FRAME = re.compile(r'File "(.+)", line (\d+)')
_ESCAPE = re.compile(r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")


class WorkerLostError(RulesError):
    """A worker ended before it gave its result. Without a `failure`, nothing shows why."""

    def __init__(self, failure: Failure | None = None) -> None:
        super().__init__(failure)
        self.failure = failure

    def __str__(self) -> str:
        return LOST


class _WorkerError(Exception):
    """Carries a worker's traceback."""


def pack(function: Callable[..., Any], args: tuple[Any, ...]) -> bytes:
    return pickle.dumps((function, args))


def unpack(outcome: bytes) -> Any:
    value, error, trace = pickle.loads(outcome)
    if error is not None:
        raise error from _WorkerError(trace)
    return value


def _cause_of_death(last_words: str, replay: str) -> Failure | None:
    for name, line in _FRAME.findall(last_words):
        if not Path(name).is_file():  # letters beyond ASCII are written as escapes
            name = _ESCAPE.sub(lambda escape: chr(int(escape[0][2:], 16)), name)
        if Path(name).is_file() and not is_installed(Path(name)):
            crashed = "Fatal Python error" in last_words or "fatal exception" in last_words
            failure = (
                Failure.at("crash", LOST, name, int(line)) if crashed else stuck_at(name, int(line))
            )
            return replace(failure, replay=replay)
    return None


class Worker:
    """It starts at once, and takes one call at a time. Any thread may `kill` it.

    Python orders a set of text by `hash_seed`, so all workers use the same unless told otherwise.
    """

    def __init__(self, module: str = "playbench.workers", hash_seed: int = 0) -> None:
        handle, self._notes_name = tempfile.mkstemp(prefix="playbench-")
        self._notes = os.fdopen(handle, "r+b", buffering=0)
        with os.fdopen(handle, "wb", closefd=False) as buffered:  # which notices a full disk
            buffered.write(b"\n" * NOTE_BYTES)
        ours = {
            "PYTHONHASHSEED": str(hash_seed),
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        }
        # -P keeps a designer's random.py, in the current folder, from hiding Python's own. In a
        # group of its own, the worker leaves Ctrl-C to us.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, str(os.getpid()), self._notes_name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**ONE_THREAD, **os.environ, **ours},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def call(self, work: bytes) -> bytes:
        """Send what `pack` made, and wait for what `unpack` takes."""
        requests, replies, said = self.process.stdin, self.process.stdout, b""
        assert requests and replies
        with contextlib.suppress(OSError):
            requests.write(HEADER.pack(0, len(work)) + work)
            requests.flush()
            said = replies.read(HEADER.size)
            if said[:1] != b"\0":
                said += replies.read()
            elif len(said) == HEADER.size:
                size = HEADER.unpack(said)[1]
                if len(outcome := replies.read(size)) == size:
                    return outcome
        self.kill()
        self._notes.seek(0)
        replay = self._notes.read(NOTE_BYTES).partition(b"\n")[0].decode(errors="replace")
        raise WorkerLostError(_cause_of_death(said.decode(errors="replace"), replay))

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        """Call once no `call` is waiting."""
        self.kill()
        for file in (self.process.stdin, self.process.stdout, self._notes):
            with contextlib.suppress(OSError):
                file.close()  # type: ignore[union-attr]
        Path(self._notes_name).unlink(missing_ok=True)
