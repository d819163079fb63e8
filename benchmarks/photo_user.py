"""A simulated user who corrects the reading of a photo, and makes no mistakes.

The user takes the first unsure edge, and accepts or corrects it. When none is left, the user finds
a misplaced edge unaided. Once all groups are right, the user corrects their pairing. A group is the
set of edges that were read as one label, and a misplaced edge is in a wrong group.
"""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.photo_truth import is_right, labels_as_read, misplaced_edges
from knobel import monkey
from knobel.monkey import PhotoCorrection

_MAX_STEPS = 80


class Effort(NamedTuple):
    corrections: int
    accepted: int  # Suggested edges that were right already.
    finished: bool


def correct_until_right(reading: monkey.PhotoReading, real: Sequence[str]) -> Effort:
    """`real` holds the true label of each edge, card by card."""
    corrections = accepted = 0
    while not is_right(labels_as_read(reading), real):
        if corrections + accepted == _MAX_STEPS:
            return Effort(corrections, accepted, finished=False)
        step = _next_step(reading, real)
        if step.action == "assign" and step.subject == step.target:
            accepted += 1
        else:
            corrections += 1
        reading = monkey.read_photo(reading, corrections=[step])
    return Effort(corrections, accepted, finished=True)


def edges_of(reading: monkey.PhotoReading) -> list[monkey.PhotoEdge]:
    return [monkey.PhotoEdge(card.id, side) for card in reading.cards for side in monkey.Side]


def _next_step(reading: monkey.PhotoReading, real: Sequence[str]) -> PhotoCorrection:
    read = labels_as_read(reading)
    misplaced = misplaced_edges(read, real)
    if not misplaced:
        return _correct_pairing(dict(zip(real, read, strict=True)))
    edges = edges_of(reading)
    index = edges.index(reading.unsure[0]) if reading.unsure else misplaced[0]
    edge, own_group = edges[index], read[index]
    if index not in misplaced:
        return PhotoCorrection("assign", edge, edge)

    well_placed = [other for other in range(len(read)) if other not in misplaced]
    true_group = next((read[other] for other in well_placed if real[other] == real[index]), None)
    if true_group is None:
        return PhotoCorrection("split", edge)
    in_own_group = {real[other] for other in range(len(read)) if read[other] == own_group}
    if in_own_group == {real[index]}:
        return PhotoCorrection("merge", own_group, true_group)
    return PhotoCorrection("assign", edge, true_group)


def _correct_pairing(read_as: dict[str, str]) -> PhotoCorrection:
    """`read_as` maps each true label to the name of its group."""
    for label, group in read_as.items():
        partner_group = read_as.get(_partner(label))
        if partner_group and partner_group != _partner(group):
            return PhotoCorrection("pair", group, partner_group)
    for label, group in read_as.items():
        if _partner(label) not in read_as and _partner(group) in read_as.values():
            return PhotoCorrection("no-partner", group)
    raise ValueError("the pairing is right already")


def _partner(label: str) -> str:
    return label[:-1] + {"+": "-", "-": "+"}[label[-1]]
