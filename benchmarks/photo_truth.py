"""Judging the cards read from a photo against those that are known to be on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_NEAR = 0.15  # Of a side: how far off a corner may be.


class Seen(NamedTuple):
    """A card's corners, clockwise, and the labels between them, such as `a+`."""

    corners: Sequence[Sequence[float]]
    edges: Sequence[str]


def true_edges(cards: Sequence[Seen], truth: Sequence[Seen]) -> list[str] | None:
    """What each edge that was read really shows, or None unless all cards were found."""
    corners = np.array([card.corners for card in truth])
    sides = np.linalg.norm(corners[:, 0] - corners[:, 1], axis=1)
    turned = np.array([np.roll(corners, -turns, axis=1) for turns in range(4)])
    edges, found = [], set()
    for card in cards:
        errors = np.linalg.norm(turned - card.corners, axis=3).max(axis=2) / sides
        turns, index = divmod(int(errors.argmin()), len(truth))
        if errors.min() < _NEAR:
            found.add(index)
            edges += [truth[index].edges[(turns + side) % 4] for side in range(4)]
    return edges if len(found) == len(truth) == len(cards) else None


def is_right(cards: Sequence[Seen], truth: Sequence[Seen]) -> bool:
    """Whether the same edges are alike, and the same edges fit, whatever they are called."""
    real = true_edges(cards, truth)
    read = [label for card in cards for label in card.edges]
    return real is not None and _relations(read) == _relations(real)


def _relations(labels: Sequence[str]) -> list[tuple[bool, bool]]:
    return [(one == other, one[:-1] == other[:-1]) for one in labels for other in labels]
