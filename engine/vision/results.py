"""The result of reading a photo: the cards, their solution, and the reasons to check them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple, Self

from knobel.engine.vision.errors import Corners, PhotoError, PhotoFault
from knobel.engine.vision.photo import Photo
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Edges, Puzzle, Side

__all__ = [
    "Corners", "DoubtKind", "PhotoCard", "PhotoDoubt", "PhotoEdge", "PhotoError", "PhotoFault",
    "PhotoReading",
]  # fmt: skip


class PhotoCard(NamedTuple):
    """A card as it was read, and where it lies on the photo."""

    id: str
    edges: Edges
    corners: Corners


class PhotoEdge(NamedTuple):
    """One edge of the card with this id."""

    card: str
    side: Side


class DoubtKind(StrEnum):
    """What may be wrong with a reading. The comments list the keys of `PhotoDoubt.values`."""

    EXTRA_CARD = "extra-card"  # found, read: numbers of cards.
    OUTLINE = "outline"  # cards: their ids.
    PICTURES = "pictures"  # pictures: how many were seen.
    EDGES = "edges"
    PAIRING = "pairing"
    LONE_HALF = "lone-half"  # labels: their names.
    UNSOLVED = "unsolved"


class _KindAndText(NamedTuple):
    kind: DoubtKind
    text: str


class PhotoDoubt(_KindAndText):
    """A reason to check a reading. Later releases keep `kind` and `values`, but not the text."""

    # Not a field of the tuple, because programs unpack a doubt as `kind, text`.
    values: Mapping[str, object] = MappingProxyType({})

    def __new__(cls, kind: DoubtKind, text: str, **values: object) -> Self:
        doubt = super().__new__(cls, kind, text)
        doubt.values = values
        return doubt

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class PhotoReading:
    """The cards on a photo, numbered row by row.

    `unsure` holds the least certain edges, the worst first. `solution` solves `puzzle`, which is
    the cards as read: unless the reading is `confident`, it says nothing of the real ones.
    """

    photo: Photo = field(compare=False)
    cards: tuple[PhotoCard, ...] = field(repr=False)
    puzzle: Puzzle
    solution: Layout | None = field(repr=False)
    doubts: tuple[PhotoDoubt, ...]
    unsure: tuple[PhotoEdge, ...]

    @property
    def confident(self) -> bool:
        return not self.doubts
