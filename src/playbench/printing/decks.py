"""The cards of a print, and choosing among them."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from playbench.engine.errors import InputError, unknown
from playbench.sheets import markup
from playbench.sheets.roles import Given
from playbench.sheets.settings import DeckSettings


@dataclass(frozen=True)
class Face:
    """One kind of card. Its fields are text, under their headings."""

    name: str
    count: int
    fields: Mapping[str, str]
    deck: str
    looks: DeckSettings  # its deck's back, size and colour
    roles: Given  # of every field
    labels: Mapping[str, str] = field(default_factory=dict)  # each field's heading
    section: str = ""
    unsaid: frozenset[str] = frozenset()  # fields that only the rules read
    index: str = ""  # a rank to print large
    chosen: bool = True  # the others still count for colours and the print history


def _plain(name: str) -> str:
    return " ".join(markup.plain(name).casefold().split())


def choose(faces: list[Face], decks: Sequence[str], cards: Sequence[str]) -> list[Face]:
    """Mark the faces that are in one of `decks` and called one of `cards`, if given."""

    def among(what: str, wanted: Sequence[str], names: list[str]) -> set[str]:
        known, found = set(map(_plain, names)), set()
        for each in wanted:
            # A comma is part of a name if there is such a name, and otherwise parts two.
            for name in [each] if _plain(each) in known else each.split(","):
                if _plain(name) not in known:
                    error = unknown(what, name.strip(), dict.fromkeys(filter(None, names)))
                    raise InputError(textwrap.shorten(str(error), 600, placeholder=" …"))
                found.add(_plain(name))
        return found or known

    def homes(face: Face) -> list[str]:
        return [face.deck, *filter(None, [face.looks.name, face.section])]

    wanted = among("deck", decks, [name for face in faces for name in homes(face)])
    inside = [not wanted.isdisjoint(map(_plain, homes(face))) for face in faces]
    named = among("card", cards, [f.name for f, there in zip(faces, inside, strict=True) if there])
    return [
        replace(face, chosen=there and _plain(face.name) in named)
        for face, there in zip(faces, inside, strict=True)
    ]
