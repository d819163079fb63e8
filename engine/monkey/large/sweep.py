"""The kernel's steps for laying a stock of cards on the empty cells, in one order."""

from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from knobel.engine.monkey.large import prospects
from knobel.engine.monkey.large.kernel import States, Step
from knobel.engine.monkey.large.stock import Stock, bits
from knobel.models.monkey.layout import Layout, mismatches
from knobel.models.monkey.puzzle import Cell, CellSide, Placement


class Sweep:
    def __init__(self, stock: Stock, order: Iterable[Cell]) -> None:
        puzzle, board, given = stock.puzzle, stock.puzzle.board, stock.given
        self.stock = stock
        self.order = [cell for cell in order if cell not in given]
        self._empty = set(self.order)
        self._seams = sum({a, b} <= self._empty for (a, _), (b, _) in board.seams)
        self._loose = 0 if puzzle.outer_labels else sum(c in self._empty for c, _ in board.outer)

        self._row = stock.supply.tolist()
        self._row[1::2] = (stock.spare[::2] + stock.tables.zero).tolist()
        self._first_slot = len(self._row)
        self._slots: dict[CellSide, int] = {}  # By the side that will close the seam.
        for cell, placement in given.items():
            for side, label in enumerate(placement.edges):
                if (beyond := board.across(cell, side)) and beyond[0] in self._empty:
                    self._row[self._open_slot(beyond)] = wanted = stock.numbers[label.partner]
                    self._row[wanted + 1] -= 1
        self.steps = [self._step(cell) for cell in self.order]
        self._row.append(len(list(mismatches(puzzle, Layout.of(puzzle, given)))))

    def _open_slot(self, closing_side: CellSide) -> int:
        busy = set(self._slots.values())
        slot = self._slots[closing_side] = next(n for n in count(self._first_slot) if n not in busy)
        self._row += [0] * (slot + 1 - len(self._row))
        return slot

    def _step(self, cell: Cell) -> Step:
        stock, board, ways = self.stock, self.stock.puzzle.board, self.stock.tables.ways
        self._empty.remove(cell)
        beyond = {side: board.across(cell, side) for side in board.sides(cell)}
        closing = [(s, self._slots.pop((cell, s))) for s in beyond if (cell, s) in self._slots]
        opening = [
            (s, self._open_slot(at)) for s, at in beyond.items() if at and at[0] in self._empty
        ]
        loose = [] if stock.puzzle.outer_labels else [side for side, at in beyond.items() if not at]
        self._seams -= len(opening)
        self._loose -= len(loose)

        cards = bits(stock.allowed(cell).reshape(-1, ways).T)
        places = np.flatnonzero(cards).astype("u8")
        way, word = np.divmod(places, cards.shape[1])
        return Step(
            np.column_stack([cards[way, word], word, places]),
            64 * ways * word + way,
            np.array(closing, "u2").reshape(-1, 2),
            np.array(opening, "u2").reshape(-1, 2),
            np.array(loose, "u2"),
            prospects.worth(stock.tables.zero, self._seams, self._loose, len(stock.numbers)),
            prospects.MISMATCH_COST,
        )

    def start(self) -> States:
        """The one state in which only the given cards lie."""
        return States(np.array([self.stock.pile_tops]), np.array([self._row], "u2"))

    def placed(self, options: Sequence[int]) -> dict[Cell, Placement]:
        """The cards on the board after these options, with the given ones."""
        laid = zip(self.order, map(self.stock.placements.__getitem__, options), strict=False)
        return {**self.stock.given, **dict(laid)}
