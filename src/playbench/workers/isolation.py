"""Plays in other processes, so that even rules which nothing can interrupt are reported."""

import contextlib
import io
import mmap
import os
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Any, Self, TypeVar

from playbench.engine.errors import RulesError
from playbench.engine.loading.failure import Failure, GameFailedError
from playbench.engine.loading.rules import read_rules
from playbench.engine.loading.variant import Variant
from playbench.playtest.measuring.simulation import replay_command
from playbench.workers import watchdog
from playbench.workers.pool import Processes
from playbench.workers.runner import Progress, Workers

T = TypeVar("T")

NOTE_BYTES = 8_192
_FRAME = re.compile(r'File "(.+)", line (\d+)')

_notepad: mmap.mmap | None = None
_setting: tuple[object, str] = (None, "")


def note(variant: Variant, names: Sequence[str], seed: int, number: int) -> None:
    """Say which game this process is playing, in case it does not live to tell."""
    global _setting
    if _notepad is not None:
        if _setting[0] != (variant, names):
            command = replay_command(variant, names, seed, 0).removesuffix("0")
            _setting = (variant, names), "" if "trained" in names else command
        text = f"{_setting[1]}{number}\n" if _setting[1] else "\n"
        data = text.encode()[:NOTE_BYTES]
        _notepad[: len(data)] = data


def _watched(folder: Path, function: Callable[..., T], *args: Any) -> T:
    global _notepad
    if _notepad is None:
        with (folder / f"{os.getpid()}.game").open("w+b") as file:
            file.write(b"\n" * NOTE_BYTES)
            file.flush()
            _notepad = mmap.mmap(file.fileno(), NOTE_BYTES)
        watchdog.end_process_if_stuck((folder / f"{os.getpid()}.stack").open("wb"))
        if sys.platform != "win32":  # after Ctrl-Z, a long pause would pass for a hang
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)
    _notepad[:1] = b"\n"
    return function(*args)


def load_rules(file: Path) -> None:
    with watchdog.guard(file), contextlib.redirect_stdout(io.StringIO()):
        read_rules(file)


class Apart(Workers):
    """Workers that never play in this process, and that all order their sets alike.

    Rules that end a worker, or that it cannot interrupt, raise `GameFailedError`. The work can
    then go on in new processes. A cluster's workers are not watched.
    """

    def __init__(
        self,
        rules_files: Sequence[Path],
        jobs: int | None,
        cluster: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        super().__init__(jobs, cluster, progress)
        self.rules_files = list(rules_files)

    def __enter__(self) -> Self:
        super().__enter__()
        self.folder = Path(tempfile.mkdtemp(prefix="playbench-"))
        self.hash_seed = os.environ.get("PYTHONHASHSEED")
        os.environ["PYTHONHASHSEED"] = "0"
        self._pool = self._pool or Processes(self.jobs)
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        super().__exit__(kind, error, trace)
        del os.environ["PYTHONHASHSEED"]
        if self.hash_seed is not None:
            os.environ["PYTHONHASHSEED"] = self.hash_seed
        shutil.rmtree(self.folder, ignore_errors=True)

    def try_loading(self) -> None:
        """Load the rules where they can be stopped, before this process does."""
        if not self.cluster:
            list(self.map(load_rules, [(file,) for file in self.rules_files], "Loading"))

    def _results(
        self, function: Callable[..., T], tasks: Iterable[tuple[tuple[Any, ...], int]]
    ) -> Iterator[tuple[T, int]]:
        if self.cluster:
            yield from super()._results(function, tasks)
            return
        watched = (((self.folder, function, *args), weight) for args, weight in tasks)
        try:
            yield from super()._results(_watched, watched)
        except GameFailedError:
            raise
        except RulesError as error:
            raise GameFailedError(self._last_words() or self._lost(error)) from None

    def _lost(self, error: RulesError) -> Failure:
        message = str(error).partition(" In a script")[0]
        return Failure("crash", message, str(self.rules_files[-1]))

    def _last_words(self) -> Failure | None:
        found = []
        own = {_ascii(each): each for file in self.rules_files for each in file.parent.glob("*.py")}
        for stack in self.folder.glob("*.stack"):
            for name, line in _FRAME.findall(stack.read_text("utf-8", "replace")):
                if name in own:
                    told = stack.with_suffix(".game").read_text("utf-8", "replace")
                    failure = watchdog.stuck_at(str(own[name]), int(line))
                    found.append(replace(failure, replay=told.partition("\n")[0]))
                    stack.write_bytes(b"")  # told once
                    break
        return min(found, key=lambda each: (len(each.replay), each.replay), default=None)


def _ascii(file: Path) -> str:
    """A path as `faulthandler` writes it."""
    return str(file).encode("ascii", "backslashreplace").decode()
