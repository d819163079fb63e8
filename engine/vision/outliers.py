"""Finding edges that are too far from their group to belong to it.

A group is a cluster of edges that show the same half. An outlier shows a half that no other edge
shows: one that has no partner, or half of a rare picture.
"""

import numpy as np

from knobel.engine.vision.edge_distances import EdgeDistances
from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import (
    mean_distance_to_own_group,
    membership,
    typical_spread,
)
from knobel.engine.vision.image_quality import Glare
from knobel.engine.vision.parameters import Parameters

_COLOUR_OUTLIER_RATIO = 1.9  # Times further from its group in colour than in shape.
_SAME_SHAPE_RATIO = 1.5  # Times the median distance in shape within a group.


def outlier_scores(
    features: EdgeDistances, groups: Array, glare: Glare, parameters: Parameters
) -> Array:
    """Each edge's distance to the nearest other one of its group, divided by the limit for that.

    So an edge that scores above 1 does not belong to its group.
    """
    limit, colour_limit = parameters.max_outlier_distance, parameters.max_outlier_colour_distance
    overall = _to_nearest_in_group(features.combined, groups) / limit
    in_colour = _to_nearest_in_group(features.colour, groups) / colour_limit
    under_glare = _to_nearest_in_group(features.under_glare, groups) / limit
    under_glare /= parameters.glare_allowance
    return np.where(glare.present, under_glare, np.maximum(overall, in_colour))


def _to_nearest_in_group(distances: Array, groups: Array) -> Array:
    """In multiples of the median distance from an edge to its group, and 0 if the edge is alone."""
    is_in_same_group = (groups[:, None] == groups) & ~np.eye(len(groups), dtype=bool)
    nearest = np.where(is_in_same_group, distances, np.inf).min(axis=1)
    return np.asarray(np.nan_to_num(nearest, posinf=0) / typical_spread(distances, groups))


def colour_outliers(features: EdgeDistances, groups: Array, isolated: Array) -> Array:
    """Where one shape comes in several colours, find the edges that show yet another colour."""
    in_shape = np.nan_to_num(mean_distance_to_own_group(features.shape, groups))
    in_colour = np.nan_to_num(mean_distance_to_own_group(features.colour, groups))
    # Find the smallest difference in colour between two groups that show the same shape.
    averaging = membership(groups) / np.bincount(groups)
    shape_between_groups = averaging.T @ features.shape @ averaging
    colour_between_groups = averaging.T @ features.colour @ averaging
    np.fill_diagonal(shape_between_groups, np.inf)
    same_shape = shape_between_groups < _SAME_SHAPE_RATIO * np.median(in_shape)
    smallest_colour_step = colour_between_groups[same_shape].min(initial=np.inf)

    # An edge that is far from its group in shape may be as much further in colour.
    expected = np.median(in_colour) * np.maximum(in_shape / np.median(in_shape), 1)
    stands_out = isolated | (in_colour > _COLOUR_OUTLIER_RATIO * expected)
    return np.asarray(stands_out & (in_colour > smallest_colour_step / 2))
