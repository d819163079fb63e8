"""Finding the cards: a rough survey gives their size and the table's slant, and a second look
from straight above gives each card.
"""

from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision import geometry
from knobel.engine.vision.geometry import UNIT_SQUARE, Array, projected
from knobel.engine.vision.line_map import Lines
from knobel.engine.vision.square_search import Squares, Sweep, scan

USUAL_CARDS = 9
MOST_CARDS = 36

_NARROWEST = 8  # A longer strip is no photo of a table, and turning it would take minutes.
_SURVEY_PIXELS = 480  # The side of a square as large as the image that is surveyed.
_SMALLEST_SIDE = 32  # In the survey, so a card must span a fifteenth of the photo.
_SIZE_RATIO = 1.08
_SURVEY = Sweep(step=5, spread=8, slack=0.035, unseen=40)
_SURVEY_REACH = 0.08
_NEAR_CLEAREST = 0.65
_LIKING_FOR_SIZE = 0.3  # Small squares fit by chance more often.

_FLAT_SIDE = 112  # Pixels, of a card seen from above.
_SURROUNDINGS = 1.4  # How many cards' widths to look beyond those known.
_LARGEST_VIEW = 12 * _FLAT_SIDE
_CLOSE_LOOK = Sweep(step=2.5, spread=6, slack=0.015, unseen=100)
_CLOSE_REACH = 0.035
_LOOKS = 2

_COLOUR_BINS = [16, 48, 48]
_TABLE_RING = _FLAT_SIDE // 2 | 1

_CARD_SCORE = 0.5  # What the best squares must reach to be cards at all.
_NEAR_BEST = 0.55  # The share of their score that the other cards reach.


class Found(NamedTuple):
    """The quads of the cards, the clearest first, and their scores as a share of the best."""

    quads: Array
    scores: Array


def find_cards(image: Array, expected: int | None, deadline: Deadline) -> Found:
    """`expected` only guides the search for the cards' size. All cards of that size are found."""
    if max(image.shape[:2]) > _NARROWEST * min(image.shape[:2]):
        return Found(np.zeros((0, 4, 2)), np.zeros(0))
    seeds = _survey(image, expected or USUAL_CARDS, deadline)
    found = Found(seeds, np.ones(len(seeds)))
    for _ in range(_LOOKS):
        if len(found.quads):
            found = _look_from_above(image, found.quads, deadline)
    return found


def _near_best(squares: Squares) -> Squares:
    """Without those that fall far behind the first few."""
    return squares[squares.scores > _NEAR_BEST * _best_score(squares)]


def _best_score(squares: Squares) -> float:
    return float(np.median(squares.scores[:3])) if len(squares) else 0


def _survey(image: Array, count: int, deadline: Deadline) -> Array:
    """The best `count` squares of the size that fits best."""
    small, shrink = geometry.resized(image, _SURVEY_PIXELS / np.sqrt(image[..., 0].size))
    lines = Lines.of(small)
    largest = _SURVEY_PIXELS / np.sqrt(count)
    sides = np.exp(np.arange(np.log(largest), np.log(_SMALLEST_SIDE), -np.log(_SIZE_RATIO)))
    squares = scan(lines, list(sides), _SURVEY, deadline)

    def about(side: float) -> Squares:
        """At a slant, the near cards are a size larger than the far ones."""
        steps = abs(np.log(abs(squares.tops) / side) / np.log(_SIZE_RATIO))
        return squares[steps < 1.5].best_apart(count)

    best = max(map(about, sides), key=lambda s: s.scores @ abs(s.tops) ** _LIKING_FOR_SIZE)
    quads = _snapped(_near_best(best), lines, _SURVEY_REACH)
    return projected(np.linalg.inv(shrink), _well_outlined(quads, lines))


def _well_outlined(quads: Array, lines: Lines) -> Array:
    """Without the squares that fill only a corner of a nearer card. They would hide the slant."""
    if not len(quads):
        return quads
    clarity = np.array([lines.weakest_side(quad) for quad in quads])
    return np.asarray(quads[clarity >= _NEAR_CLEAREST * np.median(np.sort(clarity)[-3:])])


def _look_from_above(image: Array, known: Array, deadline: Deadline) -> Found:
    view, size = _view_around(known, image.shape)
    source, shrink = geometry.resized(image, min(1, 1.3 * _FLAT_SIDE / geometry.usual_side(known)))
    warp = view @ np.linalg.inv(shrink)
    flat = geometry.warped(source, warp, size)
    seen = cv2.warpPerspective(np.ones(source.shape[:2], "u1"), warp, size)
    lines = Lines.of(flat, beyond=1 - seen)
    interior = _card_colours(flat, projected(view, known), seen)
    squares = scan(lines, [_FLAT_SIDE], _CLOSE_LOOK, deadline, interior).best_apart(MOST_CARDS + 1)
    best = max(_best_score(squares), 1e-6)
    cards = _near_best(squares) if best > _CARD_SCORE else squares[:0]
    quads = _snapped(cards, lines, _CLOSE_REACH)
    return Found(projected(np.linalg.inv(view), quads), cards.scores / best)


def _snapped(squares: Squares, lines: Lines, reach: float) -> Array:
    return np.reshape([lines.snapped(quad, reach) for quad in squares.quads], (-1, 4, 2))


def _view_around(known: Array, shape: tuple[int, ...]) -> tuple[Array, tuple[int, int]]:
    """The homography to the table around these cards as seen from above, and that view's size."""
    view = geometry.scaling(_FLAT_SIDE) @ geometry.overhead_view(known)
    corners = projected(view, known).reshape(-1, 2)
    photo = projected(view, UNIT_SQUARE * shape[1::-1])
    margin = _SURROUNDINGS * _FLAT_SIDE
    low = np.maximum(corners.min(axis=0) - margin, photo.min(axis=0))
    high = np.minimum(corners.max(axis=0) + margin, photo.max(axis=0))
    width, height = np.clip(high - low, _FLAT_SIDE, _LARGEST_VIEW).astype(int)
    return geometry.scaling(1, -low) @ view, (width, height)


def _card_colours(flat: Array, known: Array, seen: Array) -> Array:
    """How much likelier each pixel's colour is on the known cards than around them, up to 255."""
    cards = np.zeros_like(seen)
    for quad in known:
        cv2.fillConvexPoly(cards, quad.astype("i4"), [1])
    table = (cv2.dilate(cards, np.ones((_TABLE_RING, _TABLE_RING), "u1")) - cards) * seen
    colours, ranges = [cv2.cvtColor(flat, cv2.COLOR_RGB2YCrCb)], [0, 256] * 3
    on_cards, on_table = (
        # Where hardly any table shows, its few pixels must not outweigh the cards'.
        cv2.calcHist(colours, [0, 1, 2], mask, _COLOUR_BINS, ranges)
        / max(mask.sum(), 0.3 * cards.sum())
        + 1e-5
        for mask in (cards, table)
    )
    bins = colours[0].astype("u2") * np.array(_COLOUR_BINS, "u2") >> 8
    likeness = (255 * on_cards / (on_cards + on_table)).astype("u1")
    return np.asarray(likeness[bins[..., 0], bins[..., 1], bins[..., 2]] * seen)
