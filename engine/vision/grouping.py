"""Sorting the edges into groups, each of which shows one half of one picture."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from knobel.engine.vision.geometry import Array

USUAL_GROUPS = 8
_GROUP_COUNTS = range(4, 17)
_LIKING_FOR_USUAL = 1.15
_ROUNDS = 3


class Grouping(NamedTuple):
    groups: Array  # Of each edge, numbered from 0.
    margins: Array  # How many times further each edge is from the next group than from its own.
    gap: float  # How much clearer this number of groups is than one fewer.


def group_edges(distances: Array, pictures: int | None) -> Grouping:
    tree = linkage(squareform(distances, checks=False), "ward")
    heights = np.maximum(tree[::-1, 2], 1e-6)

    def gap(count: int) -> float:
        return float(heights[count - 2] / heights[count - 1])

    counts = [count for count in _GROUP_COUNTS if count < len(distances)]
    count = max(counts, key=lambda n: gap(n) * (_LIKING_FOR_USUAL if n == USUAL_GROUPS else 1))
    if pictures:
        count = 2 * pictures
    groups = _settled(distances, cut_tree(tree, [count]).ravel())
    return Grouping(groups, _margins(distances, groups), gap(count))


def _to_groups(distances: Array, groups: Array) -> Array:
    """Each edge's mean distance to the other edges of each group; NaN where it is alone."""
    members = np.eye(groups.max() + 1)[groups]
    others = members.sum(axis=0) - members
    return np.where(others > 0, distances @ members / np.maximum(others, 1), np.nan)


def _settled(distances: Array, groups: Array) -> Array:
    """Move each edge to its nearest group."""
    for _ in range(_ROUNDS):
        alone = np.bincount(groups)[groups] == 1
        nearest = np.nanargmin(_to_groups(distances, groups), axis=1)
        groups = np.unique(np.where(alone, groups, nearest), return_inverse=True)[1]
    return groups


def _margins(distances: Array, groups: Array) -> Array:
    apart = _to_groups(distances, groups)
    own = np.arange(len(groups)), groups
    near = np.nan_to_num(apart[own], nan=np.nanmedian(apart[own]))
    apart[own] = np.inf
    return np.asarray(apart.min(axis=1) / np.maximum(near, 1e-6))
