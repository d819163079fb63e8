"""The result of reading a photo: the cards, their solution, and the reasons to check them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import Literal, NamedTuple, Self

from knobel.engine.vision.errors import Corners, PhotoError, PhotoFault
from knobel.engine.vision.photo import Photo
from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout, Placement
from knobel.models.monkey.puzzle import Cell, Edges, Label, Puzzle, Side

__all__ = [
    "Corners", "DoubtKind", "PhotoCard", "PhotoCorrection", "PhotoDoubt", "PhotoEdge", "PhotoError",
    "PhotoFault", "PhotoReading",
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


class PhotoCorrection(NamedTuple):
    """What the user knows better than a reading.

    `subject` and `target` are edges, or names of labels as they are after the corrections before
    this one. Where a whole group is meant, one of its edges may stand for it.

    - "assign": the edge shows the same half as the target. Its own label confirms it.
    - "merge": two groups show the same half.
    - "split": a label's group is cut in two, or an edge starts a new group.
    - "pair": two groups are the halves of one picture.
    - "no-partner": a label's group fits nothing, or an edge starts a new group that fits nothing.
    - "mismatch": two edges do not fit on the real cards. They become the first to check, and if
      both are then confirmed, their groups are paired in another way.
    """

    action: Literal["assign", "merge", "split", "pair", "no-partner", "mismatch"]
    subject: PhotoEdge | str
    target: PhotoEdge | str | None = None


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

    `solution` solves `puzzle`, which is the cards as read. Unless the reading is `confident`, it
    may not fit the real cards. `unsure` holds up to six edges to check, the least certain first,
    and `likely_labels` holds up to three labels for every edge, the likeliest first.
    """

    photo: Photo = field(compare=False)
    cards: tuple[PhotoCard, ...] = field(repr=False)
    puzzle: Puzzle
    solution: Layout | None = field(repr=False)
    doubts: tuple[PhotoDoubt, ...]
    unsure: tuple[PhotoEdge, ...]
    _: KW_ONLY
    likely_labels: Mapping[PhotoEdge, tuple[Label, ...]] = field(
        default_factory=dict, repr=False, compare=False
    )
    corrections: tuple[PhotoCorrection, ...] = field(default=(), repr=False, compare=False)
    given_pictures: int | None = field(default=None, repr=False, compare=False)

    @property
    def confident(self) -> bool:
        return not self.doubts

    def edges_at_seam(self, cell: tuple[int, int], side: Side) -> tuple[PhotoEdge, PhotoEdge]:
        """The two edges that meet in `solution` at this side of a cell, given as (row, column)."""
        placed = self.solution.placed if self.solution else {}
        here = Cell(*cell)
        beyond = self.puzzle.board.across(here, side) if here in placed else None
        if not beyond:
            raise InputError(f"the solution has no seam at side {side} of cell {tuple(cell)}.")
        neighbour, facing_side = beyond
        return _edge_at(placed[here], side), _edge_at(placed[neighbour], facing_side)


def _edge_at(placement: Placement, side: int) -> PhotoEdge:
    """The edge of a card that lies at this side of its cell."""
    return PhotoEdge(placement.card.id, Side((side - placement.turns) % 4))
