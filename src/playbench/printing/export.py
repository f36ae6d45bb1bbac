"""Writes card pictures, and deck sheets for Tabletop Simulator."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.errors import InputError
from playbench.printing.job import Look, started
from playbench.printing.kit import Kit, slug
from playbench.printing.tabletop import Copy, Tabletop
from playbench.sheets.sizes import CardSize

MAX_BOARD_PIXELS = 8000
MANIFEST = "export.json"
FORMAT = 1
_OURS = re.compile(r"(cards|backs|boards|tabletop-simulator)/[\w-]+\.(png|json)")


@dataclass
class Exported:
    boards: int = 0
    cards: list[dict[str, Any]] = field(default_factory=list)
    sheets: list[dict[str, Any]] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def write_images(kit: Kit, look: Look, out: Path, dpi: int) -> Exported:
    if not kit.faces and not kit.boards:
        raise InputError(f"{kit.title} has no cards or boards to export. Try playbench print.")
    earlier = _earlier(out)
    with started(kit, look) as job:
        boards = job.boards() if len(job.cards) == len(job.every_card) else []
        for board in boards:
            pixels = max(board["width"], board["height"]) / 25.4 * dpi
            board["width"] *= min(1, MAX_BOARD_PIXELS / pixels)
        made, _ = job.run("images.typ", job.cards, {"boards": boards}, format="png", ppi=dpi)
    pages = iter(made if isinstance(made, list) else [made])
    result = Exported(len(boards), warnings=job.warnings, notices=job.notices)

    def save(file: str, data: bytes) -> str:
        disk.write(out / file, data)
        result.files.append(file)
        return file

    fronts = [
        save(f"cards/{number:03}-{slug(card['name'])}.png", next(pages))
        for number, card in enumerate(job.cards, start=1)
    ]
    backs = {
        key: save(f"backs/{number}-{slug(job.backs[key]['label'])}.png", next(pages))
        for number, key in enumerate(dict.fromkeys(card["back"] for card in job.cards), start=1)
    }
    for number, board in enumerate(boards, start=1):
        save(f"boards/{number}-{slug(board['name'])}.png", next(pages))
    for card, file in zip(job.cards, fronts, strict=True):
        result.cards.append(
            {
                "name": card["name"],
                "deck": card["pile"],
                "count": card["count"],
                "file": file,
                "back": backs[card["back"]],
            }
        )

    piles: dict[tuple[str, CardSize], list[Copy]] = defaultdict(list)
    for card, file in zip(job.cards, fronts, strict=True):
        copy = Copy(card["name"], out / file, out / backs[card["back"]])
        piles[card["pile"], card["size"]] += [copy] * card["count"]
    tabletop = Tabletop(out, dpi, save)
    for (name, size), copies in piles.items():
        tabletop.add(name, size, copies)
    tabletop.finish(kit.title)
    result.sheets = tabletop.sheets

    manifest = {"format": FORMAT, "cards": result.cards, "sheets": result.sheets}
    disk.write(out / MANIFEST, json.dumps(manifest | {"files": result.files}, indent=1))
    for file in earlier - set(result.files):
        (out / file).unlink(missing_ok=True)
    return result


def _earlier(out: Path) -> set[str]:
    """The last export's files, so that a card since cut does not linger among the new ones."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file, and export writes a folder. Choose another --out.")
    if not (out / MANIFEST).exists():
        return set()
    try:
        manifest = json.loads((out / MANIFEST).read_text(encoding="utf-8"))
        if manifest["format"] > FORMAT:
            raise InputError(f"A newer Playbench wrote {out}. Upgrade, or choose another --out.")
        return set(filter(_OURS.fullmatch, manifest["files"]))
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{out / MANIFEST} is not from an earlier export. Move it, or choose another --out."
        ) from None
