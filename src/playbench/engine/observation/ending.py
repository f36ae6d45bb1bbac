"""How a game ended: a sentence, and the standings."""

from collections.abc import Sequence
from dataclasses import dataclass

from playbench.engine.api.declarations import Layout, hidden_by, label_of
from playbench.engine.observation.view import View
from playbench.engine.words import series, spaced, words

MOST_COLUMNS = 4


def outcome(result: View, names: Sequence[str]) -> str:
    """Who won, from `Result.to_json`."""
    winners = [names[seat] for seat in result["winners"]]
    if not result["finished"]:
        return "The game was stopped before anyone won."
    if len(winners) > 1:
        return f"{series(winners)} share the win."
    if len(names) == 2 and winners:
        return f"{winners[0]} wins, and {names[1 - result['winners'][0]]} loses."
    return f"{winners[0] if winners else 'Nobody'} wins."


def cause(result: View) -> str:
    """The rules' own reason. It may be about the winner, a loser or nobody, so it stands apart."""
    reason = str(result["reason"]).strip()
    stop = "" if reason.endswith(tuple(".!?\u2026\u3002\uff01\uff1f\u061f")) else "."
    return reason and f"How it ended: {reason}{stop}"


def ending(result: View, names: Sequence[str]) -> str:
    return f"{outcome(result, names)} {cause(result)}".rstrip()


def stopped(view: View) -> View:
    """The view of a game that goes no further, with a result even if it has not ended."""
    scores = [player["score"] for player in view["players"]]
    early = {"winners": [], "reason": "", "turns": view["turn"], "scores": scores}
    return {**view, "result": view["result"] or {**early, "finished": False}}


@dataclass(frozen=True)
class Standing:
    seat: int
    name: str
    fate: str  # "won", "lost", "out", or "" in a game that was stopped
    facts: dict[str, str]  # by heading, the same for every player


def _facts(player: View, layout: Layout) -> dict[str, str]:
    """A player's numbers, places and sizes of hands, in words."""
    found = {}
    for name, value in player["has"].items():
        if name in hidden_by(layout, "player") or name.startswith("_"):
            continue
        kind = value.get("kind", value.get("type")) if isinstance(value, dict) else type(value)
        label = spaced(label_of(layout, name))
        if kind in (int, float, "place"):
            found[label] = words(value, ())
        elif kind == "goods":
            found |= {spaced(good): f"{count:,}" for good, count in value["held"].items()}
        elif kind == "hand":
            found[f"cards in {label}"] = str(len(value["cards"]))
    return found


def standings(view: View, layout: Layout | None) -> list[Standing]:
    """The winners first, from a view with a result.

    Where the score does not explain who won, the numbers in which the players differ may.
    """
    layout, players, result = layout or Layout(), view["players"], view["result"]
    winners, scores = result["winners"], [player["score"] for player in players]
    best = {scores[seat] for seat in winners}
    rest = [p["score"] for p in players if p["seat"] not in winners and not p["out"]]
    highest = all(won > lost for won in best for lost in rest)
    lowest = not highest and all(won < lost for won in best for lost in rest)
    columns: dict[str, list[str]] = {}
    # Every player has a score, so one that is unnamed and untouched is not part of the game.
    shown = layout.score and "score" not in hidden_by(layout, "player")
    if shown and (layout.score != "score" or any(scores)):
        columns[spaced(layout.score)] = [*map(str, scores)]
    if not (columns and highest):
        facts = [_facts(player, layout) for player in players]
        for name in facts[0]:
            column = [each[name] for each in facts if name in each]
            differs = len(column) == len(players) and len(set(column)) > 1
            if differs and len(columns) < MOST_COLUMNS:
                columns.setdefault(name, column)

    def place(seat: int) -> tuple[bool, bool, int]:
        return seat not in winners, players[seat]["out"], scores[seat] * (1 if lowest else -1)

    def fate(seat: int) -> str:
        if seat in winners:
            return "won"
        return "out" if players[seat]["out"] else "lost" * result["finished"]

    return [
        Standing(
            seat,
            players[seat]["name"],
            fate(seat),
            {name: column[seat] for name, column in columns.items()},
        )
        for seat in sorted(range(len(players)), key=place)
    ]


def standing_words(standing: Standing) -> str:
    fate = f" ({standing.fate})" if standing.fate else ""
    facts = ", ".join(f"{name} {value}" for name, value in standing.facts.items())
    return f"{standing.name}{fate}: {facts}".removesuffix(": ")
