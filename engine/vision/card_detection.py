"""Detecting the cards on a photo, coarse to fine.

A coarse search for squares of every size gives the cards' size and the camera's perspective. The
photo is then rectified to a view from straight above, and a fine search at that one size finds
each card. It also uses the cards' colours, by histogram back-projection.
"""

from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision import geometry
from knobel.engine.vision.geometry import UNIT_SQUARE, Array, projected
from knobel.engine.vision.line_map import LineMap
from knobel.engine.vision.square_search import SearchSettings, Squares, search_squares

USUAL_CARDS = 9
MAX_CARDS = 36

_MAX_ASPECT_RATIO = 8  # A longer strip is not a photo of a table, and would take minutes to search.

_COARSE = SearchSettings(angle_step=5, angle_tolerance=8, side_tolerance=0.035, outside_strength=40)
_COARSE_IMAGE_SIDE = 480  # The photo is scaled to the area of a square of this many pixels.
_MIN_COARSE_SIDE = 32  # So a card must span a fifteenth of the photo.
_SCALE_STEP = 1.08
_SIZE_EXPONENT = 0.3  # Favours large squares, because small ones fit by chance more often.
_COARSE_MAX_MOVE = 0.08
_MIN_RELATIVE_OUTLINE = 0.65

_FINE = SearchSettings(
    angle_step=2.5, angle_tolerance=6, side_tolerance=0.015, outside_strength=100
)
_FINE_SIDE = 112  # Pixels along a card in the view from above.
_VIEW_MARGIN = 1.4 * _FINE_SIDE  # How far that view extends beyond the known cards.
_MAX_VIEW_SIDE = 12 * _FINE_SIDE
_FINE_MAX_MOVE = 0.035
_FINE_PASSES = 2

_HISTOGRAM_BINS = [16, 48, 48]  # For Y, Cr and Cb.
_TABLE_KERNEL_SIDE = _FINE_SIDE // 2 | 1  # The table's colours come from a band around the cards.

_MIN_BEST_SCORE = 0.5  # If the best squares score less, there are no cards.
_MIN_RELATIVE_SCORE = 0.55


class Detections(NamedTuple):
    """The cards' quads, the best first, and their scores relative to the best."""

    quads: Array
    scores: Array


def detect_cards(image: Array, expected: int | None, deadline: Deadline) -> Detections:
    """Find all cards of one size. The `expected` number only guides the search for that size."""
    if max(image.shape[:2]) > _MAX_ASPECT_RATIO * min(image.shape[:2]):
        return Detections(np.zeros((0, 4, 2)), np.zeros(0))
    quads = _coarse_search(image, expected or USUAL_CARDS, deadline)
    found = Detections(quads, np.ones(len(quads)))
    for _ in range(_FINE_PASSES):
        if len(found.quads):
            found = _fine_search(image, found.quads, deadline)
    return found


def _coarse_search(image: Array, count: int, deadline: Deadline) -> Array:
    """Return the quads of the best `count` squares of the size that fits best."""
    small, to_small = geometry.resized(image, _COARSE_IMAGE_SIDE / np.sqrt(image[..., 0].size))
    lines = LineMap.of(small)
    largest = _COARSE_IMAGE_SIDE / np.sqrt(count)
    sides = np.exp(np.arange(np.log(largest), np.log(_MIN_COARSE_SIDE), -np.log(_SCALE_STEP)))
    squares = search_squares(lines, list(sides), _COARSE, deadline)

    candidates = [_of_similar_size(squares, side).suppress_overlaps(count) for side in sides]
    best = max(candidates, key=lambda found: found.scores @ abs(found.tops) ** _SIZE_EXPONENT)
    quads = _refined_quads(_without_low_scores(best), lines, _COARSE_MAX_MOVE)
    return projected(np.linalg.inv(to_small), _without_weak_outlines(quads, lines))


def _of_similar_size(squares: Squares, side: float) -> Squares:
    """Include the next size up and down, because perspective makes near cards larger."""
    scale_steps = abs(np.log(abs(squares.tops) / side) / np.log(_SCALE_STEP))
    return squares[scale_steps < 1.5]


def _without_low_scores(squares: Squares) -> Squares:
    return squares[squares.scores > _MIN_RELATIVE_SCORE * _best_score(squares)]


