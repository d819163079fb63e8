"""The reasons to check a reading, and the edges to check first.

A group is a cluster of edges that show the same half. `probabilities` has a row for each edge, a
column for each group, and a last column for "in no group".
"""

from collections.abc import Iterator

import numpy as np

from knobel.engine.vision.card_selection import CardSelection
from knobel.engine.vision.clustering import USUAL_GROUPS, Clustering
from knobel.engine.vision.corrections import photo_edge
from knobel.engine.vision.geometry import Array
from knobel.engine.vision.group_distances import margins, membership
from knobel.engine.vision.labelling import Labelling
from knobel.engine.vision.results import DoubtKind, PhotoDoubt, PhotoEdge
from knobel.models.monkey.puzzle import Label
from knobel.models.words import listed, plural

_MIN_EDGE_MARGIN = 1.3  # An edge's distance to the nearest other group, over that to its own.
_MIN_PAIRING_MARGIN = 1.15  # The cost of the second best pairing of groups, over that of the best.
_MIN_ERROR_PROBABILITY = 0.05  # An edge that is more likely to be wrong is worth checking.
_MIN_UNSURE = 3  # How many edges the user is asked to check.
_MAX_UNSURE = 6
_LIKELY_LABELS = 3

UNSOLVED = PhotoDoubt(
    DoubtKind.UNSOLVED, "No solution was found for the cards as read, so an edge may be misread."
)


def card_doubts(selection: CardSelection) -> Iterator[PhotoDoubt]:
    if selection.left_out:
        read = len(selection.quads)
        found = read + selection.left_out
        text = (
            f"There seem to be {found} cards, and {read} were read. "
            "Take away what does not belong, or give the right --size."
        )
        yield PhotoDoubt(DoubtKind.EXTRA_CARD, text, found=found, read=read)
    if selection.unclear:
        ids = [str(index + 1) for index in selection.unclear]
        cards = listed(f"card {card}" for card in ids)
        text = f"The outline of {cards} is unclear, or runs off the photo."
        yield PhotoDoubt(DoubtKind.OUTLINE, text, cards=ids)


def label_doubts(
    clustering: Clustering, labelling: Labelling, pictures: int | None
) -> Iterator[PhotoDoubt]:
    if _is_picture_count_unclear(clustering, labelling, pictures):
        seen = len(labelling.pairing.pairs)
        text = (
            f"The edges were sorted into {plural(seen, 'picture')}, and that is not certain. "
            "If there are more or fewer, give their number with --pictures."
        )
        yield PhotoDoubt(DoubtKind.PICTURES, text, pictures=seen)
    if (_is_ambiguous(labelling) | labelling.disputed).any():
        yield PhotoDoubt(DoubtKind.EDGES, "Some edges could also show another picture.")
    names = [
        labelling.labels[group].name
        for group in labelling.unpaired_groups
        if (group, group) not in labelling.fixed_pairs
    ]
    if names:
        text = f"No other half was found for {listed(names)}."
        yield PhotoDoubt(DoubtKind.LONE_HALF, text, labels=names)
    if labelling.pairing.margin < _MIN_PAIRING_MARGIN:
        yield PhotoDoubt(DoubtKind.PAIRING, "The halves could also be paired in another way.")


def unsure_edges(
    clustering: Clustering, labelling: Labelling, probabilities: Array, *, solved: bool
) -> tuple[PhotoEdge, ...]:
    """The edges of a doubtful reading that are most likely to be wrong, the worst first."""
    # Summing the other groups keeps tiny probabilities, which subtracting from 1 would round off.
    is_own = np.pad(membership(labelling.groups), ((0, 0), (0, 1)))
    error_probability = np.where(is_own, 0, probabilities).sum(axis=1)
    is_suspect = error_probability > _MIN_ERROR_PROBABILITY
    is_suspect |= _is_ambiguous(labelling) | clustering.outliers | labelling.disputed
    is_suspect &= ~labelling.confirmed

    # lexsort sorts by its last key first: edges that the user saw not to fit, then other suspects.
    ranking = np.lexsort((-error_probability, ~is_suspect, ~labelling.disputed))
    ranking = ranking[~labelling.confirmed[ranking]]
    # The list may run empty only once the user's checks have led to a solution.
    at_least = 0 if solved and labelling.confirmed.any() else _MIN_UNSURE
    count = np.clip(is_suspect.sum(), at_least, _MAX_UNSURE)
    return tuple(photo_edge(edge) for edge in ranking[:count])


def likely_labels(labelling: Labelling, probabilities: Array) -> dict[PhotoEdge, tuple[Label, ...]]:
    """The likeliest labels of each edge, which always include the one that it was read as."""
    distances = np.nan_to_num(labelling.distances_to_groups())
    likely = {}
    for edge, own in enumerate(labelling.groups):
        # Distance breaks the ties of a confirmed edge, whose other groups all have probability 0.
        ranking = np.lexsort((distances[edge], -probabilities[edge, :-1]))
        groups = ranking[:_LIKELY_LABELS].tolist()
        if own not in groups:
            groups[-1] = own
        likely[photo_edge(edge)] = tuple(labelling.labels[group] for group in groups)
    return likely


def _is_ambiguous(labelling: Labelling) -> Array:
    """Whether each unconfirmed edge is nearly as close to another group as to its own."""
    is_close = margins(labelling.distances, labelling.groups) < _MIN_EDGE_MARGIN
    return np.asarray(is_close & ~labelling.confirmed)


def _is_picture_count_unclear(
    clustering: Clustering, labelling: Labelling, pictures: int | None
) -> bool:
    if labelling.confirmed.all():
        return False
    if not clustering.is_clear or (clustering.outliers & ~labelling.confirmed).any():
        return True
    group_count = len(labelling.labels)
    if group_count > USUAL_GROUPS and _pairs_one_edge_with_many(labelling):
        return True
    if pictures:
        # A half without a partner may or may not have been counted as a picture.
        at_most = len(labelling.pairing.pairs)
        return not at_most - len(labelling.unpaired_groups) <= pictures <= at_most
    return group_count < USUAL_GROUPS


def _pairs_one_edge_with_many(labelling: Labelling) -> bool:
    """Both halves of a rare picture are rare, so such a pair suggests a group too many."""
    is_single = np.bincount(labelling.groups) == 1
    guessed = set(labelling.pairing.pairs) - set(labelling.fixed_pairs)
    return any(is_single[first] != is_single[second] for first, second in guessed)
