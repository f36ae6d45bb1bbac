"""Deck sheets for Tabletop Simulator, and the saved object that refers to them."""

import io
import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from playbench.printing.kit import slug
from playbench.sheets.sizes import CardSize

COLUMNS, ROWS = 10, 7
MOST_CARDS = COLUMNS * ROWS - 1  # the last place shows a card hidden in a hand
MOST_PIXELS = 4096
FOLDER = "tabletop-simulator"
_SHAPES = {"card": 0, "hex": 3, "round": 4}  # its numbers for them
_HIDDEN = "#5c6470"

Pixels = tuple[int, int]


class Copy(NamedTuple):
    name: str
    front: Path
    back: Path


class Tabletop:
    """`save` writes a file under `out`, and returns the name that it was given."""

    def __init__(self, out: Path, dpi: int, save: Callable[[str, bytes], str]) -> None:
        self._out, self._dpi, self._save = out, dpi, save
        self.sheets: list[dict[str, Any]] = []
        self._objects: list[dict[str, Any]] = []

    def add(self, name: str, size: CardSize, copies: list[Copy]) -> None:
        """A card's id is its sheet's number times 100, plus its place on the sheet."""
        place = {"posX": 4 * len(self._objects), "posY": 1, "posZ": 0}
        place |= {"rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1}
        stem, cards = f"{FOLDER}/{len(self._objects) + 1}-{slug(name)}", []
        images: dict[str, Any] = {}
        for part, start in enumerate(range(0, len(copies), MOST_CARDS), start=1):
            batch = copies[start : start + MOST_CARDS]
            image = self._sheet(stem, part, batch, size, lone=len(copies) == 1)
            images |= (own := {str(len(self.sheets)): image})
            cards += [
                {"Name": "Card", "Nickname": copy.name, "CardID": len(self.sheets) * 100 + at}
                | {"Transform": place, "HideWhenFaceDown": True, "Hands": True, "CustomDeck": own}
                for at, copy in enumerate(batch)
            ]
        deck = {
            "Name": "DeckCustom",
            "Nickname": name,
            "Transform": place,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": images,
            "ContainedObjects": cards,
        }
        # A deck cannot have one card. A card with a picture of its own is a CardCustom.
        self._objects.append(deck if len(cards) > 1 else cards[0] | {"Name": "CardCustom"})

    def finish(self, title: str) -> None:
        if self._objects:
            saved = {"SaveName": title, "ObjectStates": self._objects}
            self._save(f"{FOLDER}/{slug(title)}.json", json.dumps(saved, indent=1).encode())

    def _sheet(
        self, stem: str, part: int, copies: list[Copy], size: CardSize, lone: bool
    ) -> dict[str, Any]:
        pixels = round(size.width / 25.4 * self._dpi), round(size.height / 25.4 * self._dpi)
        grid = (1, 1) if lone else _grid(len(copies), pixels)
        unique = len({copy.back for copy in copies}) > 1
        back = _trimmed(copies[0].back, pixels)
        # With unique backs, a card in a hand must show neither of its sides.
        hidden = Image.new("RGB", pixels, _HIDDEN) if unique else back
        fronts = _tiled([copy.front for copy in copies], hidden, grid)
        file = self._save(f"{stem}-sheet-{part}.png", _png(fronts))
        if unique:
            back = _tiled([copy.back for copy in copies], hidden, grid)
        behind = self._save(f"{stem}-back{f'-{part}' * (part > 1)}.png", _png(back))
        self.sheets.append(
            {"file": file, "back": behind, "columns": grid[0], "rows": grid[1]}
            | {"cards": len(copies), "unique_backs": unique}
        )
        return {
            "FaceURL": _address(self._out / file),
            "BackURL": _address(self._out / behind),
            "NumWidth": grid[0],
            "NumHeight": grid[1],
            "BackIsHidden": not unique,
            "UniqueBack": unique,
            "Type": _SHAPES[size.shape],
        }


def _address(file: Path) -> str:
    """As Tabletop Simulator saves one: the path as it is, with no %20 for a space."""
    return f"file:///{str(file.resolve()).removeprefix('/')}"


def _trimmed(path: Path, size: Pixels) -> Image.Image:
    """A card without its bleed, and white beyond a tile's edge."""
    with Image.open(path) as opened:
        left, top = (opened.width - size[0]) // 2, (opened.height - size[1]) // 2
        image = opened.convert("RGBA").crop((left, top, left + size[0], top + size[1]))
    return Image.alpha_composite(Image.new("RGBA", size, "white"), image).convert("RGB")


def _png(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=2)
    return data.getvalue()


def _grid(count: int, card: Pixels) -> tuple[int, int]:
    """Tabletop Simulator needs at least 2 by 2. A square sheet leaves most pixels for each card."""
    grids = [
        (columns, max(2, math.ceil((count + 1) / columns))) for columns in range(2, COLUMNS + 1)
    ]
    fitting = (grid for grid in grids if grid[1] <= ROWS)
    return min(fitting, key=lambda grid: max(grid[0] * card[0], grid[1] * card[1]))


def _tiled(files: list[Path], hidden: Image.Image, grid: tuple[int, int]) -> Image.Image:
    columns, rows = grid
    scale = min(1, MOST_PIXELS / max(columns * hidden.width, rows * hidden.height))
    width, height = int(hidden.width * scale), int(hidden.height * scale)
    sheet = Image.new("RGB", (columns * width, rows * height), "white")
    sheet.paste(hidden.resize((width, height)), (sheet.width - width, sheet.height - height))
    small = {file: _trimmed(file, hidden.size).resize((width, height)) for file in set(files)}
    for place, file in enumerate(files):
        sheet.paste(small[file], (place % columns * width, place // columns * height))
    return sheet
