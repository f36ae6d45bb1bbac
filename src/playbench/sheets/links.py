"""Keeps a local copy of a sheet that is published on the web, such as a Google Sheet.

The copy is an ordinary card list. Its name ends in a code for the link, so nothing else is stored.
"""

import hashlib
import io
import re
import time
import zipfile
from datetime import datetime
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from playbench import disk
from playbench.engine.errors import InputError
from playbench.sheets import sources
from playbench.sheets.model import MAX_BYTES

SECONDS = 30  # for a whole download
_CODE = re.compile(r"\.link-[0-9a-f]{8}$")
_PUBLISH = "In Google Sheets, choose File > Share > Publish to web, and use the link that it gives."


def is_link(name: object) -> bool:
    return isinstance(name, str) and name[:8].lower().startswith(("http://", "https://"))


def title_of(path: Path) -> str:
    return _CODE.sub("", path.stem)


def download_address(link: str) -> str:
    """The address of the file, for a link to one of Google's pages about it."""
    try:
        parts = urlsplit(link.strip())._replace(fragment="")
    except ValueError as error:
        raise InputError(f"{link}: this is not a link ({error}).") from None
    found = re.fullmatch(r"(.*/spreadsheets/(?:u/\d+/)?d/(e/)?[\w-]+)(?:/(\w*))?", parts.path)
    query = dict(parse_qsl(parts.query))
    if found and found[2] and "output" not in query:
        one = {key: text for key, text in query.items() if key in ("gid", "single")}
        parts = parts._replace(path=f"{found[1]}/pub", query=urlencode(one | {"output": "xlsx"}))
    elif found and not found[2] and found[3] != "export":
        parts = parts._replace(path=f"{found[1]}/export", query="format=xlsx")
    return parts.geturl()


def local_copy(link: str, folder: Path, refresh: bool = False) -> Path:
    """The copy in `folder`. It is fetched only if there is none yet, or with `refresh`."""
    address = download_address(link)
    code = f"link-{hashlib.sha256(address.encode(errors='replace')).hexdigest()[:8]}"
    copies = sorted(f for f in folder.glob(f"[!~]*.{code}.*") if f.suffix in sources.SUFFIXES)
    if copies and not refresh:
        return copies[0]
    try:
        data, name = _fetch(address)
        suffix = Path(name).suffix.lower()
        if sources.is_workbook(data) or suffix not in sources.SUFFIXES:
            suffix = ".xlsx" if sources.is_workbook(data) else ".csv"
        stem = re.sub(r"[^\w-]+", " ", Path(name).stem)[:50].strip() or "sheet"
        path = copies[0] if copies else folder / f"{stem}.{code}{suffix}"
        source = sources.from_bytes(data, Path(path.name))
        if not any(map(source.glance, source.sheets)):  # it must not replace a good copy
            raise InputError("the sheet is empty.")
    except InputError as error:
        kept = f" Your copy, {copies[0].name}, is as it was." if copies else ""
        raise InputError(f"{link}: {error}{kept}") from None
    if not copies or _content(data) != _content(path.read_bytes()):
        disk.write(path, data)
    return path


def about(path: Path) -> list[str]:
    """A notice for a list that is such a copy."""
    if not _CODE.search(path.stem):
        return []
    made = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return [
        f"{path.name} is a copy of a sheet on the web, as it was on {made:%Y-%m-%d at %H:%M}. "
        "For later edits, run playbench cards LINK --refresh in its folder."
    ]


def _fetch(address: str) -> tuple[bytes, str]:
    """The file, and its name."""
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import urlopen

    data, deadline = bytearray(), time.monotonic() + SECONDS
    try:
        with urlopen(address, timeout=SECONDS) as reply:
            while len(data) <= MAX_BYTES and (more := reply.read1(1 << 16)):
                data += more
                if time.monotonic() > deadline:
                    raise TimeoutError("timed out")
            if reply.length and len(data) <= MAX_BYTES:
                raise ConnectionError("the download was cut short")
            name = reply.headers.get_filename() or unquote(urlsplit(address).path)
            is_page = reply.headers.get_content_type() == "text/html"
    except HTTPError as error:
        advice = _PUBLISH if error.code in (400, 401, 403, 404, 410) else "Try again later."
        raise InputError(f"the server answered {error.code} {error.reason}. {advice}") from None
    except (OSError, HTTPException, ValueError) as error:
        why = getattr(error, "reason", error)
        raise InputError(f"it cannot be fetched ({why}). Check the link and the network.") from None
    if is_page:
        raise InputError(f"this gives a web page, such as one to sign in on. {_PUBLISH}")
    return bytes(data), name


def _content(data: bytes) -> object:
    """A workbook is packed anew for each download, with other dates."""
    try:
        items = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except zipfile.BadZipFile:
        return data
    return {item.filename: item.CRC for item in items if not item.filename.startswith("docProps")}
