"""The error for a photo that cannot be read."""

from enum import StrEnum

from knobel.models.errors import InputError

# Four (x, y) in pixels of the upright photo, clockwise. A card's top runs from the first to the
# second.
Corners = tuple[tuple[float, float], ...]


class PhotoFault(StrEnum):
    """Why a photo was refused. The comments list the keys of `PhotoError.values`."""

    TOO_LARGE = "too-large"  # The limit, as megabytes or megapixels.
    UNREADABLE = "unreadable"  # reason: "format" or "damaged".
    BLURRED = "blurred"
    NO_CARDS = "no-cards"
    NOT_SQUARE = "not-square"  # shape: "triangles-or-hexagons" or "tabs". No new photo can help.
    CARD_COUNT = "card-count"  # found; and needed and size, which are None if no size was given.
    CORNERS = "corners"


class PhotoError(InputError):
    """A photo that cannot be read. `corners` are those of the cards that were found.

    Later releases keep `kind` and `values`, from which a program can word its own message.
    """

    def __init__(
        self,
        problem: str,
        kind: PhotoFault = PhotoFault.UNREADABLE,
        corners: tuple[Corners, ...] = (),
        **values: object,
    ) -> None:
        super().__init__(problem)
        self.kind = kind
        self.corners = corners
        self.values = values
