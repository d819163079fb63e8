"""Sorting the edges into groups, each of which shows one half of one picture.

A *stray* is an edge without a twin. Strays would take groups from the others, so they are set
aside until those are sorted.
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from knobel.engine.vision.edge_distances import EdgeDistances
from knobel.engine.vision.geometry import Array
from knobel.engine.vision.image_quality import Glare

USUAL_GROUPS = 8
CLEAR_GAP = 1.5

_GROUP_COUNTS = range(6, 17)
_MOST_GROUPS = 18  # The work of pairing them grows exponentially.
_LIKING_FOR_USUAL = 1.3
_STRAY = 2.0  # Times the usual distance to an edge's nearest twin.
_RESEMBLANCE = 1.15  # A stray this much nearer to one group than to the next belongs to it.
_RECOLOURED = 1.9  # Times further from its group in colour than in shape.
_SAME_SHAPE = 1.5  # Times the usual distance in shape within a group.
_ROUNDS = 3


class Grouping(NamedTuple):
    groups: Array  # Of each edge, numbered from 0.
    margins: Array  # How many times further each edge is from the next group than from its own.
    odd: Array  # Whether each edge may show a picture that no other does.
    gap: float  # How many times more the next merging of two groups would cost than the last.


def group_edges(cues: EdgeDistances, glare: Glare, pictures: int | None) -> Grouping:
    distances = cues.combined
    wanted = min(2 * pictures if pictures else USUAL_GROUPS, len(distances) - 1)
    groups, gap = _group_twins(distances, wanted, given=bool(pictures))
    strays, may_grow = groups < 0, not pictures and gap >= CLEAR_GAP
    _place_glaring(cues.under_glare, groups, glare)
    _place_strays(distances, groups, most=_MOST_GROUPS if may_grow else wanted)

    odd = _recoloured(cues, groups, strays) & ~glare.present
    if pictures and groups.max() + 1 == wanted - 2:
        worst = np.argsort(np.nan_to_num(_to_own(cues.colour, groups)))[-2:]
        groups, odd[worst] = _split_off(groups, worst), False
    elif may_grow and len(groups[odd]) == len(set(groups[odd])) == 2:
        groups, odd = _split_off(groups, np.flatnonzero(odd)), np.zeros_like(odd)
    elif groups.max() + 1 != wanted:
        odd |= np.bincount(groups)[groups] == 1
    return Grouping(groups, _margins(distances, groups), odd, gap)


def _place_glaring(distances: Array, groups: Array, glare: Glare) -> None:
    """A veil still lets a likeness through. Only an edge that is blinded joins without one."""
    apart = _to_groups(distances, groups)
    nearest, second = np.sort(apart, axis=1)[:, :2].T
    joins = (groups < 0) & (glare.saturated | (glare.present & (second >= _RESEMBLANCE * nearest)))
    groups[joins] = apart[joins].argmin(axis=1)


def _place_strays(distances: Array, groups: Array, most: int) -> None:
    """Each joins the nearest group or starts one, the strangest first."""
    strays = np.flatnonzero(groups < 0)
    for stray in strays[np.argsort(-_to_groups(distances, groups)[strays].min(axis=1))]:
        apart = _to_groups(distances, groups)[stray]
        nearest, second = np.sort(apart)[:2]
        a_half_is_missing = len(apart) % 2 and len(apart) < USUAL_GROUPS
        is_new = a_half_is_missing or second < _RESEMBLANCE * nearest
        groups[stray] = len(apart) if is_new and len(apart) < most else apart.argmin()


def _split_off(groups: Array, halves: Array) -> Array:
    """With these two edges as the halves of a picture that occurs only once."""
    groups = groups.copy()
    groups[halves] = groups.max() + np.array([1, 2])
    return np.asarray(np.unique(groups, return_inverse=True)[1])


def _group_twins(distances: Array, wanted: int, *, given: bool) -> tuple[Array, float]:
    """The groups, with -1 for a stray, and their gap."""
    to_twin = np.sort(distances, axis=1)[:, 1]
    core = to_twin < _STRAY * np.median(to_twin)
    if core.sum() <= wanted:
        core[:] = True
    among_core = distances[core][:, core]
    tree = linkage(squareform(among_core, checks=False), "ward")
    # Of the pictures that were given, some may be so rare that their halves have no twins.
    fewest = max(wanted - max(2, (~core).sum()), 2)
    count = _count_groups(tree, range(fewest, wanted + 1) if given else _GROUP_COUNTS, wanted)
    groups = np.full(len(distances), -1)
    groups[core] = _settled(among_core, cut_tree(tree, [count]).ravel())
    return groups, _gap(tree, count)


def _gap(tree: Array, count: int) -> float:
    costs = tree[::-1, 2]
    return float(costs[count - 2] / costs[count - 1])


def _count_groups(tree: Array, counts: range, wanted: int) -> int:
    """The number with the widest gap; where none is clear, the one that is wanted."""
    clear = [count for count in counts if count <= len(tree) and _gap(tree, count) > CLEAR_GAP]
    return max(
        clear,
        key=lambda count: _gap(tree, count) * (_LIKING_FOR_USUAL if count == wanted else 1),
        default=wanted,
    )


def _to_groups(distances: Array, groups: Array) -> Array:
    """Each edge's mean distance to the other edges of each group; NaN where it is alone."""
    members = groups[:, None] == np.arange(groups.max() + 1)
    others = members.sum(axis=0) - members
    return np.where(others > 0, distances @ members / np.maximum(others, 1), np.nan)


def _to_own(distances: Array, groups: Array) -> Array:
    return np.asarray(_to_groups(distances, groups)[np.arange(len(groups)), groups])


def _settled(distances: Array, groups: Array) -> Array:
    """Move each edge to its nearest group, as long as that leaves none empty."""
    for _ in range(_ROUNDS):
        alone = np.bincount(groups)[groups] == 1
        moved = np.where(alone, groups, np.nanargmin(_to_groups(distances, groups), axis=1))
        if set(moved) == set(groups):
            groups = moved
    return groups


def _margins(distances: Array, groups: Array) -> Array:
    own = _to_own(distances, groups)
    apart = _to_groups(distances, groups)
    apart[np.arange(len(groups)), groups] = np.inf
    return np.asarray(apart.min(axis=1) / np.nan_to_num(own, nan=np.nanmedian(own)))


def _recoloured(cues: EdgeDistances, groups: Array, strays: Array) -> Array:
    """Where one shape comes in several colours, which edges seem to show yet another."""
    both = cues.shape, cues.colour
    shape, colour = (np.nan_to_num(_to_own(cue, groups)) for cue in both)
    members = np.eye(groups.max() + 1)[groups] / np.bincount(groups)
    shapes_apart, colours_apart = (members.T @ cue @ members for cue in both)
    np.fill_diagonal(shapes_apart, np.inf)
    closest = colours_apart[shapes_apart < _SAME_SHAPE * np.median(shape)].min(initial=np.inf)
    expected = np.median(colour) * np.maximum(shape / np.median(shape), 1)
    return np.asarray((strays | (colour > _RECOLOURED * expected)) & (colour > closest / 2))
