"""Whether the same moves lead to the same position under other rules."""

from typing import Any

from playbench.engine.errors import NotReproducibleError
from playbench.engine.observation.view import View
from playbench.engine.play.checkpoint import Moment
from playbench.engine.play.match import Match
from playbench.engine.words import option_words, spaced, words
from playbench.table.protocol import Position, Refused
from playbench.table.worker.no_input import next_pause
from playbench.table.worker.snapshots import variant_of

MOST_TOLD = 6
LONGEST_VALUE = 60  # characters
MISFIT = (
    "The moves up to here cannot be made under the newest rules. Take over from an earlier step, "
    "or keep the old rules."
)


def _bare(value: Any) -> Any:
    """A card whose text or cost was edited is the same card, and a board is what stands on it."""
    if isinstance(value, list):
        return [_bare(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") == "pile":
        return _bare(value["cards"])
    if value.get("type") in ("card", "place"):
        return {key: value[key] for key in ("type", "name", "id") if key in value}
    return {key: _bare(each) for key, each in value.items() if key != "plan"}


def _reach(position: Position) -> tuple[dict[str, Any], list[View]]:
    """All that is on the table, by what people would call it, and the answers that led there."""
    assert position.answers is not None
    variant, names = variant_of(position), position.names
    match = Match(variant, position.seed, position.answers, names)
    start = Moment(variant.start(position.seed, names), tuple(position.answers))
    seen = (next_pause(match, start, position.turn) or match).view("all")
    turn = None if seen["current"] is None else names[seen["current"]]
    found = {"The turn": seen["turn"], "The player in turn": turn}
    found["Whether the game is over"] = seen["result"] is not None
    for player in seen["players"]:
        own = {"score": player["score"], "being out": player["out"], **player["has"]}
        found |= {f"{player['name']}'s {spaced(name)}": value for name, value in own.items()}
    found |= {f"The {spaced(name)}": value for name, value in seen["game"].items()}
    moves = [line for line in match.log.seen_by("all") if line["kind"] == "answer"]
    return {name: _bare(value) for name, value in found.items()}, moves


def differences(old: Position, new: Position) -> list[str]:
    """In words. What only one of the rules has is no difference."""
    before, made = _reach(old)
    try:
        after, remade = _reach(new)
    except NotReproducibleError:
        raise Refused(MISFIT) from None
    names, found = old.names, []
    for move, again in zip(made, remade, strict=False):
        if (move["seat"], _bare(move["answer"])) != (again["seat"], _bare(again["answer"])):
            was, now = (
                f"{names[each['seat']]} chooses {option_words(each['answer'], names)}"
                for each in (move, again)
            )
            found.append(f"In turn {move['turn']}, \u201c{was}\u201d becomes \u201c{now}\u201d.")
            break
    for name, value in before.items():
        if after.get(name, value) != value:
            was, now = words(value, names), words(after[name], names)
            brief = was != now and max(len(was), len(now)) <= LONGEST_VALUE
            found.append(f"{name}: {now}, not {was}." if brief else f"{name} is different.")
    more = len(found) - MOST_TOLD
    return found[:MOST_TOLD] + [f"And {more} more."] * (more > 0)
