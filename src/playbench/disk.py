"""Writing a file whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def write(path: Path, content: bytes | str) -> None:
    """Text is written as UTF-8."""
    with writing(path) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete. Any `OSError` names `path`."""
    try:
        with _stream(path) or _draft(path) as file:
            yield file
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _stream(path: Path) -> BinaryIO | None:
    """`path` opened as it is, if it cannot be replaced: a pipe, a device or our own output."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    for number in (1, 2):
        with suppress(OSError):  # it may be closed
            if found.st_ino and os.path.samestat(found, os.fstat(number)):
                return os.fdopen(os.dup(number), "wb")  # opening it again would undo a shell's >>
    # Opening also refuses a read-only file, which renaming would not.
    free = os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
    return None if free and stat.S_ISREG(found.st_mode) else path.open("wb")


@contextmanager
def _draft(path: Path) -> Iterator[BinaryIO]:
    path = path.resolve()  # a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".playbench-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # there may be no old file, and some disks have no modes
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())  # a network disk says only now that it is full
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def naming(what: str) -> Iterator[None]:
    """Say `what` found no room, where the system does not."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM and not error.filename:
            error.filename = what
        raise


def explain(error: OSError) -> str:
    """The file, the cause and the remedy."""
    advice = ""
    if error.errno in _NO_ROOM:
        advice = " Make room, or write somewhere else."
    elif isinstance(error, PermissionError) and sys.platform == "win32":
        # Windows refuses to replace a file that a viewer or a spreadsheet holds open.
        advice = " If it is open in another program, close it."
    return f"{error.filename}: {error.strerror}.{advice}"
