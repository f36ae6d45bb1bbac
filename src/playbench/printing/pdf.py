"""Makes the print-and-play PDF."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.errors import InputError
from playbench.printing import layout, rulebook
from playbench.printing.faces import Card, digest
from playbench.printing.history import Held, History, Printed
from playbench.printing.job import Job, Look, started
from playbench.printing.kit import Kit
from playbench.printing.layout import Grid, Size, Slot
from playbench.store import questions

PARTS = ("cards", "boards", "tokens", "sheets", "rulebook", "review")
_CAPTION_INSET = 5.5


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
    grid = Grid.best(order.paper, look.size, look.bleed, order.backs == "fold")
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
        if cards or any(parts.values()):
            data = {
                "paper": order.paper,
                "fold": grid.fold,
                "pages": _card_pages(cards, grid, order),
                **parts,
                "review": parts["review"][0] if parts["review"] else None,
            }
            pdf, notes = job.run("print.typ", cards, data)
            disk.write(out, pdf)
            result.cards = sum(card["count"] for card in cards)
            for note in notes:
                if "part" in note:
                    result.pages.setdefault(note["part"], [note["page"]] * 2)[1] = note["page"]
        result.warnings = job.warnings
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
    look = digest([job.look.size, job.press.look])
    before = last.cards if changed else {}
    if before and look != last.look:
        result.notices.append("The card size or the template changed, so every card is printed.")
        before = {}
    due, held = [], {}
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


def _card_pages(cards: list[Card], grid: Grid, order: Order) -> list[dict[str, Any]]:
    slots = grid.fronts()
    copies = [index for index, card in enumerate(cards) for _ in range(card["count"])]
    caption_at = None
    if grid.top >= 9:
        caption_at = Slot(grid.paper.width / 2, grid.paper.height - _CAPTION_INSET, 0)
    elif grid.left >= 8:
        caption_at = Slot(_CAPTION_INSET - 1, grid.paper.height / 2, -90)
    advice = {"duplex": ": two-sided, flip on the long edge", "fold": ": fold, glue, then cut"}
    offset = order.offset if order.backs == "duplex" else (0, 0)
    pages = []
    for number, start in enumerate(range(0, len(copies), len(slots)), start=1):
        fronts = list(zip(slots, copies[start : start + len(slots)], strict=False))
        backs = [(grid.behind(slot, offset), cards[index]["back"]) for slot, index in fronts]
        pages.append(
            {
                "fronts": fronts,
                "backs": backs if grid.fold else [],
                "marks": grid.marks(len(fronts)),
                "caption": f"Cards {number}{advice.get(order.backs, '')}",
                "caption_at": caption_at,
            }
        )
        if order.backs == "duplex":
            pages.append({"fronts": [], "backs": backs, "marks": [], "caption_at": None})
    return pages
