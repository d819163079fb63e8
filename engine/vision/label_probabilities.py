"""How likely each edge is to belong to each group, by Bayes' rule.

The prior comes from the photo: the nearer a group, the likelier. The evidence is that a real set
of cards has a solution, so labels that allow one gain weight. The result only ranks the edges for
the user to check. It never changes a label, because many misread sets have a solution too.

Probabilities have a row for each edge, a column for each group, and a last column for "none".
"""

import numpy as np

from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import membership, typical_spread
from knobel.engine.vision.labelling import Labelling
from knobel.engine.vision.layout_search import Layouts

_SHARPNESS = 12  # A group's probability falls with this power of its distance.
# An edge this far from all groups may be in none. The unit is the median distance to one's group.
_NO_GROUP_DISTANCE = 2.5
_NO_SOLUTION_WEIGHT = 0.01  # For cards that have no solution, or halves that are paired wrongly.


def from_photo(labelling: Labelling) -> Array:
    """The prior. An edge that the user has confirmed is certain to be in its group."""
    far = _NO_GROUP_DISTANCE * typical_spread(labelling.distances, labelling.groups)
    far = min(far, 1.0)  # Unrelated edges are about 1 apart.
    distances = np.nan_to_num(labelling.distances_to_groups(), nan=far)
    distances = np.column_stack([distances, np.full(len(distances), far)])
    weights = distances**-_SHARPNESS
    as_read = np.pad(membership(labelling.groups), ((0, 0), (0, 1)))
    weights[labelling.confirmed] = as_read[labelling.confirmed]
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def fit_probability(prior: Array, labelling: Labelling) -> Array:
    """For every two edges, the probability that they are the two halves of one picture."""
    return np.asarray(prior @ _partner_matrix(labelling) @ prior.T)


def given_layouts(prior: Array, labelling: Labelling, layouts: Layouts) -> Array:
    """The posterior, given that one of these layouts is probably a solution."""
    weights = np.exp(layouts.log_probabilities.astype(float))
    weights /= weights.sum() + _NO_SOLUTION_WEIGHT
    meeting = np.zeros((len(prior), len(prior)))  # The probability that two edges meet at a seam.
    np.add.at(meeting, (layouts.seams[..., 0], layouts.seams[..., 1]), weights[:, None])
    meeting += meeting.T

    # An edge at a seam must be the partner of the edge that it meets. Otherwise its prior holds.
    partner_prior = prior @ _partner_matrix(labelling)
    at_seam = (meeting / (fit_probability(prior, labelling) + 1e-30)) @ partner_prior
    elsewhere = 1 - meeting.sum(axis=1, keepdims=True)
    return np.asarray(prior * (at_seam + elsewhere))


def _partner_matrix(labelling: Labelling) -> Array:
    """1 where two groups are the halves of one picture. The last row and column are for "none"."""
    size = len(labelling.labels) + 1
    partners = np.zeros((size, size))
    for first, second in labelling.pairing.pairs:
        if first != second:
            partners[first, second] = partners[second, first] = 1
    return partners
