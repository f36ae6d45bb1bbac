"""Who can see a thing, as a mask with one bit for each pair of eyes."""

from typing import Final, Literal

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
