"""Reads a saved report. It is data, and never runs. People edit files, and downloads break."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from playbench.engine.errors import InputError
from playbench.playtest.reporting.model import FORMAT, Report
from playbench.playtest.schema import SAVED

SUFFIXES = (".html", ".htm", ".json")
MAX_REPORT_BYTES = 100_000_000
_EMBEDDED = re.compile(
    r'<script type="application/json" id="playbench-report">(.*?)</script>', re.S
)


def is_saved(name: str | Path) -> bool:
    return Path(name).suffix.lower() in SUFFIXES and not Path(name).is_dir()


def read(path: Path) -> dict[str, Any]:
    """The data in a report's page, or in what `--json` printed."""
    if not path.is_file():
        raise InputError(f"There is no saved report at {path}.")
    if path.stat().st_size > MAX_REPORT_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_REPORT_BYTES:,} bytes for a report.")
    content = path.read_bytes()
    # PowerShell saves redirected output as UTF-16.
    text = content.decode(json.detect_encoding(content), "replace")
    embedded = None if text.lstrip().startswith("{") else _EMBEDDED.search(text)
    wrong = InputError(f"{path} is not a report. Make one with: playbench report GAME --out FILE")
    try:
        data = json.loads(embedded[1] if embedded else text)
    except (ValueError, RecursionError):
        raise wrong from None
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise wrong
    if data["format"] > FORMAT:
        raise InputError(f"{path} was written by a newer Playbench. Upgrade to read it.")
    return data


def checked(data: dict[str, Any], name: object) -> Report:
    try:
        return Report.model_validate(data, context=SAVED)
    except ValidationError as error:
        path = ".".join(map(str, ("report", *error.errors()[0]["loc"])))
        raise InputError(
            f"{name} is damaged, or is not a report: {path} is missing or wrong. "
            "Make it again with playbench report."
        ) from None
