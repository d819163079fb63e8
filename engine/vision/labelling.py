"""The groups of edges with their labels, and the user's corrections to them.

A group is a cluster of edges that show the same half. Correcting is semi-supervised clustering. An
edge that the user has placed is confirmed: it stays in its group and becomes an exemplar of it, and
the other edges follow if that changes which group is nearest.
"""

from functools import partial
from string import ascii_lowercase

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import is_alone, mean_distances_to_groups, membership
from knobel.engine.vision.pairing import Pairs, SeamFeatures, pair_groups
from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import Label

MAX_GROUPS = 20  # The time for pairing them grows exponentially.

_EXEMPLAR_WEIGHT = 0.5  # Of a group's nearest confirmed edge, against the mean of all its edges.
_REGROUPING_ROUNDS = 3


class Labelling:
    """The group of each edge, and the label of each group. Edges and groups are numbers."""

    def __init__(
        self, distances: Array, groups: Array, seams: SeamFeatures, lone_half_cost: float
    ) -> None:
        self.distances = distances
        self.groups = groups.copy()
        self.confirmed = np.zeros(len(groups), bool)
        self.fixed_pairs: list[tuple[int, int]] = []  # Those that the user has decided.
        self.mismatches: list[tuple[int, int]] = []  # Edges that do not fit, as the user has seen.
        self._pair_groups = partial(pair_groups, seams, lone_half_cost=lone_half_cost)
        self.pairing = self._pair_groups(groups)
        self.labels = _name_groups(self.groups, self.pairing.pairs, {})

    @property
    def edge_labels(self) -> list[Label]:
        return [self.labels[group] for group in self.groups]

    @property
    def unpaired_groups(self) -> list[int]:
        return [first for first, second in self.pairing.pairs if first == second]

    @property
    def disputed(self) -> Array:
        """Whether each edge is read as fitting one that the user has seen it not to fit."""
        is_disputed = np.zeros(len(self.groups), bool)
        for first, second in self.mismatches:
            if self.labels[self.groups[first]].fits(self.labels[self.groups[second]]):
                is_disputed[[first, second]] = True
        return is_disputed

    def assign(self, edge: int, group: int) -> None:
        """Put an edge in a group for good. The next unused number starts a new group."""
        nearest_before = self._nearest_groups()
        self.groups[edge] = group
        self.confirmed[edge] = True
        group_sizes = np.bincount(self.groups, minlength=len(self.labels))
        if (group_sizes == 0).any():
            # The edge was alone. Whatever was nearest to its old group has to stay where it is.
            return
        self._regroup(nearest_before)

    def separate(self, edge: int) -> int:
        """Move an edge and its look-alikes to a group of their own, and return that group."""
        group = self.groups[edge] if is_alone(self.groups)[edge] else self._new_group()
        self.assign(edge, group)
        return int(group)

    def merge(self, group: int, into: int) -> None:
        if group != into:
            self.groups[self.groups == group] = into

    def split(self, group: int) -> None:
        """Cut a group in two by Ward's method."""
        edges = np.flatnonzero(self.groups == group)
        if len(edges) < 2:
            raise InputError(f"only one edge shows {self.labels[group]}, so it cannot be split.")
        tree = linkage(squareform(self.distances[np.ix_(edges, edges)], checks=False), "ward")
        parts = cut_tree(tree, [2]).ravel()
        self.groups[edges[parts != parts[0]]] = self._new_group()

    def pair(self, first: int, second: int) -> None:
        """Make two groups the halves of one picture. A group paired with itself has no partner."""
        self.fixed_pairs = [pair for pair in self.fixed_pairs if not {first, second} & set(pair)]
        self.fixed_pairs.append((first, second))

    def add_mismatch(self, first: int, second: int) -> None:
        """Two edges do not fit. That overrules what the user has said of them before."""
        self.mismatches.append((first, second))
        self.confirmed[[first, second]] = False
        groups = {self.groups[first], self.groups[second]}
        self.fixed_pairs = [pair for pair in self.fixed_pairs if set(pair) != groups]

    def relabel(self) -> None:
        """Finish a correction: drop empty groups, then pair and name the groups again."""
        kept, self.groups = np.unique(self.groups, return_inverse=True)
        new_number = {old: new for new, old in enumerate(kept.tolist())}
        self.fixed_pairs = [
            (new_number[first], new_number[second])
            for first, second in self.fixed_pairs
            if first in new_number and second in new_number
        ]
        old_labels = {
            new_number[group]: label for group, label in self.labels.items() if group in new_number
        }
        # If two edges are in their right groups and do not fit, those groups are no pair.
        forbidden = [
            (self.groups[first], self.groups[second])
            for first, second in self.mismatches
            if self.confirmed[first] and self.confirmed[second]
        ]
        self.pairing = self._pair_groups(self.groups, fixed=self.fixed_pairs, forbidden=forbidden)
        self.labels = _name_groups(self.groups, self.pairing.pairs, old_labels)

    def distances_to_groups(self) -> Array:
        """Each edge's (row) distance to each group (column), or NaN if it is alone in that group.

        This is the mean distance to the group's edges, lowered if a confirmed one is closer.
        """
        means = mean_distances_to_groups(self.distances, self.groups)
        to_others = np.where(np.eye(len(self.groups), dtype=bool), np.inf, self.distances)
        exemplars = membership(self.groups) & self.confirmed[:, None]
        nearest = np.where(exemplars, to_others[:, :, None], np.inf).min(axis=1)
        pulled = _EXEMPLAR_WEIGHT * nearest + (1 - _EXEMPLAR_WEIGHT) * means
        return np.asarray(np.minimum(means, pulled))

    def _new_group(self) -> int:
        if len(self.labels) >= MAX_GROUPS:
            raise InputError(f"a photo can have at most {MAX_GROUPS} different halves; merge two.")
        return len(self.labels)

    def _nearest_groups(self) -> Array:
        return np.asarray(np.nan_to_num(self.distances_to_groups(), nan=0).argmin(axis=1))

    def _regroup(self, nearest_before: Array) -> None:
        """Move only edges whose nearest group has changed, so that unrelated ones stay put."""
        for _ in range(_REGROUPING_ROUNDS):
            nearest = self._nearest_groups()
            moves = (nearest != nearest_before) & ~self.confirmed
            regrouped = np.where(moves, nearest, self.groups)
            if set(regrouped) == set(self.groups):  # No group may become empty.
                self.groups = regrouped


def _name_groups(groups: Array, pairs: Pairs, old_labels: dict[int, Label]) -> dict[int, Label]:
    """Name the pictures a, b, ... as they first occur, and call the half that occurs first `+`.

    A group keeps its old label where it can, so that a correction renames as little as possible.
    """
    partners = dict(pairs) | {second: first for first, second in pairs}
    in_order = list(dict.fromkeys(groups.tolist()))
    labels: dict[int, Label] = {}

    def name_picture(group: int, label: Label) -> None:
        is_free = label not in labels.values() and label.partner not in labels.values()
        if group not in labels and is_free:
            labels[partners[group]] = label.partner
            labels[group] = label  # Comes second, because an unpaired group is its own partner.

    for group in in_order:
        if group in old_labels:
            name_picture(group, old_labels[group])
    for group in in_order:
        for letter in ascii_lowercase:
            name_picture(group, Label(f"{letter}+", f"{letter}-"))
    return labels
