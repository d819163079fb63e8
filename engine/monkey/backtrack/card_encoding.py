"""The cards as integers, which a search compares faster than labels.

Identical cards form one card class, and each different way in which they can lie is one
orientation of that class. Searching over orientations finds each edge pattern once, however many
layouts show it. The number of layouts is multiplied out afterwards.
"""

import math
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from knobel.engine.monkey.results import Tally
from knobel.models.monkey.board import Motion
from knobel.models.monkey.puzzle import Cell, Edges, Label, Placement, Puzzle

OrientationSet = int  # A bit mask: bit n is set if orientation n is in the set.


class Orientation(NamedTuple):
    card_class: int
    edges: tuple[int, ...]  # The number of the label on each side.
    placement: Placement  # How the first card of the class must lie to show these edges.


class CardEncoding:
    """Numbers the labels, card classes and orientations of the cards that are not `excluded`.

    Checkpoints rely on the numbering of the orientations: by first card, then face, then turns.
    """

    def __init__(self, puzzle: Puzzle, excluded: Container[str]) -> None:
        self._puzzle = puzzle
        self.label_numbers = _number_labels(puzzle)
        self.partners = [self.label_numbers[label.partner] for label in self.label_numbers]
        self.label_supply: Counter[int] = Counter()  # The edges with each label, flipped or not.
        self.placements_per_card = len(puzzle.placements(puzzle.cards[0]))

        self.classes: list[list[int]] = []  # The cards of each, as indexes into `puzzle.cards`.
        self.orientations: list[Orientation] = []
        self.class_orientations: list[range] = []
        self._orientation_numbers: dict[Edges, int] = {}
        self._after_motion: dict[tuple[int, bool], list[int]] = {}
        self._members: dict[OrientationSet, list[int]] = {}
        for index, card in enumerate(puzzle.cards):
            if card.id in excluded:
                continue
            if card.edges not in self._orientation_numbers:
                self._add_class(puzzle.placements(card))
            orientation = self.orientations[self._orientation_numbers[card.edges]]
            self.classes[orientation.card_class].append(index)
            self.label_supply.update(orientation.edges)

    def _add_class(self, placements: list[Placement]) -> None:
        card_class = len(self.classes)
        first = len(self.orientations)
        for placement in placements:
            edges = placement.edges
            if edges not in self._orientation_numbers:
                self._orientation_numbers[edges] = len(self.orientations)
                numbers = tuple([self.label_numbers[label] for label in edges])
                self.orientations.append(Orientation(card_class, numbers, placement))
        self.class_orientations.append(range(first, len(self.orientations)))
        self.classes.append([])

    def orientation_of(self, placement: Placement) -> int:
        return self._orientation_numbers[placement.edges]

    @cached_property
    def showing(self) -> list[dict[int, OrientationSet]]:
        """For each side and label, the orientations that show that label on that side."""
        showing: list[dict[int, OrientationSet]] = [{} for _ in range(self._puzzle.board.edges)]
        for number, orientation in enumerate(self.orientations):
            for by_label, label in zip(showing, orientation.edges, strict=True):
                by_label[label] = by_label.get(label, 0) | (1 << number)
        return showing

    @staticmethod
    def as_set(orientations: Iterable[int]) -> OrientationSet:
        return sum(1 << orientation for orientation in orientations)

    def members(self, orientations: OrientationSet) -> list[int]:
        """The inverse of `as_set`, in ascending order."""
        if orientations not in self._members:
            lowest_first = reversed(f"{orientations:b}")
            members = [number for number, bit in enumerate(lowest_first) if bit == "1"]
            self._members[orientations] = members
        return self._members[orientations]

    def after_motion(self, motion: Motion, cell: Cell) -> list[int]:
        """What each orientation becomes if it lies on `cell` while the board is turned."""
        key = motion.turns(cell), motion.mirrored
        if key not in self._after_motion:
            numbers = self._orientation_numbers
            self._after_motion[key] = [numbers[motion.edges(cell, edges)] for edges in numbers]
        return self._after_motion[key]

    def tally(self, distinct: int, edge_patterns: int) -> Tally:
        """The counts for `distinct` solutions, which with their copies are `edge_patterns`."""
        return Tally(edge_patterns * self._layouts_per_pattern, distinct)

    @cached_property
    def _layouts_per_pattern(self) -> int:
        """Identical cards can be swapped, and a symmetric card looks the same in several turns."""
        layouts = 1
        for cards, orientations in zip(self.classes, self.class_orientations, strict=True):
            equal_turns = self.placements_per_card // len(orientations)
            layouts *= math.factorial(len(cards)) * equal_turns ** len(cards)
        return layouts

    def decode(self, orientations: Mapping[Cell, int]) -> dict[Cell, Placement]:
        """Real cards that show these orientations. Identical cards are used in their order."""
        unused = [iter(cards) for cards in self.classes]
        placements = {}
        for cell, orientation in sorted(orientations.items()):
            card = next(unused[self.orientations[orientation].card_class])
            placements[cell] = self._placements[card, orientation]
        return placements

    @cached_property
    def _placements(self) -> dict[tuple[int, int], Placement]:
        """For each card and orientation, the first placement that shows it."""
        placements: dict[tuple[int, int], Placement] = {}
        for cards in self.classes:
            for card in cards:
                for placement in self._puzzle.placements(self._puzzle.cards[card]):
                    placements.setdefault((card, self.orientation_of(placement)), placement)
        return placements


def _number_labels(puzzle: Puzzle) -> dict[Label, int]:
    """A number for each label on the cards or the frame, and for its partner."""
    numbers: dict[Label, int] = {}
    for label in [*puzzle.labels, *puzzle.outer_labels.values()]:
        numbers.setdefault(label, len(numbers))
        numbers.setdefault(label.partner, len(numbers))
    return numbers
