"""A seat at the table."""


class Player:
    """Subclass it to give each player a hand, a purse or a pawn.

    Set `role` or `team` on a player, and reports count wins by it.
    """

    seat: int
    name: str
    score: int = 0

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{getattr(self, 'name', 'a player without a seat')}>"
