"""Average-linkage distances between edges and groups of edges.

`groups` holds a group number for each edge. The numbers run from 0 without gaps, and -1 marks an
edge that is in no group yet.
"""

import numpy as np

from knobel.engine.vision.geometry import Array


def membership(groups: Array) -> Array:
    """Whether each edge (row) is in each group (column)."""
    return np.asarray(groups[:, None] == np.arange(groups.max() + 1))


def is_alone(groups: Array) -> Array:
    """Whether each edge is the only one in its group."""
    return np.asarray((groups[:, None] == groups).sum(axis=1) == 1)


def mean_distances_to_groups(distances: Array, groups: Array) -> Array:
    """Each edge's mean distance to the other edges of each group, or NaN if there are none."""
    members = membership(groups)
    others = members.sum(axis=0) - members
    return np.where(others > 0, distances @ members / np.maximum(others, 1), np.nan)


def mean_distance_to_own_group(distances: Array, groups: Array) -> Array:
    """Each edge's mean distance to the other edges of its group, or NaN if it is alone."""
    return np.asarray(mean_distances_to_groups(distances, groups)[np.arange(len(groups)), groups])


def typical_spread(distances: Array, groups: Array) -> float:
    """The median distance from an edge to its group.

    If every edge is alone, this is 1, the usual distance between unrelated edges.
    """
    own = mean_distance_to_own_group(distances, groups)[~is_alone(groups)]
    return float(np.median(own)) if len(own) else 1.0


def margins(distances: Array, groups: Array) -> Array:
    """How many times further each edge is from the nearest other group than from its own."""
    own = mean_distance_to_own_group(distances, groups)
    own = np.nan_to_num(own, nan=typical_spread(distances, groups))
    others = np.where(membership(groups), np.inf, mean_distances_to_groups(distances, groups))
    return np.asarray(others.min(axis=1) / own)
