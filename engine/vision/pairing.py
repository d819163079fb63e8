"""Pairing the groups of edges into pictures, as a minimum-cost matching.

A group is a cluster of edges that show the same half. Two groups are cheap to pair if their colours
would continue across a seam and their colour histograms are alike. Solvability is not used, because
many wrong pairings have a solution too.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from knobel.engine.vision.edge_distances import CARD_PIXELS, edge_views, to_lab
from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import membership

# Pairs of group numbers. A group without a partner is paired with itself.
Pairs = tuple[tuple[int, int], ...]

# A strip is the line of colours along an edge, two pixels deep.
_STRIP_ROWS = (1, 2, 3, 4)  # The outermost rows may show the table, so several depths are tried.
_STRIP_SAMPLES = 64
_CORNER_SAMPLES = 7  # Left out at both ends of a strip.
_MAX_SHIFT = 4  # In samples, along the seam.
_CHANNEL_WEIGHTS = np.array([0.7, 1, 1], "f4")  # For L, a and b of CIELAB.
# The share of each channel's mean that is subtracted. Lighting changes brightness more than colour.
_CENTRING = np.array([1, 0.7, 0.7], "f4")
_SEAM_QUANTILE = 0.25  # Of all seams between two groups, this quantile is the groups' cost.

_NEAR_SEAM = np.s_[CARD_PIXELS // 32 : CARD_PIXELS // 7, CARD_PIXELS // 5 : -CARD_PIXELS // 5]
_CHROMA_BINS = 40
_CHROMA_RANGE = (-80, 80)
_HISTOGRAM_WEIGHT = 0.25  # Kept low: two heads may share more colours than a head and its body.


class SeamFeatures(NamedTuple):
    """What is needed to judge any two edges as if they met at a seam."""

    costs: Array  # How badly the colours continue from each edge to each other edge.
    histograms: Array  # The chroma near each edge.


class Pairing(NamedTuple):
    pairs: Pairs
    margin: float  # How many times more the next best pairing costs, in the pairs that differ.


def seam_features(cards: Sequence[Array]) -> SeamFeatures:
    views = np.array(edge_views([to_lab(card) for card in cards]))
    costs = [_seam_costs(views[:, row : row + 2].mean(axis=1)) for row in _STRIP_ROWS]
    histograms = [_chroma_histogram(view[_NEAR_SEAM]) for view in views]
    return SeamFeatures(np.min(costs, axis=0), np.array(histograms))


def pair_groups(
    seams: SeamFeatures,
    groups: Array,
    lone_half_cost: float,
    fixed: Collection[tuple[int, int]] = (),
    forbidden: Collection[tuple[int, int]] = (),
) -> Pairing:
    """Pair the groups that are not in one of the `fixed` pairs, avoiding the `forbidden` ones.

    `lone_half_cost` is the cost of leaving a group of one edge unpaired, against a typical pair's.
    """
    costs = _pair_costs(seams, groups, lone_half_cost)
    for first, second in forbidden:
        if first != second:
            costs[first, second] = costs[second, first] = np.inf
    taken = {group for pair in fixed for group in pair}
    free = tuple(group for group in range(len(costs)) if group not in taken)
    best, *others = _two_cheapest_matchings(costs, free)
    if not others:
        return Pairing((*fixed, *best), np.inf)
    best_cost = sum(costs[pair] for pair in set(best) - set(others[0]))
    second_cost = sum(costs[pair] for pair in set(others[0]) - set(best))
    return Pairing((*fixed, *best), second_cost / max(best_cost, 1e-6))


def _pair_costs(seams: SeamFeatures, groups: Array, lone_half_cost: float) -> Array:
    """The cost of each pair of groups. The diagonal is the cost of leaving a group unpaired."""
    members = membership(groups).T
    continuity = np.array(
        [[np.quantile(seams.costs[a][:, b], _SEAM_QUANTILE) for b in members] for a in members]
    )
    # Euclidean distance between square roots is the Hellinger distance between histograms.
    roots = np.sqrt([seams.histograms[group].mean(axis=0) for group in members])
    costs = _relative(continuity) + _HISTOGRAM_WEIGHT * _relative(cdist(roots, roots))
    np.fill_diagonal(costs, costs.max())  # Keeps the diagonal out of the minima below.
    typical_pair = np.median(costs.min(axis=1))
    # A half without a partner fits only on the outside, so a large group is unlikely to be one.
    group_sizes = members.sum(axis=1)
    np.fill_diagonal(costs, typical_pair * (lone_half_cost + np.log(group_sizes)))
    return np.asarray(costs)


def _relative(costs: Array) -> Array:
    return np.asarray(costs / max(np.median(costs), 1e-6))


def _seam_costs(strips: Array) -> Array:
    """The distance from each strip of colours to each other strip reversed, at the best shift."""
    size = (_STRIP_SAMPLES, len(strips))
    strips = cv2.resize(strips * _CHANNEL_WEIGHTS, size, interpolation=cv2.INTER_AREA)
    strips = cv2.GaussianBlur(strips, (5, 1), 0.7)
    strips -= strips.mean(axis=(0, 1))
    unshifted = _strip_vectors(strips, 0)
    by_shift = [
        cdist(unshifted, _strip_vectors(strips[:, ::-1], shift))
        for shift in range(-_MAX_SHIFT, _MAX_SHIFT + 1)
    ]
    best = np.min(by_shift, axis=0)
    return np.asarray(best + best.T)


def _strip_vectors(strips: Array, shift: int) -> Array:
    middles = strips[:, _CORNER_SAMPLES + shift : _STRIP_SAMPLES - _CORNER_SAMPLES + shift]
    centred = middles - _CENTRING * middles.mean(axis=1, keepdims=True)
    vectors = centred.reshape(len(strips), -1)
    # Contrast comes partly from the artwork and partly from the light, so it is half normalised.
    return np.asarray(vectors / np.sqrt(np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))


def _chroma_histogram(lab_image: Array) -> Array:
    _, a, b = lab_image.reshape(-1, 3).T
    counts = np.histogram2d(a, b, _CHROMA_BINS, [_CHROMA_RANGE, _CHROMA_RANGE])[0]
    return np.asarray(cv2.GaussianBlur(counts, (0, 0), 1).ravel() / len(a))


def _two_cheapest_matchings(costs: Array, groups: tuple[int, ...]) -> list[Pairs]:
    """Dynamic programming over the subsets of groups that are still to be paired."""

    @cache
    def cheapest(remaining: tuple[int, ...]) -> list[tuple[float, Pairs]]:
        if not remaining:
            return [(0, ())]
        first = remaining[0]
        matchings = []
        for partner in remaining:
            rest = tuple(group for group in remaining[1:] if group != partner)
            for cost, pairs in cheapest(rest):
                matchings.append((cost + costs[first, partner], ((first, partner), *pairs)))
        return sorted(matchings)[:2]

    return [pairs for _, pairs in cheapest(groups)]
