"""The first step of detecting cards: a sliding-window search for squares of every size.

It runs on a small copy of the photo, and keeps the size whose squares score best together. A
square's `top` is the vector along its top side, as a complex number, so `abs` gives its length.
Its score runs from 0 to 1, and says how strong the lines under its four sides are. A quad is an
array of four corners (x, y).
"""

import cv2
import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision.geometry import UNIT_SQUARE, Array, projected, resized, warped
from knobel.engine.vision.line_map import LineMap
from knobel.engine.vision.square_search import SearchSettings, Squares, search_squares

# The angles are in degrees. Each side may shift by `side_tolerance` side lengths to meet a line.
# A card may run off the photo, so a line of `outside_strength` (out of 255) is assumed out there.
_SETTINGS = SearchSettings(
    angle_step=5, angle_tolerance=8, side_tolerance=0.035, outside_strength=40
)
_IMAGE_SIDE = 480  # The photo is scaled to the area of a square of this many pixels.
_MIN_SIDE = 32  # So a card must span a fifteenth of the photo.
_SCALE_STEP = 1.08
_SIZE_EXPONENT = 0.3  # Favours large squares, because small ones fit by chance more often.
_MAX_MOVE = 0.08  # How far a side may be moved onto a line, in side lengths.
_MIN_RELATIVE_OUTLINE = 0.65  # The strength of a square's weakest side, against the best squares'.
# The part of the table that a tilted camera sees, from above. It is narrower near the camera.
_TILTED_FIELD_OF_VIEW = np.array([[0, 0], [1, 0], [0.86, 0.94], [0.14, 0.94]])


class CoarseSearch:
    """Rough outlines of up to `count` cards of one size, as quads on the photo.

    `tilted` assumes that the camera looked across the table, so that far cards are smaller.
    """

    def __init__(self, image: Array, count: int, deadline: Deadline, *, tilted: bool) -> None:
        small, to_small = resized(image, _IMAGE_SIDE / np.sqrt(image[..., 0].size))
        if tilted:
            size = small.shape[1], small.shape[0]
            correction = _keystone_correction(size)
            small, to_small = warped(small, correction, size), correction @ to_small
        self._to_photo = np.linalg.inv(to_small)
        self._lines = LineMap.of(small)
        self._count = count
        largest = _IMAGE_SIDE / np.sqrt(count)
        log_sides = np.arange(np.log(largest), np.log(_MIN_SIDE), -np.log(_SCALE_STEP))
        self._sides = np.exp(log_sides)  # The side lengths to try, from the largest down.
        self._squares = search_squares(self._lines, list(self._sides), _SETTINGS, deadline)
        self._best = self._best_of_one_size(self._squares)

    def best(self) -> Array:
        return self._outlines(self._best)

    def best_at_other_angle(self) -> Array:
        """The best squares that lie at about 45 degrees to those of `best`.

        Diagonals printed on the cards form a grid of diamonds, which `best` may have found instead.
        """
        # The fourth power of a square's direction is the same for all of its sides.
        best_direction = np.sum((self._best.tops / abs(self._best.tops)) ** 4)
        is_diagonal = (self._squares.tops**4 * np.conj(best_direction)).real < 0
        return self._outlines(self._best_of_one_size(self._squares[is_diagonal]))

    def _best_of_one_size(self, squares: Squares) -> Squares:
        candidates = [
            _of_similar_size(squares, side).suppress_overlaps(self._count) for side in self._sides
        ]
        # The sum of the squares' scores, each weighted by its size.
        return max(candidates, key=lambda found: found.scores @ abs(found.tops) ** _SIZE_EXPONENT)

    def _outlines(self, squares: Squares) -> Array:
        quads = self._lines.refine_all(squares.without_low_scores().quads, _MAX_MOVE)
        if not len(quads):
            return quads
        # The next step, `fine_search`, works out the camera's perspective from these outlines. A
        # square that covers only part of a card would mislead it, and has a side with no line.
        strengths = np.array([self._lines.weakest_side(quad) for quad in quads])
        is_outlined = strengths >= _MIN_RELATIVE_OUTLINE * np.median(np.sort(strengths)[-3:])
        return projected(self._to_photo, quads[is_outlined])


def _keystone_correction(size: tuple[int, int]) -> Array:
    corners, corrected = UNIT_SQUARE * size, _TILTED_FIELD_OF_VIEW * size
    return cv2.getPerspectiveTransform(corners.astype("f4"), corrected.astype("f4"))


def _of_similar_size(squares: Squares, side: float) -> Squares:
    """Include the next size up and down, because perspective makes near cards larger."""
    scale_steps = abs(np.log(abs(squares.tops) / side) / np.log(_SCALE_STEP))
    return squares[scale_steps < 1.5]
