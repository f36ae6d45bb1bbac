"""Runs a check in other processes, so that even rules which nothing can interrupt are reported."""

import mmap
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Any, Self, TypeVar

from playbench.engine.errors import RulesError
from playbench.engine.failure import Failure, GameFailedError
from playbench.engine.variant import Variant
from playbench.playtest.check import hangs
from playbench.playtest.processes import Processes
from playbench.playtest.simulation import replay_command
from playbench.playtest.workers import Progress, Workers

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
        hangs.end_process_if_stuck((folder / f"{os.getpid()}.stack").open("wb"))
    _notepad[:1] = b"\n"
    return function(*args)


class Apart(Workers):
    """Workers that never play in this process, and that all order their sets alike."""

    def __init__(self, rules_file: Path, jobs: int | None, progress: Progress | None) -> None:
        super().__init__(jobs, None, progress)
        self.rules_file = rules_file

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="playbench-"))
        self.hash_seed = os.environ.get("PYTHONHASHSEED")
        os.environ["PYTHONHASHSEED"] = "0"
        self._pool = Processes(self.jobs)
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        super().__exit__(kind, error, trace)
        del os.environ["PYTHONHASHSEED"]
        if self.hash_seed is not None:
            os.environ["PYTHONHASHSEED"] = self.hash_seed
        shutil.rmtree(self.folder, ignore_errors=True)

    def map(
        self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]], label: str = ""
    ) -> Iterator[T]:
        try:
            yield from super().map(_watched, [(self.folder, function, *t) for t in tasks], label)
        except GameFailedError:
            raise
        except RulesError as error:
            raise GameFailedError(self._last_words() or self._lost(error)) from None

    def _lost(self, error: RulesError) -> Failure:
        message = str(error).partition(" In a script")[0]
        return Failure("crash", message, str(self.rules_file))

    def _last_words(self) -> Failure | None:
        found = []
        for stack in self.folder.glob("*.stack"):
            frames = _FRAME.findall(stack.read_text("utf-8", "replace"))
            own = {_ascii(file): file for file in self.rules_file.parent.glob("*.py")}
            for name, line in frames:
                if name in own:
                    told = stack.with_suffix(".game").read_text("utf-8", "replace")
                    failure = hangs.stuck_at(str(own[name]), int(line))
                    found.append(replace(failure, replay=told.partition("\n")[0]))
                    break
        return min(found, key=lambda each: (len(each.replay), each.replay), default=None)


def _ascii(file: Path) -> str:
    """A path as `faulthandler` writes it."""
    return str(file).encode("ascii", "backslashreplace").decode()
