"""The last few answers, for bots. They hold nothing of one game, so its copies can share them."""

from typing import Any

from playbench.engine.model.boards import Place
from playbench.engine.model.cards import Card
from playbench.engine.model.changes import PLACE
from playbench.engine.model.player import Player
from playbench.engine.model.question import Kind, Site
from playbench.engine.model.visibility import MAX_SEATS

Recent = tuple[tuple[int, int, Site, Kind, Any], ...]  # each with its turn and seat

KEPT = 8
AS_IT_IS = frozenset({str, int, bool, float, Place})
A_CARD = Card("?")


def _stand_in(seat: int) -> Player:
    player = Player()
    player.seat = seat
    return player


_SEATS = [_stand_in(seat) for seat in range(MAX_SEATS)]


def outline(answer: Any) -> Any:
    if type(answer) in AS_IT_IS:
        return answer
    if isinstance(answer, Card):
        return (answer._now and answer._now.get(PLACE)) or A_CARD  # a piece goes by its place
    if isinstance(answer, Player):
        return _SEATS[answer.seat]
    if isinstance(answer, tuple):
        return tuple(map(outline, answer))
    return getattr(answer, "name", None)  # of an enum's member
