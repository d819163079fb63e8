"""Checking a user's corrections, and applying them to a reading's labels.

A group is the set of edges that were read as one label. Edge 4n + s is side s of card n.
"""

from knobel.engine.vision.labelling import Labelling
from knobel.engine.vision.results import PhotoCorrection, PhotoEdge
from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import Side
from knobel.models.words import listed, quoted

MAX_CORRECTIONS = 200

_EdgeOrLabel = PhotoEdge | str | None


def apply_correction(labelling: Labelling, correction: PhotoCorrection) -> None:
    action, subject, target = correction
    match action:
        case "assign":
            _assign(labelling, _edge_number(labelling, subject), target)
        case "merge":
            labelling.merge(_group(labelling, subject), into=_group(labelling, target))
        case "split" if isinstance(subject, str):
            labelling.split(_group(labelling, subject))
        case "split":
            labelling.separate(_edge_number(labelling, subject))
        case "pair":
            _pair(labelling, _group(labelling, subject), _group(labelling, target))
        case "no-partner" if isinstance(subject, str):
            group = _group(labelling, subject)
            labelling.pair(group, group)
        case "no-partner":
            group = labelling.separate(_edge_number(labelling, subject))
            labelling.pair(group, group)
        case "mismatch":
            _mismatch(labelling, _edge_number(labelling, subject), _edge_number(labelling, target))
        case _:
            raise InputError(
                f"there is no correction {quoted(str(action))}; "
                "use assign, merge, split, pair, no-partner or mismatch."
            )
    labelling.relabel()


def photo_edge(number: int) -> PhotoEdge:
    card, side = divmod(int(number), 4)
    return PhotoEdge(str(card + 1), Side(side))


def _assign(labelling: Labelling, edge: int, target: _EdgeOrLabel) -> None:
    for group in labelling.unpaired_groups:
        if labelling.labels[group].partner.name == target:
            # The target is a half that no edge was read as, so it needs a new group.
            new_group = labelling.separate(edge)
            if new_group != group:
                labelling.pair(group, new_group)
            return
    group = _group(labelling, target)
    if not isinstance(target, str):
        # The user has said that two edges are alike, so regrouping must not part them.
        labelling.confirmed[_edge_number(labelling, target)] = True
    labelling.assign(edge, group)


def _pair(labelling: Labelling, first: int, second: int) -> None:
    if first == second:
        raise InputError("a half cannot be paired with itself; name two different halves.")
    labelling.pair(first, second)


def _mismatch(labelling: Labelling, first: int, second: int) -> None:
    if first == second:
        raise InputError("a seam has two edges; name two different ones.")
    labelling.add_mismatch(first, second)


def _group(labelling: Labelling, edge_or_label: _EdgeOrLabel) -> int:
    if not isinstance(edge_or_label, str):
        return int(labelling.groups[_edge_number(labelling, edge_or_label)])
    groups = {label.name: group for group, label in labelling.labels.items()}
    if edge_or_label not in groups:
        raise InputError(
            f"no edge was read as {quoted(edge_or_label)}; the labels are {listed(sorted(groups))}."
        )
    return groups[edge_or_label]


def _edge_number(labelling: Labelling, edge: _EdgeOrLabel) -> int:
    edges = [photo_edge(number) for number in range(len(labelling.groups))]
    if edge not in edges:
        raise InputError(
            f"{edge!r} is not an edge on this photo; "
            f'give a PhotoEdge with a card from "1" to "{edges[-1].card}" and a side.'
        )
    return edges.index(edge)
