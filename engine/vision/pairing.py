"""Which groups are the two halves of one picture.

Only their looks decide. Many wrong pairings have a solution too, so that would be no evidence.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from knobel.engine.vision.edge_distances import CARD_PIXELS, edge_views, to_lab
from knobel.engine.vision.geometry import Array

Pairs = tuple[tuple[int, int], ...]

_DEPTHS = (1, 2, 3, 4)  # Rows at which strips begin. The outermost clean one fits best.
_SAMPLES = 64
_CORNER = 7  # Samples at either end that are left out.
_SHIFT = 4
_CHANNELS = np.array([0.7, 1, 1], "f4")
_CENTRING = np.array([1, 0.7, 0.7], "f4")  # Light changes brightness more than it does colour.
_TYPICAL = 0.25  # The quantile of the seams between two groups that speaks for them.

_AT_SEAM = np.s_[CARD_PIXELS // 32 : CARD_PIXELS // 7, CARD_PIXELS // 5 : -CARD_PIXELS // 5]
_HUE_BINS, _HUE_RANGE = 40, (-80, 80)
_PALETTE_WEIGHT = 0.25  # No more: two heads may share more colours than a head and its body.


class Pairing(NamedTuple):
    pairs: Pairs  # With an odd number of groups, one is in none.
    margin: float  # How many times worse the next best pairing is, in the pairs that differ.


def pair_groups(cards: Sequence[Array], groups: Array) -> Pairing:
    views = np.array(edge_views([to_lab(card) for card in cards]))
    members = [groups == group for group in range(groups.max() + 1)]
    seams = np.min([_seam_costs(views[:, row : row + 2].mean(axis=1)) for row in _DEPTHS], axis=0)
    fits = np.array([[np.quantile(seams[a][:, b], _TYPICAL) for b in members] for a in members])
    palettes = np.array([_palette(views[group]) for group in members])
    costs = _relative(fits) + _PALETTE_WEIGHT * _relative(cdist(palettes, palettes))
    best, *others = _two_cheapest(costs)
    if not others:
        return Pairing(best, np.inf)
    ours, theirs = set(best) - set(others[0]), set(others[0]) - set(best)
    return Pairing(best, sum(costs[p] for p in theirs) / max(sum(costs[p] for p in ours), 1e-6))


def _relative(costs: Array) -> Array:
    return np.asarray(costs / max(np.median(costs), 1e-6))


def _seam_costs(strips: Array) -> Array:
    """How badly the colours run on from one edge to another that is laid against it."""
    strips = cv2.resize(strips * _CHANNELS, (_SAMPLES, len(strips)), interpolation=cv2.INTER_AREA)
    strips = cv2.GaussianBlur(strips, (5, 1), 0.7)
    strips -= strips.mean(axis=(0, 1))

    def middle(lines: Array, shift: int) -> Array:
        part = lines[:, _CORNER + shift : _SAMPLES - _CORNER + shift]
        vectors = (part - _CENTRING * part.mean(axis=1, keepdims=True)).reshape(len(lines), -1)
        # Contrast is partly the picture's and partly the light's, so its root is kept.
        return np.asarray(vectors / np.sqrt(np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))

    facing = (middle(strips[:, ::-1], shift) for shift in range(-_SHIFT, _SHIFT + 1))
    best = np.min([cdist(middle(strips, 0), other) for other in facing], axis=0)
    return np.asarray(best + best.T)


def _palette(views: Array) -> Array:
    """The roots of the shares that each colour has near these edges."""
    colours = np.concatenate([view[_AT_SEAM].reshape(-1, 3) for view in views])
    counts = np.histogram2d(colours[:, 1], colours[:, 2], _HUE_BINS, [_HUE_RANGE] * 2)[0]
    return np.asarray(np.sqrt(cv2.GaussianBlur(counts, (0, 0), 1) / len(colours)).ravel())


def _two_cheapest(costs: Array) -> list[Pairs]:
    @cache
    def among(groups: tuple[int, ...]) -> list[tuple[float, Pairs]]:
        if len(groups) < 2:
            return [(0, ())]
        first, *rest = groups
        ways = list(among(tuple(rest))) if len(groups) % 2 else []
        for mate in rest:
            for cost, pairs in among(tuple(group for group in rest if group != mate)):
                ways.append((cost + costs[first, mate], ((first, mate), *pairs)))
        return sorted(ways)[:2]

    return [pairs for _, pairs in among(tuple(range(len(costs))))]
