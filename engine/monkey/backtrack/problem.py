"""A puzzle as a constraint problem: the empty cells are the variables, orientations the values.

Clues, and the cards that a hint starts from, are fixed and take no part in the search. Like a
border or a frame, they require labels of the cells beside them. These unary constraints reduce each
cell's domain before the search begins. The seams between empty cells are the binary constraints.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from knobel.engine.monkey.backtrack.card_encoding import CardEncoding
from knobel.models.monkey.layout import Layout, broken_clues, mismatches
from knobel.models.monkey.puzzle import AnySide, Cell, Label, Puzzle

RequiredLabels = tuple[int | None, ...]  # For each side of a cell, the label that it must show.
Domain = tuple[int, ...]  # The orientations that a cell may hold.


class Seam(NamedTuple):
    """A seam as seen from one of its two cells."""

    side: int
    neighbour: Cell
    neighbour_side: int


class SearchProblem:
    """Without `pruning`, there is no symmetry breaking, and labels are not counted."""

    def __init__(
        self, puzzle: Puzzle, partial_layout: Layout | None = None, *, pruning: bool = True
    ) -> None:
        self.puzzle = puzzle
        placed = partial_layout.placed if partial_layout else {}
        self.fixed = dict(puzzle.clues) | placed
        fixed_ids = {placement.card.id for placement in self.fixed.values()}
        self.cards = CardEncoding(puzzle, excluded=fixed_ids)
        self.cells = self.only_empty(puzzle.cells)
        self.border = self.cards.label_numbers[puzzle.border] if puzzle.border else None
        # The turns and mirrors that map each solution to a copy, without the identity.
        self.symmetries = puzzle.symmetries[1:] if pruning and not placed else ()
        self.is_contradictory = self._fixed_cards_break_a_rule(partial_layout)

        self.seams = {cell: self._seams_to_empty_cells(cell) for cell in self.cells}
        self.required_labels = {cell: self._required_labels(cell) for cell in self.cells}
        # For each required label, how many of its edges are left over for other sides.
        self.surplus = self._surplus() if pruning else {}
        self._domains: dict[RequiredLabels, Domain] = {}

    def only_empty(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(cell for cell in cells if cell not in self.fixed)

    def domain(self, cell: Cell) -> Domain:
        """The orientations with the required labels, and with none that other cells use up."""
        required = self.required_labels[cell]
        if required not in self._domains:
            used_up = {label for label, surplus in self.surplus.items() if surplus <= 0}
            edges = [orientation.edges for orientation in self.cards.orientations]
            domain = list(range(len(edges)))
            for side, label in enumerate(required):
                if label is not None:
                    domain = [value for value in domain if edges[value][side] == label]
                elif used_up:
                    domain = [value for value in domain if edges[value][side] not in used_up]
            self._domains[required] = tuple(domain)
        return self._domains[required]

    def layout(self, orientations: Mapping[Cell, int]) -> Layout:
        """The layout with the fixed cards, and these orientations in the other cells."""
        return Layout.of(self.puzzle, self.fixed | self.cards.decode(orientations))

    def _fixed_cards_break_a_rule(self, partial_layout: Layout | None) -> bool:
        if not self.fixed:
            return False
        if partial_layout and broken_clues(self.puzzle, partial_layout):
            return True
        return any(mismatches(self.puzzle, Layout.of(self.puzzle, self.fixed)))

    def _seams_to_empty_cells(self, cell: Cell) -> list[Seam]:
        board = self.puzzle.board
        seams = []
        for side in board.sides(cell):
            across = board.across(cell, side)
            if across and across[0] not in self.fixed:
                seams.append(Seam(side, *across))
        return seams

    def _required_labels(self, cell: Cell) -> RequiredLabels:
        labels = [self._required_label(cell, side) for side in self.puzzle.board.sides(cell)]
        return tuple([self.cards.label_numbers[label] if label else None for label in labels])

    def _required_label(self, cell: Cell, side: AnySide) -> Label | None:
        across = self.puzzle.board.across(cell, side)
        if across is None:
            return self.puzzle.outer_labels.get((cell, side))
        neighbour, neighbour_side = across
        if neighbour in self.fixed:
            return self.fixed[neighbour].edges[neighbour_side].partner
        return None

    def _surplus(self) -> dict[int, int]:
        demand = Counter(label for labels in self.required_labels.values() for label in labels)
        supply = self.cards.label_supply
        return {label: supply[label] - demand[label] for label in demand if label is not None}
