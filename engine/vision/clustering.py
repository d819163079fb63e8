"""Clustering the edges into groups, each of which shows one half of one picture.

This is Ward's hierarchical clustering, cut at the widest gap between merge costs. Edges without
any close neighbour would distort the tree, so they are left out and placed afterwards.
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from knobel.engine.vision.edge_distances import EdgeDistances
from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import is_alone, membership, to_groups, to_own_group
from knobel.engine.vision.image_quality import Glare

USUAL_GROUPS = 8
CLEAR_GAP = 1.5

_GROUP_COUNTS = range(6, 17)
_MAX_GROUPS = 18
_EXPECTED_COUNT_BONUS = 1.3
_ISOLATION_RATIO = 2.0  # Times the median distance from an edge to its nearest neighbour.
_MIN_JOINING_MARGIN = 1.15  # An isolated edge joins a group that is this much nearer than the next.
_COLOUR_OUTLIER_RATIO = 1.9  # Times further from its group in colour than in shape.
_SAME_SHAPE_RATIO = 1.5  # Times the median distance in shape within a group.
_REASSIGNMENT_ROUNDS = 3


class Clustering(NamedTuple):
    distances: Array  # Between every two edges.
    groups: Array  # Of each edge, numbered from 0.
    outliers: Array  # Whether each edge may show a half that no other edge shows.
    gap: float  # How many times more the next merge of two groups would cost than the last one.


def cluster_edges(features: EdgeDistances, glare: Glare, pictures: int | None) -> Clustering:
    distances = features.combined
    expected = min(2 * pictures if pictures else USUAL_GROUPS, len(distances) - 1)
    groups, gap = _cluster_core(distances, expected, count_is_given=bool(pictures))
    isolated = groups < 0
    may_add_groups = not pictures and gap >= CLEAR_GAP
    _place_edges_under_glare(features.under_glare, groups, glare)
    _place_isolated_edges(distances, groups, _MAX_GROUPS if may_add_groups else expected)

    outliers = _colour_outliers(features, groups, isolated) & ~glare.present
    if pictures and groups.max() + 1 == expected - 2:
        furthest = np.argsort(np.nan_to_num(to_own_group(features.colour, groups)))[-2:]
        groups = _with_own_groups(groups, furthest)
        outliers[furthest] = False
    elif may_add_groups and len(groups[outliers]) == len(set(groups[outliers])) == 2:
        # Two outliers of different groups are the halves of a picture that occurs only once.
        groups = _with_own_groups(groups, np.flatnonzero(outliers))
        outliers[:] = False
    elif groups.max() + 1 != expected:
        outliers |= is_alone(groups)
    return Clustering(distances, groups, outliers, gap)


def _cluster_core(distances: Array, expected: int, *, count_is_given: bool) -> tuple[Array, float]:
    """Cluster the edges that have a close neighbour. Return the groups and their gap."""
    to_neighbour = np.sort(distances, axis=1)[:, 1]
    core = to_neighbour < _ISOLATION_RATIO * np.median(to_neighbour)
    if core.sum() <= expected:
        core[:] = True
    core_distances = distances[np.ix_(core, core)]
    tree = linkage(squareform(core_distances, checks=False), "ward")
    # Some of the given pictures may be so rare that their halves are all isolated.
    fewest = max(expected - max(2, (~core).sum()), 2)
    counts = range(fewest, expected + 1) if count_is_given else _GROUP_COUNTS
    count = _best_count(tree, counts, expected)
    groups = np.full(len(distances), -1)
    groups[core] = _reassigned(core_distances, cut_tree(tree, [count]).ravel())
    return groups, _gap(tree, count)


def _gap(tree: Array, count: int) -> float:
    merge_costs = tree[::-1, 2]
    return float(merge_costs[count - 2] / merge_costs[count - 1])


def _best_count(tree: Array, counts: range, expected: int) -> int:
    """The number of groups with the widest gap, or the expected number if no gap is clear."""

    def score(count: int) -> float:
        return _gap(tree, count) * (_EXPECTED_COUNT_BONUS if count == expected else 1)

    clear = [count for count in counts if count <= len(tree) and _gap(tree, count) > CLEAR_GAP]
    return max(clear, key=score, default=expected)


def _reassigned(distances: Array, groups: Array) -> Array:
    """Move each edge to its nearest group, as in k-means, unless that leaves a group empty."""
    for _ in range(_REASSIGNMENT_ROUNDS):
        nearest = np.nanargmin(to_groups(distances, groups), axis=1)
        moved = np.where(is_alone(groups), groups, nearest)
        if set(moved) == set(groups):
            groups = moved
    return groups


def _place_edges_under_glare(distances: Array, groups: Array, glare: Glare) -> None:
    """An isolated edge under glare joins a group that it resembles. If overexposed, the nearest."""
    to_group = to_groups(distances, groups)
    nearest, second = np.sort(to_group, axis=1)[:, :2].T
    resembles_one = second >= _MIN_JOINING_MARGIN * nearest
    joins = (groups < 0) & (glare.saturated | (glare.present & resembles_one))
    groups[joins] = to_group[joins].argmin(axis=1)


def _place_isolated_edges(distances: Array, groups: Array, max_groups: int) -> None:
    """Each joins the nearest group or starts a new one. The most distant edge goes first."""
    isolated = np.flatnonzero(groups < 0)
    to_nearest = to_groups(distances, groups)[isolated].min(axis=1)
    for edge in isolated[np.argsort(-to_nearest)]:
        to_group = to_groups(distances, groups)[edge]
        group_count = len(to_group)
        nearest, second = np.sort(to_group)[:2]
        a_half_is_missing = group_count % 2 and group_count < USUAL_GROUPS
        is_new = a_half_is_missing or second < _MIN_JOINING_MARGIN * nearest
        groups[edge] = group_count if is_new and group_count < max_groups else to_group.argmin()


def _with_own_groups(groups: Array, edges: Array) -> Array:
    """Give each of these edges a group of its own."""
    groups = groups.copy()
    groups[edges] = groups.max() + 1 + np.arange(len(edges))
    return np.asarray(np.unique(groups, return_inverse=True)[1])


def _colour_outliers(features: EdgeDistances, groups: Array, isolated: Array) -> Array:
    """Where one shape comes in several colours, find the edges that show yet another colour."""
    in_shape = np.nan_to_num(to_own_group(features.shape, groups))
    in_colour = np.nan_to_num(to_own_group(features.colour, groups))
    averaging = membership(groups) / np.bincount(groups)
    shape_between_groups = averaging.T @ features.shape @ averaging
    colour_between_groups = averaging.T @ features.colour @ averaging
    np.fill_diagonal(shape_between_groups, np.inf)
    same_shape = shape_between_groups < _SAME_SHAPE_RATIO * np.median(in_shape)
    smallest_colour_step = colour_between_groups[same_shape].min(initial=np.inf)

    expected = np.median(in_colour) * np.maximum(in_shape / np.median(in_shape), 1)
    stands_out = isolated | (in_colour > _COLOUR_OUTLIER_RATIO * expected)
    return np.asarray(stands_out & (in_colour > smallest_colour_step / 2))
