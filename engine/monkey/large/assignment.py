"""Filling the board so that the rim and the clues are kept, whatever becomes of the seams."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, Label, Placement, Puzzle

_KEPT, _MOVED = 1, 2  # What a card costs on a cell. One that may not lie there has no entry.


class Assignment:
    """A matching between the cells and the cards that suit their outer sides."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._clues = puzzle, dict(puzzle.clues)
        self._cells = [cell for cell in puzzle.cells if cell not in self._clues]
        self._demands = {
            cell: tuple(puzzle.outer_labels.get((cell, side)) for side in puzzle.board.sides(cell))
            for cell in puzzle.cells
        }
        suiting = {
            demands: [bool(self._ways(card, demands)) for card in puzzle.free_cards]
            for demands in set(self._demands.values())
        }
        self._costs = _MOVED * np.array([suiting[self._demands[cell]] for cell in self._cells])

    def filled(self, wishes: Mapping[Cell, Placement]) -> Layout | None:
        """A full layout with as many of these cards in their cells as can be; None if none is."""
        if not all(_suits(one, self._demands[cell]) for cell, one in self._clues.items()):
            return None
        placed, cards = dict(self._clues), self._puzzle.free_cards
        if cards:
            try:
                rows, columns = min_weight_full_bipartite_matching(self._weights(wishes))
            except ValueError:  # There is no full matching.
                return None
            for row, column in zip(rows, columns, strict=True):
                cell = self._cells[row]
                ways = self._ways(cards[column], self._demands[cell])
                placed[cell] = wishes[cell] if wishes.get(cell) in ways else ways[0]
        return Layout.of(self._puzzle, placed)

    def _weights(self, wishes: Mapping[Cell, Placement]) -> "csr_array[np.int64]":
        costs = self._costs.copy()
        columns = {card.id: column for column, card in enumerate(self._puzzle.free_cards)}
        for row, cell in enumerate(self._cells):
            wish = wishes.get(cell)
            if wish and wish.card.id in columns and _suits(wish, self._demands[cell]):
                costs[row, columns[wish.card.id]] = _KEPT
        return csr_array(costs)

    def _ways(self, card: Card, demands: tuple[Label | None, ...]) -> list[Placement]:
        return [one for one in self._puzzle.placements(card) if _suits(one, demands)]


def _suits(placement: Placement, demands: tuple[Label | None, ...]) -> bool:
    return all(want in (None, edge) for want, edge in zip(demands, placement.edges, strict=True))
