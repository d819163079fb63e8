"""Finding cards with faint outlines in the gaps of the grid that the other cards form.

A lattice is fitted to the detected cards by least squares. An empty lattice point is taken for a
card only if its colours are more like the cards' than the table's, so a lost card is not invented.
Positions and directions are complex numbers, in pixels of the view from above.
"""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from knobel.engine.vision.fine_search import CARD_SIDE, OverheadView
from knobel.engine.vision.geometry import Array
from knobel.engine.vision.square_search import Squares

_MIN_CARDS = 4
_MAX_PITCH = 1.7 * CARD_SIDE  # Between the centres of neighbouring cards.
_MAX_DISPLACEMENT = 0.25 * CARD_SIDE  # Of a card from its lattice point.
_MIN_OUTLINE_SCORE = 0.4  # Relative to the cards. Below it, the lattice point is the better guess.
_MIN_VISIBLE_SHARE = 0.85  # How much of an added card must be on the photo.
_MIN_RELATIVE_CONTRAST = 0.5  # Of an added card, against the median of the detected ones.
_HISTOGRAM_BINS = [6, 24, 24]  # For Y, Cr and Cb. Brightness varies across the table.


def complete_grid(
    view: OverheadView, cards: Squares, candidates: Squares, size: tuple[int, int]
) -> Squares | None:
    """Return the cards of a whole grid of this size, or None if the photo does not show one."""
    if len(cards) < _MIN_CARDS:
        return None
    # The fourth power of a square's direction is the same for all of its sides.
    direction = np.exp(1j * np.angle(np.sum(cards.tops**4)) / 4)
    points = _lattice_points(cards.centres / direction)
    # Fit centre = lattice @ (column, row, 1), and then again without the cards that lie far off.
    terms = np.column_stack([points, np.ones(len(points))])
    lattice = np.linalg.lstsq(terms, cards.centres)[0]
    fits = abs(terms @ lattice - cards.centres) < _MAX_DISPLACEMENT
    if fits.sum() < _MIN_CARDS or np.linalg.matrix_rank(terms[fits]) < 3:
        return None
    cards, points = cards[fits], points[fits]
    lattice = np.linalg.lstsq(terms[fits], cards.centres)[0]
    candidates = candidates[candidates.scores > _MIN_OUTLINE_SCORE * cards.best_score]

    best_grid, best_resemblance = None, 0.0
    for gaps in _possible_gaps(points, size):
        grid = cards
        for col, row in gaps:
            centre = lattice @ [col, row, 1]
            grid = grid.joined(_square_near(centre, direction, candidates, grid))
        resemblance = _resemblance_to_cards(view, cards, grid[len(cards) :])
        if resemblance > best_resemblance:
            best_grid, best_resemblance = grid, resemblance
    return best_grid


def _lattice_points(centres: Array) -> Array:
    """The column and row of each card, counted from the first. The grid must be axis-aligned."""
    offsets = (centres[:, None] - centres).ravel()
    indices = []
    for axis in (1, 1j):
        along, across = (offsets / axis).real, (offsets / axis).imag
        is_neighbour = (
            (along > CARD_SIDE / 2) & (along < _MAX_PITCH) & (abs(across) < CARD_SIDE / 2)
        )
        pitch = np.median(along[is_neighbour]) if is_neighbour.any() else CARD_SIDE
        indices.append(np.rint(((centres - centres[0]) / axis).real / pitch))
    return np.column_stack(indices).astype(int)


def _possible_gaps(points: Array, size: tuple[int, int]) -> Iterator[list[tuple[int, int]]]:
    """The empty lattice points of each grid of this size, either way round, that has all cards."""
    taken = {(col, row) for col, row in points.tolist()}
    if len(taken) < len(points):
        return
    (min_col, min_row), (max_col, max_row) = points.min(axis=0), points.max(axis=0)
    for rows, cols in sorted({size, size[::-1]}):
        first_cols = range(max_col - cols + 1, min_col + 1)
        first_rows = range(max_row - rows + 1, min_row + 1)
        for left, top in product(first_cols, first_rows):
            grid = product(range(left, left + cols), range(top, top + rows))
            if gaps := [point for point in grid if point not in taken]:
                yield gaps


def _square_near(
    centre: complex, direction: complex, candidates: Squares, grid: Squares
) -> Squares:
    """The best candidate near a lattice point, or else a square right on it, with score 0."""
    is_usable = abs(candidates.centres - centre) < _MAX_DISPLACEMENT
    for other_centre, other_top in zip(grid.centres, grid.tops, strict=True):
        is_usable &= candidates.are_clear_of(other_centre, other_top)
    if is_usable.any():
        return candidates[is_usable].suppress_overlaps(1)
    return Squares(np.array([centre]), np.array([direction * CARD_SIDE]), np.zeros(1))


def _resemblance_to_cards(view: OverheadView, cards: Squares, added: Squares) -> float:
    """Positive if every added square is more like the cards than like the table."""
    colours = cv2.cvtColor(view.image, cv2.COLOR_RGB2YCrCb)

    def histogram_roots(mask: Array) -> Array:
        # The dot product of two of these is the histograms' Bhattacharyya coefficient.
        counts = cv2.calcHist([colours], [0, 1, 2], mask, _HISTOGRAM_BINS, [0, 256] * 3)
        return np.asarray(np.sqrt(counts.ravel() / max(counts.sum(), 1)))

    def contrast(mask: Array) -> float:
        return float(np.linalg.norm(cv2.meanStdDev(colours, mask=mask)[1]))

    of_cards = histogram_roots(view.mask_of(cards.quads))
    of_table = histogram_roots(view.mask_around(cards.joined(added).quads))
    usual_contrast = np.median([contrast(view.mask_of(quad[None])) for quad in cards.quads])
    resemblances = []
    for quad in added.quads:
        mask = view.mask_of(quad[None])
        is_visible = mask.sum() > _MIN_VISIBLE_SHARE * CARD_SIDE**2
        if not is_visible or contrast(mask) < _MIN_RELATIVE_CONTRAST * usual_contrast:
            return 0
        resemblances.append(float(histogram_roots(mask) @ (of_cards - of_table)))
    return min(resemblances)
