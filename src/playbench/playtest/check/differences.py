"""What a seat can tell between a game and its twin, and whether that is a leak.

Twins may part honestly: a card is turned up, something is announced, a player has no legal card.
It is a leak when all of that is the same, and yet the table, a question or a log line differs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from playbench.engine.observation import view
from playbench.engine.words import sentence, words
from playbench.playtest.check.transcript import Point, Where

UNSEEN = "depends on cards or secrets that they have not seen"
HINTS = {
    "attribute": "Every attribute is public. Keep the card itself there, or use self.hide. If the "
    "rules mean to tell, use self.reveal or self.announce first.",
    "question": "Offer the cards themselves, and they are shown as backs. To let a player look, "
    "use self.reveal(card, to=player) first.",
    "log": 'Give a card as a part, as in self.log("draws", card), and it stays hidden. If the '
    "rules mean to tell, use self.announce.",
    "asking": 'Ask every time, even when "pass" is the only option.',
    "role": "Everyone sees who is asked and who peeks. Ask every player with self.ask_secretly, "
    "even those with one option, and tell with self.announce(..., to=player). If the rules mean "
    "to show the role, use self.reveal first. For team mates to meet, use self.introduce.",
}


@dataclass(frozen=True)
class Leak:
    way: str
    message: str
    where: Where
    attribute: tuple[int | None, str] | None = None  # its owner and its name


def _who(seat: int | None, names: list[str]) -> str:
    return "An onlooker" if seat is None else names[seat]


def _short(value: Any, names: list[str]) -> str:
    text = value if isinstance(value, str) else words(value, names)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _attributes(table: view.View) -> dict[tuple[int | None, str], Any]:
    found: dict[tuple[int | None, str], Any] = {(None, k): v for k, v in table["game"].items()}
    for player in table["players"]:
        own = {"name": player["name"], "score": player["score"], **player["has"]}
        found |= {(player["seat"], name): value for name, value in own.items()}
    return found


def _differences(a: Point, b: Point, seat: int | None, names: list[str]) -> Iterator[Leak]:
    def versus(first: Any, second: Any) -> str:
        one, other = _short(first, names), _short(second, names)
        return "" if one == other else f': "{one}" in one deal, and "{other}" in another'

    who = _who(seat, names)
    if a.table and b.table and a.table != b.table:
        first, second = _attributes(a.table), _attributes(b.table)
        for owner, name in first | second:
            if (one := first.get((owner, name))) != (other := second.get((owner, name))):
                what = f"self.{name}" if owner is None else f"{names[owner]}'s {name}"
                message = f"{who} can see {what}, which {UNSEEN}{versus(one, other)}."
                is_pile = all(isinstance(v, dict) and v.get("type") == "pile" for v in (one, other))
                yield Leak("pile" if is_pile else "attribute", message, a.where, (owner, name))
    if a.question != b.question:
        mine, theirs = (p.question[0] if p.question else view.View() for p in (a, b))
        part = next(
            k for k in ("prompt", "options", *mine, *theirs) if mine.get(k) != theirs.get(k)
        )
        what = "prompt" if part == "prompt" else "choice"
        told = versus(mine.get(part), theirs.get(part))
        yield Leak("question", f"The {what} that {who} is given {UNSEEN}{told}.", a.where)
    if a.said != b.said:
        extra = [line for line in a.said if line not in b.said]
        others = [line for line in b.said if line not in a.said]
        told = versus(*(sentence(ls[0][0], names) if ls else "" for ls in (extra, others)))
        where = (extra or others or a.said or b.said)[0][1]
        yield Leak("log", f"{who} reads a line in the log that {UNSEEN}{told}.", where)


def _tell_by_asking(
    real: list[Point], twin: Point, seat: int | None, names: list[str]
) -> Leak | None:
    """Someone was asked out of turn in only one game, and nothing came of it."""
    asking = real[0]
    if len(real) < 2 or len(asking.asked) != 1 or asking.asked[0][0] in (seat, asking.current):
        return None
    after = real[1]
    if (
        asking.events + after.events[1:] != twin.events
        or after.asked != twin.asked
        or not twin.asked
    ):
        return None
    message = (
        f"{names[asking.asked[0][0]]} is asked this only when their hidden cards or secrets allow "
        f"it, so {_who(seat, names)} learns about them from the wait."
    )
    return Leak("asking", message, asking.where)


def _tell_of_role(a: Point, b: Point, seat: int | None, names: list[str]) -> Leak | None:
    """Only hidden roles differ, and with them who peeks or who is asked one question."""

    def leak(deed: str, where: Where) -> Leak:
        message = f"Who {deed} here depends on hidden roles, and {_who(seat, names)} can see who."
        return Leak("role", message, where)

    for at, (one, other) in enumerate(zip(a.events, b.events, strict=False)):
        if one != other:
            same_line = at in a.peeks and a.peeks[at] == b.peeks.get(at)
            return leak("peeks", a.peeks[at]) if same_line and one[1] != other[1] else None
    if a.events == b.events and a.asked and b.asked and a.where == b.where and a.asked != b.asked:
        return leak("is asked", a.where)
    return None


def compare(
    real: list[Point], twin: list[Point], seat: int | None, names: list[str], by_role: bool
) -> tuple[int, list[Leak]]:
    """The first point at which the seat can tell two games apart, and any leaks that it shows."""
    for index, (a, b) in enumerate(zip(real, twin, strict=False)):
        if (a.events, a.asked, a.faces) != (b.events, b.asked, b.faces):
            leak = _tell_by_asking(real[index:], b, seat, names)
            leak = leak or (_tell_of_role(a, b, seat, names) if by_role else None)
            return index, [leak] if leak else []
        if a.asked and (leaks := list(_differences(a, b, seat, names))):
            return index, leaks
    return min(len(real), len(twin)), []
