"""Leave-one-design-out cross-validation of the photo reader.

For each design, a random search chooses the `Parameters` that read the photos of all other designs
best, and only that choice is scored on the design itself. The shipped parameters take no part.

A design is the artwork of one published set of cards. The card detector's retries were written with
particular designs in view, so no design is truly left out of them. A photo whose cards are found
only by a retry is therefore counted separately.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from benchmarks.photo_truth import RealPhoto, is_right, true_labels
from knobel import monkey
from knobel.engine.deadline import Deadline
from knobel.engine.vision.card_detection import detect_cards
from knobel.engine.vision.card_selection import select_detected_cards
from knobel.engine.vision.clustering import cluster_edges
from knobel.engine.vision.edge_distances import CARD_PIXELS, edge_distances
from knobel.engine.vision.geometry import Array, rectified
from knobel.engine.vision.image_quality import find_glare
from knobel.engine.vision.labelling import Labelling
from knobel.engine.vision.pairing import seam_features
from knobel.engine.vision.parameters import Parameters
from knobel.engine.vision.photo import corners_of, pixels

_CANDIDATES = 100  # How many random sets of parameters are tried.


class LeftOutResult(NamedTuple):
    right: bool
    needs_retry: bool


class _FoundCards(NamedTuple):
    faces: list[Array]  # A rectified image of each card.
    real: list[str]  # The true label of each edge, card by card.


def leave_one_design_out(photos: Sequence[RealPhoto]) -> list[LeftOutResult]:
    random = np.random.default_rng(0)
    candidates = [_random_parameters(random) for _ in range(_CANDIDATES)]
    rights, needs_retry = [], []
    for photo in photos:
        at_once = _find_cards(photo, retry=False)
        found = at_once or _find_cards(photo, retry=True)
        needs_retry.append(at_once is None)
        rights.append(_is_read_rightly(found, candidates) if found else [False] * _CANDIDATES)
    results = scores_when_left_out(np.array(rights), [photo.design for photo in photos])
    return list(map(LeftOutResult, results, needs_retry))


def scores_when_left_out(scores: Array, designs: Sequence[str]) -> list[bool]:
    """For each photo (row), its score under the candidate (column) that the other designs pick."""
    results = []
    for photo_scores, design in zip(scores, designs, strict=True):
        of_other_designs = scores[np.array(designs) != design]
        results.append(bool(photo_scores[of_other_designs.sum(axis=0).argmax()]))
    return results


def _random_parameters(random: Generator) -> Parameters:
    return Parameters(
        max_shift=int(random.integers(4, 9)),
        max_copy_distance=random.uniform(0.1, 0.6),
        margin_quantile=random.uniform(0, 0.5),
        expected_count_bonus=random.uniform(1, 2),
        max_outlier_distance=random.uniform(1.5, 4),
        max_outlier_colour_distance=random.uniform(1.5, 4),
        glare_allowance=random.uniform(1, 2),
        lone_half_cost=random.uniform(0.5, 2),
    )


def _find_cards(real_photo: RealPhoto, *, retry: bool) -> _FoundCards | None:
    photo = monkey.open_photo(real_photo.path)
    image = pixels(photo)
    detections = detect_cards(image, None, Deadline(None, None), retry=retry)
    try:
        quads = select_detected_cards(photo, detections, None).quads
    except monkey.PhotoError:
        return None
    real = true_labels([corners_of(photo, quad) for quad in quads], real_photo.cards)
    if real is None:
        return None
    return _FoundCards([rectified(image, quad, CARD_PIXELS) for quad in quads], real)


def _is_read_rightly(cards: _FoundCards, candidates: Sequence[Parameters]) -> list[bool]:
    glare, seams = find_glare(cards.faces), seam_features(cards.faces)
    distances_at = cache(partial(edge_distances, cards.faces))
    results = []
    for parameters in candidates:
        clustering = cluster_edges(distances_at(parameters.max_shift), glare, None, parameters)
        labelling = Labelling(
            clustering.distances, clustering.groups, seams, parameters.lone_half_cost
        )
        results.append(is_right([label.name for label in labelling.edge_labels], cards.real))
    return results
