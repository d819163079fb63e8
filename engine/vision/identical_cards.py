"""Keeping identical cards from distorting the clustering of the edges.

`clustering` groups the edges on a photo by the half of a picture that they show, by Ward's method.
Two copies of a card share even their background, so their edges are much closer than other edges
that show the same half. Clustering would take each such couple for a group of its own.

Distances are edge-by-edge matrices, in which edge 4n + s is side s of card n. Unrelated edges are
about 1 apart.
"""

import numpy as np

from knobel.engine.vision.edge_distances import EdgeDistances
from knobel.engine.vision.geometry import Array


def with_copies_apart(features: EdgeDistances, max_distance: float) -> EdgeDistances:
    """Raise the distances between identical cards to the median nearest-neighbour distance.

    Two cards count as identical if all four of their edges are closer than `max_distance`.
    `features` holds three matrices, for shape, colour and detail, and `combined` is their weighted
    mean. Copies are recognised in the mean, and then each matrix is raised on its own.
    """
    is_copy = _copied_edges(features.combined, max_distance)
    return EdgeDistances(*(_raised(distances, is_copy, max_distance) for distances in features))


def _copied_edges(distances: Array, max_distance: float) -> Array:
    """For every two edges, whether they are the same edge on two copies of one card."""
    card_count = len(distances) // 4
    by_card = distances.reshape(card_count, 4, card_count, 4)
    is_copy = np.zeros(by_card.shape, bool)
    for turns in range(4):
        side_pairs = [(side, (side + turns) % 4) for side in range(4)]
        worst_side = np.max([by_card[:, first, :, second] for first, second in side_pairs], axis=0)
        for first, second in side_pairs:
            is_copy[:, first, :, second] = worst_side < max_distance
    return is_copy.reshape(distances.shape) & ~np.eye(len(distances), dtype=bool)


def _raised(distances: Array, is_copy: Array, max_distance: float) -> Array:
    is_ignored = is_copy | np.eye(len(distances), dtype=bool)
    to_neighbour = np.where(is_ignored, np.inf, distances).min(axis=1)
    # Copies do show the same halves. The cap keeps them close even if most edges resemble no other.
    usual = min(float(np.median(to_neighbour)), max_distance)
    return np.where(is_copy, np.maximum(distances, usual), distances)
