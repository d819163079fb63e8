"""Ward's hierarchical clustering, cut at the number of groups that separates them best.

Edges without any close neighbour would distort the tree, so they are left in no group (-1).
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import is_alone, margins, to_groups
from knobel.engine.vision.parameters import Parameters

CLEAR_GAP = 1.5

_GROUP_COUNTS = range(6, 17)
_ISOLATION_RATIO = 2.0  # Times the median distance from an edge to its nearest neighbour.
_REASSIGNMENT_ROUNDS = 3


class Cut(NamedTuple):
    groups: Array
    gap: float  # How many times more the next merge of two groups would cost than the last one.
    score: float  # Higher is better. It can be compared between different distance measures.


def best_cut(
    distances: Array, expected: int, parameters: Parameters, *, count_is_given: bool
) -> Cut:
    """Cut where the gap and the edges' margins are widest, with a bonus for `expected` groups."""
    to_neighbour = np.sort(distances, axis=1)[:, 1]
    core = to_neighbour < _ISOLATION_RATIO * np.median(to_neighbour)
    if core.sum() <= expected:
        core[:] = True
    core_distances = distances[np.ix_(core, core)]
    tree = linkage(squareform(core_distances, checks=False), "ward")
    merge_costs = tree[::-1, 2]

    def judged(tree_groups: Array) -> Cut:
        count = tree_groups.max() + 1
        core_groups = _reassigned(core_distances, tree_groups)
        gap = float(merge_costs[count - 2] / merge_costs[count - 1])
        edge_margins = margins(core_distances, core_groups)
        margin = float(np.quantile(edge_margins, parameters.margin_quantile))
        bonus = parameters.expected_count_bonus if count == expected else 1
        groups = np.full(len(distances), -1)
        groups[core] = core_groups
        return Cut(groups, gap, gap * margin * bonus)

    # Some of the given pictures may be so rare that their halves are all isolated.
    fewest = max(expected - max(2, (~core).sum()), 2)
    counts = range(fewest, expected + 1) if count_is_given else _GROUP_COUNTS
    cuts = cut_tree(tree, [count for count in counts if count < core.sum()])
    return max(map(judged, cuts.T), key=lambda cut: cut.score)


def _reassigned(distances: Array, groups: Array) -> Array:
    """Move each edge to its nearest group, as in k-means, unless that leaves a group empty."""
    for _ in range(_REASSIGNMENT_ROUNDS):
        nearest = np.nanargmin(to_groups(distances, groups), axis=1)
        moved = np.where(is_alone(groups), groups, nearest)
        if set(moved) == set(groups):
            groups = moved
    return groups
