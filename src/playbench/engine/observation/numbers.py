"""Notices changes to the players' numbers, which the rules make by plain assignment."""

from collections.abc import Iterator

from playbench.engine.api.declarations import hidden_by, label_of
from playbench.engine.model.player import Player
from playbench.engine.model.state import State

MAX_GOODS = 12  # entries of a dict that count as numbers of their own

Change = tuple[str, int, int]  # a name, and its number before and now


def _numbers(player: Player, hidden: list[str], score: str) -> dict[str, int]:
    found = {} if "score" in hidden else {score: player.score}
    for name, value in vars(player).items():
        if name in hidden or name in ("seat", "score") or name.startswith("_"):
            continue
        if type(value) is dict and len(value) <= MAX_GOODS:
            found |= {key: n for key, n in value.items() if type(key) is str and key not in found}
        else:
            found[name] = value
    return {name: value for name, value in found.items() if type(value) is int}


class Numbers:
    """Those that the table shows. They are read only when the rules pause, as the table is."""

    def __init__(self, state: State) -> None:
        self.layout = layout = state.variant.rules.layout
        self.hidden, self.score = hidden_by(layout, "player"), layout.score if layout else "score"
        self.state, self.last = state, [_numbers(p, self.hidden, self.score) for p in state.players]

    def changes(self, only_score: bool) -> Iterator[tuple[int, list[Change]]]:
        """By seat, since the last call."""
        for seat, player in enumerate(self.state.players):
            before, now = self.last[seat], _numbers(player, self.hidden, self.score)
            self.last[seat] = now
            names = [name for name in now if now[name] != before.get(name, now[name])]
            if names := [name for name in names if name == self.score or not only_score]:
                told = (n if n == self.score else label_of(self.layout, n) for n in names)
                yield seat, [(as_, before[n], now[n]) for as_, n in zip(told, names, strict=True)]
