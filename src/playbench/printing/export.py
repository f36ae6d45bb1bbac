"""Writes card pictures, and deck sheets for Tabletop Simulator."""

import io
import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from playbench import disk
from playbench.engine.errors import InputError
from playbench.printing.faces import Card
from playbench.printing.job import Look, started
from playbench.printing.kit import Kit, slug

SHEET_COLUMNS, SHEET_ROWS = 10, 7
SHEET_CARDS = SHEET_COLUMNS * SHEET_ROWS - 1  # the last place shows a card hidden in a hand
SHEET_PIXELS = 4096
MAX_BOARD_PIXELS = 8000
MANIFEST = "export.json"
FORMAT = 1
_OURS = re.compile(r"(cards|backs|boards|tabletop-simulator)/[\w-]+\.(png|json)")


@dataclass
class Exported:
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
        boards = job.boards()
        for board in boards:
            pixels = max(board["width"], board["height"]) / 25.4 * dpi
            board["width"] *= min(1, MAX_BOARD_PIXELS / pixels)
        made, _ = job.run("images.typ", job.cards, {"boards": boards}, format="png", ppi=dpi)
    pages = iter(made if isinstance(made, list) else [made])
    result = Exported(warnings=job.warnings, notices=job.notices)

    def save(file: str, data: bytes) -> str:
        disk.write(out / file, data)
        result.files.append(file)
        return file

    fronts = [
        save(f"cards/{number:03}-{slug(card['name'])}.png", next(pages))
        for number, card in enumerate(job.cards, start=1)
    ]
    backs = {
        name: save(f"backs/{number}-{slug(name)}.png", next(pages))
        for number, name in enumerate(job.backs, start=1)
    }
    for number, board in enumerate(boards, start=1):
        save(f"boards/{number}-{slug(board['name'])}.png", next(pages))
    for card, file in zip(job.cards, fronts, strict=True):
        result.cards.append(
            {
                "name": card["name"],
                "count": card["count"],
                "file": file,
                "back": backs[card["back"]],
            }
        )

    size = round(look.size.width / 25.4 * dpi), round(look.size.height / 25.4 * dpi)
    decks: list[dict[str, Any]] = []
    for name, back in backs.items():
        copies = [
            card for card in result.cards if card["back"] == back for _ in range(card["count"])
        ]
        stem = f"tabletop-simulator/{Path(back).stem}"
        back = save(f"{stem}-back.png", _png(_trimmed(out / back, size)))
        placed = []
        for number, start in enumerate(range(0, len(copies), SHEET_CARDS), start=1):
            batch = copies[start : start + SHEET_CARDS]
            image, columns, rows = _sheet([out / c["file"] for c in batch], out / back, size)
            file = save(f"{stem}-sheet-{number}.png", _png(image))
            result.sheets.append(
                {"file": file, "back": back, "columns": columns, "rows": rows, "cards": len(batch)}
            )
            placed += [(len(result.sheets), place, card) for place, card in enumerate(batch)]
        decks.append(_deck(name, placed, result.sheets, out, len(decks)))
    if decks:
        saved = {"SaveName": kit.title, "ObjectStates": decks}
        save(f"tabletop-simulator/{slug(kit.title)}.json", json.dumps(saved, indent=1).encode())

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


def _trimmed(path: Path, size: tuple[int, int]) -> Image.Image:
    """A card without its bleed."""
    with Image.open(path) as image:
        left, top = (image.width - size[0]) // 2, (image.height - size[1]) // 2
        return image.convert("RGB").crop((left, top, left + size[0], top + size[1]))


def _png(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=2)
    return data.getvalue()


def _sheet(files: list[Path], back: Path, size: tuple[int, int]) -> tuple[Image.Image, int, int]:
    hidden = _trimmed(back, size)
    # Tabletop Simulator needs at least 2 by 2. Fewer columns leave more pixels for each card.
    grids = [
        (columns, max(2, math.ceil((len(files) + 1) / columns)))
        for columns in range(2, SHEET_COLUMNS + 1)
    ]
    columns, rows = min(
        (grid for grid in grids if grid[1] <= SHEET_ROWS),
        key=lambda grid: max(grid[0] * hidden.width, grid[1] * hidden.height),
    )
    scale = min(1, SHEET_PIXELS / max(columns * hidden.width, rows * hidden.height))
    width, height = int(hidden.width * scale), int(hidden.height * scale)
    sheet = Image.new("RGB", (columns * width, rows * height), "white")
    small = {file: _trimmed(file, size).resize((width, height)) for file in set(files)}
    for place, file in enumerate(files):
        sheet.paste(small[file], (place % columns * width, place // columns * height))
    sheet.paste(hidden.resize((width, height)), (sheet.width - width, sheet.height - height))
    return sheet, columns, rows


def _deck(
    name: str,
    placed: list[tuple[int, int, Card]],
    sheets: list[dict[str, Any]],
    out: Path,
    position: int,
) -> dict[str, Any]:
    """A deck as Tabletop Simulator saves it. A card's id is its sheet times 100, plus its place."""
    transform = {"posX": 3 * position, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    transform |= {"scaleX": 1, "scaleY": 1, "scaleZ": 1}
    images = {
        str(number): {
            "FaceURL": (out / sheets[number - 1]["file"]).resolve().as_uri(),
            "BackURL": (out / sheets[number - 1]["back"]).resolve().as_uri(),
            "NumWidth": sheets[number - 1]["columns"],
            "NumHeight": sheets[number - 1]["rows"],
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        for number in sorted({number for number, _, _ in placed})
    }
    cards = [
        {"Name": "Card", "Nickname": card["name"], "CardID": number * 100 + place}
        | {"Transform": transform}
        for number, place, card in placed
    ]
    if len(cards) == 1:
        return cards[0] | {"CustomDeck": images}
    return {
        "Name": "DeckCustom",
        "Nickname": name,
        "Transform": transform,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": images,
        "ContainedObjects": cards,
    }
