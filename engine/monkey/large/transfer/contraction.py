"""Build the circuit that sums over all matching boards, by contracting a sparse tensor network.

The circuit is an arithmetic one, whose gates are sums of products. Each card class is a variable,
and a filled board counts as the product of its cards' variables.

A region of the board has a table. For each way to label the region's open sides, it holds the gate
that sums over all matching ways to fill the region. Joining two tables on their common seams gives
the table of both regions. Joining one cell after another is the transfer-matrix method. Here the
board's halves or quarters are built separately, so that one table also serves its turned copies.

To count only the edge patterns that a symmetry leaves unchanged, each orbit of cells is treated as
one cell, and each orbit of sides as one side.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.transfer.circuit import ONE, Circuit, Indices, TooLargeError
from knobel.engine.monkey.large.transfer.contraction_order import (
    Region,
    cells_of,
    contraction_orders,
)
from knobel.models.monkey.board import Motion
from knobel.models.monkey.puzzle import Card, Cell, CellSide, Edges, Placement, Puzzle

T = TypeVar("T")


class _Table(NamedTuple):
    cells: frozenset[Cell]
    sides: tuple[CellSide, ...]  # The open sides, which face cells outside the region.
    labels: Indices  # [entry, open side]
    gates: Indices  # [entry]


_EMPTY = _Table(frozenset(), (), np.zeros((1, 0), np.int64), np.array([ONE]))


class _NothingMatchesError(Exception):
    """A table has no entries, so the polynomial is zero."""


def smallest_circuit(
    puzzle: Puzzle,
    classes: Sequence[list[Card]],
    symmetry: Motion,
    max_terms: int,
    deadline: Deadline,
) -> Circuit | None:
    """Try each order of contraction, and return the circuit with the fewest terms.

    Returns None if no board matches. Raises TooLargeError if all orders pass `max_terms`.
    """
    best = None
    for order in contraction_orders(puzzle.board):
        circuit = Circuit(len(classes), best.terms - 1 if best else max_terms)
        try:
            _CircuitBuilder(puzzle, classes, symmetry, circuit, deadline).build(order)
        except TooLargeError:
            continue
        except _NothingMatchesError:
            return None
        best = circuit
    if best is None:
        raise TooLargeError
    return best


def orbit(start: T, step: Callable[[T], T]) -> list[T]:
    """`start`, `step(start)`, and so on, until that returns to the start."""
    members = [start]
    while (following := step(members[-1])) != start:
        members.append(following)
    return members


class _CircuitBuilder:
    def __init__(
        self,
        puzzle: Puzzle,
        classes: Sequence[list[Card]],
        symmetry: Motion,
        circuit: Circuit,
        deadline: Deadline,
    ) -> None:
        self._puzzle = puzzle
        self._classes = classes
        self._symmetry = symmetry
        self._circuit = circuit
        self._deadline = deadline
        # A table serves its turned copies only if all edge patterns are counted.
        is_identity = symmetry is puzzle.symmetries[0]
        self._symmetries_for_reuse = puzzle.symmetries if is_identity else ()

        labels = dict.fromkeys(one for label in puzzle.labels for one in (label, label.partner))
        self._numbers = {label: number for number, label in enumerate(labels)}
        self._partners = np.array([self._numbers[label.partner] for label in labels])
        # A label is spare if the border or frame does not need all of its edges.
        spare = Counter(label for card in puzzle.cards for label in card.edges)
        spare.subtract(puzzle.outer_labels.values())
        self._spare_labels = {label for label, edges in spare.items() if edges > 0}

        self._tables: dict[frozenset[Cell], _Table] = {}
        self._covered_cells: set[Cell] = set()  # Those whose orbit already has a table.

    def build(self, board: Region) -> None:
        (whole_sum,) = self._region_table(board).gates
        # The factor ONE makes sure that the output is the last gate, even without any divisor.
        self._circuit.add_product([ONE, int(whole_sum), *self._circuit.divisors])

    def _region_table(self, region: Region) -> _Table:
        if isinstance(region, Cell):
            return _EMPTY if region in self._covered_cells else self._cell_table(region)
        cells = frozenset(cells_of(region))
        if cells not in self._tables:
            table = _EMPTY
            for part in region:
                table = self._join(table, self._region_table(part))
            for symmetry in self._symmetries_for_reuse:
                moved_cells = frozenset(symmetry.cells[cell] for cell in cells)
                moved_sides = tuple(symmetry.side(*side) for side in table.sides)
                copy = _Table(moved_cells, moved_sides, table.labels, table.gates)
                self._tables.setdefault(moved_cells, copy)
            self._tables[cells] = table
        return self._tables[cells]

    def _representative(self, side: CellSide) -> CellSide:
        """The side that stands for this side's whole orbit."""
        return min(orbit(side, lambda one: self._symmetry.side(*one)))

    def _facing(self, side: CellSide) -> CellSide | None:
        """The representative of the side across the seam, or None at an outer side."""
        across = self._puzzle.board.across(*side)
        return across and self._representative(across)

    def _cell_table(self, cell: Cell) -> _Table:
        """The table of a cell's whole orbit, in which every cell holds a card of the same class."""
        cells = orbit(cell, self._symmetry.cells.__getitem__)
        self._covered_cells.update(cells)
        sides = [self._representative((cell, side)) for side in self._puzzle.board.sides(cell)]
        open_sides, inner_seams = [], []
        for side in dict.fromkeys(sides):
            facing = self._facing(side)
            if facing and facing in sides:
                inner_seams.append((side, facing))
            elif facing:
                open_sides.append(side)

        rows, weights = [], []
        for variable, placements in self._choices(cell):
            weight = self._circuit.add_product([variable] * len(cells))
            for edges in self._allowed_orientations(cell, placements):
                shown = dict(zip(sides, edges, strict=True))
                is_symmetric = tuple(shown[side] for side in sides) == edges
                seams_match = all(shown[one].fits(shown[other]) for one, other in inner_seams)
                if is_symmetric and seams_match:
                    rows.append([self._numbers[shown[side]] for side in open_sides])
                    weights.append(weight)
        if not weights:
            raise _NothingMatchesError

        labels = np.array(rows, np.int64)
        order, starts = _group_equal(_row_ids(labels))
        gates = self._circuit.add_gates(np.array(weights)[order], np.full(len(order), ONE), starts)
        return _Table(frozenset(cells), tuple(open_sides), labels[order[starts]], gates)

    def _choices(self, cell: Cell) -> Iterator[tuple[int, list[Placement]]]:
        """The variable and the placements of each class. A clue has the constant 1 instead."""
        if clue := dict(self._puzzle.clues).get(cell):
            yield ONE, [clue]
            return
        for variable, members in zip(self._circuit.variables, self._classes, strict=True):
            yield variable, self._puzzle.placements(members[0])

    def _allowed_orientations(self, cell: Cell, placements: list[Placement]) -> Iterator[Edges]:
        """Those with the required labels on the outer sides, and only spare labels elsewhere."""
        puzzle = self._puzzle
        required_labels = [puzzle.outer_labels.get((cell, s)) for s in puzzle.board.sides(cell)]
        for edges in dict.fromkeys(placement.edges for placement in placements):
            if all(
                label == required if required else label in self._spare_labels
                for label, required in zip(edges, required_labels, strict=True)
            ):
                yield edges

    def _join(self, left: _Table, right: _Table) -> _Table:
        """Pair the entries that fit at all common seams, and sum those with equal open sides."""
        self._deadline.check()
        if not left.cells:
            return right
        if not right.cells:
            return left
        left_seams = [n for n, side in enumerate(left.sides) if self._facing(side) in right.sides]
        right_seams = [right.sides.index(self._facing(left.sides[n])) for n in left_seams]

        required = self._partners[left.labels[:, left_seams]]
        shown = right.labels[:, right_seams]
        keys = _row_ids(np.vstack([required, shown]))
        left_rows, right_rows = self._equal_pairs(keys[: len(required)], keys[len(required) :])

        left_open = np.delete(left.labels, left_seams, axis=1)
        right_open = np.delete(right.labels, right_seams, axis=1)
        # The pairs that show the same labels on all remaining sides become one entry.
        left_ids = _row_ids(left_open)[left_rows]
        right_ids = _row_ids(right_open)[right_rows]
        order, starts = _group_equal(left_ids * len(right_open) + right_ids)
        left_rows, right_rows = left_rows[order], right_rows[order]

        sides = [side for n, side in enumerate(left.sides) if n not in left_seams]
        sides += [side for n, side in enumerate(right.sides) if n not in right_seams]
        labels = np.hstack([left_open[left_rows[starts]], right_open[right_rows[starts]]])
        gates = self._circuit.add_gates(left.gates[left_rows], right.gates[right_rows], starts)
        return _Table(left.cells | right.cells, tuple(sides), labels, gates)

    def _equal_pairs(self, left_keys: Indices, right_keys: Indices) -> tuple[Indices, Indices]:
        """A sort-merge join: the two indices of every pair of equal keys."""
        order = np.argsort(right_keys, kind="stable")
        sorted_keys = right_keys[order]
        first_match = np.searchsorted(sorted_keys, left_keys, "left")
        matches = np.searchsorted(sorted_keys, left_keys, "right") - first_match
        if not matches.any():
            raise _NothingMatchesError
        self._circuit.check_capacity(int(matches.sum()))
        # Repeat each left key once for each match, and count through its range of sorted keys.
        left_rows = np.repeat(np.arange(len(left_keys)), matches)
        first_pair = np.cumsum(matches) - matches
        positions = np.arange(len(left_rows)) + (first_match - first_pair)[left_rows]
        return left_rows, order[positions]


def _row_ids(table: Indices) -> Indices:
    """Number the different rows from 0, so that equal rows get equal ids."""
    ids = np.zeros(len(table), np.int64)
    base = int(table.max(initial=0)) + 1
    for column in table.T:
        if int(ids.max()) * base >= 2**62:  # Renumber before the next digit overflows.
            ids = np.unique(ids, return_inverse=True)[1]
        ids = ids * base + column
    return np.unique(ids, return_inverse=True)[1]


def _group_equal(ids: Indices) -> tuple[Indices, Indices]:
    """An order that brings equal ids together, and where each group starts in that order."""
    order = np.argsort(ids, kind="stable")
    starts = np.flatnonzero(np.diff(ids[order], prepend=-1))
    return order, starts