def _best_score(squares: Squares) -> float:
    """The median of the first three scores, so that one outlier does not set the standard."""
    return float(np.median(squares.scores[:3])) if len(squares) else 0


def _refined_quads(squares: Squares, lines: LineMap, max_move: float) -> Array:
    return np.reshape([lines.refine(quad, max_move) for quad in squares.quads], (-1, 4, 2))


def _without_weak_outlines(quads: Array, lines: LineMap) -> Array:
    """Drop squares that cover only part of a larger card. They would spoil the perspective fit."""
    if not len(quads):
        return quads
    strengths = np.array([lines.weakest_side(quad) for quad in quads])
    best = np.median(np.sort(strengths)[-3:])
    return np.asarray(quads[strengths >= _MIN_RELATIVE_OUTLINE * best])


def _fine_search(image: Array, known: Array, deadline: Deadline) -> Detections:
    """Search a view from above, whose perspective and scale come from the `known` quads."""
    to_view, view_size = _overhead_view(known, image.shape)
    # Shrinking the photo first keeps the warp from aliasing.
    scale = min(1, 1.3 * _FINE_SIDE / geometry.median_side(known))
    small, to_small = geometry.resized(image, scale)
    small_to_view = to_view @ np.linalg.inv(to_small)
    view = geometry.warped(small, small_to_view, view_size)
    on_photo = cv2.warpPerspective(np.ones(small.shape[:2], "u1"), small_to_view, view_size)

    lines = LineMap.of(view, outside=1 - on_photo)
    probability = _card_probability(view, projected(to_view, known), on_photo)
    squares = search_squares(lines, [_FINE_SIDE], _FINE, deadline, probability)
    squares = squares.suppress_overlaps(MAX_CARDS + 1)
    best = max(_best_score(squares), 1e-6)
    cards = _without_low_scores(squares) if best > _MIN_BEST_SCORE else squares[:0]
    quads = _refined_quads(cards, lines, _FINE_MAX_MOVE)
    return Detections(projected(np.linalg.inv(to_view), quads), cards.scores / best)


def _overhead_view(known: Array, shape: tuple[int, ...]) -> tuple[Array, tuple[int, int]]:
    """Return the homography to a view from above around these cards, and that view's size."""
    homography = geometry.scaling(_FINE_SIDE) @ geometry.overhead_homography(known)
    card_corners = projected(homography, known).reshape(-1, 2)
    photo_corners = projected(homography, UNIT_SQUARE * [shape[1], shape[0]])
    low = np.maximum(card_corners.min(axis=0) - _VIEW_MARGIN, photo_corners.min(axis=0))
    high = np.minimum(card_corners.max(axis=0) + _VIEW_MARGIN, photo_corners.max(axis=0))
    width, height = np.clip(high - low, _FINE_SIDE, _MAX_VIEW_SIDE).astype(int)
    return geometry.scaling(1, -low) @ homography, (width, height)


def _card_probability(view: Array, known: Array, on_photo: Array) -> Array:
    """How likely each pixel's colour is to be from a card and not the table, from 0 to 255."""
    cards = np.zeros_like(on_photo)
    for quad in known:
        cv2.fillConvexPoly(cards, quad.astype("i4"), [1])
    surroundings = cv2.dilate(cards, np.ones((_TABLE_KERNEL_SIDE, _TABLE_KERNEL_SIDE), "u1"))
    table = (surroundings - cards) * on_photo
    colours = cv2.cvtColor(view, cv2.COLOR_RGB2YCrCb)

    def histogram(mask: Array) -> Array:
        counts = cv2.calcHist([colours], [0, 1, 2], mask, _HISTOGRAM_BINS, [0, 256] * 3)
        # Where hardly any table shows, its few pixels must not outweigh the cards' pixels.
        return np.asarray(counts / max(mask.sum(), 0.3 * cards.sum()) + 1e-5)

    on_cards, on_table = histogram(cards), histogram(table)
    probability = (255 * on_cards / (on_cards + on_table)).astype("u1")
    bins = colours.astype("u2") * np.array(_HISTOGRAM_BINS, "u2") // 256
    return np.asarray(probability[bins[..., 0], bins[..., 1], bins[..., 2]] * on_photo)
