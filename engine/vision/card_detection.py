"""Detecting the cards on a photo, coarse to fine.

A coarse search gives the cards' size and the camera's perspective, and a fine search in a view
from above finds each card. If cards are missing or fit badly, the gaps in the cards' grid are
searched, and other first guesses are tried. A quad is an array of a card's four corners (x, y).
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision.coarse_search import CoarseSearch
from knobel.engine.vision.fine_search import OverheadView
from knobel.engine.vision.geometry import Array, side_lengths
from knobel.engine.vision.grid_completion import complete_grid

Size = tuple[int, int]  # A board's rows and columns.

USUAL_CARDS = 9
MAX_CARDS = 36
MAX_EXTRA_CARDS = 2  # With up to this many too many, the best cards are read, with a doubt.

_MAX_ASPECT_RATIO = 8  # A longer strip is not a photo of a table, and would take minutes to search.
_MIN_BEST_SCORE = 0.5  # If the best squares score less, there are no cards.
# Other guesses are tried if a card scores less, relative to the best one.
_MIN_RELATIVE_SCORE = 0.75
_FINE_PASSES = 2
_SHRINK_FACTOR = 0.92  # The last guess shrinks the first one's outlines by this factor.


class Detections(NamedTuple):
    """The cards' quads, the best first, and their scores from 0 to about 1."""

    quads: Array
    scores: Array

    @property
    def evidence(self) -> float:
        """The length of the cards' outlines, weighted by their scores."""
        return float(self.scores @ side_lengths(self.quads).sum(axis=1))


_NO_CARDS = Detections(np.zeros((0, 4, 2)), np.zeros(0))


def detect_cards(
    image: Array, size: Size | None, deadline: Deadline, *, retry: bool = True
) -> Detections:
    """Find all cards of one size. There may be more or fewer than the board's `size` needs.

    Without `retry`, only the first guess is tried, and the grid is not completed.
    """
    if max(image.shape[:2]) > _MAX_ASPECT_RATIO * min(image.shape[:2]):
        return _NO_CARDS
    guesses = _guesses(image, math.prod(size) if size else USUAL_CARDS, deadline)
    best = _search_from(next(guesses), image, size, deadline, fill_gaps=retry)
    if not retry or _is_convincing(best, size):
        return best
    for guess in guesses:
        found = _search_from(guess, image, size, deadline, fill_gaps=True)
        is_plausible = _fills_board(found, size) and found.scores.mean() > _MIN_BEST_SCORE
        if is_plausible and found.evidence > best.evidence:
            best = found
        if _is_complete(best, size):
            break
    return best


def _guesses(image: Array, count: int, deadline: Deadline) -> Iterator[Array]:
    """Rough outlines of the cards, the likeliest first."""
    coarse = CoarseSearch(image, count, deadline, tilted=False)
    quads = coarse.best()
    yield quads
    yield CoarseSearch(image, count, deadline, tilted=True).best()
    yield coarse.best_at_other_angle()
    # Where an outline is faint, a square may have stretched to the next card's outline.
    centres = quads.mean(axis=1, keepdims=True)
    yield centres + _SHRINK_FACTOR * (quads - centres)


def _search_from(
    guess: Array, image: Array, size: Size | None, deadline: Deadline, *, fill_gaps: bool
) -> Detections:
    """Run the fine search from rough outlines. Each pass improves the perspective for the next."""
    found = Detections(guess, np.zeros(len(guess)))
    for _ in range(_FINE_PASSES):
        if not len(found.quads):
            break
        view = OverheadView(image, found.quads)
        candidates = view.search(deadline, all_angles=not _is_complete(found, size))
        cards = candidates.suppress_overlaps(MAX_CARDS + 1).without_low_scores()
        if cards.best_score <= _MIN_BEST_SCORE:
            return _NO_CARDS
        board = size or _smallest_square_board(len(cards))
        if fill_gaps and len(cards) < math.prod(board) <= MAX_CARDS:
            cards = complete_grid(view, cards, candidates, board) or cards
        found = Detections(view.outlines_on_photo(cards), cards.scores)
    return found


def _is_complete(found: Detections, size: Size | None) -> bool:
    """Whether the cards fill a board, and each has a visible outline."""
    return _fills_board(found, size) and bool(found.scores.min() > _MIN_BEST_SCORE)


def _is_convincing(found: Detections, size: Size | None) -> bool:
    """Whether the cards fill a board and score evenly. A wrong perspective gives uneven scores."""
    if not _is_complete(found, size):
        return False
    return bool(found.scores.min() > _MIN_RELATIVE_SCORE * found.scores.max())


def _smallest_square_board(card_count: int) -> Size:
    """The smallest square board from 3x3 that leaves at most `MAX_EXTRA_CARDS` cards over."""
    side = math.ceil(math.sqrt(max(card_count - MAX_EXTRA_CARDS, USUAL_CARDS)))
    return side, side


def _fills_board(found: Detections, size: Size | None) -> bool:
    return len(found.quads) == math.prod(size or _smallest_square_board(len(found.quads)))
