"""What reading a photo gives: the cards with their doubts, or a refusal."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Edges, Puzzle, Side

if TYPE_CHECKING:
    from knobel.engine.vision.photo import Photo

# Four (x, y) in pixels of the upright photo, clockwise. A card's top runs from the first to the
# second.
Corners = tuple[tuple[float, float], ...]


class PhotoCard(NamedTuple):
    id: str
    edges: Edges
    corners: Corners


class PhotoEdge(NamedTuple):
    """One edge of the card with this id."""

    card: str
    side: Side


class DoubtKind(StrEnum):
    EXTRA_CARD = "extra-card"
    OUTLINE = "outline"
    PICTURES = "pictures"
    EDGES = "edges"
    PAIRING = "pairing"
    LONE_HALF = "lone-half"
    UNSOLVED = "unsolved"


class PhotoDoubt(NamedTuple):
    """A reason to check a reading. Later releases keep the `kind`, and may change the text."""

    kind: DoubtKind
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class PhotoReading:
    """The cards on a photo, numbered row by row.

    `unsure` holds the least certain edges, the worst first. `solution` solves `puzzle`, which is
    the cards as read: unless the reading is `confident`, it says nothing of the real ones.
    """

    photo: "Photo" = field(compare=False)
    cards: tuple[PhotoCard, ...] = field(repr=False)
    puzzle: Puzzle
    solution: Layout | None = field(repr=False)
    doubts: tuple[PhotoDoubt, ...]
    unsure: tuple[PhotoEdge, ...]

    @property
    def confident(self) -> bool:
        return not self.doubts


class PhotoFault(StrEnum):
    TOO_LARGE = "too-large"
    UNREADABLE = "unreadable"
    BLURRED = "blurred"
    NO_CARDS = "no-cards"
    CARD_COUNT = "card-count"
    CORNERS = "corners"


class PhotoError(InputError):
    """A photo that gives no reading. `corners` are those of the cards that were found."""

    def __init__(
        self,
        problem: str,
        kind: PhotoFault = PhotoFault.UNREADABLE,
        corners: tuple[Corners, ...] = (),
    ) -> None:
        super().__init__(problem)
        self.kind = kind
        self.corners = corners
