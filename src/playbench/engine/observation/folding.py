"""Makes one line of several that tell of one thing, and drops those that the next line repeats."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from playbench.engine.observation.view import View

FEW_PILES = 4


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def _joined(last: View, line: View) -> View | None:
    def alike(*facts: str) -> bool:
        return all(last.get(fact) == line[fact] for fact in ("kind", "seat", *facts))

    match line["kind"]:
        case "goods" if alike("from", "to"):
            return {**line, "amounts": dict(Counter(last["amounts"]) + Counter(line["amounts"]))}
        case "throw" if alike() and not line["first"]:
            return {**last, "faces": last["faces"] + line["faces"]}
        case "move" if alike("from", "to"):
            return line | {key: last[key] + line[key] for key in ("cards", "places") if key in line}
        case "add" if alike("to"):
            return {**line, "cards": last["cards"] + line["cards"]}
        case "change" if alike("name", "value") and not is_number(line["value"]):
            if line["name"] != "place" or line["value"] is None:
                return {**line, "cards": last["cards"] + line["cards"]}
    return None


def _members(answer: Any) -> list[Any]:
    return answer if isinstance(answer, list) else [answer]


def _is_told_again(answer: View, following: View) -> bool:
    """Whether the next line names all that another player chose, and what became of it."""
    chosen = _members(answer["answer"])
    if not chosen or "prompt" in answer or not all(isinstance(each, dict) for each in chosen):
        return False
    if following["kind"] == "move":
        owners = following["from"]["owner"], following["to"]["owner"]
        if following["manner"] == "lay":  # wait for the line that says where
            return False
        if all("back" in each for each in chosen):
            return bool(owners[0] == answer["seat"])
        return "sealed" not in answer and answer["seat"] in owners and chosen == following["cards"]
    others = following["seat"] not in (answer["seat"], None)
    if "sealed" in answer or others or following["name"] != "place":
        return False
    pieces = [each.get("name") for each in chosen[:-1]]
    alike: tuple[list[Any], ...] = [], [None], [following["cards"][0].get("name")]
    return chosen[-1] == following["value"] and pieces in alike


def _says_nothing(line: View, following: View) -> bool:
    match line["kind"], following["kind"]:
        case ("turn", "turn") | ("phase", "phase"):
            return True
        case "show", "shuffle":  # the face-up top of a deck that was only just filled
            return not line["turn"] and line["pile"] == following["pile"]
        case "move", "change":  # the second says where the tile was laid
            return bool(line["manner"] == "lay")
        case "answer", ("move" | "change"):
            return _is_told_again(line, following)
        case "answer", "pawn" if "prompt" not in line and "sealed" not in line:
            return bool((line["seat"], line["answer"]) == (following["seat"], following["value"]))
    return False


def _spread(lines: list[View]) -> Iterator[View]:
    """Dealing face down to many piles of the table, as to each space of a board, is one line."""

    def source(line: View) -> object:
        spread = line["kind"] == "move" and line["to"]["owner"] is None
        return spread and all("back" in card for card in line["cards"]) and line["from"]

    for pile, group in groupby(lines, source):
        moves = list(group)
        if pile and len(moves) > FEW_PILES:
            cards = [card for move in moves for card in move["cards"]]
            yield {**moves[0], "cards": cards, "piles": len(moves)}
        else:
            yield from moves


def folded(given: Iterable[View]) -> Iterator[View]:
    lines: list[View] = []
    for line in given:
        while lines and _says_nothing(lines[-1], line):
            lines.pop()
        if lines and (both := _joined(lines[-1], line)):
            lines[-1] = both
        else:
            lines.append(line)
    return _spread(lines)
