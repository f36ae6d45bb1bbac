"""Who can see a thing, as a mask with one bit for each pair of eyes."""

from typing import TYPE_CHECKING, Final, Literal

if TYPE_CHECKING:
    from playbench.engine.model.cards import Card
    from playbench.engine.model.piles import Pile

MAX_SEATS: Final = 20

REFEREE: Final = 1  # sees everything, so this bit is in every mask
SPECTATOR: Final = 2
EVERYONE: Final = -1

# A seat, None for a spectator, or "all" for the whole truth.
Viewer = int | Literal["all"] | None


def eye(viewer: Viewer) -> int:
    if viewer is None:
        return SPECTATOR
    return REFEREE if viewer == "all" else 4 << viewer


def is_closed_hand(pile: "Pile | None", eyes: int) -> bool:
    """The secrecy rule. Another's hand has no order that can be seen.

    So a viewer may remember what is in it, and still cannot tell which of its cards is which.
    """
    return pile is not None and pile._kind == "hand" and not pile._open & eyes


def identifies(card: "Card", eyes: int) -> bool:
    """Whether a viewer can point to this very card and name it."""
    pile = card._pile
    return pile is None or (bool(card._seen & eyes) and not is_closed_hand(pile, eyes))
