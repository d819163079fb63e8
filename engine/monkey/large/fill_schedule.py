"""Precompute what the kernel does at each empty cell: which seams it closes and which it opens.

All partial layouts fill the cells in the same order, so this is the same for each of them.
A seam is open while only one of its cells holds a card. A partial layout is a row of numbers, which
has a slot for the label that each open seam requires. Before the slots come two counts for each
label: its edges on unused cards (supply), and how many of those nothing requires yet (spare).
The last number is that of the mismatches. A free side is an outer side that may show any label.
"""

from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.large import heuristic
from knobel.engine.monkey.large.card_tables import CardTables, pack_bits
from knobel.engine.monkey.large.cell_order import cell_order
from knobel.engine.monkey.large.kernel import States, Step
from knobel.models.monkey.layout import Layout, mismatches
from knobel.models.monkey.puzzle import Cell, CellSide, Placement, Puzzle


class FillSchedule:
    """The `steps` that fill the board around the `fixed` cards, one for each cell of `order`."""

    def __init__(self, puzzle: Puzzle, fixed: Mapping[Cell, Placement]) -> None:
        board = puzzle.board
        self._puzzle = puzzle
        self._fixed = fixed
        self.cards = CardTables(puzzle, fixed)
        self.order = cell_order(puzzle, fixed)

        # These describe the board at the step that is being planned.
        self._empty = set(self.order)
        neighbours = [(one, other) for (one, _), (other, _) in board.seams]
        self._seams_left = sum(self._empty.issuperset(pair) for pair in neighbours)
        free_sides = () if puzzle.outer_labels else board.outer
        self._free_sides_left = sum(cell in self._empty for cell, _ in free_sides)
        self._slots: dict[CellSide, int] = {}  # By the side that will close the seam.

        self._initial_row = self.cards.supply.tolist()
        spare_counts = self.cards.spare[::2] + self.cards.arrays.offset
        self._initial_row[1::2] = spare_counts.tolist()  # Each follows its label's supply.
        self._first_slot = len(self._initial_row)
        self._open_seams_of_fixed_cards()
        self.steps = [self._plan_step(cell) for cell in self.order]
        fixed_mismatches = list(mismatches(puzzle, Layout.of(puzzle, fixed)))
        self._initial_row.append(len(fixed_mismatches))

    def initial_state(self) -> States:
        """The one state that has only the fixed cards."""
        available = np.array([self.cards.first_of_each_class])
        return States(available, np.array([self._initial_row], "u2"))

    def decode(self, placement_numbers: Sequence[int]) -> dict[Cell, Placement]:
        """The cards on the board after these placements, including the fixed ones."""
        placed = dict(self._fixed)
        for cell, number in zip(self.order, placement_numbers, strict=False):
            placed[cell] = self.cards.placements[number]
        return placed

    def _open_seams_of_fixed_cards(self) -> None:
        for cell, placement in self._fixed.items():
            for side, label in enumerate(placement.edges):
                facing = self._puzzle.board.across(cell, side)
                if facing and facing[0] in self._empty:
                    required = self.cards.label_numbers[label.partner]
                    self._initial_row[self._allocate_slot(facing)] = required
                    self._initial_row[required + 1] -= 1  # One edge fewer of it is spare.

    def _allocate_slot(self, closing_side: CellSide) -> int:
        """The first free slot. The row grows if it has none."""
        in_use = set(self._slots.values())
        slot = next(column for column in count(self._first_slot) if column not in in_use)
        self._slots[closing_side] = slot
        if slot == len(self._initial_row):
            self._initial_row.append(0)
        return slot

    def _plan_step(self, cell: Cell) -> Step:
        board = self._puzzle.board
        self._empty.remove(cell)
        # The seams are closed first, so that those that open can reuse their slots.
        closing = []
        for side in board.sides(cell):
            if (cell, side) in self._slots:
                closing.append((side, self._slots.pop((cell, side))))
        opening, free_sides = [], []
        for side in board.sides(cell):
            facing = board.across(cell, side)
            if facing and facing[0] in self._empty:
                opening.append((side, self._allocate_slot(facing)))
            elif not facing and not self._puzzle.outer_labels:
                free_sides.append(side)
        self._seams_left -= len(opening)
        self._free_sides_left -= len(free_sides)

        allowed, first_placements = self._allowed_cards(cell)
        return Step(
            allowed=allowed,
            first_placements=first_placements,
            closing=np.array(closing, "u2").reshape(-1, 2),
            opening=np.array(opening, "u2").reshape(-1, 2),
            free_sides=np.array(free_sides, "u2"),
            score_table=heuristic.score_table(
                self.cards.arrays.offset,
                self._seams_left,
                self._free_sides_left,
                labels=len(self.cards.label_numbers),
            ),
            mismatch_cost=heuristic.MISMATCH_COST,
        )

    def _allowed_cards(self, cell: Cell) -> tuple[Array, Array]:
        """The cards that may lie in this cell, as `Step.allowed` and `Step.first_placements`.

        Each row has one 64-bit word of a bitset of cards, in one orientation. Empty words are
        left out.
        """
        placements_per_card = self.cards.arrays.placements_per_card
        is_allowed = self.cards.allowed_placements(cell).reshape(-1, placements_per_card)
        bitsets = pack_bits(is_allowed.T)  # [orientation, word]
        indices = np.flatnonzero(bitsets).astype("u8")
        orientation, word = np.divmod(indices, bitsets.shape[1])
        allowed = np.column_stack([bitsets[orientation, word], word, indices])
        return allowed, 64 * word * placements_per_card + orientation
