"""Complete a layout so that it keeps the border, the frame and the clues. Seams are ignored.

This is an assignment problem: a minimum-weight bipartite matching between the cells and the cards
that suit their outer sides.
"""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, Label, Placement, Puzzle

# The weights of a card in a cell. Zero means that it may not lie there.
_PREFERRED_COST = 1
_OTHER_COST = 2

# For each side of a cell, the label that the border or frame requires there, or None.
_RequiredLabels = tuple[Label | None, ...]


class Assignment:
    """Completes any number of layouts of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._clues = dict(puzzle.clues)
        self._free_cells = [cell for cell in puzzle.cells if cell not in self._clues]
        self._required = {
            cell: tuple(puzzle.outer_labels.get((cell, side)) for side in puzzle.board.sides(cell))
            for cell in puzzle.cells
        }
        card_suits = {
            required: [bool(self._suitable(card, required)) for card in puzzle.free_cards]
            for required in set(self._required.values())
        }
        is_allowed = np.array([card_suits[self._required[cell]] for cell in self._free_cells])
        self._costs = _OTHER_COST * is_allowed  # [cell, card]

    def complete(self, preferred: Mapping[Cell, Placement]) -> Layout | None:
        """A full layout that leaves as many of the `preferred` cards in their cells as possible.

        None if no layout keeps the border or frame, and the clues.
        """
        if not all(_suits(clue, self._required[cell]) for cell, clue in self._clues.items()):
            return None
        placed = dict(self._clues)
        cards = self._puzzle.free_cards
        if cards:
            try:
                rows, columns = min_weight_full_bipartite_matching(self._weights(preferred))
            except ValueError:  # There is no full matching.
                return None
            for row, column in zip(rows, columns, strict=True):
                cell = self._free_cells[row]
                suitable = self._suitable(cards[column], self._required[cell])
                placed[cell] = preferred[cell] if preferred.get(cell) in suitable else suitable[0]
        return Layout.of(self._puzzle, placed)

    def _weights(self, preferred: Mapping[Cell, Placement]) -> "csr_array[np.int64]":
        costs = self._costs.copy()
        columns = {card.id: column for column, card in enumerate(self._puzzle.free_cards)}
        for row, cell in enumerate(self._free_cells):
            placement = preferred.get(cell)
            if not placement or placement.card.id not in columns:
                continue
            if _suits(placement, self._required[cell]):
                costs[row, columns[placement.card.id]] = _PREFERRED_COST
        return csr_array(costs)

    def _suitable(self, card: Card, required: _RequiredLabels) -> list[Placement]:
        return [one for one in self._puzzle.placements(card) if _suits(one, required)]


def _suits(placement: Placement, required: _RequiredLabels) -> bool:
    sides = zip(required, placement.edges, strict=True)
    return all(label is None or label == shown for label, shown in sides)
