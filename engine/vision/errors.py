"""The error for a photo that cannot be read."""

from enum import StrEnum

from knobel.models.errors import InputError

# A card's four corners (x, y), clockwise. Its top side runs from the first to the second. They are
# in pixels of the full-size photo, after it has been turned as its EXIF orientation says.
Corners = tuple[tuple[float, float], ...]


class PhotoFault(StrEnum):
    """Why a photo was refused. The comments list the keys of `PhotoError.values`."""

    # One key, "megabytes" or "megapixels", holds the limit that was exceeded.
    TOO_LARGE = "too-large"
    # "reason" is "format" for an unknown kind of file, or "damaged".
    UNREADABLE = "unreadable"
    BLURRED = "blurred"
    NO_CARDS = "no-cards"
    # "shape" is "triangles-or-hexagons", or "tabs" for cards that interlock like jigsaw pieces.
    # No new photo can help.
    NOT_SQUARE = "not-square"
    # "found" and "needed" are numbers of cards, and "size" is the board, such as "3x4". The last
    # two are None if the user gave no size.
    CARD_COUNT = "card-count"
    # The corners that the user gave for a card do not outline one. There are no keys.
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
