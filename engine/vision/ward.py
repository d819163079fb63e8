"""Ward's hierarchical clustering, cut at the number of groups that separates them best.

A group is a cluster of edges that show the same half of a picture. Isolated edges, which have no
close neighbour, would distort the tree. So only the others, the core, are clustered, and the
isolated ones get the group number -1.
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import is_alone, margins, mean_distances_to_groups
from knobel.engine.vision.parameters import Parameters

_GROUP_COUNTS = range(6, 17)  # The halves of 3 to 8 pictures. Most sets have 4 pictures.
_MIN_CLEAR_COST_RATIO = 1.5
_ISOLATION_RATIO = 2.0  # Times the median distance from an edge to its nearest neighbour.
_REASSIGNMENT_ROUNDS = 3


class Cut(NamedTuple):
    """The groups that result from cutting the tree at one height."""

    groups: Array  # The group number of each edge.
    cost_ratio: float  # The cost of the next merge of two groups, over that of the last one.
    score: float  # Higher is better. It can be compared between different distance measures.

    @property
    def is_clear(self) -> bool:
        """Whether merging any further costs so much more that this number of groups stands out."""
        return self.cost_ratio >= _MIN_CLEAR_COST_RATIO


def best_cut(
    distances: Array, expected: int, parameters: Parameters, *, count_is_given: bool
) -> Cut:
    """Score several numbers of groups, and return the best cut.

    `distances` is the square matrix between all edges. `expected` is the likeliest number of
    groups, and gets a bonus. If the user has given it, it is also the highest that is tried.
    """
    to_neighbour = np.sort(distances, axis=1)[:, 1]  # Column 0 is an edge's distance to itself.
    is_core = to_neighbour < _ISOLATION_RATIO * np.median(to_neighbour)
    if is_core.sum() <= expected:
        is_core[:] = True  # Too few edges would be left for the expected groups.
    core_distances = distances[np.ix_(is_core, is_core)]
    tree = linkage(squareform(core_distances, checks=False), "ward")
    merge_costs = tree[::-1, 2]  # Entry k is the cost of the merge that leaves k + 1 groups.

    def scored_cut(tree_groups: Array) -> Cut:
        count = tree_groups.max() + 1
        core_groups = _reassigned(core_distances, tree_groups)
        cost_ratio = float(merge_costs[count - 2] / merge_costs[count - 1])
        # An edge's margin is its distance to the nearest other group, divided by that to its own.
        edge_margins = margins(core_distances, core_groups)
        margin = float(np.quantile(edge_margins, parameters.margin_quantile))
        bonus = parameters.expected_count_bonus if count == expected else 1
        groups = np.full(len(distances), -1)
        groups[is_core] = core_groups
        return Cut(groups, cost_ratio, cost_ratio * margin * bonus)

    # The core may lack some of the given halves: one for each isolated edge, and in any case the
    # two halves of one rare picture.
    max_missing = max(2, (~is_core).sum())
    fewest = max(expected - max_missing, 2)  # A single group has no next merge and no margins.
    counts = range(fewest, expected + 1) if count_is_given else _GROUP_COUNTS
    # Each column holds the group numbers of one cut.
    cuts = cut_tree(tree, [count for count in counts if count < is_core.sum()])
    return max(map(scored_cut, cuts.T), key=lambda cut: cut.score)


def _reassigned(distances: Array, groups: Array) -> Array:
    """Move each edge to its nearest group, as in k-means, unless that leaves a group empty."""
    for _ in range(_REASSIGNMENT_ROUNDS):
        # An edge that is alone in its group has the distance NaN to it, and stays there.
        nearest = np.nanargmin(mean_distances_to_groups(distances, groups), axis=1)
        moved = np.where(is_alone(groups), groups, nearest)
        if set(moved) == set(groups):
            groups = moved
    return groups
