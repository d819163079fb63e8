"""Clustering the edges into groups, each of which shows one half of one picture.

Ward's method finds the groups. It leaves out isolated edges, which resemble no other, and gives
them the group number -1. These then join a group or start one, and outliers are moved to groups of
their own.
"""

from typing import NamedTuple

import numpy as np

from knobel.engine.vision.edge_distances import EdgeDistances
from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import (
    is_alone,
    mean_distance_to_own_group,
    mean_distances_to_groups,
)
from knobel.engine.vision.identical_cards import with_copies_apart
from knobel.engine.vision.image_quality import Glare
from knobel.engine.vision.outliers import colour_outliers, outlier_scores
from knobel.engine.vision.parameters import Parameters
from knobel.engine.vision.ward import best_cut

USUAL_GROUPS = 8  # Most sets have four pictures, each with two halves.

_MAX_GROUPS = 18  # Two more may be added at the end, and at most 20 can be paired.
_MIN_JOINING_MARGIN = 1.15  # An isolated edge joins a group that is this much nearer than the next.
_SUSPICIOUS_OUTLIER_SCORE = 0.8  # Above 1 an edge leaves its group; above this it is only flagged.


class Clustering(NamedTuple):
    distances: Array  # Between every two edges.
    groups: Array  # Of each edge, numbered from 0.
    outliers: Array  # Whether each edge may show a half that no other edge shows.
    is_clear: bool  # Whether the number of groups stands out from the other numbers.


def cluster_edges(
    features: EdgeDistances, glare: Glare, pictures: int | None, parameters: Parameters
) -> Clustering:
    """Group the edges. `pictures` is their number, if the user has given it."""
    features = with_copies_apart(features, parameters.max_copy_distance)
    edge_count = len(features.combined)
    expected = min(2 * pictures if pictures else USUAL_GROUPS, edge_count - 1)
    distances, groups, is_clear = _main_groups(
        features, expected, parameters, count_is_given=bool(pictures)
    )

    isolated = groups < 0
    may_add_groups = is_clear and not pictures
    _place_edges_under_glare(features.under_glare, groups, glare)
    _place_isolated_edges(distances, groups, _MAX_GROUPS if may_add_groups else expected)
    _separate_outliers(features, groups, glare, parameters)

    outliers = colour_outliers(features, groups, isolated) & ~glare.present
    group_count = groups.max() + 1
    if pictures and group_count == expected - 2:
        # One of the given pictures is missing, so its halves are the two edges that fit worst.
        colour_distances = np.nan_to_num(mean_distance_to_own_group(features.colour, groups))
        furthest = np.argsort(colour_distances)[-2:]
        groups = _with_own_groups(groups, furthest)
        outliers[furthest] = False
    elif may_add_groups and len(groups[outliers]) == len(set(groups[outliers])) == 2:
        # Two outliers of different groups are the halves of a picture that occurs only once.
        groups = _with_own_groups(groups, np.flatnonzero(outliers))
        outliers[:] = False
    elif group_count != expected:
        outliers |= is_alone(groups)
    outliers |= outlier_scores(features, groups, glare, parameters) > _SUSPICIOUS_OUTLIER_SCORE
    return Clustering(distances, groups, outliers, is_clear)


def _main_groups(
    features: EdgeDistances, expected: int, parameters: Parameters, *, count_is_given: bool
) -> tuple[Array, Array, bool]:
    """Return the distances that were used, the groups, and whether their number is clear.

    Where one shape comes in several colours, small differences in shape can hide the colours.
    So colour alone is tried too. It ignores part of the evidence, and so never counts as clear.
    """
    combined = best_cut(features.combined, expected, parameters, count_is_given=count_is_given)
    by_colour = best_cut(features.colour, expected, parameters, count_is_given=count_is_given)
    if by_colour.score > combined.score and not _agree(combined.groups, by_colour.groups):
        return features.colour, by_colour.groups, False
    return features.combined, combined.groups, combined.is_clear


def _agree(first: Array, second: Array) -> bool:
    """Whether two groupings are the same, on the edges that are in a group in both."""
    in_both = (first >= 0) & (second >= 0)
    first, second = first[in_both], second[in_both]
    return np.array_equal(first[:, None] == first, second[:, None] == second)


def _place_edges_under_glare(distances: Array, groups: Array, glare: Glare) -> None:
    """An isolated edge under glare joins a group that it resembles. If overexposed, the nearest."""
    to_group = mean_distances_to_groups(distances, groups)
    nearest, second = np.sort(to_group, axis=1)[:, :2].T
    resembles_one = second >= _MIN_JOINING_MARGIN * nearest
    joins = (groups < 0) & (glare.saturated | (glare.present & resembles_one))
    groups[joins] = to_group[joins].argmin(axis=1)


def _place_isolated_edges(distances: Array, groups: Array, max_groups: int) -> None:
    """Each joins the nearest group or starts a new one. The most distant edge goes first."""
    isolated = np.flatnonzero(groups < 0)
    to_nearest = mean_distances_to_groups(distances, groups)[isolated].min(axis=1)
    for edge in isolated[np.argsort(-to_nearest)]:
        to_group = mean_distances_to_groups(distances, groups)[edge]
        group_count = len(to_group)
        nearest, second = np.sort(to_group)[:2]
        a_half_is_missing = group_count % 2 and group_count < USUAL_GROUPS
        is_new = a_half_is_missing or second < _MIN_JOINING_MARGIN * nearest
        groups[edge] = group_count if is_new and group_count < max_groups else to_group.argmin()


def _separate_outliers(
    features: EdgeDistances, groups: Array, glare: Glare, parameters: Parameters
) -> None:
    """Give each edge that does not belong to its group a new one, the worst edge first."""
    while groups.max() + 1 < _MAX_GROUPS:
        scores = np.where(glare.saturated, 0, outlier_scores(features, groups, glare, parameters))
        if scores.max() <= 1:
            return
        groups[scores.argmax()] = groups.max() + 1


def _with_own_groups(groups: Array, edges: Array) -> Array:
    """Give each of these edges a group of its own, and number the groups from 0 again."""
    groups = groups.copy()
    groups[edges] = groups.max() + 1 + np.arange(len(edges))
    return np.asarray(np.unique(groups, return_inverse=True)[1])
