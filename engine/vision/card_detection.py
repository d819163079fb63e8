"""Detecting the cards on a photo, coarse to fine.

A coarse search gives the cards' size and the camera's perspective, and a fine search in a view
from above finds each card. If they do not fill a board, other first guesses are tried, and the
gaps in the cards' grid are searched.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision.coarse_search import CoarseSearch
from knobel.engine.vision.fine_search import OverheadView
from knobel.engine.vision.geometry import Array
from knobel.engine.vision.grid_completion import complete_grid

Size = tuple[int, int]

USUAL_CARDS = 9
MAX_CARDS = 36
MAX_EXTRA_CARDS = 2  # With up to this many too many, the best cards are read, with a doubt.

_MAX_ASPECT_RATIO = 8  # A longer strip is not a photo of a table, and would take minutes to search.
_MIN_BEST_SCORE = 0.5  # If the best squares score less, there are no cards.
_FINE_PASSES = 2
_SMALLER_GUESS = 0.92


class Detections(NamedTuple):
    """The cards' quads, the best first, and their scores from 0 to about 1."""

    quads: Array
    scores: Array

    @property
    def evidence(self) -> float:
        """The area that the cards cover, weighted by their scores."""
        areas = [cv2.contourArea(quad.astype("f4")) for quad in self.quads]
        return float(self.scores @ areas)


_NO_CARDS = Detections(np.zeros((0, 4, 2)), np.zeros(0))


def detect_cards(image: Array, size: Size | None, deadline: Deadline) -> Detections:
    """Find all cards of one size. There may be more or fewer than the board's `size` needs."""
    if max(image.shape[:2]) > _MAX_ASPECT_RATIO * min(image.shape[:2]):
        return _NO_CARDS
    coarse = CoarseSearch(image, math.prod(size) if size else USUAL_CARDS, deadline)
    first = _search_from(coarse.best(), image, size, deadline)
    if _fills_board(first, size) and first.scores.min() > _MIN_BEST_SCORE:
        return first
    best = first
    for guess in _other_guesses(coarse):
        found = _search_from(guess, image, size, deadline)
        if _fills_board(found, size) and found.evidence > best.evidence:
            best = found
    return best


def _other_guesses(coarse: CoarseSearch) -> Iterator[Array]:
    yield coarse.best_at_other_angle()
    # Where an outline is faint, a square may have stretched to the next card's outline.
    quads = coarse.best()
    centres = quads.mean(axis=1, keepdims=True)
    yield centres + _SMALLER_GUESS * (quads - centres)


def _search_from(guess: Array, image: Array, size: Size | None, deadline: Deadline) -> Detections:
    """Each pass gives a better perspective for the next."""
    found = Detections(guess, np.zeros(len(guess)))
    for _ in range(_FINE_PASSES):
        if not len(found.quads):
            break
        view = OverheadView(image, found.quads)
        candidates = view.search(deadline)
        cards = candidates.suppress_overlaps(MAX_CARDS + 1).without_low_scores()
        if cards.best_score <= _MIN_BEST_SCORE:
            return _NO_CARDS
        board = size or _next_square_board(len(cards))
        if len(cards) < math.prod(board) <= MAX_CARDS:
            cards = complete_grid(view, cards, candidates, board) or cards
        found = Detections(view.outlines_on_photo(cards), cards.scores)
    return found


def _next_square_board(card_count: int) -> Size:
    """The smallest square board for which these are not too many cards, but at least 3x3."""
    side = math.ceil(math.sqrt(max(card_count - MAX_EXTRA_CARDS, USUAL_CARDS)))
    return side, side


def _fills_board(found: Detections, size: Size | None) -> bool:
    return len(found.quads) == math.prod(size or _next_square_board(len(found.quads)))
