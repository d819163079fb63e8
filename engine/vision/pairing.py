"""Which groups are the two halves of one picture.

Only their looks decide. Many wrong pairings have a solution too, so that would be no evidence.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.vision.comparing import edge_views
from knobel.engine.vision.geometry import Array

Pairs = tuple[tuple[int, int], ...]

_STRIP = slice(2, 4)  # Rows of a card's picture, just inside its edge.
_SAMPLES = 64
_CORNER = 7  # Samples at either end that are left out.
_SHIFT = 3
_TYPICAL = 0.25  # The quantile of the seams between two groups that speaks for them.


class Pairing(NamedTuple):
    pairs: Pairs  # With an odd number of groups, one is in none.
    margin: float  # How many times worse the next best pairing is, in the pairs that differ.


def pair_groups(cards: Sequence[Array], groups: Array) -> Pairing:
    seams = _seam_costs(edge_views(cards))
    members = [groups == group for group in range(groups.max() + 1)]
    costs = np.array([[np.quantile(seams[a][:, b], _TYPICAL) for b in members] for a in members])
    best, *others = _two_cheapest(costs)
    if not others:
        return Pairing(best, np.inf)
    ours, theirs = set(best) - set(others[0]), set(others[0]) - set(best)
    return Pairing(best, sum(costs[p] for p in theirs) / max(sum(costs[p] for p in ours), 1e-6))


def _seam_costs(views: Sequence[Array]) -> Array:
    """How badly the colours run on from one edge to another that is laid against it."""
    strips = np.array([view[_STRIP].mean(axis=0) for view in views], "f4")
    strips = cv2.cvtColor(strips / 255, cv2.COLOR_RGB2Lab) * np.array([0.5, 1, 1], "f4")
    strips = cv2.resize(strips, (_SAMPLES, len(views)), interpolation=cv2.INTER_AREA)
    strips = cv2.GaussianBlur(strips, (5, 1), 0.7)

    def middle(lines: Array, shift: int) -> Array:
        part = lines[:, _CORNER + shift : _SAMPLES - _CORNER + shift]
        vectors = (part - part.mean(axis=1, keepdims=True)).reshape(len(views), -1)
        return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))

    facing = [middle(strips[:, ::-1], shift) for shift in range(-_SHIFT, _SHIFT + 1)]
    best = np.max([middle(strips, 0) @ other.T for other in facing], axis=0)
    return np.asarray(np.sqrt(np.maximum(2 - best - best.T, 0)))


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
