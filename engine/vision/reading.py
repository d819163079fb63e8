"""The pipeline from a photo to a solved puzzle.

Detect the cards, cluster their edges into groups that show the same half, pair the groups into
pictures, apply the user's corrections, solve, and list what is doubtful.

Edge 4n + s is side s of card n, and placement 4n + t is card n after t clockwise turns.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.results import Solver
from knobel.engine.monkey.stream import SolutionStream
from knobel.engine.vision import label_probabilities
from knobel.engine.vision.card_detection import MAX_CARDS, Size, detect_cards
from knobel.engine.vision.card_selection import MIN_CARDS, select_detected_cards, select_given_cards
from knobel.engine.vision.clustering import Clustering, cluster_edges
from knobel.engine.vision.corrections import MAX_CORRECTIONS, apply_correction
from knobel.engine.vision.doubts import (
    UNSOLVED,
    card_doubts,
    label_doubts,
    likely_labels,
    unsure_edges,
)
from knobel.engine.vision.edge_distances import CARD_PIXELS, edge_distances
from knobel.engine.vision.errors import Corners
from knobel.engine.vision.geometry import rectified
from knobel.engine.vision.image_quality import find_glare
from knobel.engine.vision.labelling import MAX_GROUPS, Labelling
from knobel.engine.vision.layout_search import Layouts, likeliest_layouts
from knobel.engine.vision.pairing import SeamFeatures, seam_features
from knobel.engine.vision.parameters import TUNED_PARAMETERS
from knobel.engine.vision.photo import Photo, corners_of, pixels, quad_of
from knobel.engine.vision.results import (
    DoubtKind,
    PhotoCard,
    PhotoCorrection,
    PhotoDoubt,
    PhotoEdge,
    PhotoReading,
)
from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout, Placement
from knobel.models.monkey.puzzle import Card, Label, Puzzle

_MAX_PICTURES = MAX_GROUPS // 2
_SOLVING_SECONDS = 10
_PROGRESS_AFTER_DETECTION = 0.7
_PROGRESS_AFTER_CLUSTERING = 0.95


class _LocatedCards(NamedTuple):
    corners: list[Corners]
    size: Size
    doubts: list[PhotoDoubt]


class _EdgeAnalysis(NamedTuple):
    """The clusters and features of the edges, with the corners and picture count that gave them."""

    corners: list[Corners]
    pictures: int | None
    clustering: Clustering
    seams: SeamFeatures  # For any two edges, how well their colours would continue if they met.


# Kept for as long as the photo lives, so that a correction does not compare the edges again.
_latest_analysis: WeakKeyDictionary[Photo, _EdgeAnalysis] = WeakKeyDictionary()


def read(
    source: Photo | PhotoReading,
    size: Size | None,
    pictures: int | None,
    corners: Sequence[Corners] | None,
    corrections: Sequence[PhotoCorrection],
    deadline: Deadline,
    report: Callable[[float], None],
) -> PhotoReading:
    """Read a photo, or read the cards of an earlier reading again with more corrections.

    `size`, `pictures` (their number) and `corners` are inferred where they are None. `report`
    receives the progress, from 0 to 1.
    """
    report(0)
    if isinstance(source, PhotoReading):
        if size or pictures or corners is not None:
            raise InputError("to change the size, pictures or corners, read `reading.photo` again.")
        photo, pictures = source.photo, source.given_pictures
        corrections = (*source.corrections, *corrections)
    else:
        photo = source
    _check_limits(size, pictures, corners, corrections)
    if isinstance(source, PhotoReading):
        located = _cards_of(source)
    else:
        located = _locate_cards(photo, size, corners, deadline)
    report(_PROGRESS_AFTER_DETECTION)
    reading = _read_cards(photo, located, pictures, corrections, deadline, report)
    report(1)
    return reading


def _check_limits(
    size: Size | None,
    pictures: int | None,
    corners: Sequence[Corners] | None,
    corrections: Sequence[PhotoCorrection],
) -> None:
    cards = math.prod(size) if size else len(corners or ())
    if cards > MAX_CARDS:
        raise InputError(f"{cards} cards are past a photo's limit of {MAX_CARDS}; type them in.")
    if size and cards < MIN_CARDS:
        raise InputError(f"a photo needs at least {MIN_CARDS} cards to compare; type these in.")
    if pictures is not None and not 1 <= pictures <= _MAX_PICTURES:
        raise InputError(f"cannot tell {pictures} pictures apart; give 1 to {_MAX_PICTURES}.")
    if len(corrections) > MAX_CORRECTIONS:
        raise InputError(f"a reading takes at most {MAX_CORRECTIONS} corrections; start again.")


def _locate_cards(
    photo: Photo, size: Size | None, corners: Sequence[Corners] | None, deadline: Deadline
) -> _LocatedCards:
    if corners is None:
        found = detect_cards(pixels(photo), size, deadline)
        selection = select_detected_cards(photo, found, size)
    else:
        quads = np.array([quad_of(photo, card) for card in corners])
        selection = select_given_cards(photo, quads, size)
    outlines = [corners_of(photo, quad) for quad in selection.quads]
    return _LocatedCards(outlines, selection.size, list(card_doubts(selection)))


def _cards_of(reading: PhotoReading) -> _LocatedCards:
    about_cards = (DoubtKind.EXTRA_CARD, DoubtKind.OUTLINE)
    return _LocatedCards(
        [card.corners for card in reading.cards],
        (reading.puzzle.rows, reading.puzzle.cols),
        [doubt for doubt in reading.doubts if doubt.kind in about_cards],
    )


def _read_cards(
    photo: Photo,
    located: _LocatedCards,
    pictures: int | None,
    corrections: Sequence[PhotoCorrection],
    deadline: Deadline,
    report: Callable[[float], None],
) -> PhotoReading:
    analysis = _analyse_edges(photo, located.corners, pictures)
    clustering = analysis.clustering
    # This pairs the groups into pictures. A group may stay without a partner, at `lone_half_cost`.
    labelling = Labelling(
        clustering.distances, clustering.groups, analysis.seams, TUNED_PARAMETERS.lone_half_cost
    )
    for correction in corrections:
        deadline.check()
        apply_correction(labelling, correction)
    report(_PROGRESS_AFTER_CLUSTERING)

    cards = _photo_cards(located.corners, labelling.edge_labels)
    puzzle = Puzzle(*located.size, tuple(Card(card.id, card.edges) for card in cards))
    solution = _solve(puzzle, deadline)
    doubts = [*located.doubts, *label_doubts(clustering, labelling, pictures)]
    if not solution:
        doubts.append(UNSOLVED)

    # For each edge (row), the probability that it belongs to each group (column).
    probabilities = label_probabilities.from_photo(labelling)
    unsure: tuple[PhotoEdge, ...] = ()
    if doubts:
        # Real cards have a solution, so labels that allow a layout become more probable. That
        # ranks the edges to check. `fit` is the probability, for any two edges, that they fit.
        fit = label_probabilities.fit_probability(probabilities, labelling)
        layouts = likeliest_layouts(fit, *located.size, deadline)
        probabilities = label_probabilities.given_layouts(probabilities, labelling, layouts)
        solution = _likeliest_solution(puzzle, layouts) or solution
        unsure = unsure_edges(clustering, labelling, probabilities, solved=solution is not None)
    return PhotoReading(
        photo,
        cards,
        puzzle,
        solution,
        tuple(doubts),
        unsure,
        likely_labels=likely_labels(labelling, probabilities),
        corrections=tuple(corrections),
        given_pictures=pictures,
    )


def _analyse_edges(photo: Photo, corners: list[Corners], pictures: int | None) -> _EdgeAnalysis:
    latest = _latest_analysis.get(photo)
    if latest and latest.corners == corners and latest.pictures == pictures:
        return latest
    # Cutting along the rounded corners, which the caller gets, lets a second reading start from
    # exactly the same groups. The corrections rely on that.
    image = pixels(photo)
    faces = [rectified(image, quad_of(photo, card), CARD_PIXELS) for card in corners]
    distances = edge_distances(faces, TUNED_PARAMETERS.max_shift)
    clustering = cluster_edges(distances, find_glare(faces), pictures, TUNED_PARAMETERS)
    analysis = _EdgeAnalysis(corners, pictures, clustering, seam_features(faces))
    _latest_analysis[photo] = analysis
    return analysis


def _photo_cards(corners: Sequence[Corners], labels: Sequence[Label]) -> tuple[PhotoCard, ...]:
    return tuple(
        PhotoCard(str(index + 1), tuple(labels[4 * index : 4 * index + 4]), outline)
        for index, outline in enumerate(corners)
    )


def _solve(puzzle: Puzzle, deadline: Deadline) -> Layout | None:
    with SolutionStream(puzzle, Solver.BACKTRACK, deadline.within(_SOLVING_SECONDS)) as solutions:
        solution = next(solutions, None)
    if not solution:
        deadline.check()
    return solution


def _likeliest_solution(puzzle: Puzzle, layouts: Layouts) -> Layout | None:
    """The likeliest of these layouts that solves the cards as read, if any does.

    A doubtful edge lowers a layout's probability only if it lies at a seam. So this solution tends
    to have such edges on the board's outer sides, where a misreading does no harm.
    """
    labels = [label for card in puzzle.cards for label in card.edges]
    fits = np.array([[first.fits(second) for second in labels] for first in labels])
    # The two edges that meet, each indexed by layout and seam.
    first_edges, second_edges = layouts.seams[..., 0], layouts.seams[..., 1]
    is_solution = fits[first_edges, second_edges].all(axis=1)
    if not is_solution.any():
        return None
    likeliest = is_solution.argmax()  # The layouts are sorted, and this finds the first True.
    placements = layouts.placements[likeliest].tolist()
    placed = {
        cell: Placement(puzzle.cards[placement // 4], placement % 4)
        for cell, placement in zip(layouts.cells, placements, strict=True)
    }
    return Layout.of(puzzle, placed)
