"""Pieces: workers, soldiers and tiles. A piece is a card that can also stand on a board."""

from typing import Any

from playbench.engine.errors import RulesError
from playbench.engine.model.boards import Place, pieces_at
from playbench.engine.model.cards import Card
from playbench.engine.model.changes import PLACE, change
from playbench.engine.model.piles import Pile
from playbench.engine.model.supplies import Market


class Piece(Card):
    """Made as a card is, or from a card of a sheet. It belongs to whoever has its pile."""

    __slots__ = ()
    _stands = True

    def __init__(self, /, name: str | Card, **fields: Any) -> None:
        if isinstance(name, Card):
            fields = {**name._fields, **fields}
            name = name.name
        if taken := {"place", "owner", "move_to"}.intersection(fields):
            raise RulesError(
                f"A piece cannot have a field called {min(taken)}. It belongs to whoever has its "
                "pile, and goes on a board with move_to(place)."
            )
        super().__init__(name, **fields)

    @property
    def owner(self) -> Any:
        """The player who has its pile, or None."""
        if self._pile is None:
            return None
        self._pile._state.adopt()
        seat = self._pile._label.owner
        return None if seat is None else self._pile._state.players[seat]

    @property
    def place(self) -> Any:
        """Where it stands, or None. Set it to None to take the piece off the board."""
        return self._now.get(PLACE) if self._now else None

    @place.setter
    def place(self, place: Place | None) -> None:
        if place is not None and type(place) is not Place:
            raise RulesError(
                f"A piece moves to a place or a pile, not to {place!r}. Find a place with at()."
            )
        pile = self._pile
        if place and pile is not None and (isinstance(pile, Market) or pile._label.title):
            raise RulesError(
                f"{self} is still on offer. Move it to its owner's pile first, or lay it as a "
                "tile with board.lay(card, place)."
            )
        room = getattr(place, "capacity", None)
        if place and place is not self.place and self._pile is not None and type(room) is int:
            others = pieces_at(self._pile._state, place)
            if len(others) >= room:
                raise RulesError(f"{place} has room for {room}, and is full. Offer open spaces.")
        change(self, PLACE, place, None)

    def move_to(self, pile: Pile | Place, *, bottom: bool = False) -> None:
        """Move it to a place on a board. Or move it to a pile, which takes it off the board."""
        if isinstance(pile, Pile):
            if pile is self._pile:
                self.place = None
            super().move_to(pile, bottom=bottom)
        else:
            self.place = pile
