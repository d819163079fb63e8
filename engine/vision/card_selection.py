"""Deciding which detected cards to read and what board they fill, or refusing the photo.

A quad is an array of a card's four corners (x, y), in pixels of a reduced copy of the photo. A
detection's score runs from 0 to about 1, for a square with four bold sides. A rectified card has
been cut out and warped to a square of `CARD_PIXELS`.
"""

import math
from typing import NamedTuple

import numpy as np

from knobel.engine.vision.card_detection import MAX_EXTRA_CARDS, USUAL_CARDS, Detections, Size
from knobel.engine.vision.card_shapes import have_tabs, shows_triangles_or_hexagons
from knobel.engine.vision.edge_distances import CARD_PIXELS
from knobel.engine.vision.errors import Corners, PhotoError, PhotoFault
from knobel.engine.vision.geometry import Array, median_side, reading_order, rectified, upright
from knobel.engine.vision.image_quality import blur_radius
from knobel.engine.vision.photo import Photo, corners_of, pixels
from knobel.models.words import plural

MIN_CARDS = 4

_WHOLE_OUTLINE_SCORE = 0.85  # Squares that score more have no breaks in their sides.
_MAX_BLUR = 2.6  # Pixels, in a rectified card.
_MIN_CLEAR_SCORE = 0.68  # Relative to the best cards.
_MAX_OVERHANG = 0.05  # How far a card may extend beyond the photo, in side lengths.

_ADVICE = (
    "Lay all cards on a plain table, a little apart, and take a sharp photo from above "
    "that shows each of them whole."
)


class CardSelection(NamedTuple):
    quads: Array
    size: Size
    left_out: int = 0  # How many more cards were detected.
    unclear: tuple[int, ...] = ()  # The indices of the cards whose outlines are in doubt.


def select_detected_cards(photo: Photo, found: Detections, size: Size | None) -> CardSelection:
    """Take as many of the best cards as the board needs, and order them row by row."""
    image = pixels(photo)
    if len(found.quads) < MIN_CARDS and shows_triangles_or_hexagons(image):
        raise _not_square_error("look like triangles or hexagons", "triangles-or-hexagons")
    if not len(found.quads):
        problem = f"no square cards were found, and other shapes have to be typed in. {_ADVICE}"
        raise PhotoError(problem, PhotoFault.NO_CARDS)
    if np.median(found.scores) < _WHOLE_OUTLINE_SCORE and have_tabs(image, found.quads):
        raise _not_square_error("seem to have tabs", "tabs")
    quads = upright(found.quads)  # Each now starts with its top left corner.
    blur_radii = [blur_radius(rectified(image, quad, CARD_PIXELS)) for quad in quads]
    if np.median(blur_radii) > _MAX_BLUR:
        raise _blurred_error(photo, quads[reading_order(quads)])

    board = size or _square_board(len(quads))
    needed = math.prod(board)
    left_out = len(quads) - needed
    # A few detections too many may be false, and the worst are dropped. With more than
    # `MAX_EXTRA_CARDS`, the guessed board is probably wrong. A size from the user is trusted.
    if left_out < 0 or (left_out > MAX_EXTRA_CARDS and not size):
        raise _card_count_error(photo, quads[reading_order(quads)], size)
    order = reading_order(quads[:needed])
    best_score = np.median(found.scores[:3])  # The detections are sorted, the best first.
    is_faint = found.scores < _MIN_CLEAR_SCORE * best_score
    is_unclear = is_faint | _overhangs(quads, image)
    unclear = tuple(np.flatnonzero(is_unclear[order]).tolist())
    return CardSelection(quads[order], board, left_out, unclear)


def select_given_cards(photo: Photo, quads: Array, size: Size | None) -> CardSelection:
    """Take the cards that the user has outlined, in the user's order."""
    board = size or _square_board(len(quads))
    if math.prod(board) != len(quads):
        raise _card_count_error(photo, quads, size)
    return CardSelection(quads, board)


def _square_board(card_count: int) -> Size:
    """The largest square board that these cards can fill, but at least 3x3."""
    side = math.isqrt(max(card_count, USUAL_CARDS))
    return side, side


def _overhangs(quads: Array, image: Array) -> Array:
    """Whether each card extends too far beyond the photo."""
    height, width = image.shape[:2]
    centre = np.array([width, height]) / 2
    overhang = (abs(quads - centre) - centre).max(axis=(1, 2))
    return np.asarray(overhang > _MAX_OVERHANG * median_side(quads))


def _not_square_error(appearance: str, shape: str) -> PhotoError:
    problem = (
        f"these cards {appearance}, and only square cards with straight sides can be read from "
        "a photo. Type them into a file instead, one card a line, and run `knobel monkey solve`."
    )
    return PhotoError(problem, PhotoFault.NOT_SQUARE, shape=shape)


def _blurred_error(photo: Photo, quads: Array) -> PhotoError:
    problem = (
        "the cards are too blurred to read. Use more light, come closer, "
        "let the camera focus on a card, and hold it still."
    )
    return PhotoError(problem, PhotoFault.BLURRED, _all_corners(photo, quads))


def _card_count_error(photo: Photo, quads: Array, size: Size | None) -> PhotoError:
    board = f"{size[0]}x{size[1]}" if size else None
    needed = math.prod(size) if size else None
    problem = f"found {plural(len(quads), 'card')}, but "
    if size:
        problem += f"{board} needs {needed}. {_ADVICE}"
    else:
        problem += f"3x3 needs 9 and 4x4 needs 16. {_ADVICE} For another board, give --size."
    corners = _all_corners(photo, quads)
    return PhotoError(
        problem, PhotoFault.CARD_COUNT, corners, found=len(quads), needed=needed, size=board
    )


def _all_corners(photo: Photo, quads: Array) -> tuple[Corners, ...]:
    """The quads in pixels of the full-size photo, as users see them."""
    return tuple(corners_of(photo, quad) for quad in quads)
