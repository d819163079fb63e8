"""From a photo to a puzzle: find, compare, group, pair, solve and doubt."""

import math
from collections.abc import Callable, Sequence
from string import ascii_lowercase

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.results import Solver
from knobel.engine.monkey.stream import SolutionStream
from knobel.engine.vision import doubts as doubting
from knobel.engine.vision.card_detection import MAX_CARDS, detect_cards
from knobel.engine.vision.card_selection import (
    CardSelection,
    Size,
    select_detected_cards,
    select_given_cards,
)
from knobel.engine.vision.clustering import group_edges
from knobel.engine.vision.edge_distances import CARD_PIXELS, edge_distances
from knobel.engine.vision.geometry import rectified
from knobel.engine.vision.image_quality import find_glare
from knobel.engine.vision.pairing import Pairs, pair_groups
from knobel.engine.vision.photo import Photo, corners_of, pixels, quad_of
from knobel.engine.vision.results import Corners, PhotoCard, PhotoReading
from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Label, Puzzle

_FEWEST_CARDS = 4
_MOST_PICTURES = 10
_SOLVING_SECONDS = 10
_FOUND, _COMPARED = 0.7, 0.95  # The share of the work that is done by then.


def read(
    photo: Photo,
    size: Size | None,
    pictures: int | None,
    corners: Sequence[Corners] | None,
    deadline: Deadline,
    report: Callable[[float], None],
) -> PhotoReading:
    report(0)
    _check_options(math.prod(size) if size else len(corners or ()), pictures)
    selection = _locate(photo, size, corners, deadline)
    report(_FOUND)
    image = pixels(photo)
    faces = [rectified(image, quad, CARD_PIXELS) for quad in selection.quads]
    grouping = group_edges(edge_distances(faces), find_glare(faces), pictures)
    pairing = pair_groups(faces, grouping.groups)
    report(_COMPARED)

    labels = _labels(grouping.groups.tolist(), pairing.pairs)
    cards = tuple(
        PhotoCard(str(n + 1), tuple(labels[4 * n : 4 * n + 4]), corners_of(photo, quad))
        for n, quad in enumerate(selection.quads)
    )
    puzzle = Puzzle(*selection.size, tuple(Card(card.id, card.edges) for card in cards))
    solution = _solve(puzzle, deadline)
    doubts = list(doubting.doubts_about(selection, grouping, pairing, pictures))
    if not solution:
        doubts.append(doubting.UNSOLVED)
    unsure = doubting.least_certain(grouping) if doubts else ()
    report(1)
    return PhotoReading(photo, cards, puzzle, solution, tuple(doubts), unsure)


def _check_options(cards: int, pictures: int | None) -> None:
    if cards > MAX_CARDS:
        raise InputError(f"{cards} cards are past a photo's limit of {MAX_CARDS}; type them in.")
    if pictures is not None and not 1 <= pictures <= _MOST_PICTURES:
        raise InputError(f"cannot tell {pictures} pictures apart; give 1 to {_MOST_PICTURES}.")


def _locate(
    photo: Photo, size: Size | None, corners: Sequence[Corners] | None, deadline: Deadline
) -> CardSelection:
    if size and math.prod(size) < _FEWEST_CARDS:
        raise InputError(f"a photo needs {_FEWEST_CARDS} cards to compare; type these in.")
    if corners is not None:
        return select_given_cards(photo, np.array([quad_of(photo, card) for card in corners]), size)
    found = detect_cards(pixels(photo), math.prod(size) if size else None, deadline)
    return select_detected_cards(photo, found, size)


def _labels(groups: list[int], pairs: Pairs) -> list[Label]:
    """Pictures are lettered as they first occur, and the half that comes first is `+`."""
    mates = dict(pairs) | {second: first for first, second in pairs}
    letters = iter(ascii_lowercase)
    labels: dict[int, Label] = {}
    for group in groups:
        if group not in labels:
            letter = next(letters)
            labels[group] = Label(f"{letter}+", f"{letter}-")
            if group in mates:
                labels[mates[group]] = labels[group].partner
    return [labels[group] for group in groups]


def _solve(puzzle: Puzzle, deadline: Deadline) -> Layout | None:
    with SolutionStream(puzzle, Solver.BACKTRACK, deadline.within(_SOLVING_SECONDS)) as solutions:
        solution = next(solutions, None)
    if not solution:
        deadline.check()
    return solution
