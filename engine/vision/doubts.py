"""The reasons to check a reading, and the edges to check first."""

from collections.abc import Iterator

import numpy as np

from knobel.engine.vision.card_selection import CardSelection
from knobel.engine.vision.clustering import CLEAR_GAP, USUAL_GROUPS, Grouping
from knobel.engine.vision.pairing import Pairing
from knobel.engine.vision.results import DoubtKind, PhotoDoubt, PhotoEdge
from knobel.models.monkey.puzzle import Side
from knobel.models.words import listed, plural

_SURE_EDGE = 1.3
_SURE_PAIRING = 1.15
_FEWEST_UNSURE, _MOST_UNSURE = 3, 8

UNSOLVED = PhotoDoubt(
    DoubtKind.UNSOLVED, "No solution was found for the cards as read, so an edge may be misread."
)


def doubts_about(
    selection: CardSelection, grouping: Grouping, pairing: Pairing, pictures: int | None
) -> Iterator[PhotoDoubt]:
    if selection.left_out:
        read = len(selection.quads)
        found = read + selection.left_out
        yield PhotoDoubt(
            DoubtKind.EXTRA_CARD,
            f"There seem to be {found} cards, and {read} "
            "were read. Take away what does not belong, or give the right --size.",
            found=found,
            read=read,
        )
    if selection.unclear:
        cards = listed(f"card {index + 1}" for index in selection.unclear)
        yield PhotoDoubt(
            DoubtKind.OUTLINE,
            f"The outline of {cards} is unclear, or runs off the photo.",
            cards=[str(index + 1) for index in selection.unclear],
        )
    groups = grouping.groups.max() + 1
    seen = (groups + 1) // 2
    unexpected = seen != pictures if pictures else groups < USUAL_GROUPS
    is_vague = grouping.gap < CLEAR_GAP or grouping.odd.any()
    if is_vague or unexpected or (groups > USUAL_GROUPS and _joins_a_lone_edge(grouping, pairing)):
        yield PhotoDoubt(
            DoubtKind.PICTURES,
            f"The edges were sorted into {plural(seen, 'picture')}, and that is not certain. "
            "If there are more or fewer, give their number with --pictures.",
            pictures=int(seen),
        )
    if grouping.margins.min() < _SURE_EDGE:
        yield PhotoDoubt(DoubtKind.EDGES, "Some edges could also show another picture.")
    if groups % 2:
        yield PhotoDoubt(DoubtKind.LONE_HALF, "One half seems to have no other half.")
    if pairing.margin < _SURE_PAIRING:
        yield PhotoDoubt(DoubtKind.PAIRING, "The halves could also be paired in another way.")


def _joins_a_lone_edge(grouping: Grouping, pairing: Pairing) -> bool:
    """Whether an edge without a twin is paired with many. A rare picture has two rare halves."""
    is_lone = np.bincount(grouping.groups) == 1
    return any(is_lone[first] != is_lone[second] for first, second in pairing.pairs)


def least_certain(grouping: Grouping) -> tuple[PhotoEdge, ...]:
    margins = np.where(grouping.odd, 1, grouping.margins)
    count = np.clip((margins < _SURE_EDGE).sum(), _FEWEST_UNSURE, _MOST_UNSURE)
    edges = np.argsort(margins, kind="stable")[:count].tolist()
    return tuple(PhotoEdge(str(edge // 4 + 1), Side(edge % 4)) for edge in edges)
