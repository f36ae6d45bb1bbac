"""The cards of a print."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Face:
    """One kind of card. Its fields are text, under their headings."""

    name: str
    count: int
    fields: dict[str, str]
    back: str
    unsaid: frozenset[str] = frozenset()  # fields that only the rules read
    index: str = ""  # a rank to print large
    headings: dict[str, str] = field(default_factory=dict)
