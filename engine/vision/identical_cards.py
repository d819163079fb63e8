"""Keeping identical cards from distorting the clustering.

Two copies of a card share even their background, so their edges are much closer than other edges
that show the same half. Clustering would take each such couple for a group of its own.
"""

import numpy as np

from knobel.engine.vision.geometry import Array

_MAX_COPY_DISTANCE = 0.35  # Unrelated edges are about 1 apart.


def copied_edges(distances: Array) -> Array:
    """For every two edges, whether they are the same edge on two copies of one card."""
    card_count = len(distances) // 4
    by_card = distances.reshape(card_count, 4, card_count, 4)
    is_copy = np.zeros(by_card.shape, bool)
    for turns in range(4):
        side_pairs = [(side, (side + turns) % 4) for side in range(4)]
        worst_side = np.max([by_card[:, first, :, second] for first, second in side_pairs], axis=0)
        for first, second in side_pairs:
            is_copy[:, first, :, second] = worst_side < _MAX_COPY_DISTANCE
    return is_copy.reshape(distances.shape) & ~np.eye(len(distances), dtype=bool)


def with_copies_apart(distances: Array, is_copy: Array) -> Array:
    """Raise the distance between copies to the usual one between an edge and its nearest other."""
    is_ignored = is_copy | np.eye(len(distances), dtype=bool)
    to_neighbour = np.where(is_ignored, np.inf, distances).min(axis=1)
    usual = min(float(np.median(to_neighbour)), _MAX_COPY_DISTANCE)
    return np.where(is_copy, np.maximum(distances, usual), distances)
