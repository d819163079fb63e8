"""Judging the cards read from a photo against those that are known to be on it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.puzzles import OUTSIDE
from knobel import monkey

PHOTOS = OUTSIDE.parent / "photos"

_MAX_CORNER_ERROR = 0.15  # In side lengths.


class LabelledCard(NamedTuple):
    """A card's corners, clockwise, and the labels between them, such as `a+`."""

    corners: Sequence[Sequence[float]]
    edges: Sequence[str]


class RealPhoto(NamedTuple):
    path: Path
    design: str
    kind: str  # "table" from a camera, "shop" from a publisher, or "composed" of single cards.
    solvable: bool
    cards: list[LabelledCard]


def real_photos() -> list[RealPhoto]:
    """The photos of published sets, or none if their folder is absent."""
    photos = []
    for path in sorted(PHOTOS.glob("*.jpg")):
        known = json.loads(path.with_suffix(".json").read_bytes())
        cards = [LabelledCard(card["corners"], card["edges"]) for card in known["cards"]]
        design = path.stem.partition("-")[0]
        photos.append(RealPhoto(path, design, known["kind"], known["solvable"], cards))
    return photos


def labels_as_read(reading: monkey.PhotoReading) -> list[str]:
    """The label of each edge, card by card."""
    return [label.name for card in reading.cards for label in card.edges]


def true_labels(
    outlines: Sequence[Sequence[Sequence[float]]], truth: Sequence[LabelledCard]
) -> list[str] | None:
    """What each edge of the detected outlines really shows, or None unless they are the cards."""
    corners = np.array([card.corners for card in truth])
    sides = np.linalg.norm(corners[:, 0] - corners[:, 1], axis=1)
    turned = np.array([np.roll(corners, -turns, axis=1) for turns in range(4)])
    labels, found = [], set()
    for outline in outlines:
        # The distance of the worst corner in side lengths, indexed by turns and true card.
        errors = np.linalg.norm(turned - outline, axis=3).max(axis=2) / sides
        turns, index = divmod(int(errors.argmin()), len(truth))
        if errors.min() < _MAX_CORNER_ERROR:
            found.add(index)
            labels += [truth[index].edges[(turns + side) % 4] for side in range(4)]
    return labels if len(found) == len(truth) == len(outlines) else None


def is_right(read: Sequence[str], real: Sequence[str] | None) -> bool:
    """Whether the same edges are alike, and the same edges fit, whatever they are called."""
    return real is not None and _relations(read) == _relations(real)


def misplaced_edges(read: Sequence[str], real: Sequence[str]) -> list[int]:
    """The fewest edges that have to change their group for all groups to be right."""
    read_groups = np.unique(read, return_inverse=True)[1]
    real_groups = np.unique(real, return_inverse=True)[1]
    # Match the read groups to the real ones so that they share most edges (linear assignment).
    overlap = np.zeros((len(read), len(read)))
    np.add.at(overlap, (read_groups, real_groups), 1)
    _, matched = linear_sum_assignment(overlap, maximize=True)
    return [int(edge) for edge in np.flatnonzero(matched[read_groups] != real_groups)]


def _relations(labels: Sequence[str]) -> list[tuple[bool, bool]]:
    """For every two edges, whether they show the same half, and whether the same picture."""
    return [(one == other, one[:-1] == other[:-1]) for one in labels for other in labels]
