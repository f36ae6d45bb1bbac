"""The lines of the news that a phone, with room for only a few, can best do without."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from playbench.drawing.choices import kind_of
from playbench.engine.model.visibility import Viewer
from playbench.engine.observation.view import View

MANY = 3
LONG = 8  # lines, which is more than a phone shows
_NOTHING: View = {"kind": ""}


def _names(things: Sequence[Any]) -> list[str | None]:
    """A face-down card has none."""
    return [each.get("name") for each in things if kind_of(each) == "card"]


def _is_housekeeping(move: View, following: View, met: set[str | None]) -> bool:
    """A deck is refilled, or cards that other lines tell of are laid out or cleared away."""
    if following["kind"] == "shuffle":
        return bool(following["pile"] == move["to"])
    if move["to"]["owner"] is not None and move["manner"] != "discard":
        return False
    told = met.union(_names(following.get("parts", ()))) - {None}
    return told.issuperset(_names(move["cards"]))


def _is_routine(news: Sequence[View], at: int, viewer: Viewer) -> bool:
    """A rival's hand is cleared away or filled up: several cards, in one line or in a few."""

    def cards(line: View) -> int:
        usual = line.get("manner") in ("draw", "discard") and line["to"]["owner"] != viewer
        return len(line["cards"]) if usual else 0

    return cards(news[at]) > 0 and sum(map(cards, news[max(0, at - 1) : at + MANY])) >= MANY


def _is_put_better(line: View, following: View) -> bool:
    """What an answer led to often says more, above all for a rival's, which has no question."""
    answer, seat = line["answer"], line["seat"]
    if "offer" in line or following["kind"] in ("", "turn", "end"):
        return False
    if kind_of(answer) == "card" and "name" not in answer:
        return True
    if following["kind"] == "move" and kind_of(answer) == "player":
        return {following["from"]["owner"], following["to"]["owner"]} == {seat, answer["seat"]}
    if following["kind"] == "numbers" and "prompt" not in line and "sealed" not in line:
        return type(answer) is int and following["seat"] == seat
    retold = following.get("parts", [])[:1] == [{"type": "player", "seat": seat}]
    return retold and "sealed" not in line


def _is_one_of_many(news: Sequence[View], at: int) -> bool:
    """When everyone's numbers change, the lines that say so would hide the one that says why."""
    near = news[max(0, at - MANY + 1) : at + MANY]
    runs = (len([*run]) for kind, run in groupby(near, itemgetter("kind")) if kind == "numbers")
    return max(runs) >= MANY


def asides(news: Sequence[View], viewer: Viewer) -> list[int]:
    """Their positions. The log, and the news once it is unfolded, still have every line."""
    found: list[int] = []
    met: set[str | None] = set()  # the cards that have moved in this turn
    for at, line in enumerate(news):
        match line["kind"]:
            case "turn":
                met.clear()
            case "phase" if len(news) > LONG:  # the table's heading names it
                found.append(at)
            case "move" if len(news) > LONG and _is_routine(news, at, viewer):
                found.append(at)
            case "shuffle":
                found.append(at)
            case "show" if line["seat"] is None and at + 1 < len(news):
                named = _names(news[at + 1].get("parts", ()))
                found += [at] * (bool(named) and _names(line["things"]) == named)
            case "numbers" if line["seat"] != viewer:
                found += [at] * _is_one_of_many(news, at)
            case "move":
                following = news[at + 1] if at + 1 < len(news) else _NOTHING
                found += [at] * _is_housekeeping(line, following, met)
                met.update(_names(line["cards"]))
            case "answer" if at and news[at - 1]["text"] == line["text"]:
                found.append(at)
            case "answer":
                later = (news[n] for n in range(at + 1, len(news)))
                others = (e for e in later if (e["kind"], e["seat"]) != ("answer", line["seat"]))
                found += [at] * _is_put_better(line, next(others, _NOTHING))
    told = sum(line["kind"] not in ("turn", "end") for line in news)
    return found if len(found) < told else []  # or the news would be blank
