"""The second step of detecting cards: a search at one size, in a view from straight above.

Roughly known cards give the view's perspective and scale. Their colours guide the search too, by
histogram back-projection.
"""

import cv2
import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision import geometry
from knobel.engine.vision.geometry import UNIT_SQUARE, Array, projected
from knobel.engine.vision.line_map import LineMap
from knobel.engine.vision.square_search import SearchSettings, Squares, search_squares

CARD_SIDE = 112  # Pixels along a card in the view.

_SETTINGS = SearchSettings(
    angle_step=2.5, angle_tolerance=6, side_tolerance=0.015, outside_strength=100
)
_MARGIN = 1.4 * CARD_SIDE  # How far the view extends beyond the known cards.
_MAX_VIEW_SIDE = 12 * CARD_SIDE
_MAX_MOVE = 0.035  # How far a side may be moved onto a line, in side lengths.

_HISTOGRAM_BINS = [16, 48, 48]  # For Y, Cr and Cb.
# The table's colours come from a band around the cards. `| 1` makes the kernel's side odd.
_TABLE_KERNEL_SIDE = CARD_SIDE // 2 | 1


class OverheadView:
    """The table around some known cards, rectified. Quads and squares are in its own pixels."""

    def __init__(self, photo: Array, known: Array) -> None:
        to_view, size = _view_geometry(known, photo.shape)
        # Shrinking the photo first keeps the warp from aliasing.
        scale = min(1, 1.3 * CARD_SIDE / geometry.median_side(known))
        small, to_small = geometry.resized(photo, scale)
        small_to_view = to_view @ np.linalg.inv(to_small)
        self.image = geometry.warped(small, small_to_view, size)
        self._on_photo = cv2.warpPerspective(np.ones(small.shape[:2], "u1"), small_to_view, size)
        self._lines = LineMap.of(self.image, outside=1 - self._on_photo)
        self._known = projected(to_view, known)
        self._to_photo = np.linalg.inv(to_view)

    def search(self, deadline: Deadline, *, all_angles: bool) -> Squares:
        """All squares of a card's size that score better than their surroundings.

        Unless `all_angles` is set, only the angles of the known cards are tried.
        """
        tops = None if all_angles else geometry.as_complex(self._known[:, 1] - self._known[:, 0])
        probability = self._card_probability()
        return search_squares(self._lines, [CARD_SIDE], _SETTINGS, deadline, probability, tops)

    def outlines_on_photo(self, squares: Squares) -> Array:
        return projected(self._to_photo, self._lines.refine_all(squares.quads, _MAX_MOVE))

    def mask_of(self, quads: Array) -> Array:
        """1 where the photo shows the inside of one of these quads."""
        mask = np.zeros_like(self._on_photo)
        for quad in quads:
            cv2.fillConvexPoly(mask, quad.astype("i4"), [1])
        return np.asarray(mask * self._on_photo)

    def mask_around(self, quads: Array) -> Array:
        """1 in a band around these quads, where the table should show."""
        inside = self.mask_of(quads)
        widened = cv2.dilate(inside, np.ones((_TABLE_KERNEL_SIDE, _TABLE_KERNEL_SIDE), "u1"))
        return np.asarray((widened - inside) * self._on_photo)

    def _card_probability(self) -> Array:
        """How likely each pixel's colour is to be from a card and not the table, from 0 to 255."""
        cards, table = self.mask_of(self._known), self.mask_around(self._known)
        colours = cv2.cvtColor(self.image, cv2.COLOR_RGB2YCrCb)

        def histogram(mask: Array) -> Array:
            counts = cv2.calcHist([colours], [0, 1, 2], mask, _HISTOGRAM_BINS, [0, 256] * 3)
            # Where hardly any table shows, its few pixels must not outweigh the cards' pixels.
            return np.asarray(counts / max(mask.sum(), 0.3 * cards.sum(), 1) + 1e-5)

        on_cards, on_table = histogram(cards), histogram(table)
        probability = (255 * on_cards / (on_cards + on_table)).astype("u1")
        bins = colours.astype("u2") * np.array(_HISTOGRAM_BINS, "u2") // 256
        return np.asarray(probability[bins[..., 0], bins[..., 1], bins[..., 2]] * self._on_photo)


def _view_geometry(known: Array, shape: tuple[int, ...]) -> tuple[Array, tuple[int, int]]:
    """Return the homography from the photo to the view, and the view's size."""
    homography = geometry.scaling(CARD_SIDE) @ geometry.overhead_homography(known)
    card_corners = projected(homography, known).reshape(-1, 2)
    photo_corners = projected(homography, UNIT_SQUARE * [shape[1], shape[0]])
    low = np.maximum(card_corners.min(axis=0) - _MARGIN, photo_corners.min(axis=0))
    high = np.minimum(card_corners.max(axis=0) + _MARGIN, photo_corners.max(axis=0))
    width, height = np.clip(high - low, CARD_SIDE, _MAX_VIEW_SIDE).astype(int)
    return geometry.scaling(1, -low) @ homography, (width, height)
