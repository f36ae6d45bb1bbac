"""Inside a worker process: it takes calls over standard input, one at a time."""

import contextlib
import faulthandler
import mmap
import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from playbench.workers import watchdog

# A zero, then the length of a pickle. Any other start is the last words of a dying worker.
HEADER = struct.Struct("!BI")
NOTE_BYTES = 8_192
LAST_RESORT = 12.0  # seconds in one call that nothing can interrupt, such as a vast sum

_notepad: mmap.mmap | None = None


def note(replay: str) -> None:
    """Say how to see the game that this process is playing, in case it does not live to tell."""
    if _notepad is not None:
        data = f"{replay}\n".encode(errors="replace")[:NOTE_BYTES]
        _notepad[: len(data)] = data


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes to where `print` and `input` in a rules file cannot reach them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def _watch_over(parent: int, last_words: BinaryIO) -> None:
    """End this process when its parent does, or when its rules cannot be stopped.

    The timers need no help from Python, so they fire even if the watchdog cannot wind them up.
    """
    if sys.platform == "win32":
        import psutil

        has_parent = psutil.Process(parent).is_running

        def wind_up(seconds: float) -> None:  # Windows has no timer of processor time
            faulthandler.dump_traceback_later(5 * seconds, exit=True, file=last_words)

    else:
        faulthandler.register(signal.SIGPROF, last_words, chain=True)

        def has_parent() -> bool:
            return os.getppid() == parent

        def wind_up(seconds: float) -> None:
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def heartbeat(seconds: float | None, deaf: bool) -> None:
        if deaf:
            faulthandler.dump_traceback(last_words)
        if deaf or not has_parent():
            os._exit(1)
        wind_up(seconds or LAST_RESORT)

    faulthandler.enable(last_words)
    watchdog.heartbeat = heartbeat
    watchdog.start()


def _outcome(work: bytes) -> bytes:
    try:
        function, args = pickle.loads(work)
        return pickle.dumps((function(*args), None, ""))
    except BaseException as error:
        trace = traceback.format_exc()  # which pickling drops
        try:
            return pickle.dumps((None, error, trace))
        except Exception:  # the error holds something that cannot travel
            return pickle.dumps((None, RuntimeError(repr(error)), trace))


def serve(between: Callable[[], None] = lambda: None) -> None:
    """Answer a `Worker` until it hangs up. `between` runs after each reply has gone out."""
    global _notepad
    parent, notes = int(sys.argv[1]), Path(sys.argv[2])
    requests, replies = _take_pipes()
    with contextlib.suppress(OSError):  # the parent is gone
        with notes.open("r+b") as file:
            _notepad = mmap.mmap(file.fileno(), NOTE_BYTES)
        if sys.platform != "win32":
            notes.unlink()
        _watch_over(parent, replies)
        while len(header := requests.read(HEADER.size)) == HEADER.size:
            note("")
            outcome = _outcome(requests.read(HEADER.unpack(header)[1]))
            replies.write(HEADER.pack(0, len(outcome)) + outcome)
            replies.flush()
            between()
    os._exit(0)
