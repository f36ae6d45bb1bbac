"""Makes the print-and-play PDF."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.errors import InputError
from playbench.printing import layout, rulebook
from playbench.printing.faces import POKER, Card, digest
from playbench.printing.history import Held, History, Printed
from playbench.printing.job import Job, Look, started
from playbench.printing.kit import Kit
from playbench.printing.layout import Grid, Size, Slot
from playbench.sheets.sizes import CardSize
from playbench.store import questions

PARTS = ("cards", "boards", "tokens", "sheets", "rulebook", "review")
_CAPTION_INSET, _CAPTION_LENGTH = 5.5, 190


@dataclass(frozen=True)
class Order:
    """How the designer wants it on paper."""

    paper: Size = layout.PAPERS["a4"]
    backs: str = "none"
    offset: tuple[float, float] = (0, 0)
    parts: tuple[str, ...] = PARTS
    changed: bool = False


@dataclass
class Result:
    cards: int = 0
    pages: dict[str, list[int]] = field(default_factory=dict)  # each part's first and last
    remove: list[Held] = field(default_factory=list)  # cards of the last print that are now wrong
    warnings: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def write_pdf(kit: Kit, look: Look, order: Order, out: Path, history: History) -> Result:
    """Write `out`, unless nothing has changed, and remember what was printed."""
    last = history.prints.setdefault(kit.source, Printed())
    with started(kit, look) as job:
        result = Result(notices=job.notices)
        if order.changed and not (last.cards or last.parts):
            result.notices.append("There is no earlier print, so this one has everything.")
        missing = kit.no_rulebook if "rulebook" in order.parts else ""
        result.notices += [missing] * bool(missing)
        parts = _parts(job, order)
        cards = job.cards if "cards" in order.parts else []
        if not cards and not any(parts.values()):
            raise InputError(
                f"{kit.title} has no {' or '.join(order.parts)} to print. {missing}".strip()
            )
        if "cards" in order.parts:
            cards = _cards_due(job, last, order.changed, result)
        _drop_unchanged(job, parts, last, order)
        if any(parts.values()) and (order.paper.width < 205 or order.paper.height < 275):
            raise InputError("Only cards fit on paper smaller than A4 or Letter: add --only cards.")
        if cards or any(parts.values()):
            data = {
                "paper": order.paper,
                "fold": order.backs == "fold",
                "pages": _card_pages(cards, look.bleed, order),
                **parts,
                "review": parts["review"][0] if parts["review"] else None,
            }
            pdf, notes = job.run("print.typ", cards, data)
            disk.write(out, pdf)
            result.cards = sum(card["count"] for card in cards)
            for note in notes:
                if "part" in note:
                    result.pages.setdefault(note["part"], [note["page"]] * 2)[1] = note["page"]
        result.warnings = list(dict.fromkeys(job.warnings))
    try:
        history.save()
    except OSError as error:
        result.warnings.append(
            f"{history.path}: {error.strerror}, so --changed cannot know of this."
        )
    return result


def _parts(job: Job, order: Order) -> dict[str, list[Any]]:
    kit = job.kit
    parts: dict[str, list[Any]] = {part: [] for part in PARTS[1:]}
    if "boards" in order.parts:
        for board in job.boards():
            tiles = layout.tiling(Size(board["width"], board["height"]), order.paper)
            if tiles.columns * tiles.rows > layout.MAX_TILES:
                raise InputError(
                    f"The board {board['name']!r} would take {tiles.columns * tiles.rows} pages, "
                    f"and the limit is {layout.MAX_TILES}. Shrink it with --board-width."
                )
            parts["boards"].append(board | tiles._asdict())
    if "tokens" in order.parts:
        parts["tokens"] = [asdict(token) for token in kit.tokens]
    if "sheets" in order.parts:
        parts["sheets"] = [asdict(s) | {"counters": list(s.counters.items())} for s in kit.sheets]
    if "rulebook" in order.parts:
        parts["rulebook"] = rulebook.blocks(kit.rulebook, job.pictures, job.warnings)
    if "review" in order.parts and kit.review:
        scale = [questions.LOWEST, *questions.RATINGS, questions.HIGHEST]
        parts["review"] = [{"questions": list(questions.QUESTIONS.values()), "scale": scale}]
    return parts


def _cards_due(job: Job, last: Printed, changed: bool, result: Result) -> list[Card]:
    """The copies to print. `last` becomes what the designer will then hold."""
    size = job.look.size or POKER
    look = digest([size[:2] if size.shape == "card" else size, job.press.look])
    if changed and last.cards and look != last.look:
        result.notices.append("The card size or the template changed, so every card is printed.")
    before, held = last.cards if look == last.look else {}, {}
    if len(job.cards) < len(job.every_card):  # what was not chosen stays as it was printed
        names = {card["name"] for card in job.cards}
        others = {card["key"] for card in job.every_card if not card["chosen"]}
        held = {key: old for key, old in before.items() if key in others or old.name not in names}
    before, due = before if changed else {}, []
    for card in job.cards:
        old = before.get(card["key"], Held(card["name"], card["stamp"], 0))
        held[card["key"]] = Held(old.name, old.stamp, card["count"])
        if card["count"] > old.count:
            due.append(card | {"count": card["count"] - old.count})
    for key, old in before.items():
        if (spare := old.count - (held[key].count if key in held else 0)) > 0:
            result.remove.append(Held(old.name, old.stamp, spare))
    last.look, last.cards = look, held
    return due


def _drop_unchanged(job: Job, parts: dict[str, list[Any]], last: Printed, order: Order) -> None:
    for part in parts.keys() & order.parts:
        items = parts[part]
        contents = [asdict(board) for board in job.kit.boards] if part == "boards" else items
        before = last.parts.get(part, [])
        last.parts[part] = now = [digest(content) for content in contents]
        if order.changed and part == "rulebook":
            parts[part] = items if now != before else []
        elif order.changed:
            new = Counter(now) - Counter(before)
            parts[part] = [item for item, key in zip(items, now, strict=True) if new[key]]


def _card_pages(cards: list[Card], bleed: float, order: Order) -> list[dict[str, Any]]:
    """Cards of one size share pages, so that every cut runs straight across."""
    sizes: dict[CardSize, list[int]] = defaultdict(list)
    for index, card in enumerate(cards):
        sizes[card["size"]] += [index] * card["count"]
    advice = {"duplex": ": two-sided, flip on the long edge", "fold": ": fold, glue, then cut"}
    offset = order.offset if order.backs == "duplex" else (0, 0)
    pages: list[dict[str, Any]] = []
    number = 0
    for size, copies in sizes.items():
        grid = Grid.best(order.paper, Size(*size[:2]), bleed, order.backs == "fold")
        slots = grid.fronts()
        for start in range(0, len(copies), len(slots)):
            number += 1
            fronts = list(zip(slots, copies[start : start + len(slots)], strict=False))
            backs = [(grid.behind(slot, offset), cards[index]["back"]) for slot, index in fronts]
            blank = {"size": size, "fronts": [], "backs": backs, "marks": [], "caption_at": None}
            pages.append(
                blank
                | {
                    "fronts": fronts,
                    "backs": backs if grid.fold else [],
                    "marks": grid.marks(len(fronts)) if size.shape == "card" else [],
                    "caption": f"Cards {number}{advice.get(order.backs, '')}",
                    "caption_at": _caption_at(grid),
                }
            )
            pages += [blank] * (order.backs == "duplex")
    return pages


def _caption_at(grid: Grid) -> Slot | None:
    if grid.top >= 9 and grid.paper.width >= _CAPTION_LENGTH:
        return Slot(grid.paper.width / 2, grid.paper.height - _CAPTION_INSET, 0)
    if grid.left >= 8 and grid.paper.height >= _CAPTION_LENGTH:
        return Slot(_CAPTION_INSET - 1, grid.paper.height / 2, -90)
    return None
