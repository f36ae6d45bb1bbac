"""Reading text whichever program saved it, and writing a file whole or not at all."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Each one more is another way to misread a short list. Latin-1 wins ties for Windows-1252.
_OLDER = (
    *("iso-8859-1", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp1257", "cp932", "cp949", "gb18030", "mac-roman", "cp850"),
)


def decode(data: bytes, errors: str = "replace", best: str = "UTF-8") -> tuple[str, str]:
    """The text, with plain line ends, and a notice if its encoding was a guess."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + _OLDER,
        prefer_superset=True,
        compat_names=False,
    )
    encoding = found["encoding"] or "utf-8"  # None if it does not look like text
    text = re.sub(r"\r\r\n|\r\n?", "\n", data.decode(encoding, errors))
    if encoding.startswith("utf") or not (word := re.search(r"\w{0,15}[^\0-\x7f]\w{0,15}", text)):
        return text, ""
    doubt = f"If {word[0]!r} looks wrong, save it as {best}."
    return text, f"The file is not UTF-8, so it was read as {encoding}. {doubt}"


def read_text(path: Path) -> str:
    return decode(path.read_bytes())[0]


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
