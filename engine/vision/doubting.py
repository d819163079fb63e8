"""The reasons to check a reading, and the edges to check first."""

from collections.abc import Iterator

import numpy as np

from knobel.engine.vision.choosing import Choice
from knobel.engine.vision.grouping import Grouping
from knobel.engine.vision.pairing import Pairing
from knobel.engine.vision.results import DoubtKind, PhotoDoubt, PhotoEdge
from knobel.models.monkey.puzzle import Side
from knobel.models.words import plural

_SURE_EDGE = 1.3
_SURE_GAP = 1.25
_SURE_PAIRING = 1.2
_FEWEST_UNSURE, _MOST_UNSURE = 3, 8

UNSOLVED = PhotoDoubt(
    DoubtKind.UNSOLVED, "No solution was found for the cards as read, so an edge may be misread."
)


def doubts_about(choice: Choice, grouping: Grouping, pairing: Pairing) -> Iterator[PhotoDoubt]:
    groups = grouping.groups.max() + 1
    if choice.spare:
        yield PhotoDoubt(
            DoubtKind.EXTRA_CARD,
            f"There seem to be {len(choice.quads) + choice.spare} cards, and {len(choice.quads)} "
            "were read. Take away what does not belong, or give --size.",
        )
    if grouping.gap < _SURE_GAP:
        yield PhotoDoubt(
            DoubtKind.PICTURES,
            f"The edges do not fall clearly into {plural((groups + 1) // 2, 'picture')}. "
            "If there are more or fewer, give --pictures.",
        )
    if grouping.margins.min() < _SURE_EDGE:
        yield PhotoDoubt(DoubtKind.EDGES, "Some edges look nearly as much like another picture.")
    if groups % 2:
        yield PhotoDoubt(
            DoubtKind.LONE_HALF,
            "One half has no other half. If that is wrong, give the number of --pictures.",
        )
    if pairing.margin < _SURE_PAIRING:
        yield PhotoDoubt(DoubtKind.PAIRING, "The halves could also be paired in another way.")


def least_certain(grouping: Grouping) -> tuple[PhotoEdge, ...]:
    count = np.clip((grouping.margins < _SURE_EDGE).sum(), _FEWEST_UNSURE, _MOST_UNSURE)
    edges = np.argsort(grouping.margins, kind="stable")[:count].tolist()
    return tuple(PhotoEdge(str(edge // 4 + 1), Side(edge % 4)) for edge in edges)
